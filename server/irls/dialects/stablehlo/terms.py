"""The types and attributes of the `stablehlo` dialect."""

from typing import Any, Final

from irls.dialects.shared import hlo_records as r
from irls.dialects.shared.clauses import keyword_among, sized_integer
from irls.ir.terms.term import Attribute, Pieces, Type
from irls.specs.extension import Extension
from irls.specs.syntax_hooks import ATTRIBUTE_SYNTAX
from irls.syntax.terms import TermParser

EXTENSION: Final = Extension()

FFT_TYPES: Final = r.enum_kind("FFT IFFT RFFT IRFFT")
RNG_ALGORITHMS: Final = r.enum_kind("DEFAULT THREE_FRY PHILOX")
RNG_DISTRIBUTIONS: Final = r.enum_kind("UNIFORM NORMAL", first=1)
TRANSPOSES: Final = r.enum_kind("TRANSPOSE_INVALID NO_TRANSPOSE TRANSPOSE ADJOINT")
ACCURACY_MODES: Final = r.enum_kind("DEFAULT HIGHEST TOLERANCE")
DOT_DIMENSIONS: Final = r.fields_of(
    "lhs_batching_dimensions rhs_batching_dimensions lhs_contracting_dimensions rhs_contracting_dimensions",
    r.DIMENSIONS,
)

_INDEX_VECTOR: Final = {"index_vector_dim": r.optional(r.INTEGER, 0)}
# For the input, kernel and output: the letters of the two dimensions that are not spatial, with their fields.
_CONVOLUTION_PARTS: Final = {
    "input": {"b": "input_batch_dimension", "f": "input_feature_dimension"},
    "kernel": {"i": "kernel_input_feature_dimension", "o": "kernel_output_feature_dimension"},
    "output": {"b": "output_batch_dimension", "f": "output_feature_dimension"},
}


class ConvolutionRecord(r.TermRecord):
    """`<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>`, or `<raw key = value, ...>` for what that cannot say."""

    def pieces(self, values: dict[str, Any]) -> Pieces:
        layout = convolution_layout(values)
        return (f"<{layout}>",) if layout else ("<raw ", *super().pieces(values)[1:])

    def parse(self, p: TermParser) -> dict[str, Any]:
        p.expect("<")
        if p.accept_keyword("raw"):
            return self.parse_entries(p)
        values = parse_convolution_layout(p)
        p.expect(">")
        return values


def convolution_layout(values: dict[str, Any]) -> str:
    """Empty unless each part names each of its dimensions once."""
    lists: list[str] = []
    for part, letters in _CONVOLUTION_PARTS.items():
        spatial = values.get(f"{part}_spatial_dimensions", ())
        labels = {axis: str(number) for number, axis in enumerate(spatial)}
        labels.update({values.get(key, 0): letter for letter, key in letters.items()})
        if sorted(labels) != list(range(len(spatial) + 2)):
            return ""
        lists.append(f"[{', '.join([labels[axis] for axis in sorted(labels)])}]")
    return f"{lists[0]}x{lists[1]}->{lists[2]}"


def parse_convolution_layout(p: TermParser) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for (part, letters), separator in zip(_CONVOLUTION_PARTS.items(), ("", "x", "->"), strict=True):
        r.expect_text(p, separator)
        start = p.pos
        p.expect("[")
        labels: list[str] = []
        while p.more("]", not labels):
            labels.append(str(sized_integer(p)) if p.peek().isdigit() else keyword_among(p, list(letters)))
        axes = {label: axis for axis, label in enumerate(labels)}
        spatial = [str(number) for number in range(len(labels) - 2)]
        if set(axes) != {*letters, *spatial}:
            first, second = letters
            raise p.error(f"expected `{first}`, `{second}` and spatial dimensions from 0 up, each once", start)
        values.update({key: axes[letter] for letter, key in letters.items()})
        values[f"{part}_spatial_dimensions"] = tuple([axes[number] for number in spatial])
    return values


def _convolution_fields() -> dict[str, r.Kind]:
    fields: dict[str, r.Kind] = {}
    for part, letters in _CONVOLUTION_PARTS.items():
        fields.update(dict.fromkeys(letters.values(), r.optional(r.INTEGER, 0)))
        fields[f"{part}_spatial_dimensions"] = r.DIMENSIONS
    return fields


r.define(EXTENSION, "!stablehlo.token", {}, "")
r.define(EXTENSION, "!stablehlo.future", {"types": r.list_of(r.TYPE, "<", ">")}, "$types")

r.define_enum(EXTENSION, "#stablehlo.comparison_direction", r.COMPARISON_DIRECTIONS)
r.define_enum(EXTENSION, "#stablehlo.comparison_type", r.COMPARISON_TYPES)
r.define_enum(EXTENSION, "#stablehlo.fft_type", FFT_TYPES)
r.define_enum(EXTENSION, "#stablehlo.rng_algorithm", RNG_ALGORITHMS)
r.define_enum(EXTENSION, "#stablehlo.rng_distribution", RNG_DISTRIBUTIONS)
r.define_enum(EXTENSION, "#stablehlo.transpose", TRANSPOSES)
PRECISION: Final = r.define_enum(EXTENSION, "#stablehlo.precision", r.PRECISIONS)
r.define(EXTENSION, "#stablehlo.result_accuracy_mode", {"value": ACCURACY_MODES}, "<$value>")

CONVOLUTION: Final = r.register(EXTENSION, ConvolutionRecord("#stablehlo.conv", _convolution_fields()))
DOT: Final = r.define(EXTENSION, "#stablehlo.dot", DOT_DIMENSIONS)
DOT_ALGORITHM: Final = r.define(
    EXTENSION,
    "#stablehlo.dot_algorithm",
    r.fields_of("lhs_precision_type rhs_precision_type accumulation_type", r.TYPE)
    | r.fields_of("lhs_component_count rhs_component_count num_primitive_operations", r.INTEGER)
    | {"allow_imprecise_accumulation": r.BOOLEAN},
)
r.define(
    EXTENSION,
    "#stablehlo.gather",
    r.fields_of("offset_dims collapsed_slice_dims operand_batching_dims", r.DIMENSIONS)
    | r.fields_of("start_indices_batching_dims start_index_map", r.DIMENSIONS)
    | _INDEX_VECTOR,
)
r.define(
    EXTENSION,
    "#stablehlo.scatter",
    r.fields_of("update_window_dims inserted_window_dims input_batching_dims", r.DIMENSIONS)
    | r.fields_of("scatter_indices_batching_dims scatter_dims_to_operand_dims", r.DIMENSIONS)
    | _INDEX_VECTOR,
)
r.define(EXTENSION, "#stablehlo.channel_handle", r.fields_of("handle type", r.INTEGER))
r.define(
    EXTENSION,
    "#stablehlo.output_operand_alias",
    {"output_tuple_indices": r.EXTENTS, "operand_index": r.INTEGER, "operand_tuple_indices": r.EXTENTS},
)
r.define(
    EXTENSION,
    "#stablehlo.result_accuracy",
    r.fields_of("atol rtol", r.optional(r.DOUBLE, 0)) | {"ulps": r.optional(r.INTEGER, 0), "mode": r.ATTRIBUTE},
)
_BOUNDS: Final = r.define(EXTENSION, "#stablehlo.bounds", {"bounds": r.list_of(r.EXTENT, "<", ">")}, "$bounds")

_SUB_AXIS: Final = r.define(
    EXTENSION, "#stablehlo.sub_axis_info", r.fields_of("pre_size size", r.INTEGER), "($pre_size)$size"
)
_MESH_AXIS: Final = r.define(EXTENSION, "#stablehlo.mesh_axis", {"name": r.STRING, "size": r.INTEGER})
r.define(EXTENSION, "#stablehlo.axis_ref", {"name": r.STRING, "sub_axis_info": r.optional(r.bare(_SUB_AXIS))})
r.define(
    EXTENSION,
    "#stablehlo.mesh",
    {"axes": r.list_of(r.bare(_MESH_AXIS)), "device_ids": r.optional(r.ATTRIBUTE)},
    "<axes=$axes, device_ids=$device_ids>",
)
r.define(EXTENSION, "#stablehlo.replica_group_mesh_axes", {"mesh": r.ATTRIBUTE, "axes": r.list_of(r.ATTRIBUTE)})


@EXTENSION.add(ATTRIBUTE_SYNTAX, "stablehlo.type_extensions")
def parse_type_extensions(p: TermParser, _type: Type | None) -> Attribute:
    """The long spelling of `#stablehlo.bounds<...>`."""
    r.expect_text(p, "<bounds =")
    bounds = r.EXTENTS.parse(p)
    p.expect(">")
    return _BOUNDS.attribute({"bounds": bounds})
