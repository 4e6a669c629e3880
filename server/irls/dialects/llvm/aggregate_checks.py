"""Checks of the `llvm` ops that name a place in an array or struct."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.agreement import is_vague
from irls.analysis.verifier.rules import FORM_CHECK, Invalid, Unjudged, show
from irls.base.diagnostic import InputError
from irls.dialects.llvm.types import ARRAY_KIND, DYNAMIC_INDEX, STRUCT_KIND, member_type
from irls.dialects.shared.common_checks import expect_count, expect_type
from irls.ir.forms import OpForm
from irls.ir.terms.term import Type
from irls.ir.terms.types import VectorType, is_dialect_type
from irls.specs.extension import Extension

EXTENSION: Final = Extension()


def _member(container: Type, position: int) -> Type:
    if is_vague(container):
        raise Unjudged
    try:
        member = member_type(container, position)
    except InputError:
        raise Unjudged from None
    if member is None:
        raise Invalid(f"{show(container)} has no member {position}", "out-of-bounds")
    return member


@EXTENSION.add(FORM_CHECK, "llvm.extractvalue", "llvm.insertvalue")
def _value(form: OpForm) -> None:
    member = form.operand_types[0]
    for position in views.integers(form, "position"):
        member = _member(member, position)
    if form.name.name == "llvm.extractvalue":
        expect_type("the result", views.result_type(form), member)
    else:
        expect_type("the inserted value", form.operand_types[1], member)


@EXTENSION.add(FORM_CHECK, "llvm.getelementptr")
def _element_pointer(form: OpForm) -> None:
    """The first index steps over whole elements, and each later one goes into the type reached so far."""
    indices = views.integers(form, "rawConstantIndices")
    expect_count("dynamic indices", len(views.positions(form, "dynamicIndices")), indices.count(DYNAMIC_INDEX))
    reached = views.held_type(form.get("elem_type"))
    for number, index in enumerate(indices[1:], 1):
        if is_dialect_type(reached, STRUCT_KIND):
            if index == DYNAMIC_INDEX:
                raise Invalid(f"index {number} goes into {show(reached)}, so it must be a constant")
            reached = _member(reached, index)
        elif is_dialect_type(reached, ARRAY_KIND):
            reached = views.inner_type(reached, "elementType")
        elif isinstance(reached, VectorType):
            reached = reached.element
        elif not is_vague(reached):
            raise Invalid(f"index {number} cannot go into {show(reached)}", "index-count")
