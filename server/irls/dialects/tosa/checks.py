"""Checks for the `tosa` dialect: the ops that move data, and control flow."""

from typing import Final

from irls.analysis import views
from irls.analysis.static_values import compatible_shapes, product
from irls.analysis.verifier.agreement import is_builtin
from irls.analysis.verifier.rules import FORM_CHECK, OP_CHECK, Context, Invalid, show
from irls.dialects.shared.common_checks import (
    expect_count,
    expect_handed,
    expect_permutation,
    expect_same_element,
    expect_shape,
)
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC, ShapedType, element_type
from irls.specs.extension import Extension

EXTENSION: Final = Extension()


def _has_plain_elements(*types: Type) -> bool:
    """A quantized type may stand for its storage type."""
    return all([is_builtin(element_type(type_)) for type_ in types])


@EXTENSION.add(FORM_CHECK, *[f"tosa.{name}" for name in ("reshape", "transpose", "slice", "tile", "pad", "reverse")])
def _same_elements(form: OpForm) -> None:
    source, result = form.operand_types[0], views.result_type(form)
    if _has_plain_elements(source, result):
        expect_same_element(source, result)


@EXTENSION.add(FORM_CHECK, "tosa.reshape")
def _reshape(form: OpForm) -> None:
    source, result = form.operand_types[0], views.result_type(form)
    before, after = views.shape(source), views.shape(result)
    if DYNAMIC not in before + after and product(before) != product(after):
        raise Invalid(f"{show(source)} and {show(result)} must have as many elements", "type-relation")


@EXTENSION.add(FORM_CHECK, "tosa.transpose")
def _transpose(form: OpForm) -> None:
    source, axes = views.shape(form.operand_types[0]), views.integers(form, "perms")
    expect_permutation("perms", axes, len(source))
    expect_shape("the result", views.shape(views.result_type(form)), [source[axis] for axis in axes], exact=False)


def _fits(given: Type, expected: Type) -> bool:
    """Across a region's edge, a shape may become more or less static."""
    if isinstance(given, ShapedType) and isinstance(expected, ShapedType) and _has_plain_elements(given, expected):
        return given.element is expected.element and compatible_shapes(given.shape, expected.shape)
    return True


@EXTENSION.add(OP_CHECK, "tosa.yield")
def _yield(op: Op, context: Context) -> None:
    owner, given = views.parent(op), op.form.operand_types
    looping = owner.name == "tosa.while_loop"
    if looping and op.parent_region is owner.regions[0]:
        expect_count("values that the condition yields", len(given), 1)
    elif looping or owner.name == "tosa.cond_if":
        expected = owner.form.operand_types if looping else owner.form.result_types
        if len(given) != len(expected) or not all(map(_fits, given, expected)):
            expect_handed(op, given, expected, owner)
