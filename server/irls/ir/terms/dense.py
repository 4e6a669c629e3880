"""The payload of dense attributes, laid out as MLIR stores it.

Elements cross this interface as flat lists of ints: integers as in `IntegerAttr`, floats as bit
patterns, and each complex number as two.
"""

import struct
from collections.abc import Sequence
from typing import Final

from irls.ir.terms.attributes import (
    DenseElementsAttr,
    DenseResourceAttr,
    DenseStringsAttr,
    DialectAttr,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    SparseElementsAttr,
    StringAttr,
    dense_elements_attr,
    dense_strings_attr,
)
from irls.ir.terms.lookalike_types import actual_type
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import I1, INDEX, ComplexType, FloatType, IntegerType, ShapedType

_STRUCT_CODES: Final = {1: "B", 2: "H", 4: "I", 8: "Q"}
_COMPARED_AT_ONCE: Final = 4096


def attribute_type(attribute: Attribute) -> Type | None:
    """The type of an attribute that has one."""
    if isinstance(attribute, (IntegerAttr, FloatAttr, StringAttr, DialectAttr, OpaqueAttr)):
        return attribute.type
    if isinstance(attribute, (DenseElementsAttr, DenseStringsAttr, DenseResourceAttr, SparseElementsAttr)):
        return actual_type(attribute.type)
    return None


def is_numeric(element: Type) -> bool:
    """Whether elements of this type are stored as bytes. All others are strings."""
    return element is INDEX or isinstance(element, (IntegerType, FloatType, ComplexType))


def scalar_of(element: Type) -> Type:
    return element.element if isinstance(element, ComplexType) else element


def scalar_width(scalar: Type) -> int:
    return scalar.width if isinstance(scalar, (IntegerType, FloatType)) else 64


def is_packed(element: Type) -> bool:
    """Whether elements take one bit each."""
    return isinstance(element, IntegerType) and element.width == 1


def element_bytes(element: Type) -> int:
    """The bytes of one element that is not packed."""
    size = (scalar_width(scalar_of(element)) + 7) // 8
    return 2 * size if isinstance(element, ComplexType) else size


def pack_scalars(scalar: Type, values: Sequence[int]) -> bytes:
    """Whole little-endian bytes for each value, with the spare high bits clear."""
    size = element_bytes(scalar)
    mask = (1 << scalar_width(scalar)) - 1
    code = _STRUCT_CODES.get(size)
    if code is not None:
        return struct.pack(f"<{len(values)}{code}", *[value & mask for value in values])
    return b"".join([(value & mask).to_bytes(size, "little") for value in values])


def unpack_scalars(scalar: Type, data: bytes | memoryview) -> list[int]:
    size = element_bytes(scalar)
    if size == 0:
        return []
    code = _STRUCT_CODES.get(size)
    if code is not None:
        values: list[int] = list(struct.unpack_from(f"<{len(data) // size}{code}", data))
    else:
        values = [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]
    width = scalar_width(scalar)
    mask = (1 << width) - 1
    if isinstance(scalar, FloatType) or scalar is I1 or (isinstance(scalar, IntegerType) and scalar.prefix == "ui"):
        return values if width == 8 * size else [value & mask for value in values]
    sign = 1 << (width - 1)
    return [((value & mask) ^ sign) - sign for value in values]


def dense_from_values(type_: ShapedType, values: Sequence[int]) -> DenseElementsAttr:
    """From every element, or from one for a splat."""
    if not is_packed(type_.element):
        return _collapsed(type_, pack_scalars(scalar_of(type_.element), values))
    if not values:
        return dense_elements_attr(type_, b"", False)
    digits = "".join(["1" if value & 1 else "0" for value in values])
    if "0" not in digits or "1" not in digits:
        return _bit_splat(type_, "1" in digits)
    return dense_elements_attr(type_, int(digits[::-1], 2).to_bytes((len(values) + 7) // 8, "little"), False)


def dense_from_bytes(type_: ShapedType, data: bytes | memoryview) -> DenseElementsAttr | None:
    """From a raw payload of every element or of one. None if it has neither size."""
    count = type_.element_count()
    if count is None:
        return None
    if not is_packed(type_.element):
        size = element_bytes(type_.element)
        return _collapsed(type_, data) if len(data) in (size, size * count) else None
    if len(data) == 1 and (count == 1 or data[0] in (0, 0xFF)):
        return _bit_splat(type_, data[0] != 0)
    if len(data) == count > 1 and max(data) <= 1:
        # Since MLIR 23, hexadecimal text has a whole byte for each of these.
        return dense_from_values(type_, data)
    if len(data) != (count + 7) // 8:
        return None
    bits = int.from_bytes(data, "little")
    if count and (bits == 0 or (bits.bit_length() == count and bits.bit_count() == count)):
        return _bit_splat(type_, bits != 0)
    return dense_elements_attr(type_, data, False)


def dense_from_strings(type_: ShapedType, values: Sequence[str]) -> DenseStringsAttr:
    return dense_strings_attr(type_, tuple(values[:1] if len(set(values)) == 1 else values))


def _bit_splat(type_: ShapedType, value: bool) -> DenseElementsAttr:
    return dense_elements_attr(type_, b"\xff" if value else b"\0", True)


def _collapsed(type_: ShapedType, data: bytes | memoryview) -> DenseElementsAttr:
    size = element_bytes(type_.element)
    if size == 0 or len(data) <= size:
        return dense_elements_attr(type_, data, len(data) > 0)
    first = bytes(data[:size])
    if data[size : 2 * size] != first:
        return dense_elements_attr(type_, data, False)
    # A slice at a time, so that a large payload is never copied.
    repeated = first * min(len(data) // size, _COMPARED_AT_ONCE)
    for at in range(0, len(data), len(repeated)):
        if not repeated.startswith(data[at : at + len(repeated)]):
            return dense_elements_attr(type_, data, False)
    return dense_elements_attr(type_, first, True)


def dense_values(attribute: DenseElementsAttr, limit: int = -1) -> list[int]:
    """The stored elements, of which a splat has one; at most `limit` unless that is negative."""
    element = attribute.type.element
    count = 1 if attribute.splat else attribute.type.element_count() or 0
    if 0 <= limit < count:
        count = limit
    data = attribute.data
    if is_packed(element):
        one = -1 if isinstance(element, IntegerType) and element.prefix == "si" else 1
        return [one if data[index >> 3] >> (index & 7) & 1 else 0 for index in range(count)]
    return unpack_scalars(scalar_of(element), data[: count * element_bytes(element)])
