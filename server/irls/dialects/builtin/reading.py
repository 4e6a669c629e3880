"""Reads builtin entries, checking all that the rest of irls takes for granted about a term."""

from typing import Final

from irls.base import limits
from irls.bytecode import builtin_codes as codes
from irls.bytecode.field_reader import FieldReader
from irls.bytecode.versions import DEFAULT_RELEASE
from irls.dialects.builtin.affine_reading import read_map, read_set
from irls.ir.terms import attributes as attrs
from irls.ir.terms import locations, types
from irls.ir.terms.dense import (
    dense_from_bytes,
    dense_from_strings,
    element_bytes,
    is_numeric,
    scalar_width,
    unpack_scalars,
)
from irls.ir.terms.locations import Location
from irls.ir.terms.lookalike_types import as_shaped
from irls.ir.terms.term import Attribute, Type

# MLIR keeps lines and columns in 32 bits.
_POSITION_MASK: Final = 0xFFFFFFFF


def read_attribute(r: FieldReader) -> Attribute | None:
    code = r.varint()
    if codes.CALL_SITE <= code <= codes.UNKNOWN or code == codes.FILE_RANGE:
        return _read_location(code, r)
    if codes.DENSE_RESOURCE <= code <= codes.SPARSE:
        return _read_elements(code, r)
    if code == codes.STRING:
        return attrs.string_attr(r.string())
    if code == codes.TYPED_STRING:
        text, type_ = r.string(), r.type()
        return attrs.string_attr(text, None if type_ is types.NONE else type_)
    if code == codes.INTEGER_VALUE:
        type_ = r.type()
        if not isinstance(type_, (types.IntegerType, types.IndexType)):
            raise r.damaged("an integer or index type")
        return attrs.integer_attr(r.bits(scalar_width(type_)), type_)
    if code == codes.FLOAT_VALUE:
        type_ = r.type()
        if not isinstance(type_, types.FloatType):
            raise r.damaged("a float type")
        return attrs.float_attr(r.bits(type_.width), type_)
    if code == codes.ARRAY:
        return attrs.array_attr(r.attributes())
    if code == codes.DICTIONARY:
        return _read_dictionary(r)
    if code == codes.FLAT_SYMBOL:
        return attrs.symbol_ref_attr(_text(r))
    if code == codes.NESTED_SYMBOL:
        return attrs.symbol_ref_attr(_text(r), tuple([_flat_symbol(r) for _ in range(r.length())]))
    if code == codes.TYPE_VALUE:
        return attrs.type_attr(r.type())
    if code == codes.DISTINCT:
        referenced = r.attribute()
        return attrs.distinct_attr(r.distinct_number(), referenced)
    if code == codes.AFFINE_MAP:
        return read_map(r)
    if code == codes.INTEGER_SET:
        return read_set(r)
    if code == codes.STRIDED_LAYOUT:
        offset = r.signed()
        return attrs.strided_layout_attr(r.signed_list(), offset)
    return attrs.UNIT if code == codes.UNIT_VALUE else None


def _text(r: FieldReader) -> str:
    found = r.attribute()
    if not isinstance(found, attrs.StringAttr):
        raise r.damaged("a string attribute")
    return found.value


def _flat_symbol(r: FieldReader) -> str:
    found = r.attribute()
    if not isinstance(found, attrs.SymbolRefAttr) or found.nested:
        raise r.damaged("a flat symbol reference")
    return found.root


def _read_dictionary(r: FieldReader) -> Attribute:
    entries: dict[str, Attribute] = {}
    for _ in range(r.length()):
        key = _text(r)
        if not key or key in entries:
            raise r.damaged("a key that is not empty and has not come yet")
        entries[key] = r.attribute()
    return attrs.dictionary_attr(entries)


def _location(r: FieldReader) -> Location:
    found = r.registry.as_location(r.attribute())
    if found is None:
        raise r.damaged("a location")
    return found


def _read_location(code: int, r: FieldReader) -> Location:
    if code == codes.FILE_POSITION:
        return locations.file_location(_text(r), (r.varint() & _POSITION_MASK, r.varint() & _POSITION_MASK))
    if code == codes.FILE_RANGE:
        file, count = _text(r), r.length()
        if count > 4:
            raise r.damaged("at most 4 numbers in a file range")
        numbers = tuple([r.varint() & _POSITION_MASK for _ in range(count)]) or (0,)
        # Two numbers alone would make it a plain position, which is written with another code.
        return locations.file_location(file, (*numbers, numbers[1]) if count == 2 else numbers)
    if code == codes.NAMED_LOCATION:
        return locations.name_location(_text(r), _location(r))
    if code == codes.CALL_SITE:
        return locations.call_site_location(_location(r), _location(r))
    if code == codes.UNKNOWN:
        return locations.UNKNOWN_LOCATION
    members = tuple([_location(r) for _ in range(r.length())])
    return locations.fused_location(members, r.attribute() if code == codes.FUSED_WITH_METADATA else None)


def _read_elements(code: int, r: FieldReader) -> Attribute:
    if code == codes.DENSE_ARRAY:
        return _read_dense_array(r.type(), r)
    type_ = as_shaped(r.type())
    if type_ is None:
        raise r.damaged("a shaped type")
    if code == codes.DENSE_RESOURCE:
        return attrs.dense_resource_attr(type_, r.resource())
    count = type_.element_count()
    if count is None:
        raise r.damaged("a type with a static shape")
    if code == codes.DENSE_NUMBERS:
        if not is_numeric(type_.element):
            raise r.damaged("a type with numeric elements")
        dense = dense_from_bytes(type_, r.blob())
        if dense is None:
            raise r.damaged("the bytes of one element, or of all")
        return dense
    if code == codes.DENSE_STRINGS:
        # Each string takes a byte, so a false shape stops at the entry's end.
        return dense_from_strings(type_, [r.string() for _ in range(1 if r.varint() else count)])
    indices, values = r.attribute(), r.attribute()
    if not isinstance(indices, attrs.DenseElementsAttr) or not isinstance(
        values, (attrs.DenseElementsAttr, attrs.DenseStringsAttr)
    ):
        raise r.damaged("dense indices and values")
    return attrs.sparse_elements_attr(type_, indices, values)


def _read_dense_array(element: Type, r: FieldReader) -> Attribute:
    if not isinstance(element, (types.IntegerType, types.FloatType)):
        raise r.damaged("an integer or float type")
    count, data = r.varint(), r.blob()
    if len(data) != count * element_bytes(element):
        raise r.damaged(f"the bytes of {count} elements")
    return attrs.dense_array_attr(element, tuple(unpack_scalars(element, data)))


def read_type(r: FieldReader) -> Type | None:
    code = r.varint()
    if code == codes.TENSOR:
        return types.tensor_type(_shape(r), r.type())
    if code == codes.ENCODED_TENSOR:
        encoding = r.attribute()
        return types.tensor_type(_shape(r), r.type(), encoding)
    if code == codes.UNRANKED_TENSOR:
        return types.tensor_type(None, r.type())
    if code in (codes.MEMREF, codes.MEMREF_IN_SPACE):
        space = r.attribute() if code == codes.MEMREF_IN_SPACE else None
        return types.memref_type(_shape(r), r.type(), r.attribute(), space)
    if code in (codes.UNRANKED_MEMREF, codes.UNRANKED_MEMREF_IN_SPACE):
        space = r.attribute() if code == codes.UNRANKED_MEMREF_IN_SPACE else None
        return types.memref_type(None, r.type(), None, space)
    if code in (codes.VECTOR, codes.SCALABLE_VECTOR):
        scalable = tuple([flag != 0 for flag in r.blob()]) if code == codes.SCALABLE_VECTOR else ()
        shape = _shape(r)
        if scalable and len(scalable) != len(shape):
            raise r.damaged(f"a shape of rank {len(scalable)}")
        return types.vector_type(shape, r.type(), scalable)
    if code == codes.INTEGER:
        width, signedness = divmod(r.varint(), 4)
        if width > limits.INTEGER_WIDTH or signedness >= len(codes.SIGNEDNESS):
            raise r.damaged("the width and signedness of an integer type")
        return types.integer_type(width, codes.SIGNEDNESS[signedness])
    if code == codes.FUNCTION:
        return types.function_type(r.types(), r.types())
    if code == codes.COMPLEX:
        element = r.type()
        if not isinstance(element, (types.IntegerType, types.FloatType)):
            raise r.damaged("an integer or float type")
        return types.complex_type(element)
    if code == codes.TOKEN and r.release > DEFAULT_RELEASE:
        return types.opaque_type("", "token", False)
    return types.tuple_type(r.types()) if code == codes.TUPLE else codes.PLAIN_TYPES.get(code)


def _shape(r: FieldReader) -> tuple[int, ...]:
    shape = r.signed_list()
    for extent in shape:
        if extent < 0 and extent != types.DYNAMIC:
            raise r.damaged("extents that are not negative")
    return shape
