"""Writes builtin entries. Affine maps and sets, strided layouts and the small floats are stored as text."""

from typing import Final

from irls.bytecode import builtin_codes as codes
from irls.bytecode.field_writer import FieldWriter
from irls.ir.terms.affine import identity_map
from irls.ir.terms.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    DenseElementsAttr,
    DenseResourceAttr,
    DenseStringsAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    SparseElementsAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    UnitAttr,
    string_attr,
    symbol_ref_attr,
)
from irls.ir.terms.dense import scalar_width
from irls.ir.terms.locations import (
    CallSiteLocation,
    DialectLocation,
    FileLocation,
    FusedLocation,
    Location,
    NameLocation,
)
from irls.ir.terms.lookalike_types import GraphType, actual_type
from irls.ir.terms.term import Term, Type
from irls.ir.terms.types import ComplexType, FunctionType, IntegerType, MemRefType, TensorType, TupleType, VectorType

_PLAIN_CODES: Final = {type_: code for code, type_ in codes.PLAIN_TYPES.items()}


def write(term: Term, w: FieldWriter) -> bool:
    if isinstance(term, DialectLocation):
        return False
    if isinstance(term, Location):
        _write_location(term, w)
        return True
    if isinstance(term, Type):
        return _write_type(term, w)
    return _write_attribute(term, w) or _write_elements(term, w)


def _write_location(location: Location, w: FieldWriter) -> None:
    if isinstance(location, FileLocation):
        numbers = location.numbers
        w.varint(codes.FILE_POSITION if len(numbers) == 2 else codes.FILE_RANGE)
        w.attribute(string_attr(location.file))
        if len(numbers) != 2:
            numbers = _stored_range(numbers, w)
            w.varint(len(numbers))
        for number in numbers:
            w.varint(number)
    elif isinstance(location, NameLocation):
        w.varint(codes.NAMED_LOCATION)
        w.attribute(string_attr(location.name))
        w.attribute(location.child)
    elif isinstance(location, CallSiteLocation):
        w.varint(codes.CALL_SITE)
        w.attribute(location.callee)
        w.attribute(location.caller)
    elif isinstance(location, FusedLocation):
        w.varint(codes.FUSED if location.metadata is None else codes.FUSED_WITH_METADATA)
        w.attributes(location.members)
        if location.metadata is not None:
            w.attribute(location.metadata)
    else:
        w.varint(codes.UNKNOWN)


def _stored_range(numbers: tuple[int, ...], w: FieldWriter) -> tuple[int, ...]:
    line = numbers[0]
    column = numbers[1] if len(numbers) > 1 else 0
    end_line = numbers[2] if len(numbers) == 4 else line
    end_column = numbers[-1] if len(numbers) > 1 else 0
    if line != end_line:
        return (line, column, end_line, end_column)
    if column:
        return (line, column) if column == end_column else (line, column, end_column)
    if end_column:
        w.losses.append(f"the end column of the range {line}:0 to {line}:{end_column}")
    return (line,) if line or end_column else ()


def _write_attribute(term: Term, w: FieldWriter) -> bool:
    if isinstance(term, StringAttr):
        w.varint(codes.STRING if term.type is None else codes.TYPED_STRING)
        w.string(term.value)
        if term.type is not None:
            w.type(term.type)
    elif isinstance(term, IntegerAttr):
        w.varint(codes.INTEGER_VALUE)
        w.type(term.type)
        w.bits(scalar_width(term.type), term.value)
    elif isinstance(term, FloatAttr):
        w.varint(codes.FLOAT_VALUE)
        w.type(term.type)
        w.bits(term.type.width, term.bits)
    elif isinstance(term, DictionaryAttr):
        w.varint(codes.DICTIONARY)
        w.varint(len(term.entries))
        for key, value in term.entries.items():
            w.attribute(string_attr(key))
            w.attribute(value)
    elif isinstance(term, ArrayAttr):
        w.varint(codes.ARRAY)
        w.attributes(term.elements)
    elif isinstance(term, SymbolRefAttr):
        w.varint(codes.NESTED_SYMBOL if term.nested else codes.FLAT_SYMBOL)
        w.attribute(string_attr(term.root))
        if term.nested:
            w.attributes([symbol_ref_attr(name) for name in term.nested])
    elif isinstance(term, TypeAttr):
        w.varint(codes.TYPE_VALUE)
        w.type(term.value)
    elif isinstance(term, UnitAttr):
        w.varint(codes.UNIT_VALUE)
    elif isinstance(term, DistinctAttr):
        w.varint(codes.DISTINCT)
        w.attribute(term.referenced)
    else:
        return False
    return True


def _write_elements(term: Term, w: FieldWriter) -> bool:
    if isinstance(term, DenseElementsAttr):
        w.varint(codes.DENSE_NUMBERS)
        w.type(actual_type(term.type))
        w.blob(term.data)
    elif isinstance(term, DenseArrayAttr):
        w.varint(codes.DENSE_ARRAY)
        w.type(term.element)
        w.varint(len(term.values))
        width = scalar_width(term.element)
        size = (width + 7) // 8
        mask = (1 << width) - 1
        w.blob(b"".join([(value & mask).to_bytes(size, "little") for value in term.values]))
    elif isinstance(term, DenseResourceAttr):
        w.varint(codes.DENSE_RESOURCE)
        w.type(actual_type(term.type))
        w.resource(term.key)
    elif isinstance(term, DenseStringsAttr):
        w.varint(codes.DENSE_STRINGS)
        w.type(actual_type(term.type))
        w.varint(1 if len(term.values) == 1 else 0)
        for text in term.values:
            w.string(text)
    elif isinstance(term, SparseElementsAttr):
        w.varint(codes.SPARSE)
        w.type(actual_type(term.type))
        w.attribute(term.indices)
        w.attribute(term.values)
    else:
        return False
    return True


def _write_type(type_: Type, w: FieldWriter) -> bool:
    if isinstance(type_, TensorType):
        if type_.encoding is not None:
            w.varint(codes.ENCODED_TENSOR)
            w.attribute(type_.encoding)
        else:
            w.varint(codes.UNRANKED_TENSOR if type_.shape is None else codes.TENSOR)
        if type_.shape is not None:
            w.signed_list(type_.shape)
        w.type(type_.element)
    elif isinstance(type_, MemRefType):
        _write_memref(type_, w)
    elif isinstance(type_, IntegerType):
        w.varint(codes.INTEGER)
        w.varint(type_.width * 4 + codes.SIGNEDNESS.index(type_.prefix))
    elif isinstance(type_, FunctionType) and not isinstance(type_, GraphType):
        w.varint(codes.FUNCTION)
        w.types(type_.inputs)
        w.types(type_.results)
    elif isinstance(type_, VectorType):
        w.varint(codes.SCALABLE_VECTOR if True in type_.scalable else codes.VECTOR)
        if True in type_.scalable:
            w.blob(bytes(type_.scalable))
        w.signed_list(type_.shape or ())
        w.type(type_.element)
    elif isinstance(type_, ComplexType):
        w.varint(codes.COMPLEX)
        w.type(type_.element)
    elif isinstance(type_, TupleType):
        w.varint(codes.TUPLE)
        w.types(type_.members)
    elif type_ in _PLAIN_CODES and (
        _PLAIN_CODES[type_] < codes.FIRST_SMALL_FLOAT or w.release >= codes.SMALL_FLOATS_RELEASE
    ):
        w.varint(_PLAIN_CODES[type_])
    else:
        return False
    return True


def _write_memref(type_: MemRefType, w: FieldWriter) -> None:
    shape = type_.shape
    if type_.space is None:
        w.varint(codes.UNRANKED_MEMREF if shape is None else codes.MEMREF)
    else:
        w.varint(codes.UNRANKED_MEMREF_IN_SPACE if shape is None else codes.MEMREF_IN_SPACE)
        w.attribute(type_.space)
    if shape is None:
        w.type(type_.element)
    else:
        w.signed_list(shape)
        w.type(type_.element)
        w.attribute(type_.layout or identity_map(len(shape)))
