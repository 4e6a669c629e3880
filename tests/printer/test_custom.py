"""Printing ops in their own syntax."""

import random
import re
from textwrap import dedent

import pytest

from irls.ir.implicit import LocationSource
from irls.ir.terms.affine import identity_map
from irls.ir.walk import walk
from irls.printer.custom import print_custom, print_op_custom
from irls.printer.custom_formats import FormatPrinter
from irls.specs.registry import load_registry
from support.documents import parse, parse_valid
from support.outside import mlir_opt, shared

GENERIC = "--mlir-print-op-generic"
SEPARATOR = "// -----\n"
LOOP = """
func.func @f(%n: index, %m: memref<4xf32>, %x: f32) {
  scf.for %i = %n to %n step %n {
    %j = affine.apply affine_map<(d) -> (d + 1)>(%n)
    linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  }
  return loc(callsite("a" at "b":1:2))
}
"""


@pytest.fixture(autouse=True)
def no_printer_fails(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []


def printed(text, locations=False):
    unit = parse_valid(text)
    return print_custom(unit, load_registry(), LocationSource(text, 0, "<stdin>") if locations else None)


def generic_names(text):
    return re.findall(r'(?m)^ *(?:%[^=\n]+ = )?"(\w+\.[\w.]+)"\(', text)


def test_layout_aliases_and_implicit_parts():
    assert printed(LOOP) == dedent("""\
        #map = affine_map<(d0) -> (d0 + 1)>
        module {
          func.func @f(%arg0: index, %arg1: memref<4xf32>, %arg2: f32) {
            scf.for %arg3 = %arg0 to %arg0 step %arg0 {
              %0 = affine.apply #map(%arg0)
              linalg.fill ins(%arg2 : f32) outs(%arg1 : memref<4xf32>)
            }
            return
          }
        }
        """)


def test_locations_survive_as_aliases():
    text = printed(LOOP, locations=True)
    # Its syntax has no place for the location of its induction variable.
    assert generic_names(text) == ["scf.for"]
    assert 'loc("' not in text.partition("module")[2]
    assert mlir_opt(text, GENERIC, "--mlir-print-debuginfo") == mlir_opt(LOOP, GENERIC, "--mlir-print-debuginfo")


def test_locations_that_a_syntax_cannot_hold_may_be_left_out():
    text = print_custom(parse(LOOP), load_registry(), LocationSource(LOOP, 0, "<stdin>"), every_location=False)
    assert generic_names(text) == []
    assert "callsite(" in text
    assert mlir_opt(text, GENERIC) == mlir_opt(LOOP, GENERIC)


@pytest.mark.parametrize(
    ("body", "left_generic"),
    [
        # The syntax would make a body that yields the first argument.
        (
            """"linalg.fill"(%x, %m) <{operandSegmentSizes = array<i32: 1, 1>}> ({
               ^bb0(%in: f32, %out: f32): linalg.yield %out : f32 }) : (f32, memref<4xf32>) -> ()""",
            ["linalg.fill"],
        ),
        # The next op's result would be read as its optional operand.
        ('"vector.print"() : () -> ()\n%c = arith.constant 0 : i32', ["vector.print"]),
        ('"vector.print"() : () -> ()', []),
        # A bare `call` would mean nothing in this region.
        ("scf.execute_region { func.call @g() : () -> ()\nscf.yield }", []),
        # MLIR's own printer drops this explicit default.
        ("%c = arith.constant 0 : index\n%v = memref.load %m[%c] {nontemporal = false} : memref<4xf32>", []),
        # MLIR cannot read `%m[%0#0 + %0#1]`.
        ('%a, %b = "a.b"() : () -> (index, index)\naffine.store %x, %m[%a + %b] : memref<4xf32>', ["a.b"]),
        ("%s = arith.addf %x, %x {a = distinct[7]<>, b = distinct[3]<1>} : f32", []),
    ],
)
def test_an_op_stays_generic_only_where_something_would_be_lost(body, left_generic):
    source = f"func.func private @g()\nfunc.func @f(%x: f32, %m: memref<4xf32>) {{\n{body}\nreturn\n}}"
    text = printed(source)
    assert generic_names(text) == left_generic
    assert mlir_opt(text, GENERIC) == mlir_opt(source, GENERIC)


def test_an_invalid_op_stays_generic():
    source = '%a = arith.constant 0 : i32\n%b = "arith.addi"(%a) : (i32) -> i64\n"scf.for"() ({}) : () -> ()'
    assert generic_names(printed(source)) == ["arith.addi", "scf.for"]


def test_one_op_keeps_its_names_and_takes_the_aliases_given():
    unit = parse("""
        %n = "a.b"() : () -> index
        %next = "affine.apply"(%n) <{map = affine_map<(i) -> (i)>}> : (index) -> index
    """)
    unregistered, apply = walk(unit.root)[1:]
    assert print_op_custom(apply, load_registry(), aliases={identity_map(1): "#id"}) == "%next = affine.apply #id(%n)"
    assert print_op_custom(unregistered, load_registry()) is None


def test_deep_nesting_needs_no_recursion():
    depth = 3000
    assert printed("module {\n" * depth + "}\n" * depth).count("module {") == depth


def test_mlir_opt_reads_a_sample_of_the_corpus_back():
    paths = random.Random(0).sample(sorted(shared("corpus/core").glob("*.mlir")), 120)
    sources = [path.read_text() + "\n" for path in paths]
    texts = [printed(source) for source in sources]
    expected, found = [mlir_opt(SEPARATOR.join(side), GENERIC, "--split-input-file") for side in (sources, texts)]
    assert found.decode().split(SEPARATOR) == expected.decode().split(SEPARATOR)
    registry = load_registry()
    assert [name for text in texts for name in generic_names(text) if registry.syntax(registry.op(name))] == []


def test_a_fault_in_a_printer_is_reported_once_and_costs_only_the_custom_form(monkeypatch, caplog):
    monkeypatch.setattr(FormatPrinter, "print", lambda self, out, op: 1 / 0)
    text = printed("%a = arith.constant 1 : i32\n%b = arith.constant 2 : i32\n")
    assert generic_names(text).count("arith.constant") == 2
    (record,) = [record for record in caplog.records if "`arith.constant`" in record.getMessage()]
    assert record.exc_info[0] is ZeroDivisionError
    caplog.clear()


def test_an_op_without_its_parts_is_no_fault_of_its_printer():
    """Bytecode is printed unverified. `no_printer_fails` is the judge."""
    registry = load_registry()
    names = [name for dialect in registry.dialect_names() for name in registry.op_names(dialect)]
    written = [name for name in names if registry.op(name).custom_syntax]
    assert len(written) > 300
    text = printed("".join(f'"{name}"() : () -> ()\n' for name in written))
    assert {"scf.for", "affine.dma_start", "gpu.launch"} <= set(generic_names(text))
