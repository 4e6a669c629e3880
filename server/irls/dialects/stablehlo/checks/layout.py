"""Ops that rearrange a tensor: broadcasts, reshapes, slices and padding."""

import math
from typing import Final

from irls.analysis import views
from irls.analysis.static_values import add, list_text
from irls.analysis.verifier.rules import FORM_CHECK, OP_CHECK, Context, show
from irls.dialects.shared.common_checks import expect_axes, expect_count, expect_permutation, expect_shape
from irls.dialects.stablehlo.checks import tensors as t
from irls.dialects.stablehlo.checks.inference import infers, ops
from irls.dialects.stablehlo.checks.tensors import require
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC, I32, element_type
from irls.specs.extension import Extension

EXTENSION: Final = Extension()


@EXTENSION.add(FORM_CHECK, *ops("broadcast_in_dim dynamic_broadcast_in_dim reshape dynamic_reshape transpose"))
def _keeps_element(form: OpForm) -> None:
    """Only the quantized dimension may move, and a broadcast may repeat its one scale."""
    operand, result = form.operand_types[0], form.result_types[0]
    before, after = t.quantized(operand), t.quantized(result)
    is_lax = form.name.name.startswith("stablehlo.dynamic_") and (before is not None or after is not None)
    if not is_lax:
        t.expect_agreeing_elements([operand, result], exactly=before is None or before.axis is None)
    if before is None or after is None or before.axis is None or after.axis is None:
        return
    pairs = list(zip(after.scales, after.zero_points, strict=True))
    kept = list(zip(before.scales, before.zero_points, strict=True))
    if targets := views.integers(form, "broadcast_dimensions"):
        follows = targets[before.axis : before.axis + 1] == (after.axis,)
        pairs, kept = (pairs, kept * len(pairs)) if len(kept) == 1 else ([], [])
    elif order := views.integers(form, "permutation"):
        follows = order[after.axis : after.axis + 1] == (before.axis,)
    else:
        leading = views.shape(operand)[: before.axis], views.shape(result)[: after.axis]
        follows = DYNAMIC in (*views.shape(operand), *views.shape(result)) or len(set(map(math.prod, leading))) == 1
    require(follows, "the result must be quantized along the dimension that the operand's quantized one becomes")
    require(pairs == kept, "the result must have the scales and zero points of the operand")


@infers("broadcast")
def _broadcast(form: OpForm) -> list[Type]:
    sizes, operand = views.integers(form, "broadcast_sizes"), form.operand_types[0]
    require(min(sizes, default=0) >= 0, f"`sizes` cannot be negative, but is {list_text(sizes)}")
    return [t.reshaped(operand, (*sizes, *views.shape(operand)))]


@EXTENSION.add(FORM_CHECK, *ops("broadcast_in_dim dynamic_broadcast_in_dim"))
def _broadcast_in_dim(form: OpForm) -> None:
    source, target = views.shape(form.operand_types[0]), views.shape(form.result_types[0])
    axes = t.per_dimension(form, "broadcast_dimensions", len(source))
    expect_axes("broadcast_dimensions", axes, len(target))
    is_dynamic = len(form.operand_types) > 1
    for size, axis in zip(source, axes, strict=True):
        fits = size in (1, DYNAMIC, target[axis]) or (is_dynamic and target[axis] == DYNAMIC)
        require(fits, f"dimension {axis} of the result must have the operand's size {size}, in {list_text(target)}")
    known = views.integers(form, "known_expanding_dimensions") + views.integers(form, "known_nonexpanding_dimensions")
    expect_axes("known_expanding_dimensions` and `known_nonexpanding_dimensions", known, len(source))


@EXTENSION.add(FORM_CHECK, *ops("reshape dynamic_reshape"))
def _reshape(form: OpForm) -> None:
    operand, result = views.shaped(form.operand_types[0]), views.shaped(form.result_types[0])
    before, after = operand.element_count(), result.element_count()
    require(None in (before, after) or before == after, f"the result must have {before} elements, but has {after}")
    if len(form.operand_types) > 1:
        expect_count("entries of `output_shape`", views.shape(form.operand_types[1])[0], views.rank(result))


@EXTENSION.add(OP_CHECK, *ops("dynamic_iota dynamic_broadcast_in_dim dynamic_reshape rng"))
def _constant_shape(op: Op, context: Context) -> None:
    """The last operand gives the result's shape."""
    if (shape := t.constant_list(op.operands[-1])) is None:
        return
    require(min(shape, default=0) >= 0, f"a shape cannot be {list_text(shape)}")
    expect_shape("the result", views.shape(op.form.result_types[0]), shape, exact=False)
    operand = views.shaped(op.form.operand_types[0])
    if op.name == "stablehlo.dynamic_reshape" and (count := operand.element_count()) is not None:
        require(count == math.prod(shape), f"the shape {list_text(shape)} must hold the operand's {count} elements")
    for size, axis in zip(views.shape(operand), views.integers(op.form, "broadcast_dimensions"), strict=False):
        require(size in (1, DYNAMIC, shape[axis]), f"entry {axis} of the shape {list_text(shape)} must be {size}")


@infers("transpose")
def _transpose(form: OpForm) -> list[Type]:
    shape, order = views.shape(form.operand_types[0]), views.integers(form, "permutation")
    expect_permutation("permutation", order, len(shape))
    return [t.reshaped(form.result_types[0], [shape[axis] for axis in order])]


@infers("reverse")
def _reverse(form: OpForm) -> list[Type]:
    expect_axes("dimensions", views.integers(form, "dimensions"), views.rank(form.operand_types[0]))
    return [form.operand_types[0]]


@EXTENSION.add(FORM_CHECK, *ops("concatenate pad dynamic_pad dynamic_update_slice"))
def _one_element_type(form: OpForm) -> None:
    t.expect_agreeing_elements(
        form.operand_types[: None if form.name.name.endswith("concatenate") else 2], exactly=True
    )


@infers("concatenate")
def _concatenate(form: OpForm) -> list[Type]:
    require(form.operand_types, "expected one or more inputs")
    shape = list(views.shape(form.operand_types[0]))
    axis = t.dimension(form, "dimension", len(shape))
    for other in form.operand_types[1:]:
        sizes = views.shape(other)
        fits = len(sizes) == len(shape) and all(map(t.sizes_agree, t.without(shape, [axis]), t.without(sizes, [axis])))
        require(fits, f"{show(other)} must have the shape of {show(form.operand_types[0])}, but in dimension {axis}")
        shape = [add(size, sizes[at]) if at == axis else max(size, sizes[at]) for at, size in enumerate(shape)]
    return [t.reshaped(form.operand_types[0], shape)]


def _padded(operand: Type, low: t.Shape, high: t.Shape, interior: t.Shape) -> Type:
    require(min(interior, default=0) >= 0, f"interior padding cannot be negative, but is {list_text(interior)}")
    shape: list[int] = []
    for axis, (size, most) in enumerate(zip(views.shape(operand), t.largest_shape(operand), strict=True)):
        padded = low[axis] + most + max(most - 1, 0) * interior[axis] + high[axis]
        require(most == DYNAMIC or padded >= 0, f"the padding gives dimension {axis} a negative size")
        shape.append(DYNAMIC if size == DYNAMIC else padded)
    return t.reshaped(operand, shape)


@infers("pad")
def _pad(form: OpForm) -> list[Type]:
    operand = form.operand_types[0]
    names = ("edge_padding_low", "edge_padding_high", "interior_padding")
    return [_padded(operand, *[t.per_dimension(form, name, views.rank(operand)) for name in names])]


@infers("dynamic_pad real_dynamic_slice")
def _takes_three_lists(form: OpForm) -> list[Type]:
    operand, lists = form.operand_types[0], form.operand_types[-3:]
    require(len(set(lists)) == 1, "the last three operands must have one type")
    expect_shape("the last three operands", views.shape(lists[0]), [views.rank(operand)], exact=False)
    result = views.shape(form.result_types[0])
    return [t.reshaped(operand, result if len(result) == views.rank(operand) else [DYNAMIC] * views.rank(operand))]


@EXTENSION.add(OP_CHECK, "stablehlo.dynamic_pad")
def _constant_padding(op: Op, context: Context) -> None:
    low, high, interior = map(t.constant_list, op.operands[2:])
    require(min(interior or [0]) >= 0, "interior padding cannot be negative")
    if low is not None and high is not None and interior is not None:
        padded = _padded(op.form.operand_types[0], tuple(low), tuple(high), tuple(interior))
        t.expect_types("the result", op.form.result_types, [padded])


@infers("slice")
def _slice(form: OpForm) -> list[Type]:
    operand = form.operand_types[0]
    lists = [t.per_dimension(form, name, views.rank(operand)) for name in ("start_indices", "limit_indices", "strides")]
    shape: list[int] = []
    for axis, (most, start, limit, stride) in enumerate(zip(t.largest_shape(operand), *lists, strict=True)):
        require(0 <= start <= limit, f"the range {start}:{limit} of dimension {axis} must run upwards from 0 or more")
        require(most == DYNAMIC or limit <= most, f"the range {start}:{limit} passes size {most} of dimension {axis}")
        require(stride > 0, f"the stride of dimension {axis} must be positive, but is {stride}")
        shape.append(len(range(start, limit, stride)))
    return [t.reshaped(operand, shape)]


def _expect_window(form: OpForm, what: str, sizes: t.Shape) -> None:
    """A window of these sizes, at `start_indices`, within the first operand."""
    shape, starts = views.shape(form.operand_types[0]), views.operand_types(form, "start_indices")
    expect_count("start indices", len(starts), len(shape))
    t.expect_agreeing_elements(starts)
    fits = len(sizes) == len(shape) and all(
        most == DYNAMIC or size <= most for size, most in zip(sizes, shape, strict=False)
    )
    require(fits, f"{what} must fit into the operand's shape {list_text(shape)}, but is {list_text(sizes)}")


@infers("dynamic_slice")
def _dynamic_slice(form: OpForm) -> list[Type]:
    sizes = views.integers(form, "slice_sizes")
    require(min(sizes, default=0) >= 0, f"`slice_sizes` cannot be negative, but is {list_text(sizes)}")
    _expect_window(form, "`slice_sizes`", sizes)
    return [t.reshaped(form.operand_types[0], sizes)]


@infers("dynamic_update_slice")
def _dynamic_update_slice(form: OpForm) -> list[Type]:
    _expect_window(form, "the shape of `update`", views.shape(form.operand_types[1]))
    return [form.operand_types[0]]


@infers("set_dimension_size")
def _set_dimension_size(form: OpForm) -> list[Type]:
    operand, size = form.operand_types
    require(element_type(size) is I32, f"`size` must hold an `i32`, but is {show(size)}")
    axis = t.dimension(form, "dimension", views.rank(operand))
    return [t.reshaped(operand, [DYNAMIC if at == axis else size for at, size in enumerate(views.shape(operand))])]
