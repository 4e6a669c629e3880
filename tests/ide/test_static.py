"""Static values in hovers and code actions."""

import pytest

from irls.ide.actions.static_actions import static_actions
from irls.ide.cursor import cursor_at
from irls.ide.edits import apply_edits
from irls.ide.hover.static_facts import constant_of, describe
from support.documents import marked
from support.outside import mlir_opt

HEAD = """func.func @f(%n: index, %f: f32, %t: tensor<8x8xf32>, %d: tensor<?xf32>, %m: memref<8x8xf32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  %low = arith.constant -1 : index
  %b1 = arith.constant 1 : i8
  %b200 = arith.constant 200 : i8
  """
TAIL = "\n  return\n}\n"


def op_at_mark(body):
    document, offset = marked(HEAD + body + TAIL)
    return document, cursor_at(document, offset).op


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (
            "%x = $0tensor.extract_slice %t[%n, %c1] [%c4, 2] [1, 1] : tensor<8x8xf32> to tensor<?x2xf32>",
            "offsets `[%n, 1]` · sizes `[4, 2]` · strides `[1, 1]`",
        ),
        ("$0scf.for %i = %low to %c9 step %c4 { }", "3 iterations (-1 to 9 step 4)"),
        ("$0scf.for %i = %b1 to %b200 step %b1 : i8 { }", "0 iterations (1 to -56 step 1)"),
        ("$0scf.for unsigned %i = %b1 to %b200 step %b1 : i8 { }", "199 iterations (1 to 200 step 1)"),
        ("$0scf.for %i = %n to %n step %c1 { }", "0 iterations (`%n` to `%n` step 1)"),
        ("$0scf.for %i = %c1 to %n step %c1 { }", None),
        ("%e = arith.addi %n, %c9 : index\n$0scf.for %i = %n to %e step %c4 { }", None),
        (
            "%e = arith.addi %n, %c9 overflow<nsw> : index\n$0scf.for %i = %n to %e step %c4 { }",
            "3 iterations (`%n` to `%e` step 4)",
        ),
        ("$0affine.for %i = 3 to min affine_map<()[s] -> (s, 20)>()[%c4] { }", "1 iteration (3 to 4 step 1)"),
        (
            "$0scf.parallel (%i, %j) = (%c1, %c1) to (%c4, %c9) step (%c1, %c4) { }",
            "6 iterations (3 x 2: 1 to 4 step 1, 1 to 9 step 4)",
        ),
        (
            "$0scf.forall (%i, %j) in (%c4, 512) { } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}",
            "2,048 iterations (512 x 4: `x` 0 to 512 step 1, `y` 0 to 4 step 1)",
        ),
    ],
)
def test_hover_lines_fill_in_constants(body, line):
    assert describe(op_at_mark(body)[1]) == ([line] if line else [])


@pytest.mark.parametrize(
    ("literal", "value"), [("-3 : i32", -3), ("0.1 : f32", 0.1), ("0x7F800000 : f32", "inf"), ("true", 1)]
)
def test_a_constant_is_a_number_that_json_can_hold_or_else_text(literal, value):
    assert constant_of(op_at_mark(f"%x = $0arith.constant {literal}")[1].results[0]) == value


DYNAMIC = "-9223372036854775808"
REWRITES = [
    (
        '%x = $0"tensor.insert_slice"(%d, %t, %c1, %n, %c4) <{operandSegmentSizes = array<i32: 1, 1, 2, 1, 0>, '
        f"static_offsets = array<i64: {DYNAMIC}, {DYNAMIC}>, static_sizes = array<i64: 1, {DYNAMIC}>, "
        "static_strides = array<i64: 1, 1>}>"
        " : (tensor<?xf32>, tensor<8x8xf32>, index, index, index) -> tensor<8x8xf32>",
        "%static = tensor.cast %d : tensor<?xf32> to tensor<4xf32>\n  "
        '%x = "tensor.insert_slice"(%static, %t, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>, '
        f"static_offsets = array<i64: 1, {DYNAMIC}>, static_sizes = array<i64: 1, 4>, "
        "static_strides = array<i64: 1, 1>}>"
        " : (tensor<4xf32>, tensor<8x8xf32>, index) -> tensor<8x8xf32>",
    ),
    (
        '%x = $0"tensor.extract_slice"(%d, %c4) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, '
        f"static_offsets = array<i64: 0>, static_sizes = array<i64: {DYNAMIC}>, static_strides = array<i64: 1>}}>"
        " : (tensor<?xf32>, index) -> tensor<?xf32>",
        '%x = "tensor.extract_slice"(%d) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, '
        "static_offsets = array<i64: 0>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}>"
        " : (tensor<?xf32>) -> tensor<4xf32>",
    ),
    (
        "$0scf.forall (%i, %j) = (%c1, 0) to (%n, %c9) step (%low, %c4) { }",
        "scf.forall (%i, %j) = (1, 0) to (%n, 9) step (%low, 4) { }",
    ),
    (
        "%y = memref.alloc() : memref<4xf32>\n"
        "  %x = $0memref.subview %m[1, 0] [1, 4] [1, 1] : memref<8x8xf32> to memref<4xf32>\n"
        "  memref.copy %y, %x : memref<4xf32> to memref<4xf32>",
        "%y = memref.alloc() : memref<4xf32>\n"
        "  %x = memref.subview %m[1, 0] [1, 4] [1, 1] : memref<8x8xf32> to memref<4xf32, strided<[1], offset: 8>>\n"
        "  memref.copy %y, %x : memref<4xf32> to memref<4xf32, strided<[1], offset: 8>>",
    ),
    (
        "%x = $0tensor.extract_slice %t[%c1, %n] [1, 2] [1, %c1] {kept} : tensor<8x8xf32> to tensor<2xf32>",
        "%x = tensor.extract_slice %t[1, %n] [1, 2] [1, 1] {kept} : tensor<8x8xf32> to tensor<2xf32>",
    ),
    (
        '%x = $0tensor.extract_slice %t[0, 0] [1, %c4] [1, 1] : tensor<8x8xf32> to tensor<?xf32> loc("a")\n'
        '  "a.use"(%x) : (tensor<?xf32>) -> ()',
        '%static = tensor.extract_slice %t[0, 0] [1, 4] [1, 1] : tensor<8x8xf32> to tensor<4xf32> loc("a")\n'
        "  %x = tensor.cast %static : tensor<4xf32> to tensor<?xf32>\n"
        '  "a.use"(%x) : (tensor<?xf32>) -> ()',
    ),
    (
        "%x = $0tensor.extract_slice %t[%c9, %c1] [%low, %c9] [1, 1] : tensor<8x8xf32> to tensor<?x?xf32>",
        "%x = tensor.extract_slice %t[%c9, 1] [%low, %c9] [1, 1] : tensor<8x8xf32> to tensor<?x?xf32>",
    ),
    (
        "%x = $0tensor.insert_slice %d into %t[0, 0] [1, %c4] [1, 1] : tensor<?xf32> into tensor<8x8xf32>",
        "%static = tensor.cast %d : tensor<?xf32> to tensor<4xf32>\n"
        "  %x = tensor.insert_slice %static into %t[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x8xf32>",
    ),
    (
        "%x = scf.forall (%i) in (2) shared_outs(%o = %d) -> tensor<?xf32> {\n    scf.forall.in_parallel {\n"
        "      $0tensor.parallel_insert_slice %d into %o[%i] [%c4] [1] : tensor<?xf32> into tensor<?xf32> } }",
        "%x = scf.forall (%i) in (2) shared_outs(%o = %d) -> tensor<?xf32> {\n"
        "    %static = tensor.cast %d : tensor<?xf32> to tensor<4xf32>\n    scf.forall.in_parallel {\n"
        "      tensor.parallel_insert_slice %static into %o[%i] [4] [1] : tensor<4xf32> into tensor<?xf32> } }",
    ),
    (
        "%x = $0memref.subview %m[%c1, %c4] [1, 2] [1, 1] : memref<8x8xf32> to memref<2xf32, strided<[1], offset: ?>>",
        "%x = memref.subview %m[1, 4] [1, 2] [1, 1] : memref<8x8xf32> to memref<2xf32, strided<[1], offset: 12>>",
    ),
    (
        "%x = $0memref.reinterpret_cast %m to offset: [0], sizes: [%c4], strides: [1]"
        " : memref<8x8xf32> to memref<?xf32>",
        "%x = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<8x8xf32> to memref<?xf32>",
    ),
    (
        "%x = $0tensor.pad %t low[%c1, %low] high[0, 0] { ^a(%i: index, %j: index): tensor.yield %f : f32 }\n"
        "    : tensor<8x8xf32> to tensor<?x?xf32>",
        "%x = tensor.pad %t low[1, %low] high[0, 0] { ^a(%i: index, %j: index): tensor.yield %f : f32 }\n"
        "    : tensor<8x8xf32> to tensor<9x?xf32>",
    ),
    (
        "%x = $0memref.subview %m[1, 0] [1, 4] [1, 2] : memref<8x8xf32> to memref<4xf32>\n"
        "  %y = memref.load %x[%n] : memref<4xf32>",
        "%x = memref.subview %m[1, 0] [1, 4] [1, 2] : memref<8x8xf32> to memref<4xf32, strided<[2], offset: 8>>\n"
        "  %y = memref.load %x[%n] : memref<4xf32, strided<[2], offset: 8>>",
    ),
    (
        "%x = $0memref.subview %m[0, 0] [1, 4] [1, 1] : memref<8x8xf32> to memref<?xf32>\n"
        "  memref.dealloc %x : memref<?xf32>",
        "%static = memref.subview %m[0, 0] [1, 4] [1, 1] : memref<8x8xf32> to memref<4xf32, strided<[1]>>\n"
        "  %x = memref.cast %static : memref<4xf32, strided<[1]>> to memref<?xf32>\n"
        "  memref.dealloc %x : memref<?xf32>",
    ),
]


@pytest.mark.parametrize(("before", "after"), REWRITES)
def test_actions_rewrite_only_what_they_must(before, after):
    document, op = op_at_mark(before)
    [action] = static_actions(document, op)
    assert apply_edits(document.buffer.text(), action.edits) == HEAD + after + TAIL


def test_mlir_accepts_what_the_actions_leave():
    printed = mlir_opt("// -----\n".join(HEAD + after + TAIL for _, after in REWRITES), "--split-input-file")
    assert printed.count(b"func.func") == len(REWRITES)


def test_nothing_is_offered_when_no_constant_can_fold():
    body = "%x = $0tensor.extract_slice %t[%n, %c9] [1, 1] [1, 1] : tensor<8x8xf32> to tensor<f32>"
    assert static_actions(*op_at_mark(body)) == []


def test_mending_a_returned_subview_changes_the_functions_type_too():
    text = """func.func @f(%m: memref<8xf32>) -> TYPE {
      %x = memref.subview %m[2] [4] [1] : memref<8xf32> to TYPE
      return %x : TYPE
    }"""
    document, offset = marked(text.replace("TYPE", "memref<4xf32>").replace("= ", "= $0"))
    [action] = static_actions(document, cursor_at(document, offset).op)
    mended = apply_edits(document.buffer.text(), action.edits)
    assert action.fixes.code == "subview-type"
    assert mended == text.replace("TYPE", "memref<4xf32, strided<[1], offset: 2>>")
