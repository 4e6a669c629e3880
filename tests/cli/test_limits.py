"""Input past a limit is refused by name, and input within the limits works. `fuzz/extreme.py` tries full sizes."""

import re
from pathlib import Path

import pytest

from irls.base import limits
from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.bytecode.layout import SECTION_NAMES
from irls.bytecode.varint import varint
from irls.bytecode.versions import IR_SECTION
from irls.cli.main import run
from irls.printer.literals import integer_text
from irls.printer.terms import short_text
from irls.specs.registry import load_registry
from irls.workspace.printing import print_part, print_stored
from support import extremes
from support.documents import document, errors_of, replace
from support.lsp_client import Client, position_of
from support.outside import ROOT, mlir_opt
from support.recorded_bytecode import encode, read, skim

DEEP_TERMS = [
    make
    for name, (make, _) in extremes.EXTREMES.items()
    if re.match("deep_(?!unknown|regions|location|call_site)", name)
]
PAST_A_LIMIT = [
    (extremes.deep_regions, limits.REGION_DEPTH),
    (extremes.deep_unknown_regions, limits.REGION_DEPTH),
    (extremes.unclosed_regions, limits.REGION_DEPTH),
    (extremes.many_regions, limits.REGION_COUNT),
    (extremes.many_parts, limits.PARTS),
    (extremes.result_count, limits.RESULT_COUNT),
    (extremes.long_integer, limits.INTEGER_DIGITS),
    (extremes.long_dimension, limits.INTEGER_DIGITS),
    (extremes.wide_type, limits.INTEGER_WIDTH),
    (extremes.many_wide_integers, limits.FILLED_WIDTH),
    (extremes.wide_splat, limits.FILLED_WIDTH),
    (extremes.affine_sum, limits.AFFINE_TERMS),
    (extremes.affine_parentheses, limits.TERM_DEPTH),
    *[(make, limits.TERM_DEPTH) for make in DEEP_TERMS],
]
# Python's own limit on recursion is lower than the depths here.
WITHIN_LIMITS = [
    (extremes.nested_loops, 1000),
    (extremes.splat, 2_000_000_000),
    (extremes.doubling_locations, 60),
    (extremes.chain_of_locations, 3000),
    (extremes.deep_location, 1500),
    (extremes.deep_call_site, 1500),
    (extremes.long_float, 5000),
]


@pytest.fixture
def irls(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        status = run(list(arguments))
        return status, "".join(capfd.readouterr())

    return call


def errors(text):
    return errors_of(document(text))


def printed(text, custom=False):
    parsed = document(text)
    return print_part(parsed, parsed.parts[0], custom)


@pytest.mark.parametrize(("make", "limit"), PAST_A_LIMIT)
def test_text_past_a_limit_gets_an_error_that_names_it(make, limit):
    first = errors(make(limit + 2))[0]
    assert first.code == "limit"
    assert f"{limit:,}" in first.message


def test_edits_take_a_file_past_the_limit_on_parts_and_back(monkeypatch):
    monkeypatch.setattr(limits, "PARTS", 3)
    opened = document("my.a\n// -----\nmy.b\n// -----\nmy.c\n")
    for old, new, count, codes in [
        ("my.c", "// -----\nmy.d", 1, ["limit"]),
        ("my.a", "my.e", 1, ["limit"]),
        ("// -----\nmy.d", "", 3, []),
    ]:
        replace(opened, old, new)
        finish(opened.settle())
        assert (len(opened.parts), [error.code for error in errors_of(opened)]) == (count, codes)


def test_a_preview_of_a_deep_term_ends_early():
    value = document(extremes.chain_of_arrays(100)).parts[0].unit.aliases["#a100"][0].value
    assert short_text(value) == "[" * 12 + "..."


@pytest.mark.parametrize(("make", "n"), WITHIN_LIMITS)
def test_deep_or_vast_ir_goes_through_every_command(irls, make, n):
    Path("a.mlir").write_text(make(n))
    commands = ["encode a.mlir -o a.mlirbc", "print --custom --locations a.mlirbc -o b.mlir", "format a.mlir"]
    for command in [*commands, "check a.mlirbc", "size a.mlirbc --html a.html", "dump a.mlirbc"]:
        status, said = irls(*command.split())
        assert status == 0, said


@pytest.mark.parametrize(
    ("make", "n", "status"),
    [
        (extremes.names_without_commas, 50_000, 0),
        (extremes.unclosed_escapes, 100_000, 1),
        (extremes.unclosed_expectations, 100_000, 0),
        (extremes.many_resource_sections, 20_000, 0),
        (extremes.blocks_with_one_exit, 20_000, 0),
    ],
)
def test_text_that_a_quadratic_search_would_stall_on_is_checked(irls, make, n, status):
    Path("a.mlir").write_text(make(n))
    assert irls("check", "a.mlir")[0] == status


def test_hover_in_a_thousand_nested_regions():
    text = extremes.nested_loops(1000)
    with Client() as client:
        uri = client.initialize().open("untitled:deep", text)
        assert client.diagnostics(uri) == []
        assert "arith.addi" in client.hover(uri, position_of(text, "arith.addi"))
        assert "index" in client.hover(uri, position_of(text, "%i0,"))


def nested_bytecode(depth):
    """In version 0 a region has no length, so one more level is the same few bytes again."""

    def cut(levels):
        encoded = encode(extremes.deep_regions(levels), version=0, strip_locations=True)
        (ir,) = [section for section in encoded.layout.sections if section.name == SECTION_NAMES[IR_SECTION]]
        data = encoded.data
        return data[: ir.start + 1], data[ir.start + 2 : ir.start + ir.size], data[ir.start + ir.size :]

    (before, three, after), four = cut(3), cut(4)[1]
    at = next(index for index, byte in enumerate(three) if byte != four[index])
    body = three[:at] + four[at : at + len(four) - len(three)] * (depth - 3) + three[at:]
    return before + varint(len(body)) + body + after


def test_regions_too_deep_in_bytecode_are_refused():
    assert len(read(nested_bytecode(1500)).layout.ops) == 1501
    for reader in (read, skim):
        with pytest.raises(InputError, match="limit of 4,096"):
            reader(nested_bytecode(200_000))


def test_text_entry_too_deep_to_read_is_not_called_damaged():
    data = mlir_opt(extremes.chain_of_dialect_types(limits.TERM_DEPTH + 2), "--emit-bytecode")
    with pytest.raises(InputError, match="limit of 128"):
        read(data)


def test_short_text_cannot_define_millions_of_results():
    (error,) = errors(extremes.many_result_groups(17))
    assert f"{limits.GROUPED_RESULTS:,}" in error.message


@pytest.mark.parametrize(
    ("limit", "make"),
    [("OPS_PER_LINE", lambda n: f"{extremes.OP} " * n), ("SYNTAX_ERRORS", extremes.syntax_errors)],
)
def test_what_no_template_helps_is_bounded(limit, make):
    most = getattr(limits, limit)
    (error,) = errors(make(most + 2))
    assert f"{most:,}" in error.message


def test_aliases_that_double_are_encoded_but_too_long_to_print():
    text = extremes.doubling_arrays(60)
    data = encode(text).data
    assert len(data) < 1000
    for attempt in (lambda: printed(text), lambda: print_stored(read(data).unit, load_registry(), False, False)):
        with pytest.raises(InputError, match=f"{limits.PRINTED_TERM_LENGTH:,}"):
            attempt()
    with pytest.raises(InputError, match=f"{limits.PRINTED_TERM_LENGTH:,}"):
        encode(extremes.doubling_dialect_types(60))


@pytest.mark.parametrize("custom", [False, True])
@pytest.mark.parametrize("make", [extremes.many_copies_of_a_long_term, extremes.many_ops_with_a_long_term])
def test_copies_of_a_long_term_count_together(make, custom):
    with pytest.raises(InputError, match="copies of long types and attributes"):
        printed(make(16), custom)


def test_text_entries_that_each_spell_a_long_type_count_together():
    with pytest.raises(InputError, match="copies of long types and attributes"):
        encode(extremes.many_long_text_entries(16))


def test_weights_may_be_longer_than_the_limit_on_copies():
    text = extremes.line_of_weights(limits.PRINTED_TERM_LENGTH // 2) * 3
    assert printed(text).count("0123456789ABCDEF") == text.count("0123456789ABCDEF")


def test_integer_too_long_for_decimal_is_printed_in_hexadecimal():
    assert integer_text(-(2**20000)) == "-0x1" + "0" * 5000


def test_errors_are_capped_and_the_cap_is_named(irls):
    Path("a.mlir").write_text(extremes.redefined_values(limits.DIAGNOSTICS_PER_FILE + 50))
    status, said = irls("check", "a.mlir")
    assert (status, said.count("error[redefined-value]")) == (1, limits.DIAGNOSTICS_PER_FILE)
    assert f"{limits.DIAGNOSTICS_PER_FILE:,}" in said


def test_text_file_past_the_limit_is_refused_unread(irls):
    with open("a.mlir", "wb") as sparse:
        sparse.truncate(limits.TEXT_BYTES + 1)
    status, said = irls("check", "a.mlir")
    assert status == 1
    assert f"{limits.TEXT_BYTES:,}" in said


def test_the_manual_states_every_limit():
    page = "".join((ROOT / "docs" / name).read_text() for name in ("limits.md", "lit.md"))
    assert [name for name in dir(limits) if name.isupper() and f"{getattr(limits, name):,}" not in page] == []
