"""mlir-opt reads the generic form that irls prints as the IR that it reads from the source."""

import pytest

from irls.ir.implicit import LocationSource
from irls.ir.walk import walk
from irls.printer.generic import print_op, print_unit
from irls.specs.registry import load_registry
from support.documents import parse
from support.outside import mlir_opt

SOURCES = {
    "empty": "",
    "blocks": """
        %a, %b:2 = "t.first"(%late) <{k = 1}> {"odd key" = "é"} : (f32) -> (i1, i8, i8)
        "t.second"(%b#1) ({
        ^entry(%x: i1):
          "t.jump"(%x, %a)[^last, ^next] : (i1, i1) -> ()
        ^next:
          "t.regions"() ({}, { ^empty: }) : () -> ()
        ^last(%y: i8 loc("y")):
          "t.end"(%y) : (i8) -> ()
        }) : (i8) -> ()
        %late = "t.third"() : () -> f32
    """,
    "custom syntax": """
        module @m {
          func.func @f(%n: index, %m: memref<2xf32, affine_map<(i)[s] -> (i)>>) {
            scf.for %i = %n to %n step %n {
              %sum = arith.addi %i, %n overflow<nsw> : index
            }
            return
          }
        }
    """,
    "locations": """
        #a = loc("a"("f":3))
        #loc0 = loc(callsite(#a at #a))
        "t.a"() {d = distinct[9]<>, l = #a} : () -> () loc(#later)
        "t.b"() {d = [distinct[4]<>, distinct[9]<>]} : () -> () loc("f":3:4 to 3:4)
        #later = loc(fused<"m">[#loc0, #a])
    """,
    "resources": """
        "t.a"() {w = dense_resource<"a key"> : tensor<2xi8>} : () -> ()
        {-#
          dialect_resources: {builtin: {"a key": "0x080000000102"}},
          external_resources: {tool: {flag: true, note: "a\\nb", blob: "0x01000000FF"}}
        #-}
    """,
}


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_printed_text_gives_the_bytes_of_its_source(source):
    printed = print_unit(parse(source), load_registry(), LocationSource(source, 0, "<stdin>"))
    assert mlir_opt(printed, "--emit-bytecode") == mlir_opt(source, "--emit-bytecode")


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_printing_without_locations_keeps_the_rest(source):
    assert mlir_opt(print_unit(parse(source), load_registry(), None)) == mlir_opt(source)


def test_a_lone_op_keeps_its_names():
    unit = parse('%a = "t.a"() : () -> i1\n%sum = arith.xori %a, %a : i1')
    assert print_op(walk(unit.top)[-1], load_registry()) == '%sum = "arith.xori"(%a, %a) : (i1, i1) -> i1'


def test_deep_regions_cost_no_recursion():
    source = '"t.a"() ({' * 3000 + "}) : () -> ()" * 3000
    assert print_unit(parse(source), load_registry(), None).count('"t.a"') == 3000


def test_shared_locations_are_printed_once():
    doubling = "".join(f"#l{k + 1} = loc(callsite(#l{k} at #l{k}))\n" for k in range(60))
    source = f'#l0 = loc("f":1:1)\n{doubling}"t.a"() : () -> () loc(#l60)'
    assert print_unit(parse(source), load_registry(), LocationSource(source, 0, "f")).count("callsite") == 60
