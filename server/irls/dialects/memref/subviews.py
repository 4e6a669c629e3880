"""The type that a `memref.subview` gets from its source and its lists."""

from collections.abc import Sequence

from irls.analysis import views
from irls.analysis.layouts import Strided, sliced, strided
from irls.analysis.verifier.rules import Unjudged
from irls.dialects.shared.slices import StaticSlice, kept_axes, kept_sizes, static_slice
from irls.ir.forms import OpForm
from irls.ir.terms.types import MemRefType


def subview_layout(source: MemRefType, lists: StaticSlice) -> Strided:
    layout = strided(source)
    if layout is None or not len(layout.strides) == len(lists.offsets) == len(lists.sizes) == len(lists.strides):
        raise Unjudged
    return sliced(layout, lists.offsets, lists.strides)


def subview_axes(source: MemRefType, lists: StaticSlice, result: MemRefType) -> list[int] | None:
    """The dimensions that `result` keeps, if it is a right type for the subview."""
    wanted, actual = subview_layout(source, lists), strided(result)
    if actual is None or actual.offset != wanted.offset:
        return None
    if result.element is not source.element or result.space is not source.space:
        return None
    full = list(zip(lists.sizes, wanted.strides, strict=True))
    return kept_axes(full, list(zip(views.shape(result), actual.strides, strict=True)))


def subview_type(source: MemRefType, lists: StaticSlice, axes: Sequence[int]) -> MemRefType:
    layout = subview_layout(source, lists)
    reduced = Strided(tuple([layout.strides[axis] for axis in axes]), layout.offset)
    return reduced.of([lists.sizes[axis] for axis in axes], source)


def likely_axes(sizes: Sequence[int], stated: Sequence[int]) -> list[int]:
    """The dimensions that a result type of shape `stated` was meant to keep, though it may be wrong."""
    axes = kept_sizes(sizes, stated)
    if axes is not None:
        return axes
    dropped = [axis for axis, size in enumerate(sizes) if size == 1][: max(len(sizes) - len(stated), 0)]
    return [axis for axis in range(len(sizes)) if axis not in dropped]


def right_subview_type(form: OpForm) -> MemRefType:
    """The result type that a `memref.subview` should have, from its literals alone, as in MLIR."""
    lists = static_slice(form)
    source = views.memref(views.operand_type(form, "source"))
    return subview_type(source, lists, likely_axes(lists.sizes, views.shape(views.result_type(form))))
