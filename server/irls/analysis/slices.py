"""Ops that take offsets, sizes and strides: their lists, their faults and the types that they imply."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from irls.analysis import views
from irls.analysis.layouts import Strided, sliced, strided
from irls.analysis.static_values import MixedEntry, merge
from irls.analysis.verifier.rules import Unjudged
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.terms.types import DYNAMIC, MemRefType

LISTS: Final = ("offsets", "sizes", "strides")
# For each op, the operand that it takes a slice of. A cast's lists describe no slice.
SLICED_OPERAND: Final = {
    "memref.reinterpret_cast": "",
    "memref.subview": "source",
    "tensor.extract_slice": "source",
    "tensor.insert_slice": "dest",
    "tensor.parallel_insert_slice": "dest",
}


@dataclass(frozen=True)
class StaticSlice:
    offsets: tuple[int, ...]
    sizes: tuple[int, ...]
    strides: tuple[int, ...]


def static_slice(form: OpForm) -> StaticSlice:
    offsets, sizes, strides = [views.integers(form, f"static_{name}") for name in LISTS]
    return StaticSlice(offsets, sizes, strides)


def mixed_list(op: Op, static: str, dynamic: str) -> list[MixedEntry]:
    entries = merge(views.integers(op.form, static), views.operands(op, dynamic))
    if entries is None:
        raise Unjudged
    return entries


def slice_entries(op: Op) -> list[list[MixedEntry]]:
    """The offsets, the sizes and the strides."""
    return [mixed_list(op, f"static_{name}", name) for name in LISTS]


def sliced_shape(form: OpForm) -> tuple[int, ...] | None:
    operand = SLICED_OPERAND[form.name.name]
    return views.shape(views.operand_type(form, operand)) if operand else None


def slice_fault(lists: StaticSlice, shape: tuple[int, ...] | None) -> tuple[str, str] | None:
    """The code and message of the first entry that MLIR rejects, taking a slice of `shape`."""
    for noun, numbers in (("offset", lists.offsets), ("size", lists.sizes)):
        for axis, number in enumerate(numbers):
            if DYNAMIC < number < 0:
                return f"negative-{noun}", f"{noun} {axis} is {number}, but cannot be negative"
    if shape is None:
        return None
    for axis, (extent, offset, size, stride) in enumerate(
        zip(shape, lists.offsets, lists.sizes, lists.strides, strict=False)
    ):
        if DYNAMIC in (extent, offset):
            continue
        if offset >= extent:
            return "out-of-bounds", f"offset {offset} is past the end of dimension {axis}, whose size is {extent}"
        last = offset + (size - 1) * stride
        if DYNAMIC not in (size, stride) and last >= extent:
            return "out-of-bounds", f"the slice reaches index {last} of dimension {axis}, whose size is {extent}"
    return None


def kept_axes(full: Sequence[tuple[int, int]], reduced: Sequence[tuple[int, int]]) -> list[int] | None:
    """Which (size, stride) pairs of `full` make up `reduced`, if those left out all have size 1."""
    kept: list[int] = []
    for axis, pair in enumerate(full):
        if len(kept) < len(reduced) and pair == reduced[len(kept)]:
            kept.append(axis)
        elif pair[0] != 1:
            return None
    return kept if len(kept) == len(reduced) else None


def kept_sizes(sizes: Sequence[int], shape: Sequence[int]) -> list[int] | None:
    return kept_axes([(size, 0) for size in sizes], [(extent, 0) for extent in shape])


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
