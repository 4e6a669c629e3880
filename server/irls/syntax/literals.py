"""Direct scanners for the plain spellings that fill real files.

Each returns None for anything unusual or wrong, and leaves it to the grammar, which defines the
syntax and words the errors.
"""

import re
import sys
from typing import Final

from irls.base import limits
from irls.base.patterns import regex
from irls.ir.terms.affine import AffineExpr, AffineMapAttr, affine_constant, affine_dim, affine_map
from irls.ir.terms.attributes import FALSE, TRUE, StridedLayoutAttr, integer_attr, strided_layout_attr, string_attr
from irls.ir.terms.locations import UNKNOWN_LOCATION, UNNAMED_FILE, Location, file_location, name_location
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import (
    DYNAMIC,
    FLOAT_TYPES,
    I32,
    I64,
    INDEX,
    NONE,
    complex_type,
    integer_type,
    memref_type,
    tensor_type,
    vector_type,
)
from irls.syntax.scanner import WORD_PATTERN, Scanner, code_at, digits_end, word_end

# A shaped or complex type over a bare word, or else a bare word.
PLAIN_TYPE: Final = regex(rf"(tensor|memref|vector|complex)<((?:[0-9]{{1,18}}+x|\?x)*+)(\w++)>|{WORD_PATTERN}")
_INTEGER_TYPE: Final = regex(r"([su]?i)0*([0-9]{1,8})")
_NAMED_TYPES: Final[dict[str, Type]] = {"index": INDEX, "none": NONE, **FLOAT_TYPES}

_STRIDE: Final = r"(?:-?[1-9][0-9]{0,17}+|0|\?)"
_STRIDED_PATTERN: Final = rf"strided<\[({_STRIDE}(?:, {_STRIDE})*+)\](?:, offset: ({_STRIDE}))?>"
_STRIDED: Final = regex(_STRIDED_PATTERN)
_PLAIN_MEMREF: Final = regex(
    rf"memref<((?:[0-9]{{1,18}}+x|\?x)*+)(\w++)(?:, {_STRIDED_PATTERN})?(?:, ([1-9][0-9]{{0,8}}+))?>"
)
# A string, an integer or a boolean that ends an entry of a dictionary.
_PLAIN_VALUE: Final = regex(
    r'(?:"([^"\\\n\r\v\f]*+)"|(0|-?[1-9][0-9]{0,8}+)(?: : (i32|i64|index))?|(true|false))(?=[,}])'
)
_WORD_SIZED_TYPES: Final[dict[str | None, Type]] = {None: I64, "i32": I32, "i64": I64, "index": INDEX}
_PLAIN_MAP: Final = regex(r"affine_map<\(([d0-9, ]*+)\) -> \(([d0-9, ]*+)\)>")
_SHORT_PATH: Final = 1000
_PLAIN_LOCATION: Final = regex(
    r'unknown(?![\w$.])|"([^"\\\n\r\v\f]*+)"'
    r"(?::([0-9]{1,9}+):([0-9]{1,9}+)(?: to ([0-9]{0,9}+):([0-9]{1,9}+))?)?(?=[),\]]| at )"
)


def scalar_type(word: str) -> Type | None:
    found = _INTEGER_TYPE.fullmatch(word)
    if found is None:
        return _NAMED_TYPES.get(word)
    width = int(found.group(2))
    return integer_type(width, found.group(1)) if width <= limits.INTEGER_WIDTH else None


def plain_type(found: re.Match[str], known: dict[str, Type]) -> Type | None:
    """The type for a match of `PLAIN_TYPE`."""
    kind, extents, word = found.groups()
    if kind is None:
        return scalar_type(found.group())
    element = known.get(word) or scalar_type(word)
    if element is None or element is NONE:
        return None
    known[word] = element
    shape = _numbers(extents.split("x")[:-1])
    if kind == "tensor":
        return tensor_type(shape, element)
    if kind == "memref":
        return memref_type(shape, element)
    if kind == "vector":
        return None if 0 in shape or DYNAMIC in shape else vector_type(shape, element)
    return None if shape or element is INDEX else complex_type(element)


def plain_entry(p: Scanner) -> tuple[str, Attribute | None]:
    """Take `key = ` of a dictionary, and the value too if it is plain. The key is "" if it is not plain."""
    text = p.text
    key_end = word_end(text, p.pos)
    if key_end == p.pos or text[key_end : key_end + 3] != " = ":
        return "", None
    key, start = text[p.pos : key_end], key_end + 3
    end = digits_end(text, start)
    if start < end < start + 10 and code_at(text, end) in (ord(","), ord("}")):
        p.advance_to(end)
        return key, integer_attr(int(text[start:end]), I64)
    found = _PLAIN_VALUE.match(text, start)
    if found is None:
        p.advance_to(start)
        return key, None
    string, integer, type_name, boolean = found.groups()
    p.advance_to(found.end())
    if integer is not None:
        return key, integer_attr(int(integer), _WORD_SIZED_TYPES[type_name])
    if string is not None:
        return key, string_attr(string)
    return key, TRUE if boolean == "true" else FALSE


def plain_strided_layout(p: Scanner) -> StridedLayoutAttr | None:
    found = _STRIDED.match(p.text, p.pos)
    if found is None:
        return None
    p.advance_to(found.end())
    return _strided(found.group(1), found.group(2))


def plain_memref(p: Scanner) -> Type | None:
    """A memref of scalars with a strided layout, a numbered memory space, or both."""
    found = _PLAIN_MEMREF.match(p.text, p.pos)
    if found is None:
        return None
    extents, word, strides, offset, space = found.groups()
    shape = _numbers(extents.split("x")[:-1])
    element = scalar_type(word)
    layout = None if strides is None else _strided(strides, offset)
    if element is None or element is NONE or (layout is not None and len(layout.strides) != len(shape)):
        return None
    p.advance_to(found.end())
    return memref_type(shape, element, layout, None if space is None else integer_attr(int(space)))


def _numbers(spellings: list[str]) -> tuple[int, ...]:
    return tuple([DYNAMIC if spelling == "?" else int(spelling) for spelling in spellings])


def _strided(strides: str, offset: str | None) -> StridedLayoutAttr:
    return strided_layout_attr(_numbers(strides.split(", ")), _numbers([offset or "0"])[0])


def plain_affine_map(p: Scanner) -> AffineMapAttr | None:
    """A map as MLIR prints it, whose results are bare dimensions and constants."""
    found = _PLAIN_MAP.match(p.text, p.pos)
    if found is None:
        return None
    inputs, outputs = found.groups()
    dims = {f"d{position}": position for position in range(inputs.count("d"))}
    if inputs != ", ".join(dims):
        return None
    results: list[AffineExpr] = []
    for output in outputs.split(", ") if outputs else []:
        if output in dims:
            results.append(affine_dim(dims[output]))
        elif output.isdigit() and len(output) <= 18:
            results.append(affine_constant(int(output)))
        else:
            return None
    p.advance_to(found.end())
    return affine_map(len(dims), 0, tuple(results))


def file_position(p: Scanner) -> Location | None:
    """`"file":line:column` before a `)`, of which debug information has one for each op."""
    text = p.text
    close = text.find('"', p.pos + 1, p.pos + _SHORT_PATH) if code_at(text, p.pos) == ord('"') else -1
    if close <= p.pos + 1:
        return None
    line, at = _after_colon(text, close + 1)
    column, at = _after_colon(text, at)
    name = text[p.pos + 1 : close]
    if line < 0 or column < 0 or code_at(text, at) != ord(")"):
        return None
    if name != p.last_file:
        if "\\" in name or not name.isprintable():
            return None
        p.last_file = sys.intern(name)
    p.advance_to(at)
    return file_location(p.last_file, (line, column))


def _after_colon(text: str, colon: int) -> tuple[int, int]:
    """The number of up to nine digits in `:number`, or -1, and where it ends."""
    value, at = 0, colon + 1
    while at < colon + 10 and ord("0") <= (code := code_at(text, at)) <= ord("9"):
        value = value * 10 + code - ord("0")
        at += 1
    return value if at > colon + 1 and code_at(text, colon) == ord(":") else -1, at


def plain_location(p: Scanner) -> Location | None:
    """`unknown`, a bare name, or a position or range in a file."""
    position = file_position(p)
    if position is not None:
        return position
    found = _PLAIN_LOCATION.match(p.text, p.pos)
    if found is None:
        return None
    p.advance_to(found.end())
    name, line, column, end_line, end_column = found.groups()
    if name is None:
        return UNKNOWN_LOCATION
    if line is None:
        return name_location(name)
    if end_column is None:
        return file_location(name or UNNAMED_FILE, (int(line), int(column)))
    return file_location(name, tuple([int(number) for number in (line, column, end_line, end_column) if number]))
