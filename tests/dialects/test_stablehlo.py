"""StableHLO, CHLO and VHLO, held to what jaxlib printed and wrote for `stablehlo/generic.mlir`."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from irls.base.job import finish
from irls.bytecode.read.reader import read_bytecode
from irls.bytecode.write.options import EncodeOptions
from irls.bytecode.write.writer import write_bytecode
from irls.importer.signatures import build_pack, dialects_in
from irls.ir.implicit import LocationSource
from irls.ir.walk import walk
from irls.printer.custom import print_custom
from irls.printer.generic import print_unit
from irls.printer.terms import term_text
from irls.specs.registry import load_registry
from support.documents import document, parse
from support.outside import ROOT, jax_python

SAMPLES = Path(__file__).with_name("stablehlo")
JAXLIB = EncodeOptions(producer="MLIR23.0.0git")
REGISTRY = load_registry()


def text(name):
    return (SAMPLES / f"{name}.mlir").read_text()


def recorded(name):
    return (SAMPLES / f"{name}.mlirbc").read_bytes()


def read(name):
    return finish(read_bytecode(recorded(name), REGISTRY)).unit


def encode(source):
    return finish(write_bytecode(parse(source), REGISTRY, JAXLIB, LocationSource(source, 0, "-"))).data


def messages(source):
    checked = document(source)
    return [finding.message for finding in checked.findings(checked.parts[0])]


def test_the_packs_are_those_of_their_signatures():
    folder = ROOT / "server/irls/dialects"
    assert set(dialects_in(folder)) >= {"chlo", "stablehlo", "vhlo"}
    for dialect in dialects_in(folder):
        assert (folder / dialect / f"{dialect}.json").read_text() == build_pack(folder, dialect)


def test_the_recordings_are_those_of_jaxlib(tmp_path):
    shutil.copy(SAMPLES / "generic.mlir", tmp_path)
    subprocess.run([jax_python(), SAMPLES / "record.py", tmp_path], check=True)
    assert len(list(tmp_path.iterdir())) == 6
    assert [path.name for path in tmp_path.iterdir() if path.read_bytes() != (SAMPLES / path.name).read_bytes()] == []


def test_the_sample_has_every_op_that_needs_no_quantized_type():
    known = {*REGISTRY.op_names("stablehlo"), *REGISTRY.op_names("chlo")}
    unused = known - {op.name for op in walk(parse(text("generic")).root)}
    assert unused == {"stablehlo.uniform_quantize", "stablehlo.uniform_dequantize"}


@pytest.mark.parametrize("name", ["generic", "custom", "portable"])
def test_valid_text_has_no_findings(name):
    assert messages(text(name)) == []


@pytest.mark.parametrize("name", ["generic", "custom"])
def test_text_encodes_to_the_bytes_of_jaxlib(name):
    assert encode(text(name)) == recorded(name)


@pytest.mark.parametrize("name", ["generic", "portable"])
def test_bytecode_reads_as_the_ir_of_its_text(name):
    assert print_unit(read(name), REGISTRY, None) == print_unit(parse(text(name)), REGISTRY, None)


def test_printed_locations_are_those_that_jaxlib_gave():
    source = text("custom")
    assert encode(print_unit(parse(source), REGISTRY, LocationSource(source, 0, "-"))) == recorded("custom")


def test_a_portable_artifact_is_written_again_unchanged():
    options = EncodeOptions(producer="StableHLO_v1.17.0")
    written = finish(write_bytecode(read("portable"), REGISTRY, options, LocationSource("", 0, "-")))
    assert written.data == recorded("portable")


def test_ops_print_in_custom_syntax_wherever_jaxlib_does():
    ours = print_custom(parse(text("generic")), REGISTRY, None)
    names = re.compile(r'(?<![#!.])"?\b(?:stablehlo|chlo)\.[\w-]+')
    assert names.findall(ours) == names.findall(text("custom"))
    assert print_unit(parse(ours), REGISTRY, None) == print_unit(parse(text("generic")), REGISTRY, None)


def test_the_body_that_applies_stands_for_is_at_the_location_of_its_op():
    unit = parse(
        """
        %x, %zero = "t.in"() : () -> (tensor<2xf32>, tensor<f32>)
        %sum = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0]
            : (tensor<2xf32>, tensor<f32>) -> tensor<f32> loc(#sum)
        #sum = loc("sum")
        """
    )
    ops = walk(unit.root)[2:]
    assert [op.name for op in ops] == ["stablehlo.reduce", "stablehlo.add", "stablehlo.return"]
    assert {term_text(unit.resolve(op.location)) for op in ops} == {'loc("sum")'}


@pytest.mark.parametrize(
    ("op", "message"),
    [
        ("stablehlo.not %x : tensor<2xf32>", "a tensor of integers or booleans"),
        ("stablehlo.reshape %x : (tensor<2xf32>) -> tensor<3xf32>", "must have 2 elements"),
        ("stablehlo.add %x, %x : (tensor<2xf32>) -> tensor<2xf32>", "a function type with 2 inputs"),
        ("stablehlo.compare LESS, %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>", "`LT`"),
        ("stablehlo.reduce(%x init: %x) applies stablehlo.divide across dimensions = [0]", "commutative"),
        ('"t.a"() {d = #stablehlo.conv<[b, 1, f]x[0, i, o]->[b, 0, f]>} : () -> i1', "from 0 up, each once"),
        ('"t.a"() {c = #stablehlo.channel_handle<handle = 1>} : () -> i1', "`type` is missing"),
    ],
)
def test_mistakes_are_named(op, message):
    assert message in messages(f'%x = "t.in"() : () -> tensor<2xf32>\n%y = {op}')[0]
