"""The ops of `tensor` and `memref` that take offsets, sizes and strides: their lists, and their faults."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from irls.analysis import views
from irls.analysis.static_values import MixedEntry, ranges
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.terms.types import DYNAMIC

LISTS: Final = ("offsets", "sizes", "strides")
# For each op, the operand that it takes a slice of. A cast's lists describe no slice.
_SLICED_OPERAND: Final = {
    "memref.reinterpret_cast": "",
    "memref.subview": "source",
    "tensor.extract_slice": "source",
    "tensor.insert_slice": "dest",
    "tensor.parallel_insert_slice": "dest",
}


class StaticSlice(NamedTuple):
    offsets: tuple[int, ...]
    sizes: tuple[int, ...]
    strides: tuple[int, ...]


def static_slice(form: OpForm) -> StaticSlice:
    offsets, sizes, strides = [views.integers(form, f"static_{name}") for name in LISTS]
    return StaticSlice(offsets, sizes, strides)


def slice_entries(op: Op) -> list[list[MixedEntry]]:
    """The offsets, the sizes and the strides."""
    return [views.mixed_list(op, f"static_{name}", name) for name in LISTS]


def sliced_shape(form: OpForm) -> tuple[int, ...] | None:
    operand = _SLICED_OPERAND[form.name.name]
    return views.shape(views.operand_type(form, operand)) if operand else None


def slice_fault(lists: StaticSlice, shape: tuple[int, ...] | None) -> tuple[str, str] | None:
    """The code and message of the first entry that MLIR rejects, taking a slice of `shape`."""
    for noun, numbers in (("offset", lists.offsets), ("size", lists.sizes)):
        for axis, number in enumerate(numbers):
            if DYNAMIC < number < 0:
                return f"negative-{noun}", f"{noun} {axis} is {number}, but cannot be negative"
    if shape is None:
        return None
    axes = ranges(lists.offsets, lists.sizes, lists.strides) or []
    for axis, (extent, (offset, size, stride)) in enumerate(zip(shape, axes, strict=False)):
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
