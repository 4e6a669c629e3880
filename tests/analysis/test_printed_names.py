"""The names that we say mlir-opt prints are the names that it prints."""

from irls.analysis.printed_names import PrintedNames
from irls.base.job import finish
from irls.ir.core import values_of
from irls.ir.walk import nested_items
from support.documents import document
from support.outside import mlir_opt

TEXT = """
%global = "demo.a"() : () -> i32
func.func @f(%n: index, %t: tensor<4xf32>, %m: memref<4x4xf32>) {
  %zero = arith.constant 0 : index
  %again = arith.constant 0 : index
  %yes = arith.constant true
  %minus = arith.constant -1 : i8
  %sum, %carry = arith.addui_extended %minus, %minus : i8, i1
  %parts:6 = memref.extract_strided_metadata %m : memref<4x4xf32> -> memref<f32>, index, index, index, index, index
  %pair:2 = scf.for %i = %n to %n step %n iter_args(%a = %n, %b = %n) -> (index, index) {
    %third = arith.constant 0 : index
    %size = tensor.dim %t, %third : tensor<4xf32>
    %x = arith.addi %a, %size : index
    scf.yield %x, %b : index, index
  }
  %added = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
                           iterator_types = ["parallel"]}
      ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^body(%p: f32, %q: f32, %r: f32):
    %s = arith.addf %p, %q : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  cf.br ^next(%n : index)
^next(%k: index):
  %late = arith.addi %k, %k : index
  return
}
"""


def values(opened):
    items = nested_items([opened.parts[0].unit.top])
    return [value for item in items for value in values_of(item) if value.name]


def check_names(opened, names):
    printed = document(mlir_opt(opened.buffer.text()).decode())
    # The IR spells the first of a group without its `#0`.
    ours = [names.name_of(value).removesuffix("#0") for value in values(opened)]
    assert ours == [value.name for value in values(printed)]


def test_names_are_those_of_mlir_opt_before_and_after_edits():
    opened, names = document(TEXT), PrintedNames()
    check_names(opened, names)
    for old, new in [("  %zero", '  %new = "demo.a"() : () -> i32\n  %zero'), ("constant 0", "constant 9")]:
        start = opened.buffer.text().index(old)
        opened.edit(start, start + len(old), new)
        finish(opened.settle())
        check_names(opened, names)


def test_names_after_unknown_syntax_are_unknown():
    opened = document('func.func @f(%a: i32) {\n%b = mystery.op <>\n%c = "demo.a"() : () -> i32\nreturn\n}')
    assert [PrintedNames().name_of(value) for value in values(opened)] == ["%arg0", None, None]
