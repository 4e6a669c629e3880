"""What users of MLIR's own tools have reported as lost or wrong, each on a small file."""

import json
import os
import subprocess
import sys

import pytest

from irls.base.job import finish
from irls.bytecode.refusal import Refusal
from irls.cli.main import run
from irls.ide.diagnostics.diagnostics import diagnostics
from irls.ide.navigation.navigation import definition
from irls.ir.walk import walk
from irls.printer.terms import term_text
from irls.specs.registry import load_registry
from irls.workspace.printing import print_stored
from support import recorded_bytecode as recorded
from support.documents import document
from support.lsp_client import Client, position_of
from support.outside import mlir_opt, run_mlir_opt
from support.recorded_bytecode import encode, read, rewrite


def printed(data):
    return print_stored(read(data).unit, load_registry(), False, False)


def test_copies_that_a_pass_made_of_an_unregistered_op_keep_its_properties():
    text = 'func.func @g() {\n affine.for %k = 0 to 3 { "lab.tap"(%k) <{gain = 5 : i8}> : (index) -> () }\n return\n}'
    pipeline = "--pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-factor=3}))"
    unrolled = mlir_opt(text, pipeline, "--emit-bytecode")
    # We show what the file holds, and lose none of it.
    expected = mlir_opt(unrolled, "--mlir-print-op-generic").decode()
    assert expected.count('"lab.tap"') == printed(unrolled).count('"lab.tap"') == 3
    assert printed(unrolled).count("<{gain = 5 : i8}>") == expected.count("<{gain = 5 : i8}>")
    assert rewrite(unrolled).data == unrolled


@pytest.mark.parametrize("version", range(7))
def test_properties_of_an_unregistered_op_survive_or_their_loss_is_named(version):
    encoded = encode('"lab.tap"() <{gain = 5 : i8}> : () -> ()', version=version)
    survives = b"gain = 5" in mlir_opt(encoded.data)
    assert survives == (version >= 5) == ("gain = 5" in printed(encoded.data))
    assert ["`gain`" in warning.message for warning in encoded.warnings] == ([] if survives else [True])


def test_use_orders_of_many_results_give_the_same_bytes_in_every_process():
    types = ", ".join(["f16"] * 6)
    lines = [f"%{name}:6 = builtin.unrealized_conversion_cast to {types}" for name in "pq"]
    lines += [f'"lab.eat"({", ".join(f"%{name}#{n}" for n in range(6))}) : ({types}) -> ()' for name in "pqpp"]
    data = mlir_opt("\n".join(lines), "--cse", "--emit-bytecode")
    assert len(read(data).unit.origin.use_orders) == 6
    for seed in "12":
        command = [sys.executable, "-m", "irls", "encode", "-"]
        done = subprocess.run(command, input=data, capture_output=True, env=os.environ | {"PYTHONHASHSEED": seed})
        assert done.stdout == data


def test_declaration_and_call_from_release_19_are_read():
    text = "func.func private @log(f64)\nfunc.func @run(%x: f64) {\n  call @log(%x) : (f64) -> ()\n  return\n}"
    assert rewrite(mlir_opt(text, "--emit-bytecode", release=19)).data == mlir_opt(text, "--emit-bytecode")


def test_shared_distinct_attribute_stays_one_where_entries_are_binary():
    encoded = encode('"lab.tap"() {p = [distinct[7]<"id">], q = distinct[7]<"id">} : () -> ()')
    tap = walk(read(encoded.data).unit.root)[1]
    assert tap.get("p").elements[0] is tap.get("q")
    assert term_text(tap.get("q")) == 'distinct[0]<"id">'
    assert encoded.warnings == []


@pytest.mark.parametrize("second", ["distinct[3]<2>", "#llvm.access_group<id = distinct[3]<>>"])
def test_distinct_number_with_two_attributes_is_not_encoded(second):
    text = f'"lab.tap"() {{p = distinct[3]<1>}} : () -> ()\n"lab.tap"() {{p = {second}}} : () -> ()'
    with pytest.raises(Refusal, match=r"distinct\[3\]"):
        encode(text)
    assert run_mlir_opt(text).returncode == 1


def test_half_typed_op_leaves_hovers_and_later_errors():
    text = "func.func @p(%w: f32) {\n  %z = arith.mulf %w,\n  return\n}\nfunc.func @q() {\n  return %lost : f32\n}\n"
    with Client() as client:
        uri = client.initialize().open("untitled:draft", text)
        assert sorted(found["range"]["start"]["line"] for found in client.diagnostics(uri))[:2] == [1, 5]
        assert "f32" in client.hover(uri, position_of(text, "%w"))


def test_values_navigate_through_an_op_of_unknown_syntax():
    text = "func.func @p(%in: f32) -> f32 {\n  %out = lab.warm %in by 3\n  return %out : f32\n}\n"
    parsed = document(text)
    assert [found.severity for found in diagnostics(parsed)] == ["hint"]
    for name in ("%in", "%out"):
        assert finish(definition(parsed, text.rindex(name) + 1)).start == text.index(name)


def test_bytecode_in_a_file_named_as_text_is_checked_as_bytecode(tmp_path, capfd):
    (tmp_path / "saved.mlir").write_bytes(recorded.bytecode("structure"))
    assert run(["check", "--format", "json", str(tmp_path)]) == 0
    assert [found for found in json.loads(capfd.readouterr().out) if found["severity"] != "hint"] == []
