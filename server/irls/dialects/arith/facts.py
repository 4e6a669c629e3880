"""What an editor knows of the `arith` dialect beyond its definitions."""

from typing import Final

from irls.analysis.fact_hooks import SKETCH
from irls.analysis.printed_names import RESULT_NAMES, Groups
from irls.ir.forms import OpForm
from irls.ir.terms.attributes import IntegerAttr
from irls.ir.terms.types import IntegerType
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

EXTENSION.put(SKETCH, {"arith.select": "%condition , %true_value , %false_value : !result"})


def _constant_name(value: object) -> str:
    if not isinstance(value, IntegerAttr):
        return "cst"
    type_ = value.type
    if not isinstance(type_, IntegerType):
        return f"c{value.value}"
    if type_.width == 1:
        return "true" if value.value else "false"
    return f"c{value.value}_{type_.prefix}{type_.width}"


@EXTENSION.add(RESULT_NAMES, "arith.constant")
def _name_constant(form: OpForm) -> Groups:
    return ((0, _constant_name(form.get("value"))),)
