"""Builds builtin types from what `types.peg` matched, and checks what they hold."""

from typing import Final

from irls.base.diagnostic import ParseError
from irls.ir.terms.affine import AffineMapAttr
from irls.ir.terms.attributes import (
    DialectAttr,
    DictionaryAttr,
    IntegerAttr,
    OpaqueAttr,
    StridedLayoutAttr,
    StringAttr,
)
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import (
    DYNAMIC,
    ComplexType,
    DialectType,
    FloatType,
    IntegerType,
    MemRefType,
    OpaqueType,
    VectorType,
    complex_type,
    memref_type,
    tensor_type,
    tuple_type,
    vector_type,
)
from irls.syntax.numbers import bounded_integer, is_scalar
from irls.syntax.peg import Capture

TYPE_KEYWORDS: Final = frozenset({"tensor", "memref", "vector", "complex", "tuple"})


def build_type(keyword: str, text: str, parts: list[Capture]) -> Type:
    if keyword == "tuple":
        return tuple_type(tuple([_type(part) for part in parts]))
    if keyword == "complex":
        element = _type(parts[0])
        if not isinstance(element, (IntegerType, FloatType)):
            raise _error(parts[0], "the parts of a complex number must be integers or floats")
        return complex_type(element)
    if keyword == "vector":
        return _vector(text, parts)
    extents = parts[0].children
    shape = None if extents and extents[0].rule == "unranked" else tuple([_extent(text, part) for part in extents])
    return _tensor(shape, parts[1], parts[2:]) if keyword == "tensor" else _memref(shape, parts[1], parts[2:])


def extent_at(text: str, start: int, end: int) -> int:
    return DYNAMIC if text[start] == "?" else bounded_integer(text, start, end, 63, "a dimension")


def _extent(text: str, part: Capture) -> int:
    return extent_at(text, part.start, part.end)


def _type(part: Capture) -> Type:
    assert isinstance(part.value, Type)
    return part.value


def _attribute(part: Capture) -> Attribute:
    assert isinstance(part.value, Attribute)
    return part.value


def _error(part: Capture, message: str) -> ParseError:
    return ParseError(message, part.start, part.end, "bad-type")


def _fits_any_shape(element: Type) -> bool:
    # Whether a dialect's type may be an element is decided in its C++, so it gets the benefit of the doubt.
    return is_scalar(element) or isinstance(element, (DialectType, OpaqueType))


def _vector(text: str, parts: list[Capture]) -> Type:
    shape: list[int] = []
    for part in parts[:-1]:
        shape.append(_extent(text, part.children[0] if part.children else part))
        if shape[-1] <= 0:
            raise _error(part, "a vector's dimensions must be positive constants")
    element = _type(parts[-1])
    if not _fits_any_shape(element):
        raise _error(parts[-1], "a vector's elements must be integers, floats or `index`")
    return vector_type(tuple(shape), element, tuple([part.rule == "scalable_extent" for part in parts[:-1]]))


def _tensor(shape: tuple[int, ...] | None, element_part: Capture, rest: list[Capture]) -> Type:
    element = _type(element_part)
    if not (_fits_any_shape(element) or isinstance(element, (ComplexType, VectorType))):
        raise _error(element_part, "a tensor's elements must be numbers, vectors or of a dialect's type")
    if rest and shape is None:
        raise _error(rest[0], "an unranked tensor cannot have an encoding")
    return tensor_type(shape, element, _attribute(rest[0]) if rest else None)


def _memref(shape: tuple[int, ...] | None, element_part: Capture, rest: list[Capture]) -> Type:
    element = _type(element_part)
    if not (_fits_any_shape(element) or isinstance(element, (ComplexType, VectorType, MemRefType))):
        raise _error(element_part, "a memref's elements must be numbers, vectors, memrefs or of a dialect's type")
    layout: Attribute | None = None
    space: Attribute | None = None
    for part in rest:
        value = _attribute(part)
        # An unknown attribute with another after it can only be a layout.
        if isinstance(value, (AffineMapAttr, StridedLayoutAttr)) or (
            isinstance(value, OpaqueAttr) and part is rest[0] and len(rest) > 1
        ):
            if space is not None:
                raise _error(part, "a memref's layout must come before its memory space")
            _check_layout(shape, value, part)
            layout = value
        elif space is not None:
            raise _error(part, "a memref has only one memory space")
        elif isinstance(value, (IntegerAttr, StringAttr, DictionaryAttr, DialectAttr, OpaqueAttr)):
            space = value
        else:
            raise _error(part, "a memory space must be an integer, a string, a dictionary or a dialect's attribute")
    return memref_type(shape, element, layout, None if isinstance(space, IntegerAttr) and space.value == 0 else space)


def _check_layout(shape: tuple[int, ...] | None, layout: Attribute, part: Capture) -> None:
    if shape is None:
        raise _error(part, "an unranked memref cannot have a layout")
    if isinstance(layout, AffineMapAttr) and layout.dims != len(shape):
        raise _error(part, f"this layout has {layout.dims} dimensions, but the memref has rank {len(shape)}")
    if isinstance(layout, StridedLayoutAttr) and len(layout.strides) != len(shape):
        raise _error(part, f"this layout has {len(layout.strides)} strides, but the memref has rank {len(shape)}")
