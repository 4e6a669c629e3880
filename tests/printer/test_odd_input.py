"""Odd text that mlir-opt accepts is no error, has its bytes, and prints as text that means the same."""

import random

import pytest

from irls.ir.implicit import LocationSource
from irls.ir.terms.floats import FORMATS
from irls.ir.terms.types import FLOAT_TYPES
from irls.ir.walk import walk
from irls.printer.generic import print_unit
from irls.specs.registry import load_registry
from support.documents import document, parse
from support.outside import mlir_opt
from support.recorded_bytecode import encode

LOWEST = "(-9223372036854775807 - 1)"
WIDE = "0x3FFF8000000000000001"


def holding(*attributes):
    return "".join(f'"t.a"() {{a = {attribute}}} : () -> ()\n' for attribute in attributes)


def random_floats():
    chance = random.Random(0)
    return [f"0x{chance.getrandbits(FLOAT_TYPES[name].width):X} : {name}" for name in FORMATS for _ in range(20)]


SOURCES = {
    "wide floats": holding(
        f"{WIDE} : f80",
        "0x00008000000000000001 : f80",
        "0x40000000000000000000 : f80",
        "0x7FFE0000000000000000000000000001 : f128",
        "0x3FFB999999999999999999999999999A : f128",
        f"dense<[{WIDE}, 1.5]> : tensor<2xf80>",
        f"dense<({WIDE}, 1.5)> : tensor<2xcomplex<f80>>",
        f"sparse<[[1]], [{WIDE}]> : tensor<2xf80>",
        f"array<f80: {WIDE}>",
        "#complex.number<:f80 1.5, 2.5>",
    ),
    "any floats": holding(*random_floats()),
    "lowest constant": holding(
        f"affine_map<(d0, d1) -> (d0 + {LOWEST}, {LOWEST}, d0 * {LOWEST}, d0 + d1 * {LOWEST}, d0 mod {LOWEST})>",
        f"affine_set<(d0) : (d0 + {LOWEST} >= 0)>",
        f"memref<2xf32, affine_map<(d0) -> (d0 + {LOWEST})>>",
    ),
    "i0": holding(
        "dense<0> : tensor<2x3xi0>",
        "dense<0> : tensor<200xi0>",
        "dense<0> : tensor<i0>",
        "dense<> : tensor<0xi0>",
        "dense<(0, 0)> : tensor<2xcomplex<i0>>",
        "sparse<[[0]], [0]> : tensor<2xi0>",
        "array<i0: 0, 0>",
    ),
    "deep callers": '"t.a"() : () -> () loc(' + 'callsite("f"("f.py":1:1) at ' * 300 + "unknown" + ")" * 301,
    "deep callees": '"t.a"() : () -> () loc(' + '"n"(callsite(' * 300 + "unknown" + ' at "f.py":1:1))' * 300 + ")",
    "op named as a dialect": '"scf"() : () -> ()\n"arith."() : () -> ()',
    "empty clause": "amdgpu.memory_counter_wait ds() load(1)",
    "type without text": "shard.grid @g(shape = 2)\n%s = shard.sharding @g split_axes = [[0]] :",
    "dropped words": """
        wasmssa.import_global "a" from "b" as @g nested : i32
        wasmssa.import_global "a" from "b" as @h "mutable" : i32
        wasmssa.func "exported" @f()
    """,
    "bounds and ranks": """
        func.func @f(%n: index, %m: memref<4xf32>, %s: memref<f32>) {
          "scf.parallel"(%n, %n, %n, %n) <{operandSegmentSizes = array<i32: 1, 2, 1, 0>}> ({
          ^bb0(%i: index):
            scf.reduce
          }) : (index, index, index, index) -> ()
          "linalg.floor"(%m, %m, %s) <{operandSegmentSizes = array<i32: 1, 2>}> ({
          ^bb0(%x: f32, %y: f32, %z: f32):
            linalg.yield %x, %x : f32, f32
          }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
          return
        }
    """,
}
each_source = pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)


def attributes_of(unit):
    return [op.get("a") for op in walk(unit.top) if op.name == "t.a"]


@each_source
def test_it_is_no_error(source):
    checked = document(source)
    assert parse(source).syntax_errors == {}
    assert [finding.message for finding in checked.findings(checked.parts[0]) if finding.severity == "error"] == []


@each_source
def test_it_has_the_bytes_of_mlir(source):
    assert encode(source).data == mlir_opt(source, "--emit-bytecode")


@each_source
def test_printed_text_is_the_same_ir(source):
    unit = parse(source)
    printed = print_unit(unit, load_registry(), LocationSource(source, 0, "<stdin>"))
    assert mlir_opt(printed, "--emit-bytecode") == mlir_opt(source, "--emit-bytecode")
    assert attributes_of(parse(printed)) == attributes_of(unit)
