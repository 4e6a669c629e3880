"""Checks for the `complex` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import (
    DECLARATIVE,
    FORM_CHECK,
    Invalid,
    show,
)
from irls.dialects.shared.common_checks import bad_cast, expect_count, expect_type
from irls.ir.forms import OpForm
from irls.ir.terms.attributes import FloatAttr, IntegerAttr
from irls.ir.terms.types import ComplexType, FloatType, IntegerType
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.mark(DECLARATIVE, "complex")


@EXTENSION.add(FORM_CHECK, "complex.constant")
def _constant(form: OpForm) -> None:
    parts = views.elements(form.get("value"))
    result = views.result_type(form)
    expect_count("parts", len(parts), 2)
    for part in parts:
        if not isinstance(part, (FloatAttr, IntegerAttr)):
            raise Invalid(f"a part must be a number, but is {show(part)}")
        if isinstance(result, ComplexType):
            expect_type("each part", part.type, result.element)


@EXTENSION.add(FORM_CHECK, "complex.bitcast")
def _bitcast(form: OpForm) -> None:
    source, target = form.operand_types[0], views.result_type(form)
    if source is target:
        return
    pair, whole = (source, target) if isinstance(source, ComplexType) else (target, source)
    if not isinstance(pair, ComplexType) or not isinstance(whole, (IntegerType, FloatType)):
        raise bad_cast(form, "one must be complex, and the other an integer or a float")
    if 2 * views.bit_width(pair.element) != whole.width:
        raise bad_cast(form, "their widths differ")
