"""Integers that may be known only at run time, and lists that mix constants with values.

A static list, as ops store it, holds `DYNAMIC` where the next operand stands. Arithmetic
saturates: `DYNAMIC` is contagious, except that anything times zero is zero.
"""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from irls.ir.core import Op, Value
from irls.ir.terms.attributes import IntegerAttr
from irls.ir.terms.term import Attribute
from irls.ir.terms.types import DYNAMIC, extent_text
from irls.ir.traits import CONSTANT_LIKE

MixedEntry: TypeAlias = int | Value


E = TypeVar("E", bound=MixedEntry)


class Range(NamedTuple, Generic[E]):
    """One dimension of a slice."""

    offset: E
    size: E
    stride: E


def constant_attribute(value: Value) -> Attribute | None:
    """What the constant op that defines `value` holds."""
    op = value.owner
    if not isinstance(op, Op) or op.form.opaque or len(op.results) != 1 or not op.has(CONSTANT_LIKE):
        return None
    stored = op.get("value")
    return stored if isinstance(stored, Attribute) else None


def constant(entry: MixedEntry) -> int | None:
    """The integer that `entry` is, looking through a constant op."""
    if isinstance(entry, int):
        return entry
    stored = constant_attribute(entry)
    # `llvm.mlir.constant` may hold an attribute of another width than its result.
    if isinstance(stored, IntegerAttr) and (stored.type is entry.type or 0 <= stored.value <= 1):
        return stored.value
    return None


def same_entry(first: MixedEntry, second: MixedEntry) -> bool:
    """Whether both are one value, or equal constants of any widths."""
    known = constant(first)
    return first is second if known is None else known == constant(second)


def merge(static: Sequence[int], dynamic: Sequence[Value]) -> list[MixedEntry] | None:
    """None unless there is one value for each `DYNAMIC`."""
    if static.count(DYNAMIC) != len(dynamic):
        return None
    values = iter(dynamic)
    return [next(values) if number == DYNAMIC else number for number in static]


def split(entries: Sequence[MixedEntry]) -> tuple[tuple[int, ...], list[Value]]:
    static = tuple([entry if isinstance(entry, int) else DYNAMIC for entry in entries])
    return static, [entry for entry in entries if isinstance(entry, Value)]


def known(entries: Sequence[MixedEntry]) -> tuple[int, ...]:
    """The static list that results from looking through constant ops."""
    numbers = [constant(entry) for entry in entries]
    return tuple([DYNAMIC if number is None else number for number in numbers])


def ranges(offsets: Sequence[E], sizes: Sequence[E], strides: Sequence[E]) -> list[Range[E]] | None:
    if not len(offsets) == len(sizes) == len(strides):
        return None
    return [Range(offset, size, stride) for offset, size, stride in zip(offsets, sizes, strides, strict=True)]


def _saturated(number: int) -> int:
    return number if DYNAMIC < number < -DYNAMIC else DYNAMIC


def add(first: int, second: int) -> int:
    return DYNAMIC if DYNAMIC in (first, second) else _saturated(first + second)


def multiply(first: int, second: int) -> int:
    if first == 0 or second == 0:
        return 0
    return DYNAMIC if DYNAMIC in (first, second) else _saturated(first * second)


def product(numbers: Sequence[int]) -> int:
    total = 1
    for number in numbers:
        total = multiply(total, number)
    return total


def merge_extents(first: int, second: int) -> int | None:
    """The better known of two descriptions of one extent, or None if they conflict."""
    if first == DYNAMIC:
        return second
    return first if second in (DYNAMIC, first) else None


def compatible_shapes(first: Sequence[int] | None, second: Sequence[int] | None) -> bool:
    """Whether one run-time shape can fit both. None is unranked."""
    if first is None or second is None:
        return True
    if len(first) != len(second):
        return False
    return all([merge_extents(a, b) is not None for a, b in zip(first, second, strict=True)])


def trip_count(lower: int, upper: int, step: int, width: int = 64, unsigned: bool = False) -> int | None:
    """How often a loop runs while its counter is below `upper`. None unless the step is positive."""
    lower, upper, step = [wrap(number, width, unsigned) for number in (lower, upper, step)]
    return max(0, -((lower - upper) // step)) if step > 0 else None


def wrap(number: int, width: int, unsigned: bool) -> int:
    number &= (1 << width) - 1
    return number - (1 << width) if not unsigned and width and number >> (width - 1) else number


def list_text(numbers: Sequence[int]) -> str:
    return "[" + ", ".join([extent_text(number) for number in numbers]) + "]"
