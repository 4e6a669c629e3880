"""What hovers and code actions share for lists that mix integers and values, such as a slice's offsets."""

from collections.abc import Sequence

from irls.analysis.fact_hooks import MixedLists
from irls.analysis.static_values import MixedEntry, constant, ranges, split
from irls.analysis.verifier.rules import Unjudged
from irls.dialects.shared.slices import LISTS, StaticSlice, slice_entries, slice_fault, sliced_shape
from irls.ir.core import Op, Value


def entry_text(entry: MixedEntry) -> str:
    """A number if it is known, and else the value's name."""
    number = constant(entry)
    return entry.name if number is None and isinstance(entry, Value) else str(number)


def lists_text(names: Sequence[str], lists: MixedLists) -> str:
    named = zip(names, lists, strict=True)
    return " · ".join(f"{name} `[{', '.join(map(entry_text, entries))}]`" for name, entries in named)


def literals_of(lists: MixedLists) -> StaticSlice:
    return StaticSlice(*[split(entries)[0] for entries in lists])


def is_valid_slice(op: Op, lists: MixedLists) -> bool:
    return slice_fault(literals_of(lists), sliced_shape(op.form)) is None


def describe_slice(op: Op) -> list[str]:
    """Nothing unless each dimension has an offset, a size and a stride."""
    axes = ranges(*slice_entries(op))
    if axes is None:
        raise Unjudged
    offsets, sizes, strides = [x.offset for x in axes], [x.size for x in axes], [x.stride for x in axes]
    return [lists_text(LISTS, [offsets, sizes, strides])]
