"""The range of a dense payload, read in pieces so that hundreds of megabytes do not hold up other work."""

import math
from dataclasses import dataclass
from typing import Final

from irls.base.job import Job
from irls.ir.terms.dense import element_bytes, is_numeric, is_packed, scalar_width, unpack_scalars
from irls.ir.terms.floats import float_bits, float_value
from irls.ir.terms.term import Type
from irls.ir.terms.types import F32, F64, ComplexType, FloatType, IntegerType, ShapedType

# In elements: up to `_FEW` do not repay importing numpy, which then takes `_MANY` at a time.
_FEW: Final = 2048
_MANY: Final = 2**19


@dataclass(frozen=True)
class Statistics:
    count: int
    splat: bool
    # As text, in the fewest digits that identify the element. NaNs are left out.
    min: str | None = None
    max: str | None = None
    # None unless the elements are floats.
    nans: int | None = None


class _Range:
    def __init__(self) -> None:
        self.low: float = math.inf
        self.high: float = -math.inf
        self.nans = 0

    def add(self, value: float, times: int = 1) -> None:
        if value != value:
            self.nans += times
        else:
            self.low, self.high = min(self.low, value), max(self.high, value)


def statistics(type_: ShapedType, data: bytes | memoryview, splat: bool, packed: bool) -> Job[Statistics | None]:
    """`packed` says that an `i1` takes one bit, as in `dense<...>`, and not one byte, as in a resource."""
    count, element = type_.element_count(), type_.element
    if count is None:
        return None
    size, stored = element_bytes(element), 1 if splat else count
    # Complex numbers have no order, and wider values than these have no exact Python float or short text.
    if not count or not is_numeric(element) or isinstance(element, ComplexType) or not 0 < size <= 8:
        return Statistics(count, splat)
    found = _Range()
    if packed and is_packed(element):
        ones = (int.from_bytes(data, "little") & ((1 << stored) - 1)).bit_count()
        for bit in unpack_scalars(element, b"\0" * (ones < stored) + b"\1" * (ones > 0)):
            found.add(bit)
    elif len(data) != stored * size:
        return Statistics(count, splat)
    elif stored > _FEW and (size <= 2 or (size in (4, 8) and scalar_width(element) == 8 * size)):
        yield from _scan_with_numpy(element, data, found)
    else:
        for at in range(0, len(data), size * _FEW):
            for value in unpack_scalars(element, data[at : at + size * _FEW]):
                found.add(_number(value, element))
            yield
    nans = (found.nans * count if splat else found.nans) if isinstance(element, FloatType) else None
    if found.low > found.high:
        return Statistics(count, splat, nans=nans)
    return Statistics(count, splat, _text(found.low, element), _text(found.high, element), nans)


def _scan_with_numpy(element: Type, data: bytes | memoryview, found: _Range) -> Job[None]:
    import numpy

    size = element_bytes(element)
    is_float = element is F32 or element is F64
    unsigned = size <= 2 or (isinstance(element, IntegerType) and element.prefix == "ui")
    values = numpy.frombuffer(data, f"<{'f' if is_float else 'u' if unsigned else 'i'}{size}")
    # Narrow types have few patterns, so count those and decode each once.
    patterns = numpy.zeros(2**16, numpy.int64)
    for at in range(0, len(values), _MANY):
        piece = values[at : at + _MANY]
        if size <= 2:
            patterns += numpy.bincount(piece, minlength=len(patterns))
        else:
            if is_float:
                nans = numpy.isnan(piece)
                found.nans += int(nans.sum())
                piece = piece[~nans] if nans.any() else piece
            if len(piece):
                found.add(piece.min().item())
                found.add(piece.max().item())
        yield
    for index, pattern in enumerate(numpy.flatnonzero(patterns).tolist()):
        (value,) = unpack_scalars(element, pattern.to_bytes(size, "little"))
        found.add(_number(value, element), int(patterns[pattern]))
        if index % 128 == 0:
            yield


def _number(stored: int, element: Type) -> float:
    return float_value(stored, element) if isinstance(element, FloatType) else stored


def _text(value: float, element: Type) -> str:
    if not isinstance(element, FloatType) or not math.isfinite(value):
        return str(value)
    if value.is_integer() and abs(value) < 1e7:
        return repr(value)
    bits = float_bits(value, element)
    # At least three digits: a coarse format would otherwise show 0.4375 as 0.4.
    shorter = (float(f"{value:.{digits}g}") for digits in range(3, 18))
    return repr(next(near for near in shorter if float_bits(near, element) == bits))
