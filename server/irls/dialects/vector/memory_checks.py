"""Checks for the `vector` dialect's loads and stores."""

from typing import Final

from irls.analysis import views
from irls.analysis.layouts import strided
from irls.analysis.static_values import product
from irls.analysis.verifier.rules import (
    FORM_CHECK,
    Invalid,
    show,
)
from irls.dialects.shared.common_checks import (
    expect_count,
    expect_indices,
    expect_same_element,
    expect_shape,
    expect_type,
)
from irls.ir.forms import OpForm
from irls.ir.terms.affine import affine_constant
from irls.ir.terms.term import Type
from irls.ir.terms.types import I1, TensorType, VectorType, element_type, vector_type
from irls.specs.extension import Extension

EXTENSION: Final = Extension()


@EXTENSION.add(FORM_CHECK, "vector.transfer_read", "vector.transfer_write")
def _transfer(form: OpForm) -> None:
    reads = form.name.name == "vector.transfer_read"
    base = views.shaped(views.operand_type(form, "base"))
    moved = views.vector(views.result_type(form) if reads else form.operand_types[0])
    if isinstance(base, VectorType) or base.shape is None:
        raise Invalid(f"the base must be a memref or a ranked tensor, but is {show(base)}", "type-constraint")
    expect_indices(form, "base")
    map_ = views.map_of(form.get("permutation_map"))
    inner = views.rank(base.element) if isinstance(base.element, VectorType) else 0
    expect_count("results of `permutation_map`", len(map_.results), max(views.rank(moved) - inner, 0))
    expect_count("dimensions of `permutation_map`", map_.dims, len(base.shape))
    expect_count("symbols of `permutation_map`", map_.symbols, 0)
    expect_count("entries in `in_bounds`", len(views.elements(form.get("in_bounds"))), len(map_.results))

    axes = views.dimensions(map_)
    for axis, result in zip(axes, map_.results, strict=True):
        if axes.count(axis) > 1 if axis >= 0 else not (reads and result is affine_constant(0)):
            allowed = "different dimensions or 0" if reads else "different dimensions"
            raise Invalid(f"the results of `permutation_map` must be {allowed}, but it is {show(map_)}", "indexing-map")
    if reads:
        expect_type("the padding", views.operand_type(form, "padding"), base.element)
    else:
        expect_count("results", len(form.result_types), int(isinstance(base, TensorType)))
        for result_type in form.result_types:
            expect_type("the result", result_type, base)
    for mask in views.operand_types(form, "mask"):
        # A mask is laid out like the base, and has no dimension that is broadcast.
        order = [axes.index(axis) for axis in sorted(axes) if axis >= 0]
        extents = tuple([views.shape(moved)[index] for index in order]) or (1,)
        expect_type("the mask", mask, vector_type(extents, I1, tuple([moved.scalable[index] for index in order])))
    if _row_bits(moved) % _row_bits(base.element):
        raise Invalid(f"a row of {show(moved)} must hold a whole number of {show(base.element)}", "type-relation")


def _row_bits(type_: Type) -> int:
    extents = views.shape(type_)[-1:] if isinstance(type_, VectorType) else ()
    return max(product(extents) * views.bit_width(element_type(type_)), 1)


def _moved(form: OpForm) -> VectorType:
    stores = form.name.name.endswith(("store", "scatter"))
    return views.vector(views.operand_type(form, "valueToStore") if stores else views.result_type(form))


@EXTENSION.add(FORM_CHECK, "vector.load", "vector.store")
def _load_or_store(form: OpForm) -> None:
    base, moved = views.memref(views.operand_type(form, "base")), _moved(form)
    expect_indices(form, "base")
    if isinstance(base.element, VectorType):
        expect_type("the vector", moved, base.element)
    else:
        expect_same_element(moved, base)
    if not isinstance(base.element, VectorType) and views.rank(moved) > views.rank(base):
        raise Invalid(f"{show(moved)} cannot have a higher rank than {show(base)}", "type-relation")
    layout = strided(base)
    single = moved.element_count() == 1 and not any(moved.scalable)
    if not single and (layout is None or layout.strides[-1:] not in ((), (1,))):
        raise Invalid(f"the last dimension of {show(base)} must have stride 1", "type-constraint")


@EXTENSION.add(
    FORM_CHECK,
    "vector.maskedload",
    "vector.maskedstore",
    "vector.expandload",
    "vector.compressstore",
    "vector.gather",
    "vector.scatter",
)
def _masked(form: OpForm) -> None:
    name, moved = form.name.name, _moved(form)
    indexed = name in ("vector.gather", "vector.scatter")
    expect_same_element(moved, views.operand_type(form, "base"))
    expect_indices(form, "base", "offsets" if indexed else "indices")
    mask = views.shape(views.operand_type(form, "mask"))
    compared = 1 if name in ("vector.expandload", "vector.compressstore") else max(len(mask), views.rank(moved))
    expect_shape("the mask", mask[:compared], views.shape(moved)[:compared])
    if indexed:
        expect_shape("the indices", views.shape(views.operand_type(form, "indices")), views.shape(moved))
    if name.endswith(("load", "gather")):
        expect_type("the pass-through value", views.operand_type(form, "pass_thru"), moved)
