"""The binary entries of the `stablehlo` dialect."""

from typing import Final

from irls.bytecode.encoding import ENCODING
from irls.bytecode.field_reader import FieldReader
from irls.dialects.shared.hlo_encoding import CODECS, Codec, flagged_codec, record_encoding
from irls.dialects.stablehlo import terms
from irls.ir.terms.attributes import ArrayAttr, array_attr
from irls.ir.terms.term import Attribute
from irls.specs.extension import Extension

EXTENSION: Final = Extension()


def _read_array(r: FieldReader) -> tuple[Attribute, ...]:
    array = r.attribute()
    if not isinstance(array, ArrayAttr):
        raise r.damaged("an array")
    return array.elements


_ATTRIBUTES: Final = {
    1: "channel_handle",
    2: "comparison_direction",
    3: "comparison_type",
    4: "conv",
    5: "dot",
    6: "fft_type",
    7: "gather",
    8: "precision",
    9: "rng_algorithm",
    10: "rng_distribution",
    11: "scatter",
    12: "transpose",
    13: "bounds",
    14: "output_operand_alias",
    15: "dot_algorithm lhs_precision_type rhs_precision_type accumulation_type lhs_component_count rhs_component_count"
    " num_primitive_operations allow_imprecise_accumulation:byte",
    16: "result_accuracy_mode",
    17: "result_accuracy",
    18: "replica_group_mesh_axes",
    19: "sub_axis_info",
    20: "axis_ref name sub_axis_info:flagged",
    21: "mesh_axis",
    22: "mesh axes:array device_ids:flagged",
}
_CODECS: Final = CODECS | {
    "flagged": flagged_codec(CODECS["byte"]),
    "array": Codec(lambda w, elements: w.attribute(array_attr(elements)), _read_array),
}

EXTENSION.add(ENCODING, "stablehlo")(
    record_encoding(terms.EXTENSION, "stablehlo", _ATTRIBUTES, {0: "token", 1: "future"}, _CODECS)
)
