"""The binary encodings of the quant dialect's types."""

from typing import Final, cast

from irls.bytecode.encoding import ENCODING, Encoding
from irls.bytecode.field_reader import FieldReader
from irls.bytecode.field_writer import FieldWriter
from irls.dialects.quant import syntax as quant
from irls.ir.terms.attributes import DenseElementsAttr
from irls.ir.terms.term import Term, Type
from irls.ir.terms.types import DialectType, FloatType, IntegerType
from irls.ir.type_id import type_kind
from irls.specs.extension import Extension

_ANY_KIND: Final = type_kind("quant.any")
_CALIBRATED_KIND: Final = type_kind("quant.calibrated")
EXTENSION: Final = Extension()

_ANY: Final = 1
_ANY_EXPRESSED: Final = 2
_CALIBRATED: Final = 3
_UNIFORM: Final = 4
_PER_AXIS: Final = 5
_SUB_CHANNEL: Final = 6
# A splat takes one value however large its shape, but its text has them all.
_MOST_SCALES: Final = 1 << 24


def _code(term: DialectType) -> int:
    given = term.parameters
    if term.type_id is _ANY_KIND:
        return _ANY if given["expressedType"] is None else _ANY_EXPRESSED
    if term.type_id is _CALIBRATED_KIND:
        return _CALIBRATED
    return _UNIFORM if "scale" in given else _PER_AXIS if "quantizedDimension" in given else _SUB_CHANNEL


def _write(term: Term, w: FieldWriter) -> bool:
    if not isinstance(term, DialectType):
        return False
    code = _code(term)
    numbers = cast(dict[str, int], term.parameters)
    types = cast(dict[str, Type], term.parameters)
    lists = cast(dict[str, tuple[int, ...]], term.parameters)
    w.varint(code)
    if code == _CALIBRATED:
        w.type(types["expressedType"])
        w.bits(64, numbers["min"])
        w.bits(64, numbers["max"])
        return True
    w.varint(numbers["flags"])
    w.type(types["storageType"])
    if code != _ANY:
        w.type(types["expressedType"])
    if code == _UNIFORM:
        w.bits(64, numbers["scale"])
        w.signed(numbers["zeroPoint"])
    elif code == _PER_AXIS:
        w.varint(numbers["quantizedDimension"])
    w.signed(numbers["storageTypeMin"])
    w.signed(numbers["storageTypeMax"])
    if code == _PER_AXIS:
        w.signed_list(lists["scales"])
        w.signed_list(lists["zeroPoints"])
    elif code == _SUB_CHANNEL:
        w.signed_list(lists["quantizedDimensions"])
        w.signed_list(lists["blockSizes"])
        w.attribute(cast(DenseElementsAttr, term.parameters["scales"]))
        w.attribute(cast(DenseElementsAttr, term.parameters["zeroPoints"]))
    return True


def _expressed(r: FieldReader) -> FloatType:
    found = r.type()
    if not isinstance(found, FloatType):
        raise r.damaged("a float type")
    return found


def _read(r: FieldReader) -> Type | None:
    code = r.varint()
    if code == _CALIBRATED:
        return quant.calibrated_type(_expressed(r), r.bits(64), r.bits(64))
    if not _ANY <= code <= _SUB_CHANNEL:
        return None
    flags, stored = r.varint(), r.type()
    if not isinstance(stored, IntegerType) or not 0 < stored.width <= quant.WIDEST_STORAGE:
        raise r.damaged(f"an integer type of 1 to {quant.WIDEST_STORAGE} bits")
    if code == _ANY:
        return quant.any_type(quant.Storage(flags, stored, r.signed(), r.signed()), None)
    expressed = _expressed(r)
    scale, zero_point = (r.bits(64), r.signed()) if code == _UNIFORM else (0, 0)
    axis = r.varint() if code == _PER_AXIS else 0
    storage = quant.Storage(flags, stored, r.signed(), r.signed())
    if code == _ANY_EXPRESSED:
        return quant.any_type(storage, expressed)
    if code == _UNIFORM:
        return quant.uniform_type(storage, expressed, scale, zero_point)
    if code == _SUB_CHANNEL:
        return _read_sub_channel(r, storage, expressed)
    scales = [r.bits(64) for _ in range(r.length())]
    zero_points = r.signed_list()
    if len(zero_points) != len(scales):
        raise r.damaged(f"{len(scales)} zero points")
    return quant.per_axis_type(storage, expressed, axis, scales, zero_points)


def _read_sub_channel(r: FieldReader, storage: quant.Storage, expressed: FloatType) -> Type:
    dimensions, sizes = r.signed_list(), r.signed_list()
    if len(sizes) != len(dimensions):
        raise r.damaged(f"{len(dimensions)} block sizes")
    scales, zero_points = r.whole_attribute(), r.whole_attribute()
    if not (
        isinstance(scales, DenseElementsAttr)
        and isinstance(zero_points, DenseElementsAttr)
        and scales.type.element is expressed
        and zero_points.type.element is storage.type
        and scales.type.shape == zero_points.type.shape
        and 0 < (scales.type.element_count() or 0) <= _MOST_SCALES
    ):
        raise r.damaged("dense scales and zero points of one shape")
    return quant.sub_channel_type(storage, expressed, list(zip(dimensions, sizes, strict=True)), scales, zero_points)


EXTENSION.add(ENCODING, "quant")(Encoding(_write, None, _read))
