"""What holds for any text, and for any valid IR. `IRLS_EXAMPLES` sets how many of each are tried."""

import os
import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from irls.bytecode.report.views import Report
from irls.specs.registry import load_registry
from irls.workspace.printing import print_part, print_stored
from support.documents import document
from support.generated import Generator
from support.outside import mlir_opt
from support.recorded_bytecode import encode, read, rewrite, skim
from support.samples import SAMPLES
from support.snapshot import snapshot

VERSIONS = st.integers(0, 6)
VALID_TEXTS = st.integers(0, 2**32).map(lambda seed: Generator(random.Random(seed)).file())
PIECES = st.sampled_from([*'{}()[]<>"%^#!@:,=-\\\n\r\0', "//", "->", "loc(", "{-#", "// -----\n", "0x", "\udcff"])


def examples(count):
    count = int(os.environ.get("IRLS_EXAMPLES", count))
    return settings(
        max_examples=count, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


@pytest.fixture(autouse=True, scope="module")
def grammars():
    """Loading one raises Python's limit on recursion, which hypothesis does not expect during an example."""
    for sample in SAMPLES:
        document(sample)


@st.composite
def mangled_texts(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(PIECES | st.text(max_size=3)) + text[start + draw(st.integers(0, 12)) :]
    return text


def printed(text):
    parsed = document(text)
    return print_part(parsed, parsed.parts[0], source_name="<stdin>")


@examples(150)
@given(st.text() | st.lists(PIECES).map("".join) | mangled_texts())
def test_any_text_parses_into_parts_that_cover_it(text):
    parsed = document(text)
    # The snapshot asserts that widths add up and that no error is internal.
    assert snapshot(parsed)
    assert parsed.parts[-1].end == len(text)


@examples(10)
@given(VALID_TEXTS)
def test_printing_then_parsing_gives_the_same_ir(text):
    once = printed(text)
    assert printed(once) == once
    flags = ("--mlir-print-op-generic", "--mlir-print-debuginfo")
    assert mlir_opt(once, *flags) == mlir_opt(text, *flags)


@examples(12)
@given(VALID_TEXTS, VERSIONS)
def test_encoding_then_reading_gives_the_same_ir(text, version):
    data = encode(text, version=version).data
    assert print_stored(read(data).unit, load_registry(), False, True) == printed(text)
    assert rewrite(data, version=version).data == data


@examples(12)
@given(VALID_TEXTS, VERSIONS)
def test_layouts_add_up_and_the_readers_is_the_writers(text, version):
    encoded = encode(text, version=version)
    written, found = Report(encoded.layout), Report(skim(encoded.data))
    assert sum(row.size for row in written.rows("section", None)) == len(encoded.data)
    for view in ("section", "op", "dialect"):
        assert [(row.name, row.size) for row in written.rows(view, None)] == [
            (row.name, row.size) for row in found.rows(view, None)
        ]


@pytest.mark.parametrize("version", range(7))
@examples(5)
@given(st.integers(0, 2**32))
def test_bytes_are_those_of_mlir_opt(version, seed):
    text = Generator(random.Random(f"{version} {seed}")).file()
    expected = mlir_opt(text, "--emit-bytecode", f"--emit-bytecode-version={version}")
    assert encode(text, version=version).data == expected
