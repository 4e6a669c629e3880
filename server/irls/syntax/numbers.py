"""What a number means in a given type, and when it does not fit."""

from typing import Final

from irls.base import limits
from irls.base.diagnostic import ParseError
from irls.base.patterns import regex
from irls.ir.terms.floats import float_bits, kept_bits
from irls.ir.terms.term import Type
from irls.ir.terms.types import INDEX, FloatType, IntegerType
from irls.syntax.scanner import TRIVIA_PATTERN, Scanner, code_at, digits_end

UNSIGNED_PATTERN: Final = r"0x[0-9a-fA-F]++|[0-9]++(?:\.[0-9]*+(?:[eE][-+]?[0-9]++)?)?"
_NUMBER: Final = regex(rf"(?:(-){TRIVIA_PATTERN})?({UNSIGNED_PATTERN})")


def optional_number(p: Scanner) -> str | None:
    """Take an integer or float, and return its spelling with any sign joined to it."""
    start = p.pos
    end = digits_end(p.text, start)
    following = code_at(p.text, end)
    if end > start and following != ord(".") and following != ord("x"):
        p.advance_to(end)
        return p.text[start:end]
    found = _NUMBER.match(p.text, start)
    if found is None:
        return None
    p.advance_to(found.end())
    return found.group() if found.lastindex == 2 and found.start(1) < 0 else "-" + found.group(2)


def integer_of(spelling: str, start: int, end: int) -> int:
    if len(spelling) > limits.INTEGER_DIGITS:
        raise ParseError(f"this integer passes the limit of {limits.INTEGER_DIGITS:,} digits", start, end, "limit")
    return int(spelling, 16) if "x" in spelling else int(spelling)


def bounded_integer(text: str, start: int, end: int, bits: int, what: str) -> int:
    """The unsigned integer in `text[start:end]`, which must fit in `bits` bits."""
    value = integer_of(text[start:end], start, end)
    if value.bit_length() > bits:
        raise ParseError(f"{what} must be less than 2^{bits}", start, end, "out-of-range")
    return value


def integer_in(type_: Type, spelling: str, start: int, end: int) -> int:
    """The value of `spelling` in an integer or index type. A signless type takes either sign's range."""
    prefix, width = (type_.prefix, type_.width) if isinstance(type_, IntegerType) else ("si", 64)
    if "." in spelling:
        raise ParseError(f"expected an integer for type `{_name(type_)}`, but found a float", start, end, "bad-literal")
    value = integer_of(spelling, start, end)
    if spelling[0] != "-":
        fits = value == 0 or value.bit_length() <= (width - 1 if prefix == "si" else width)
    elif value == 0:
        raise ParseError("an integer zero cannot have a minus sign", start, end, "out-of-range")
    else:
        check_filled_width(width, "a negative number", start, end)
        fits = prefix != "ui" and (value + 1).bit_length() < width
    if not fits:
        shown = spelling if len(spelling) <= 40 else "this integer"
        raise ParseError(f"{shown} does not fit in `{_name(type_)}`{_range(prefix, width)}", start, end, "out-of-range")
    return value


def check_filled_width(width: int, what: str, start: int, end: int) -> None:
    if width > limits.FILLED_WIDTH:
        raise ParseError(f"the type of {what} passes the limit of {limits.FILLED_WIDTH:,} bits", start, end, "limit")


def float_in(type_: FloatType, spelling: str, start: int, end: int) -> int:
    """The bit pattern of a decimal float, which MLIR rounds to `f64` first, or of a hexadecimal integer."""
    if "." in spelling:
        return float_bits(float(spelling), type_)
    if "x" not in spelling:
        message = f"a literal of type `{type_.name}` needs a decimal point, as in `{spelling[:20]}.0`"
        raise ParseError(message, start, end, "bad-literal")
    if spelling[0] == "-":
        raise ParseError("a hexadecimal float is a bit pattern, and cannot have a sign", start, end, "bad-literal")
    bits = integer_of(spelling, start, end)
    if bits.bit_length() > type_.width:
        raise ParseError(
            f"this pattern has more than the {type_.width} bits of `{type_.name}`", start, end, "out-of-range"
        )
    return kept_bits(bits, type_)


def scalar_in(type_: Type, spelling: str, start: int, end: int) -> int:
    """An element of `dense<...>` or `array<...>`: a number, `true` or `false`."""
    if spelling in ("true", "false"):
        if not isinstance(type_, IntegerType) or type_.width != 1:
            raise ParseError(f"`{spelling}` needs the type `i1`, not `{_name(type_)}`", start, end, "bad-literal")
        return int(spelling == "true")
    if spelling[0] == '"':
        raise ParseError(f"expected a number for type `{_name(type_)}`, but found a string", start, end, "bad-literal")
    if isinstance(type_, FloatType):
        return float_in(type_, spelling, start, end)
    return integer_in(type_, spelling, start, end)


def is_scalar(type_: Type) -> bool:
    return type_ is INDEX or isinstance(type_, (IntegerType, FloatType))


def _name(type_: Type) -> str:
    if isinstance(type_, IntegerType):
        return f"{type_.prefix}{type_.width}"
    return type_.name if isinstance(type_, FloatType) else "index"


def _range(prefix: str, width: int) -> str:
    if not 0 < width <= 64:
        return ""
    lowest = 0 if prefix == "ui" else -(1 << (width - 1))
    return f", which holds {lowest} to {(1 << (width - 1 if prefix == 'si' else width)) - 1}"
