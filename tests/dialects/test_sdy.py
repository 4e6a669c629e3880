"""Shardy, held to what jaxlib printed and wrote for `sdy/every_op.mlir`."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from irls.base.job import finish
from irls.bytecode.read.reader import read_bytecode
from irls.bytecode.write.writer import EncodeOptions, write_bytecode
from irls.ir.implicit import LocationSource
from irls.ir.walk import walk
from irls.printer.custom import print_custom
from irls.printer.generic import print_unit
from irls.specs.registry import load_registry
from support.documents import document, errors_of, parse, replace
from support.outside import jax_python

SAMPLES = Path(__file__).with_name("sdy")
TEXTS = {name: (SAMPLES / f"{name}.mlir").read_text() for name in ("every_op", "custom", "generic")}
BYTECODE = (SAMPLES / "every_op.mlirbc").read_bytes()
REGISTRY = load_registry()
MESH = 'sdy.mesh @m = <["x"=2, "y"=2]>\n%a = "t.in"() : () -> tensor<4x4xf32>\n'


def without_value_names(text):
    return re.sub(r"%\w+", "%", text).split()


def test_the_recordings_are_those_of_jaxlib(tmp_path):
    shutil.copy(SAMPLES / "every_op.mlir", tmp_path)
    subprocess.run([jax_python(), SAMPLES / "record.py", tmp_path], check=True)
    assert len(list(tmp_path.iterdir())) == 4
    assert [path.name for path in tmp_path.iterdir() if path.read_bytes() != (SAMPLES / path.name).read_bytes()] == []


def test_the_sample_has_every_op():
    assert set(REGISTRY.op_names("sdy")) <= {op.name for op in walk(parse(TEXTS["every_op"]).root)}


@pytest.mark.parametrize("name", TEXTS)
def test_valid_text_has_no_findings(name):
    opened = document(TEXTS[name])
    assert [finding.message for finding in opened.findings(opened.parts[0])] == []


def test_text_encodes_to_the_bytes_of_jaxlib():
    text, options = TEXTS["every_op"], EncodeOptions(producer="MLIR23.0.0git")
    assert finish(write_bytecode(parse(text), REGISTRY, options, LocationSource(text, 0, "-"))).data == BYTECODE


@pytest.mark.parametrize(("name", "printer"), [("generic", print_unit), ("custom", print_custom)])
def test_bytecode_prints_as_jaxlib_prints_it(name, printer):
    unit = finish(read_bytecode(BYTECODE, REGISTRY)).unit
    assert without_value_names(printer(unit, REGISTRY, None)) == without_value_names(TEXTS[name])


@pytest.mark.parametrize(
    ("op", "message"),
    [
        ('sdy.mesh @n = <["x"=0]>', "a size of 1 or more"),
        ('sdy.mesh @n = <["x"=2, "x"=2]>', "different names"),
        ('sdy.mesh @n = <["x"=2], device_ids=[1, 2]>', "each device of the mesh once"),
        ("%b = sdy.reshard %a <@other, [{}, {}]> : tensor<4x4xf32>", "`@other` is not defined"),
        ('%b = sdy.reshard %a <@m, [{"x"}]> : tensor<4x4xf32>', "has 1 dimension, but `tensor<4x4xf32>` has 2"),
        ('%b = sdy.reshard %a <@m, [{"z"}, {}]> : tensor<4x4xf32>', 'no axis `"z"`'),
        ('%b = sdy.reshard %a <@m, [{"x"}, {}], replicated={"x"}> : tensor<4x4xf32>', 'the axis `"x"` twice'),
        ('%b = sdy.reshard %a <@m, [{"x"}p01, {}]> : tensor<4x4xf32>', "a priority such as `p1`"),
        ('"t.a"() {r = #sdy.op_sharding_rule<([a])->([i]) {i=2}>} : () -> ()', "called `i` to `z`"),
        ('"t.a"() {r = #sdy.op_sharding_rule<([i])->([i]) {j=2}>} : () -> ()', "expected `i`"),
    ],
)
def test_mistakes_are_named(op, message):
    assert message in errors_of(document(MESH + op))[0].message


def test_a_sharding_is_checked_again_when_its_mesh_changes():
    opened = document(MESH + '%b = sdy.reshard %a <@m, [{"x"}, {}]> : tensor<4x4xf32>')
    assert errors_of(opened) == []
    replace(opened, '"x"=2', '"w"=2')
    finish(opened.settle())
    assert 'no axis `"x"`' in errors_of(opened)[0].message


@pytest.mark.parametrize(("written", "printed"), [("max", "max"), ("min", "min"), ("sum", "")])
def test_the_reductions_of_later_releases_survive_bytecode(written, printed):
    text = '"t.a"() {s = #sdy.sharding<@m, [], unreduced=%s{"x"}>} : () -> ()'
    data = finish(write_bytecode(parse(text % written), REGISTRY, EncodeOptions(), None)).data
    assert text % printed in print_unit(finish(read_bytecode(data, REGISTRY)).unit, REGISTRY, None)
