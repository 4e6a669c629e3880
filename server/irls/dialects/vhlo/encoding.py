"""The binary entries of the `vhlo` dialect, which StableHLO's portable artifacts are made of."""

from typing import Final

from irls.bytecode.encoding import ENCODING
from irls.bytecode.field_reader import FieldReader
from irls.bytecode.field_writer import FieldWriter
from irls.dialects.shared.hlo_encoding import CODECS, Codec, flagged_codec, list_codec, record_encoding
from irls.dialects.vhlo import syntax
from irls.dialects.vhlo.syntax import builtin_scalar, builtin_tensor, versioned
from irls.ir.terms.attributes import DenseElementsAttr, FloatAttr, IntegerAttr, float_attr, integer_attr
from irls.ir.terms.dense import dense_from_bytes, is_packed, scalar_width
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import FloatType
from irls.specs.extension import Extension

EXTENSION: Final = Extension()


def _write_type(w: FieldWriter, builtin: Type) -> None:
    type_ = versioned(builtin)
    assert type_ is not None
    w.type(type_)


def _write_number(w: FieldWriter, value: IntegerAttr | FloatAttr) -> None:
    _write_type(w, value.type)
    w.bits(scalar_width(value.type), value.bits if isinstance(value, FloatAttr) else value.value)


def _read_integer(r: FieldReader) -> Attribute:
    type_ = builtin_scalar(r.type())
    if type_ is None or isinstance(type_, FloatType):
        raise r.damaged("an integer type")
    return integer_attr(r.bits(scalar_width(type_)), type_)


def _read_float(r: FieldReader) -> Attribute:
    type_ = builtin_scalar(r.type())
    if not isinstance(type_, FloatType):
        raise r.damaged("a float type")
    return float_attr(r.bits(type_.width) & ((1 << type_.width) - 1), type_)


def _write_tensor(w: FieldWriter, value: DenseElementsAttr) -> None:
    _write_type(w, value.type)
    # Unlike the builtin encoding, it does not count a lone boolean as a splat.
    lone_bit = is_packed(value.type.element) and value.type.element_count() == 1
    w.blob(bytes([value.data[0] & 1]) if lone_bit else value.data)


def _read_tensor(r: FieldReader) -> Attribute:
    type_ = builtin_tensor(r.type())
    value = None if type_ is None else dense_from_bytes(type_, r.blob())
    if value is None:
        raise r.damaged("a tensor of numbers, and data of its size")
    return value


def _write_pair(w: FieldWriter, pair: tuple[Attribute, Attribute]) -> None:
    w.attribute(pair[0])
    w.attribute(pair[1])


_ATTRIBUTES: Final = {
    1: "array_v1",
    2: "bool_v1",
    3: "comparison_direction_v1",
    4: "comparison_type_v1",
    5: "api_version_v1",
    6: "dict_v1",
    7: "fft_type_v1",
    8: "float_v1",
    9: "integer_v1",
    10: "output_operand_alias_v1",
    11: "precision_v1",
    12: "rng_algorithm_v1",
    13: "rng_distribution_v1",
    14: "string_v1",
    15: "tensor_v1",
    16: "transpose_v1",
    17: "type_v1",
    18: "type_extensions_v1",
    19: "result_accuracy_mode_v1",
    20: "result_accuracy_v1",
    21: "sub_axis_info_v1",
    22: "axis_ref_v1 name sub_axis_info:flagged",
    23: "replica_group_mesh_axes_v1",
    24: "mesh_axis_v1",
    25: "mesh_v1 axes device_ids:optional",
}


def _numbered(first: int, stems: str) -> dict[int, str]:
    return {first + index: f"{stem}_v1" for index, stem in enumerate(stems.split())}


_TYPES: Final = {
    **_numbered(0, "bool complex bf16 f16 f32 f64 f8E4M3FN f8E5M2 func index"),
    **_numbered(10, "i4 i8 i16 i32 i64 ui4 ui8 ui16 ui32 ui64"),
    20: "tensor_v1 shape element",
    21: "tensor_v1 encoding shape element",
    **_numbered(22, "token tuple"),
    24: "quant_v1 flags:unsigned storage expressed scale zero_point min max",
    **_numbered(25, "unranked_tensor witness f8E4M3FNUZ f8E5M2FNUZ f8E4M3B11FNUZ"),
    30: "quant_per_axis_v1 flags:unsigned storage expressed dimension:unsigned min max scales zero_points",
    **_numbered(31, "i2 ui2 none tf31 f8E4M3 f8E3M4 f4E2M1FN f6E2M3FN f6E3M2FN"),
    **_numbered(40, "f8E8M0FNU buffer future f8E5M3FNU"),
}
_CODECS: Final = CODECS | {
    "flagged": flagged_codec(CODECS["unsigned"]),
    "integer": Codec(_write_number, _read_integer),
    "float": Codec(_write_number, _read_float),
    "tensor": Codec(_write_tensor, _read_tensor),
    "pairs": list_codec(Codec(_write_pair, lambda r: (r.attribute(), r.attribute()))),
}

EXTENSION.add(ENCODING, "vhlo")(record_encoding(syntax.EXTENSION, "vhlo", _ATTRIBUTES, _TYPES, _CODECS))
