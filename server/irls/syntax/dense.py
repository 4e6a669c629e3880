"""The literals of `dense<...>`, `sparse<...>` and `array<...>`.

A literal comes before its type, so it is scanned for its shape first and given values afterwards.
Whole rows go through one regular expression, and a hexadecimal payload is never copied as text.
"""

import io
from binascii import a2b_hex
from typing import Final

from irls.base import limits
from irls.base.diagnostic import ParseError
from irls.base.patterns import regex
from irls.ir.terms.attributes import DenseElementsAttr, dense_array_attr, sparse_elements_attr
from irls.ir.terms.dense import (
    dense_from_bytes,
    dense_from_strings,
    dense_from_values,
    dense_values,
    element_bytes,
    is_numeric,
    is_packed,
    pack_scalars,
    scalar_of,
    scalar_width,
    unpack_scalars,
)
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import I64, ComplexType, IntegerType, ShapedType, integer_type, tensor_type
from irls.syntax.numbers import UNSIGNED_PATTERN, check_filled_width, optional_number, scalar_in
from irls.syntax.scanner import Scanner, unescape

_SCALAR: Final = rf"(?:-?(?:{UNSIGNED_PATTERN})|true|false)"
_PLAIN_RUN: Final = regex(rf"{_SCALAR}(?:, ?{_SCALAR})*+(?=[\]>])")
_HEX_SLICE: Final = 2**20


class Literal:
    """The scalars of a literal in order, as they were spelled."""

    def __init__(self, start: int) -> None:
        self.start = start
        self.end = start
        self.shape: list[int] = []
        self.spellings: list[str] = []
        self.pairs = 0
        # A lone string: a payload in hexadecimal, or the value of a splat of strings.
        self.is_string = False


def hex_bytes(text: str, start: int, end: int) -> bytes | None:
    """The bytes that the hexadecimal digits in `text[start:end]` spell, or None if they do not."""
    try:
        if end - start <= _HEX_SLICE:
            return a2b_hex(text[start:end])
        data = io.BytesIO()
        for at in range(start, end, _HEX_SLICE):
            data.write(a2b_hex(text[at : min(at + _HEX_SLICE, end)]))
        return data.getvalue()
    except ValueError:
        return None


def scan_literal(p: Scanner) -> Literal:
    literal = Literal(p.pos)
    if p.peek() == '"':
        literal.is_string = True
        _skip_string(p)
    elif p.at("["):
        literal.shape = _scan_list(p, literal, 1)
    else:
        _scan_element(p, literal)
    literal.end = p.end
    return literal


def _skip_string(p: Scanner) -> None:
    close = p.text.find('"', p.pos + 1) if p.at('"0x') else -1
    if close > 0 and p.text.find("\\", p.pos, close) < 0 and p.text.find("\n", p.pos, close) < 0:
        p.advance_to(close + 1)
    else:
        p.string()


def _scan_list(p: Scanner, literal: Literal, depth: int) -> list[int]:
    if depth > limits.TERM_DEPTH:
        raise p.error(f"this literal passes the limit of {limits.TERM_DEPTH} nested levels", code="limit")
    p.expect("[")
    count = _scan_plain_run(p, literal)
    inner: list[int] = []
    while p.more("]", count == 0):
        start = p.pos
        shape: list[int] = []
        if p.at("["):
            shape = _scan_list(p, literal, depth + 1)
        else:
            _scan_element(p, literal)
        if count and shape != inner:
            message = f"this element has shape {shape}, but those before it have shape {inner}"
            raise p.error(message, start, "bad-shape")
        inner = shape
        count += 1
    return [count, *inner]


def _scan_plain_run(p: Scanner, literal: Literal) -> int:
    found = _PLAIN_RUN.match(p.text, p.pos)
    if found is None:
        return 0
    spellings = found.group().replace(" ", "").split(",")
    literal.spellings += spellings
    p.advance_to(found.end())
    return len(spellings)


def _scan_element(p: Scanner, literal: Literal) -> None:
    if not p.accept("("):
        literal.spellings.append(_scan_scalar(p))
        return
    literal.spellings.append(_scan_scalar(p))
    p.expect(",")
    literal.spellings.append(_scan_scalar(p))
    p.expect(")")
    literal.pairs += 1


def _scan_scalar(p: Scanner) -> str:
    start = p.pos
    number = optional_number(p)
    if number is not None:
        return number
    if not (p.accept_keyword("true") or p.accept_keyword("false") or p.optional_string() is not None):
        raise p.expected("a number, `true`, `false` or a string")
    return p.text[start : p.end]


def _scalars(text: str, literal: Literal, scalar: Type) -> list[int]:
    spellings = literal.spellings
    if len(spellings) * element_bytes(scalar) > limits.DENSE_BYTES:
        message = f"these elements pass the limit of {limits.DENSE_BYTES:,} bytes"
        raise ParseError(message, literal.start, literal.end, "limit")
    if spellings:
        check_filled_width(scalar_width(scalar), "an element", literal.start, literal.end)
    values: dict[str, int] = {}
    for spelling in spellings:
        if spelling not in values:
            try:
                values[spelling] = scalar_in(scalar, spelling, literal.start, literal.end)
            except ParseError as error:
                raise _narrowed(error, text, spelling) from None
    return [values[spelling] for spelling in spellings]


def _narrowed(error: ParseError, text: str, spelling: str) -> ParseError:
    """Point an error about a whole literal at the element that caused it."""
    at = text.find(spelling, error.start, error.end)
    while at >= 0:
        end = at + len(spelling)
        if text[at - 1] in "<[(,: \t\n" and text[end : end + 1] in ">]), \t\r\n":
            return ParseError(error.message, at, end, error.code)
        at = text.find(spelling, end, error.end)
    return error


def dense_attribute(text: str, literal: Literal, type_: ShapedType) -> Attribute:
    """Give a literal its values in `type_`, whose shape is static."""
    element = type_.element
    if literal.is_string:
        if is_numeric(element):
            check_filled_width(scalar_width(scalar_of(element)), "an element", literal.start, literal.end)
            return _from_hex(text, literal, type_)
        return dense_from_strings(type_, [unescape(text[literal.start : literal.end], literal.start)])
    shape = list(type_.shape or ())
    if literal.shape and literal.shape != shape:
        raise _error(literal, f"this literal has shape {literal.shape}, but its type has shape {shape}", "bad-shape")
    if not literal.spellings and 0 not in shape:
        raise _error(literal, f"this literal is empty, but its type has shape {shape}", "bad-shape")
    if not is_numeric(element):
        if not all(spelling[0] == '"' for spelling in literal.spellings):
            raise _error(literal, "elements of this type must be strings")
        return dense_from_strings(type_, [unescape(spelling, literal.start) for spelling in literal.spellings])
    if not isinstance(element, ComplexType):
        if literal.pairs:
            raise _error(literal, "a pair such as `(1, 2)` needs a complex element type")
    elif 2 * literal.pairs != len(literal.spellings):
        raise _error(literal, "each complex element must be a pair, such as `(1.0, 2.0)`")
    return dense_from_values(type_, _scalars(text, literal, scalar_of(element)))


def _from_hex(text: str, literal: Literal, type_: ShapedType) -> Attribute:
    data = hex_bytes(text, literal.start + 3, literal.end - 1) if text.startswith('"0x', literal.start) else None
    if data is None:
        raise _error(literal, "a string of numbers must be `0x` and then pairs of hexadecimal digits")
    attribute = dense_from_bytes(type_, data)
    if attribute is None:
        count = type_.element_count() or 0
        needed = (count + 7) // 8 if is_packed(type_.element) else count * element_bytes(type_.element)
        wanted = f"{needed:,}" if needed < 2**64 else "more"
        raise _error(literal, f"this string holds {len(data):,} bytes, but its type needs {wanted}", "bad-shape")
    return attribute


def sparse_attribute(text: str, indices: Literal, values: Literal, type_: ShapedType) -> Attribute:
    shape = type_.shape or ()
    rank = len(shape)
    index_shape = indices.shape or [1 if indices.spellings else 0, rank]
    count = index_shape[0]
    if indices.is_string or not (index_shape == [count, rank] or (len(index_shape) == 1 and rank == 1)):
        raise _error(indices, f"the indices must be a list of positions, each with {rank} numbers", "bad-shape")
    if values.shape not in ([], [count]):
        raise _error(values, f"expected a list of {count} values, one for each position", "bad-shape")
    positions = dense_attribute(text, indices, tensor_type(tuple(index_shape), I64))
    assert isinstance(positions, DenseElementsAttr)
    numbers = dense_values(positions) * (rank if positions.splat else 1)
    for at in range(0, len(numbers) if count else 0, rank or 1):
        position = numbers[at : at + rank]
        if not all(0 <= position[axis] < shape[axis] for axis in range(rank)):
            raise _error(indices, f"position {position} is outside the shape {list(shape)}", "out-of-range")
    return sparse_elements_attr(type_, positions, dense_attribute(text, values, tensor_type((count,), type_.element)))


def dense_array(p: Scanner, element: Type) -> Attribute:
    """What follows the element type in `array<i32: 1, 2>`."""
    literal = Literal(p.pos)
    if not p.accept(">"):
        p.expect(":")
        if not _scan_plain_run(p, literal):
            literal.spellings.append(_scan_scalar(p))
        while p.more(">", False):
            literal.spellings.append(_scan_scalar(p))
    literal.end = p.end
    # Only here does MLIR let an unsigned element be written with a minus sign.
    unsigned = isinstance(element, IntegerType) and element.prefix == "ui"
    width = scalar_width(element)
    values = _scalars(p.text, literal, integer_type(width) if unsigned else element)
    if values and width and (unsigned or width == 1 or max(values).bit_length() >= width):
        values = unpack_scalars(element, pack_scalars(element, values))
    return dense_array_attr(element, tuple(values))


def _error(literal: Literal, message: str, code: str = "bad-literal") -> ParseError:
    return ParseError(message, literal.start, max(literal.end, literal.start + 1), code)
