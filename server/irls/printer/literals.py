"""Strings, names, numbers and dense payloads as MLIR prints them."""

from typing import Final

from irls.base import limits
from irls.base.patterns import regex
from irls.ir.terms.attributes import DenseElementsAttr, DenseStringsAttr, string_bytes
from irls.ir.terms.dense import dense_values, element_bytes, is_packed, scalar_of
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import ComplexType, FloatType
from irls.printer.floats import float_text
from irls.syntax.scanner import WORD

_NEEDS_ESCAPE: Final = regex(r"[^ !#-\[\]-~]")
_ESCAPES: Final = {
    byte: "\\\\" if byte == ord("\\") else f"\\{byte:02X}" for byte in range(256) if _NEEDS_ESCAPE.match(chr(byte))
}
_MOST_DECIMAL_ELEMENTS: Final = 100


def quoted(value: str) -> str:
    if _NEEDS_ESCAPE.search(value):
        value = string_bytes(value).decode("latin-1").translate(_ESCAPES)
    return f'"{value}"'


def keyword_or_string(name: str) -> str:
    return name if WORD.fullmatch(name) else quoted(name)


def symbol_text(name: str) -> str:
    return "@" + keyword_or_string(name)


def integer_text(value: int) -> str:
    if value.bit_length() > limits.FILLED_WIDTH:
        # Only bytecode holds such a number, and its decimal digits would take quadratic time.
        return hex(value)
    # `str` refuses integers of more than a few thousand digits.
    if value.bit_length() < 8192:
        return str(value)
    from decimal import Decimal

    return str(Decimal(value))


def scalar_text(value: int, scalar: Type, faithful: bool = False) -> str:
    """An element of `dense<...>` or `array<...>`."""
    if isinstance(scalar, FloatType):
        return float_text(value, scalar, faithful)
    if is_packed(scalar):
        return "true" if value else "false"
    return integer_text(value)


def dense_text(attribute: Attribute, allow_hex: bool = True, limit: int = -1, faithful: bool = False) -> str:
    """What stands in `dense<...>`. With a `limit`, it is in decimal and stops after that many elements."""
    if isinstance(attribute, DenseStringsAttr):
        if len(attribute.values) == 1:
            return quoted(attribute.values[0])
        values = attribute.values if limit < 0 else attribute.values[:limit]
        return _nested([quoted(value) for value in values], attribute.type.shape or ())
    assert isinstance(attribute, DenseElementsAttr)
    element = attribute.type.element
    many = not attribute.splat and (attribute.type.element_count() or 0) > _MOST_DECIMAL_ELEMENTS
    if many and allow_hex and limit < 0:
        return f'"0x{attribute.data.hex().upper()}"'
    scalar = scalar_of(element)
    texts = [scalar_text(value, scalar, faithful) for value in dense_values(attribute, limit)]
    if not element_bytes(element):
        # An `i0` stores nothing, so only the shape says how many zeros there are.
        count = attribute.type.element_count() or 0
        texts = ["0"] * (count if limit < 0 else min(count, limit)) * (2 if isinstance(element, ComplexType) else 1)
    if isinstance(element, ComplexType):
        texts = [f"({texts[at]},{texts[at + 1]})" for at in range(0, len(texts), 2)]
    return texts[0] if attribute.splat else _nested(texts, attribute.type.shape or ())


def _nested(texts: list[str], shape: tuple[int, ...]) -> str:
    if not texts:
        return ""
    for extent in shape[::-1]:
        texts = ["[" + ", ".join(texts[at : at + extent]) + "]" for at in range(0, len(texts), extent)]
    return texts[0]
