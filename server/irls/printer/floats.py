"""Floats as MLIR prints them, digit for digit."""

from irls.ir.terms.floats import FORMATS, finite_parts, float_bits, ratio_bits
from irls.ir.terms.types import FloatType


def float_text(bits: int, type_: FloatType, faithful: bool = False) -> str:
    """MLIR reads decimals as `f64`, so its own text may come back as another value. `faithful` text cannot."""
    text = _usual_text(bits, type_)
    if faithful and not text.startswith("0x") and float_bits(float(text), type_) != bits:
        return f"0x{bits:X}"
    return text


def _usual_text(bits: int, type_: FloatType) -> str:
    """Six digits if they read back the same, else all that the type needs, else the bits in hexadecimal."""
    parts = finite_parts(bits, type_)
    if parts is None:
        return f"0x{bits:X}"
    negative, significand, exponent = parts
    sign = "-" if negative else ""
    if significand == 0:
        return f"{sign}0.000000e+00"
    digits, power = _decimal(significand, exponent, 6)
    if ratio_bits(negative, int(digits) * 10 ** max(power, 0), 10 ** max(-power, 0), type_) == bits:
        return f"{sign}{digits[0]}.{digits[1:].ljust(6, '0')}e{power + len(digits) - 1:+03d}"

    precision = 2 + (FORMATS[type_.name].fraction_bits + 1) * 59 // 196
    digits, power = _decimal(significand, exponent, precision)
    whole_digits = len(digits) + power
    if whole_digits < -2 or (power >= 0 and (power > 3 or whole_digits > precision)):
        return f"{sign}{digits[0]}.{digits[1:] or '0'}E{whole_digits - 1:+d}"
    if power >= 0:
        # Without a decimal point it would read back as an integer.
        return f"0x{bits:X}"
    if whole_digits > 0:
        return f"{sign}{digits[:whole_digits]}.{digits[whole_digits:]}"
    return f"{sign}0.{'0' * -whole_digits}{digits}"


def _decimal(significand: int, exponent: int, precision: int) -> tuple[str, int]:
    """At most `precision` digits with no zeros at the end, and their power of ten.

    LLVM truncates to an estimate of the digits needed before it rounds, so this is not always the nearest.
    """
    spare_zeros = (significand & -significand).bit_length() - 1
    significand >>= spare_zeros
    exponent += spare_zeros
    power = min(exponent, 0)
    value: int = significand << exponent if exponent >= 0 else significand * 5**-exponent
    dropped = max(value.bit_length() - (precision * 196 + 58) // 59, 0) * 59 // 196
    digits = str(value // 10**dropped)
    power += dropped
    if len(digits) > precision:
        power += len(digits) - precision
        digits = str(int(digits[:precision]) + int(digits[precision] >= "5"))
    kept = digits.rstrip("0")
    return kept, power + len(digits) - len(kept)
