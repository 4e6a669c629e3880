"""The bit patterns of every builtin float type, converted as LLVM's APFloat converts them."""

import math
import struct
from typing import Final

from irls.ir.terms.types import F32, F64, FloatType

# What a format does with the patterns that IEEE 754 gives to infinity and NaN.
_IEEE: Final = 0
_NAN_IS_ALL_ONES: Final = 1
_NAN_IS_NEGATIVE_ZERO: Final = 2
_FINITE_ONLY: Final = 3

_DOUBLE: Final = struct.Struct("<d")
_SINGLE: Final = struct.Struct("<f")


class FloatFormat:
    """A magnitude is a pattern without its sign, and without the leading one that `f80` stores."""

    def __init__(self, exponent_bits: int, fraction_bits: int, specials: int = _IEEE, bias: int = 0) -> None:
        self.fraction_bits = fraction_bits
        self.specials = specials
        self.bias = bias or (1 << (exponent_bits - 1)) - 1
        self.sign = 1 << (exponent_bits + fraction_bits)
        self.infinity = self.sign - (1 << fraction_bits)
        # `f8E8M0FNU` holds bare powers of two: it has no sign, zero or subnormals.
        self.powers_only = fraction_bits == 0
        if specials == _IEEE:
            self.largest = self.infinity - 1
        else:
            self.largest = self.sign - (2 if specials == _NAN_IS_ALL_ONES else 1)


FORMATS: Final = {
    "f4E2M1FN": FloatFormat(2, 1, _FINITE_ONLY),
    "f6E2M3FN": FloatFormat(2, 3, _FINITE_ONLY),
    "f6E3M2FN": FloatFormat(3, 2, _FINITE_ONLY),
    "f8E5M2": FloatFormat(5, 2),
    "f8E4M3": FloatFormat(4, 3),
    "f8E3M4": FloatFormat(3, 4),
    "f8E4M3FN": FloatFormat(4, 3, _NAN_IS_ALL_ONES),
    "f8E5M2FNUZ": FloatFormat(5, 2, _NAN_IS_NEGATIVE_ZERO, 16),
    "f8E4M3FNUZ": FloatFormat(4, 3, _NAN_IS_NEGATIVE_ZERO, 8),
    "f8E4M3B11FNUZ": FloatFormat(4, 3, _NAN_IS_NEGATIVE_ZERO, 11),
    "f8E8M0FNU": FloatFormat(8, 0, _NAN_IS_ALL_ONES),
    "bf16": FloatFormat(8, 7),
    "f16": FloatFormat(5, 10),
    "tf32": FloatFormat(8, 10),
    "f32": FloatFormat(8, 23),
    "f64": FloatFormat(11, 52),
    "f80": FloatFormat(15, 63),
    "f128": FloatFormat(15, 112),
}


def float_bits(value: float, type_: FloatType) -> int:
    """Round `value` to the nearest pattern of `type_`, ties to even."""
    if type_ is F64:
        return int.from_bytes(_DOUBLE.pack(value), "little")
    if type_ is F32 and -3e38 < value < 3e38:
        return int.from_bytes(_SINGLE.pack(value), "little")
    negative = math.copysign(1.0, value) < 0
    if math.isfinite(value):
        numerator, denominator = abs(value).as_integer_ratio()
        return ratio_bits(negative, numerator, denominator, type_)
    layout = FORMATS[type_.name]
    if layout.specials == _FINITE_ONLY:
        # It has no pattern for such a value, and LLVM then stores a zero.
        return _pattern(negative, 0, type_)
    quiet = 1 << (layout.fraction_bits - 1) if math.isnan(value) and layout.specials == _IEEE else 0
    return _pattern(negative, layout.largest + 1, type_) | quiet


def ratio_bits(negative: bool, numerator: int, denominator: int, type_: FloatType) -> int:
    """The pattern nearest to an exact fraction."""
    if numerator == 0:
        return _pattern(negative, 0, type_)
    layout = FORMATS[type_.name]
    exponent = numerator.bit_length() - denominator.bit_length()
    if numerator << max(-exponent, 0) < denominator << max(exponent, 0):
        exponent -= 1
    exponent = max(exponent, -layout.bias if layout.powers_only else 1 - layout.bias)
    shift = layout.fraction_bits - exponent
    denominator <<= max(-shift, 0)
    significand, rest = divmod(numerator << max(shift, 0), denominator)
    if 2 * rest + (significand & 1) > denominator:
        significand += 1
    # The leading one, and any carry out of the fraction, add to the exponent field.
    return _pattern(negative, max(((exponent + layout.bias - 1) << layout.fraction_bits) + significand, 0), type_)


def _pattern(negative: bool, magnitude: int, type_: FloatType) -> int:
    layout = FORMATS[type_.name]
    if magnitude > layout.largest:
        magnitude = layout.largest if layout.specials == _FINITE_ONLY else layout.largest + 1
    if layout.powers_only or (layout.specials == _NAN_IS_NEGATIVE_ZERO and magnitude % layout.sign == 0):
        return magnitude
    bits = magnitude | layout.sign if negative else magnitude
    if type_.width == 80:
        return (bits >> 63 << 64) | (int(magnitude >> 63 != 0) << 63) | (bits & (2**63 - 1))
    return bits


def kept_bits(bits: int, type_: FloatType) -> int:
    """What LLVM makes of a pattern. It changes the exponent of an `f80` whose leading bit contradicts that."""
    if type_.width != 80:
        return bits
    field, leading = bits >> 64 & 0x7FFF, bits >> 63 & 1
    if field and not leading:
        return bits | 0x7FFF << 64
    return bits | 1 << 64 if leading and not field else bits


def finite_parts(bits: int, type_: FloatType) -> tuple[bool, int, int] | None:
    """(negative, significand, power of two), or None for an infinity or NaN."""
    layout = FORMATS[type_.name]
    if layout.powers_only:
        return None if bits > layout.largest else (False, 1, bits - layout.bias)
    if type_.width == 80:
        field = bits >> 64 & 0x7FFF
        if field == 0x7FFF or (field and not bits >> 63 & 1):
            return None
        return bits >> 79 != 0, bits & (2**64 - 1), max(field, 1) - layout.bias - 63
    magnitude = bits & (layout.sign - 1)
    if magnitude > layout.largest or (layout.specials == _NAN_IS_NEGATIVE_ZERO and bits == layout.sign):
        return None
    field = max(magnitude >> layout.fraction_bits, 1)
    significand = magnitude - ((field - 1) << layout.fraction_bits)
    return bits != magnitude, significand, field - layout.bias - layout.fraction_bits


def float_value(bits: int, type_: FloatType) -> float:
    """The nearest Python float, which is exact except for `f80` and `f128`."""
    parts = finite_parts(bits, type_)
    if parts is None:
        for infinity in (math.inf, -math.inf):
            if FORMATS[type_.name].specials == _IEEE and bits == float_bits(infinity, type_):
                return infinity
        return math.nan
    negative, significand, exponent = parts
    nearest = ratio_bits(negative, significand << max(exponent, 0), 1 << max(-exponent, 0), F64)
    return float(_DOUBLE.unpack(nearest.to_bytes(8, "little"))[0])
