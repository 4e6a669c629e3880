"""StableHLO's shape rules. Each case has its right result type, worked out from the specification, and a wrong one."""

import json
import subprocess

import pytest

from irls.ide.actions.static_actions import static_actions
from irls.ide.cursor import cursor_at
from irls.ide.edits import apply_edits
from support.documents import document, errors_of
from support.outside import jax_python

ARGUMENTS = (
    "%m: tensor<4x6xf32>, %n: tensor<6x3xf32>, %s: tensor<f32>, %i: tensor<5x1xi32>, %x: tensor<1x9x2xf32>, "
    "%k: tensor<3x2x8xf32>"
)
M, S = "tensor<4x6xf32>", "tensor<f32>"
CASES = [
    (f"stablehlo.slice %m [1:4:2, 0:6] : ({M})", "2x6xf32", "3x6xf32"),
    (f"stablehlo.transpose %m, dims = [1, 0] : ({M})", "6x4xf32", "4x6xf32"),
    (f"stablehlo.concatenate %m, %m, dim = 1 : ({M}, {M})", "4x12xf32", "8x6xf32"),
    (f"stablehlo.pad %m, %s, low = [1, 0], high = [0, -1], interior = [1, 0] : ({M}, {S})", "8x5xf32", "9x5xf32"),
    (f"stablehlo.dot_general %m, %n, contracting_dims = [1] x [0] : ({M}, tensor<6x3xf32>)", "4x3xf32", "3x4xf32"),
    (f"stablehlo.reduce(%m init: %s) applies stablehlo.add across dimensions = [0] : ({M}, {S})", "6xf32", "4xf32"),
    (f"stablehlo.bitcast_convert %m : ({M})", "4x6x4xi8", "4x6xi8"),
    (f"stablehlo.fft %m, type = RFFT, length = [6] : ({M})", "4x4xcomplex<f32>", "4x6xcomplex<f32>"),
    (f"chlo.broadcast_add %s, %m : ({S}, {M})", "4x6xf32", "6xf32"),
    (
        '"stablehlo.gather"(%m, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = '
        f"[0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>}} : ({M}, tensor<5x1xi32>)",
        "5x2xf32",
        "5x6xf32",
    ),
    (
        "stablehlo.convolution(%x, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = "
        "[[1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : "
        "(tensor<1x9x2xf32>, tensor<3x2x8xf32>)",
        "1x5x8xf32",
        "1x4x8xf32",
    ),
]
FAULTS = [
    (f"stablehlo.slice %m [0:5, 0:6] : ({M})", "5x6xf32", "the range 0:5 passes size 4 of dimension 0"),
    (
        f"stablehlo.dot_general %m, %m, contracting_dims = [1] x [0] : ({M}, {M})",
        "4x6xf32",
        "the contracting dimensions must have equal sizes, but have [6] and [4]",
    ),
    (f"stablehlo.reshape %m : ({M})", "25xf32", "the result must have 24 elements, but has 25"),
    (f"stablehlo.reshape %m : ({M})", "?xf32", "result 0 must have a static shape, or a single bounded dimension"),
    (
        f"stablehlo.reduce(%m init: %s) applies stablehlo.add across dimensions = [0] : ({M}, {S})",
        "6xi32",
        "the results, by what the computation returns, must be `tensor<6xf32>`, not `tensor<6xi32>`",
    ),
]


def function(op, result):
    type_ = f"tensor<{result}>"
    return f"func.func @f({ARGUMENTS}) -> {type_} {{\n  %r = {op} -> {type_}\n  return %r : {type_}\n}}\n"


@pytest.mark.parametrize(("op", "right", "wrong"), CASES)
def test_a_wrong_result_is_named_and_its_fix_gives_the_right_one(op, right, wrong):
    assert errors_of(document(function(op, right))) == []
    text = function(op, wrong)
    broken = document(text)
    assert [error.message for error in errors_of(broken)] == [
        f"the result must be `tensor<{right}>`, but is `tensor<{wrong}>`"
    ]
    (fix,) = static_actions(broken, cursor_at(broken, text.index(op) + 1).op)
    assert apply_edits(text, fix.edits) == function(op, right)


@pytest.mark.parametrize(("op", "result", "message"), FAULTS)
def test_a_broken_constraint_says_what_was_expected(op, result, message):
    (error,) = errors_of(document(function(op, result)))
    assert error.message.startswith(message)


def test_jaxlib_agrees_with_the_cases():
    judge = """
import json, sys
from jax._src.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir
context = make_ir_context()
def accepts(text):
    try:
        return ir.Module.parse(text, context) is not None
    except ir.MLIRError:
        return False
print(json.dumps([accepts(text) for text in json.load(sys.stdin)]))
"""
    valid = [function(op, right) for op, right, _ in CASES]
    invalid = [function(op, wrong) for op, _, wrong in CASES] + [function(op, result) for op, result, _ in FAULTS]
    done = subprocess.run([jax_python(), "-c", judge], input=json.dumps(valid + invalid).encode(), capture_output=True)
    assert json.loads(done.stdout) == [True] * len(valid) + [False] * len(invalid)
