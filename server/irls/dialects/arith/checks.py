"""Checks for the `arith` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import (
    DECLARATIVE,
    FORM_CHECK,
    FULLY_CHECKED,
    INFERS_EXACT_TYPES,
    Invalid,
    show,
)
from irls.dialects.shared.common_checks import bad_cast, expect_type
from irls.ir.forms import OpForm
from irls.ir.terms.attributes import DenseElementsAttr, StringAttr
from irls.ir.terms.types import I1, INDEX, IntegerType, TensorType, VectorType, element_type
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.mark(DECLARATIVE, "arith")
EXTENSION.mark(INFERS_EXACT_TYPES, "arith")
EXTENSION.mark(
    FULLY_CHECKED,
    "arith.constant",
    "arith.select",
    "arith.extf",
    "arith.extsi",
    "arith.extui",
    "arith.truncf",
    "arith.trunci",
)


@EXTENSION.add(FORM_CHECK, "arith.constant")
def _constant(form: OpForm) -> None:
    value, result = form.get("value"), views.result_type(form)
    if isinstance(result, IntegerType) and result.prefix != "i":
        raise Invalid(f"an integer constant must be signless, but is {show(result)}", "type-constraint")
    if isinstance(value, StringAttr):
        raise Invalid("a constant must be an integer, a float or an elements attribute", "attribute-constraint")
    scalable = isinstance(result, VectorType) and any(result.scalable)
    if scalable and isinstance(value, DenseElementsAttr) and not value.splat:
        raise Invalid("a constant of a scalable vector must have one value for all elements")


def _widths(form: OpForm) -> tuple[int, int]:
    return views.bit_width(element_type(form.operand_types[0])), views.bit_width(element_type(views.result_type(form)))


@EXTENSION.add(FORM_CHECK, "arith.extf", "arith.extsi", "arith.extui", "arith.scaling_extf")
def _extension(form: OpForm) -> None:
    source, target = _widths(form)
    if target <= source:
        raise bad_cast(form, "the result must be wider")


@EXTENSION.add(FORM_CHECK, "arith.truncf", "arith.trunci", "arith.scaling_truncf")
def _truncation(form: OpForm) -> None:
    source, target = _widths(form)
    if target >= source:
        raise bad_cast(form, "the result must be narrower")


@EXTENSION.add(FORM_CHECK, "arith.bitcast")
def _bitcast(form: OpForm) -> None:
    source, target = _widths(form)
    if target != source:
        raise bad_cast(form, "their widths differ")


@EXTENSION.add(FORM_CHECK, "arith.index_cast", "arith.index_castui")
def _index_cast(form: OpForm) -> None:
    if (element_type(form.operand_types[0]) is INDEX) == (element_type(views.result_type(form)) is INDEX):
        raise bad_cast(form, "exactly one of them must hold `index`")


@EXTENSION.add(FORM_CHECK, "arith.select")
def _select(form: OpForm) -> None:
    condition, result = form.operand_types[0], views.result_type(form)
    if condition is not I1:
        shaped = result.with_element(I1) if isinstance(result, (TensorType, VectorType)) else I1
        expect_type("the condition", condition, shaped)
