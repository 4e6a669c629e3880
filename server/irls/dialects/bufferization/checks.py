"""Checks for the `bufferization` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import (
    FORM_CHECK,
    Invalid,
)
from irls.dialects.shared.common_checks import expect_count, expect_dynamic_sizes, expect_shape, expect_type
from irls.ir.forms import OpForm
from irls.ir.terms.types import TensorType
from irls.specs.extension import Extension

EXTENSION: Final = Extension()


@EXTENSION.add(FORM_CHECK, "bufferization.alloc_tensor")
def _alloc_tensor(form: OpForm) -> None:
    copied = views.operand_types(form, "copy")
    if copied:
        expect_count("dynamic sizes beside `copy`", len(views.positions(form, "dynamic_sizes")), 0)
        expect_type("the result", views.result_type(form), copied[0])
    else:
        expect_dynamic_sizes(form, "dynamic_sizes")


@EXTENSION.add(FORM_CHECK, "bufferization.materialize_in_destination")
def _materialize(form: OpForm) -> None:
    source, destination = views.shaped(form.operand_types[0]), views.shaped(form.operand_types[1])
    is_tensor = isinstance(destination, TensorType)
    expect_count("results", len(form.result_types), int(is_tensor))
    if is_tensor:
        expect_type("the result", form.result_types[0], destination)
    if is_tensor and form.get("restrict") is not None:
        raise Invalid("`restrict` needs a memref destination")
    if is_tensor == (form.get("writable") is not None):
        raise Invalid("`writable` must be given exactly when the destination is a memref")
    expect_shape("the destination", views.shape(destination), views.shape(source), exact=False)


@EXTENSION.add(FORM_CHECK, "bufferization.dealloc")
def _dealloc(form: OpForm) -> None:
    expect_count("conditions", len(views.positions(form, "conditions")), len(views.positions(form, "memrefs")))
    expect_count("results", len(form.result_types), len(views.positions(form, "retained")))
