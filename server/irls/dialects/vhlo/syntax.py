"""The `vhlo` dialect: StableHLO's portable artifacts, in which even builtin types and attributes have versions."""

from typing import Any, Final

from irls.dialects.shared import hlo_records as r
from irls.dialects.stablehlo import terms as stablehlo
from irls.ir.terms.attributes import DenseElementsAttr, FloatAttr, IntegerAttr, float_attr
from irls.ir.terms.term import Attribute, Pieces, Type, stripped
from irls.ir.terms.types import (
    FLOAT_TYPES,
    I1,
    INDEX,
    ComplexType,
    DialectType,
    FloatType,
    TensorType,
    complex_type,
    integer_type,
    tensor_type,
)
from irls.ir.type_id import TypeID, type_kind
from irls.specs.extension import Extension
from irls.specs.formats.parameters import joined
from irls.specs.op_parser import OpParser, OpState, Steps
from irls.specs.syntax_hooks import OP_SYNTAX
from irls.syntax import numbers
from irls.syntax.terms import TermParser

EXTENSION: Final = Extension()

# By mnemonic. `tf31` is how the dialect spells `tf32`.
_SCALARS: Final[dict[str, Type]] = {
    "bool_v1": I1,
    "index_v1": INDEX,
    "tf31_v1": FLOAT_TYPES["tf32"],
    **{f"{prefix}{width}_v1": integer_type(width, prefix) for prefix in ("i", "ui") for width in (2, 4, 8, 16, 32, 64)},
    **{f"{name}_v1": type_ for name, type_ in FLOAT_TYPES.items() if name not in ("tf32", "f80", "f128")},
}
_BUILTIN: Final[dict[TypeID, Type]] = {type_kind(f"vhlo.{name}"): type_ for name, type_ in _SCALARS.items()}
_VERSIONED: Final = {type_: r.define(EXTENSION, f"!vhlo.{name}", {}, "").type({}) for name, type_ in _SCALARS.items()}


def builtin_scalar(type_: object) -> Type | None:
    return _BUILTIN.get(type_.type_id) if isinstance(type_, DialectType) else None


def builtin_tensor(type_: Type) -> TensorType | None:
    """The builtin type of a versioned tensor of numbers."""
    if not isinstance(type_, DialectType) or not _TENSOR.made(type_):
        return None
    shape, element = type_.parameters["shape"], type_.parameters["element"]
    is_complex = _COMPLEX.made(element)
    scalar = builtin_scalar(
        element.parameters["element"] if is_complex and isinstance(element, DialectType) else element
    )
    if scalar is None or not isinstance(shape, tuple) or min(shape, default=0) < 0:
        return None
    return tensor_type(shape, complex_type(scalar) if is_complex else scalar)


def versioned(type_: Type) -> Type | None:
    """The versioned type of a builtin number, or of a ranked tensor of them."""
    if not isinstance(type_, (TensorType, ComplexType)):
        return _VERSIONED.get(type_)
    element = versioned(type_.element)
    if element is None or (isinstance(type_, TensorType) and type_.encoding is not None):
        return None
    if isinstance(type_, ComplexType):
        return _COMPLEX.type({"element": element})
    return _TENSOR.type({"shape": type_.shape, "element": element})


def _builtin_value(codec: str, kind: type, what: str) -> r.Kind:
    """A builtin attribute whose type has a versioned twin."""

    def parse(p: TermParser) -> Attribute:
        start = p.pos
        value = p.attribute()
        if (
            not isinstance(value, (IntegerAttr, DenseElementsAttr))
            or type(value) is not kind
            or not versioned(value.type)
        ):
            raise p.error(f"expected {what} of a type that `vhlo` has", start)
        return value

    return r.Kind(codec, parse, lambda value: (value,))


def _parse_float(p: TermParser) -> FloatAttr:
    start = p.pos
    spelling = numbers.optional_number(p)
    if spelling is None:
        raise p.expected("a float")
    end = p.end
    p.expect(":")
    type_ = builtin_scalar(p.type())
    if not isinstance(type_, FloatType):
        raise p.error("expected a float with one of `vhlo`'s float types", start)
    return float_attr(numbers.float_in(type_, spelling, start, end), type_)


def _parse_types(p: TermParser) -> tuple[Type, ...]:
    """The inputs or results of a function, which are `()` if there are none."""
    if p.accept("("):
        p.expect(")")
        return ()
    return tuple(p.types())


def _parse_entry(p: TermParser) -> tuple[Attribute, Attribute]:
    key = p.attribute()
    p.expect("=")
    return key, p.attribute()


def _float_pieces(value: Any) -> Pieces:
    return (stripped(value, True), " : ", _VERSIONED[value.type])


_TYPES: Final = r.Kind("types", _parse_types, lambda types: joined([(type_,) for type_ in types]) or ("()",))
_ELEMENT: Final = {"element": r.TYPE}
_STORAGE: Final = r.fields_of("storage expressed", r.TYPE) | r.fields_of("min max flags", r.INTEGER)

for _name in ("token", "witness", "none", "f8E5M3FNU"):
    r.define(EXTENSION, f"!vhlo.{_name}_v1", {}, "")
_COMPLEX: Final = r.define(EXTENSION, "!vhlo.complex_v1", _ELEMENT, "<$element>")
_TENSOR: Final = r.define(
    EXTENSION,
    "!vhlo.tensor_v1",
    {"shape": r.SHAPE, "element": r.TYPE, "encoding": r.optional(r.ATTRIBUTE)},
    "<$shape$element, $encoding>",
)
r.define(EXTENSION, "!vhlo.unranked_tensor_v1", _ELEMENT, "<$element>")
r.define(EXTENSION, "!vhlo.buffer_v1", {"shape": r.SHAPE, "element": r.TYPE}, "<$shape$element>")
r.define(EXTENSION, "!vhlo.tuple_v1", {"types": r.list_of(r.TYPE, "<", ">")}, "$types")
r.define(EXTENSION, "!vhlo.future_v1", {"types": r.list_of(r.TYPE, "<", ">")}, "$types")
_FUNCTION: Final = r.define(
    EXTENSION, "!vhlo.func_v1", r.fields_of("inputs results", _TYPES), "<($inputs) -> $results>"
)
r.define(
    EXTENSION,
    "!vhlo.quant_v1",
    _STORAGE | {"scale": r.DOUBLE, "zero_point": r.INTEGER},
    "<$storage:$expressed, $scale:$zero_point, $min:$max, $flags>",
)
r.define(
    EXTENSION,
    "!vhlo.quant_per_axis_v1",
    _STORAGE | {"dimension": r.INTEGER, "scales": r.list_of(r.DOUBLE), "zero_points": r.list_of(r.INTEGER)},
    "<$storage:$expressed, $dimension, $scales, $zero_points, $min:$max, $flags>",
)

_API_VERSIONS: Final = ("UNSPECIFIED", "ORIGINAL", "STATUS_RETURNING", "STATUS_RETURNING_UNIFIED", "TYPED_FFI")
r.define_enum(
    EXTENSION, "#vhlo.api_version_v1", r.enum_kind(" ".join([f"API_VERSION_{name}" for name in _API_VERSIONS]))
)
r.define_enum(EXTENSION, "#vhlo.comparison_direction_v1", r.COMPARISON_DIRECTIONS)
r.define_enum(EXTENSION, "#vhlo.comparison_type_v1", r.COMPARISON_TYPES)
r.define_enum(EXTENSION, "#vhlo.fft_type_v1", stablehlo.FFT_TYPES)
r.define_enum(EXTENSION, "#vhlo.precision_v1", r.PRECISIONS)
r.define_enum(EXTENSION, "#vhlo.result_accuracy_mode_v1", stablehlo.ACCURACY_MODES)
r.define_enum(EXTENSION, "#vhlo.rng_algorithm_v1", stablehlo.RNG_ALGORITHMS)
r.define_enum(EXTENSION, "#vhlo.rng_distribution_v1", stablehlo.RNG_DISTRIBUTIONS)
r.define_enum(EXTENSION, "#vhlo.transpose_v1", stablehlo.TRANSPOSES)

_ENTRY: Final = r.Kind("pair", _parse_entry, lambda entry: (entry[0], " = ", entry[1]))
r.define(EXTENSION, "#vhlo.array_v1", {"value": r.list_of(r.ATTRIBUTE)}, "<$value>")
r.define(EXTENSION, "#vhlo.bool_v1", {"value": r.BOOLEAN}, "<$value>")
r.define(EXTENSION, "#vhlo.dict_v1", {"value": r.list_of(_ENTRY, "{", "}")}, "<$value>")
r.define(EXTENSION, "#vhlo.float_v1", {"value": r.Kind("float", _parse_float, _float_pieces)}, "<$value>")
r.define(EXTENSION, "#vhlo.integer_v1", {"value": _builtin_value("integer", IntegerAttr, "an integer")}, "<$value>")
r.define(
    EXTENSION, "#vhlo.tensor_v1", {"value": _builtin_value("tensor", DenseElementsAttr, "dense elements")}, "<$value>"
)
_STRING: Final = r.define(EXTENSION, "#vhlo.string_v1", {"value": r.STRING}, "<$value>")
_TYPE_VALUE: Final = r.define(EXTENSION, "#vhlo.type_v1", {"value": r.TYPE}, "<$value>")
r.define(EXTENSION, "#vhlo.type_extensions_v1", {"bounds": r.EXTENTS})
r.define(
    EXTENSION,
    "#vhlo.output_operand_alias_v1",
    {"outputTupleIndices": r.EXTENTS, "operandIndex": r.INTEGER, "operandTupleIndices": r.EXTENTS},
)
r.define(
    EXTENSION, "#vhlo.result_accuracy_v1", r.fields_of("atol rtol", r.DOUBLE) | {"ulps": r.INTEGER, "mode": r.ATTRIBUTE}
)
r.define(EXTENSION, "#vhlo.sub_axis_info_v1", r.fields_of("pre_size size", r.INTEGER))
r.define(EXTENSION, "#vhlo.axis_ref_v1", {"name": r.ATTRIBUTE, "sub_axis_info": r.optional(r.ATTRIBUTE)})
r.define(EXTENSION, "#vhlo.mesh_axis_v1", {"name": r.ATTRIBUTE, "size": r.INTEGER})
r.define(EXTENSION, "#vhlo.mesh_v1", {"axes": r.ATTRIBUTE, "device_ids": r.optional(r.ATTRIBUTE)})
r.define(EXTENSION, "#vhlo.replica_group_mesh_axes_v1", r.fields_of("mesh axes", r.ATTRIBUTE))


@EXTENSION.add(OP_SYNTAX, "vhlo.func_v1")
def parse_function(p: OpParser, op: OpState) -> Steps:
    op.attributes["sym_name"] = _STRING.attribute({"value": p.symbol_name()})
    arguments = p.arguments_in_parentheses(typed=True)
    p.expect("->")
    signature = {"inputs": tuple([argument.type for argument in arguments]), "results": tuple(p.result_types())}
    op.attributes["function_type"] = _TYPE_VALUE.attribute({"value": _FUNCTION.type(signature)})
    yield op.add_region(arguments)
    p.attr_dict(op)
