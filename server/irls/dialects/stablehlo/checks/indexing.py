"""`gather` and `scatter`, which share one scheme under different names.

Both pair a large tensor with a tensor of *slices*: the result of a gather, or the updates of a scatter. Each index
vector gives the start of one slice.
"""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from irls.analysis import views
from irls.analysis.static_values import list_text
from irls.analysis.verifier.rules import OP_CHECK, Context
from irls.dialects.shared.common_checks import expect_axes, expect_count, expect_shape
from irls.dialects.stablehlo.checks import tensors as t
from irls.dialects.stablehlo.checks.inference import infers
from irls.dialects.stablehlo.checks.reductions import one_result_per_input
from irls.dialects.stablehlo.checks.regions import accumulators, expect_result_elements
from irls.dialects.stablehlo.checks.tensors import require
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC
from irls.specs.extension import Extension

EXTENSION: Final = Extension()


class _Keys(NamedTuple):
    """What an op calls each list of dimensions."""

    # Of the slices: those that run along a slice.
    window: str
    # Of the large tensor: those in which a slice has size 1 and no dimension; those paired with the indices' own.
    dropped: str
    batch: str
    index_batch: str
    # Of the large tensor: those that the entries of an index vector are for.
    indexed: str


_GATHER: Final = _Keys(
    "offset_dims", "collapsed_slice_dims", "operand_batching_dims", "start_indices_batching_dims", "start_index_map"
)
_SCATTER: Final = _Keys(
    "update_window_dims",
    "inserted_window_dims",
    "input_batching_dims",
    "scatter_indices_batching_dims",
    "scatter_dims_to_operand_dims",
)


def _slices_shape(
    keys: _Keys, numbers: dict[str, Any], whole: t.Shape, indices: t.Shape, sizes: Sequence[int]
) -> list[int]:
    """Check the dimension numbers, and give the shape of the slices, of which each has `sizes` within `whole`."""
    window, dropped, batch, index_batch, indexed = (numbers.get(key, ()) for key in keys)
    vector = numbers.get("index_vector_dim", 0)
    require(0 <= vector <= len(indices), f"`index_vector_dim` must be from 0 to {len(indices)}, but is {vector}")
    if (length := (*indices, 1)[vector]) != DYNAMIC:
        expect_count(f"`{keys.indexed}`", len(indexed), length)
    expect_count(f"`{keys.window}`, `{keys.dropped}` and `{keys.batch}`", len((*window, *dropped, *batch)), len(whole))
    for key in (keys.window, keys.dropped, keys.batch):
        listed = numbers.get(key, ())
        require(sorted(listed) == list(listed), f"`{key}` must be sorted, but is {list_text(listed)}")
    expect_axes(f"{keys.dropped}` with `{keys.batch}", (*dropped, *batch), len(whole))
    expect_axes(f"{keys.indexed}` with `{keys.batch}", (*indexed, *batch), len(whole))
    expect_axes(keys.index_batch, index_batch, len(indices))
    require(vector not in index_batch, f"`{keys.index_batch}` cannot hold `index_vector_dim`")
    paired = [indices[axis] for axis in index_batch]
    expect_shape(f"the `{keys.index_batch}`", paired, [whole[axis] for axis in batch], exact=False)

    shape = t.without(indices, [vector])
    expect_axes(keys.window, window, len(shape) + len(window))
    for axis, size in zip(window, t.without(sizes, dropped, batch), strict=True):
        shape.insert(axis, size)
    return shape


def _gathered(form: OpForm, sizes: Sequence[int]) -> Type:
    operand, numbers = form.operand_types[0], t.record(form, "dimension_numbers")
    whole = views.shape(operand)
    expect_count("slice sizes", len(sizes), len(whole))
    shape = _slices_shape(_GATHER, numbers, whole, views.shape(form.operand_types[1]), sizes)
    single = (*numbers.get(_GATHER.dropped, ()), *numbers.get(_GATHER.batch, ()))
    for axis, size in enumerate(sizes):
        fits = size == DYNAMIC or (size >= 0 and (whole[axis] == DYNAMIC or size <= whole[axis]))
        require(fits, f"the slice sizes {list_text(sizes)} must fit into the operand's shape {list_text(whole)}")
        require(
            size <= 1 or axis not in single, f"a slice lacks dimension {axis}, so its size there must be 1, not {size}"
        )
    return t.reshaped(operand, shape)


@infers("gather")
def _gather(form: OpForm) -> list[Type]:
    return [_gathered(form, views.integers(form, "slice_sizes"))]


@infers("dynamic_gather")
def _dynamic_gather(form: OpForm) -> list[Type]:
    rank = views.rank(form.operand_types[0])
    expect_shape("`slice_sizes`", views.shape(form.operand_types[2]), [rank])
    return [_gathered(form, [DYNAMIC] * rank)]


@EXTENSION.add(OP_CHECK, "stablehlo.dynamic_gather")
def _constant_sizes(op: Op, context: Context) -> None:
    if (sizes := t.constant_list(op.operands[2])) is not None:
        t.expect_types("the result", op.form.result_types, [_gathered(op.form, sizes)])


@infers("scatter")
def _scatter(form: OpForm) -> list[Type]:
    whole, updates = (t.common_shape(name, views.operand_types(form, name)) for name in ("inputs", "updates"))
    numbers = t.record(form, "scatter_dimension_numbers")
    largest = _slices_shape(_SCATTER, numbers, whole, views.shape(views.operand_type(form, "scatter_indices")), whole)
    window = numbers.get(_SCATTER.window, ())
    expect_shape("the updates", updates, [DYNAMIC if at in window else size for at, size in enumerate(largest)], False)
    fits = all(largest[axis] == DYNAMIC or updates[axis] <= largest[axis] for axis in window)
    require(fits, f"the updates can have at most the shape {list_text(largest)}, but have {list_text(updates)}")
    return one_result_per_input(form, whole)


@EXTENSION.add(OP_CHECK, "stablehlo.scatter")
def _update_computation(op: Op, context: Context) -> None:
    updates = [t.scalar_of(update) for update in views.operand_types(op.form, "updates")]
    computed = accumulators(op.regions[0], views.operand_types(op.form, "inputs"), updates)
    expect_result_elements(op.form.result_types, computed)
