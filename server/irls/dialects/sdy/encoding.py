"""The binary entries of the `sdy` dialect. What propagation records for debugging is stored as text."""

from typing import Final

from irls.bytecode.encoding import ENCODING
from irls.bytecode.field_reader import FieldReader
from irls.bytecode.field_writer import FieldWriter
from irls.dialects.sdy import terms
from irls.dialects.shared.hlo_encoding import CODECS, Codec, record_encoding
from irls.ir.terms.attributes import DialectAttr
from irls.ir.terms.term import Term
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

# Unreduced axes came later, and only the shardings that have some use the later codes.
_UNREDUCED_PER_VALUE: Final = 16
_ATTRIBUTES: Final = {
    0: "manual_axes",
    1: "mesh_axis",
    2: "mesh",
    3: "sub_axis_info",
    4: "axis_ref name sub_axis_info:optional",
    5: "dimension_sharding axes is_closed:byte priority:priority",
    6: "sharding mesh_or_ref dim_shardings replicated_axes",
    7: "sharding_per_value",
    8: "dim_mapping",
    9: "tensor_mapping",
    10: "op_sharding_rule",
    11: "axis_ref_list",
    12: "list_of_axis_ref_lists",
    13: "all_to_all_param",
    14: "all_to_all_param_list",
    15: "sharding mesh_or_ref dim_shardings replicated_axes unreduced_axes",
    _UNREDUCED_PER_VALUE: "sharding_per_value",
    17: "sharding mesh_or_ref dim_shardings replicated_axes unreduced_axes reduction_op:signed",
}


def _read_priority(r: FieldReader) -> int | None:
    value, present = r.flagged()
    return value if present else None


_CODECS: Final = CODECS | {"priority": Codec(lambda w, value: w.flagged(value or 0, value is not None), _read_priority)}
_RECORDS: Final = record_encoding(terms.EXTENSION, "sdy", _ATTRIBUTES, {}, _CODECS)


def _write(term: Term, w: FieldWriter) -> bool:
    shardings = terms.parts(term, "shardings") if isinstance(term, DialectAttr) else ()
    if any(terms.parts(sharding, "unreduced_axes") for sharding in shardings):
        w.varint(_UNREDUCED_PER_VALUE)
        w.attributes(shardings)
        return True
    return _RECORDS.write is not None and _RECORDS.write(term, w)


EXTENSION.add(ENCODING, "sdy")(_RECORDS._replace(write=_write))
