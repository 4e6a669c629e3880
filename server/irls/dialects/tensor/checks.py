"""Checks for the `tensor` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.static_values import add, compatible_shapes, merge_extents
from irls.analysis.verifier.rules import (
    FORM_CHECK,
    FULLY_CHECKED,
    OP_CHECK,
    Context,
    Invalid,
    show,
)
from irls.dialects.shared.common_checks import (
    bad_cast,
    check_output_shape,
    check_reassociation,
    check_reshape_operand,
    check_size_constants,
    check_slice_constants,
    check_slice_lists,
    expect_arguments,
    expect_axes,
    expect_count,
    expect_dynamic_sizes,
    expect_handed,
    expect_indices,
    expect_mixed_list,
    expect_same_element,
    expect_shape,
)
from irls.dialects.shared.slices import kept_sizes
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.terms.types import DYNAMIC, INDEX, element_type, tensor_type
from irls.ir.type_id import token
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.mark(
    FULLY_CHECKED,
    "tensor.empty",
    "tensor.extract",
    "tensor.insert",
    "tensor.splat",
    "tensor.cast",
    "tensor.collapse_shape",
    "tensor.extract_slice",
)
EXTENSION.add(OP_CHECK, "tensor.extract_slice", "tensor.insert_slice", "tensor.parallel_insert_slice")(
    check_slice_constants
)
EXTENSION.add(OP_CHECK, "tensor.empty")(check_size_constants)


@EXTENSION.add(FORM_CHECK, "tensor.empty", "tensor.splat")
def _dynamic_sizes(form: OpForm) -> None:
    expect_dynamic_sizes(form, "dynamicSizes")


@EXTENSION.add(FORM_CHECK, "tensor.extract")
def _extract(form: OpForm) -> None:
    expect_indices(form, "tensor")


@EXTENSION.add(FORM_CHECK, "tensor.insert")
def _insert(form: OpForm) -> None:
    expect_indices(form, "dest")


@EXTENSION.add(FORM_CHECK, "tensor.cast", "tensor.bitcast")
def _cast(form: OpForm) -> None:
    source, target = views.tensor(form.operand_types[0]), views.tensor(views.result_type(form))
    if form.name.name == "tensor.cast":
        if source.element is not target.element:
            raise bad_cast(form, "their element types differ")
    elif views.bit_width(source.element) != views.bit_width(target.element):
        raise bad_cast(form, "their elements' widths differ")
    if not compatible_shapes(source.shape, target.shape):
        raise bad_cast(form, "their shapes conflict")


@EXTENSION.add(FORM_CHECK, "tensor.extract_slice", "tensor.insert_slice", "tensor.parallel_insert_slice")
def _slice(form: OpForm) -> None:
    lists = check_slice_lists(form)
    if form.name.name == "tensor.extract_slice":
        whole, part, what = form.operand_types[0], views.result_type(form), "the result"
    else:
        whole, part, what = form.operand_types[1], form.operand_types[0], "the source"
    expect_same_element(whole, part)
    if kept_sizes(lists.sizes, views.shape(part)) is None:
        expected = show(tensor_type(lists.sizes, element_type(whole)))
        message = f"{what} must be {expected}, perhaps without dimensions of size 1, but is {show(part)}"
        raise Invalid(message, "slice-type")


@EXTENSION.add(OP_CHECK, "tensor.parallel_insert_slice")
def _parallel_insert(op: Op, context: Context) -> None:
    owner = views.parent(op)
    if owner.form.name.registered and not owner.has(token("InParallelOpInterface")):
        message = f"`{op.name}` must be directly in an op such as `scf.forall.in_parallel`, but is in `{owner.name}`"
        raise Invalid(message, "wrong-parent")


@EXTENSION.add(FORM_CHECK, "tensor.collapse_shape")
def _collapse(form: OpForm) -> None:
    check_reassociation(form, form.operand_types[0], views.result_type(form))


@EXTENSION.add(FORM_CHECK, "tensor.expand_shape")
def _expand(form: OpForm) -> None:
    check_output_shape(form)
    check_reassociation(form, views.result_type(form), form.operand_types[0])


@EXTENSION.add(FORM_CHECK, "tensor.reshape")
def _reshape(form: OpForm) -> None:
    check_reshape_operand(form)
    before = views.shaped(form.operand_types[0]).element_count()
    after = views.shaped(views.result_type(form)).element_count()
    if before is not None and after is not None and before != after:
        raise bad_cast(form, "their numbers of elements differ")


@EXTENSION.add(FORM_CHECK, "tensor.concat")
def _concat(form: OpForm) -> None:
    result = views.result_type(form)
    axis, rank = views.integer(form.get("dim")), views.rank(result)
    if not form.operand_types:
        raise Invalid("there must be at least one input", "operand-count")
    expect_axes("dim", (axis,), rank)
    joined = [DYNAMIC] * rank
    joined[axis] = 0
    for type_ in form.operand_types:
        expect_same_element(type_, result)
        expect_count(f"dimensions of {show(type_)}", views.rank(type_), rank)
        for index, extent in enumerate(views.shape(type_)):
            merged = add(joined[index], extent) if index == axis else merge_extents(joined[index], extent)
            if merged is None:
                raise Invalid(f"the inputs differ in dimension {index}: {joined[index]} and {extent}", "type-relation")
            joined[index] = merged
    expect_shape("the result", views.shape(result), joined, exact=False)


@EXTENSION.add(FORM_CHECK, "tensor.pad")
def _pad(form: OpForm) -> None:
    source, result = form.operand_types[0], views.result_type(form)
    low, high = expect_mixed_list(form, "static_low", "low"), expect_mixed_list(form, "static_high", "high")
    expect_count("low paddings", len(low), views.rank(source))
    expect_count("high paddings", len(high), views.rank(source))
    padded = [
        add(add(extent, before), after) for extent, before, after in zip(views.shape(source), low, high, strict=True)
    ]
    actual = views.shape(result)
    # The result may know more than the sum does, but not less.
    if len(actual) != len(padded) or any(
        [want not in (DYNAMIC, got) for want, got in zip(padded, actual, strict=True)]
    ):
        expect_shape("the result", actual, padded)


@EXTENSION.add(FORM_CHECK, "tensor.generate")
def _generate(form: OpForm) -> None:
    expect_dynamic_sizes(form, "dynamicExtents")


@EXTENSION.add(OP_CHECK, "tensor.pad", "tensor.generate")
def _indexed_body(op: Op, context: Context) -> None:
    expect_arguments(op.regions[0], (INDEX,) * views.rank(views.result_type(op.form)))


@EXTENSION.add(OP_CHECK, "tensor.yield")
def _yield(op: Op, context: Context) -> None:
    owner = views.parent(op)
    expect_handed(op, op.form.operand_types, (views.shaped(views.result_type(owner.form)).element,), owner)


@EXTENSION.add(FORM_CHECK, "tensor.gather", "tensor.scatter")
def _gather(form: OpForm) -> None:
    gathers = form.name.name == "tensor.gather"
    name = "gather_dims" if gathers else "scatter_dims"
    whole = form.operand_types[0 if gathers else 1]
    part = views.result_type(form) if gathers else form.operand_types[0]
    axes, indices = views.integers(form, name), views.shape(views.operand_type(form, "indices"))
    expect_axes(name, axes, views.rank(whole))
    if not axes or list(axes) != sorted(axes):
        raise Invalid(f"`{name}` must list at least one dimension, in increasing order")
    if not indices or indices[-1] != len(axes):
        raise Invalid(f"the last dimension of the indices must be {len(axes)}, as `{name}` has that many")
    if not gathers and form.get("unique") is None:
        raise Invalid("a scatter must be `unique`", "missing-attribute")
    expect_same_element(whole, part)
    extents = list(enumerate(views.shape(whole)))
    if views.shape(part) != indices[:-1] + tuple([extent for axis, extent in extents if axis not in axes]):
        full = indices[:-1] + tuple([1 if axis in axes else extent for axis, extent in extents])
        expect_shape("the result" if gathers else "the source", views.shape(part), full)
