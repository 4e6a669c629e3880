"""Checks for the `vector` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.static_values import list_text, product
from irls.analysis.verifier.rules import (
    FORM_CHECK,
    OP_CHECK,
    Context,
    Invalid,
    count,
    show,
)
from irls.dialects.shared.common_checks import (
    bad_cast,
    expect_axes,
    expect_count,
    expect_handed,
    expect_mixed_list,
    expect_permutation,
    expect_same_element,
    expect_shape,
    expect_type,
)
from irls.dialects.vector import memory_checks
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.runs import ops_in
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC, I1, FloatType, VectorType, element_type, vector_type
from irls.specs.extension import Extension

EXTENSION: Final = Extension(memory_checks.EXTENSION)


# An extent, and whether it is scalable.
Axis = tuple[int, bool]
_POISON: Final = -1
_INTEGER_KINDS: Final = ("minui", "minsi", "maxui", "maxsi", "and", "or", "xor")
_FLOAT_KINDS: Final = ("minnumf", "maxnumf", "minimumf", "maximumf")


def _axes(type_: Type) -> list[Axis]:
    return list(zip(type_.shape or (), type_.scalable, strict=True)) if isinstance(type_, VectorType) else []


def _vector(axes: list[Axis], element: Type) -> VectorType:
    return vector_type(tuple([extent for extent, _ in axes]), element, tuple([scalable for _, scalable in axes]))


def _vector_or_scalar(axes: list[Axis], element: Type) -> Type:
    return _vector(axes, element) if axes else element


def _check_kind(form: OpForm, element: Type) -> None:
    kind = views.enum_case(form.get("kind"))
    if kind in (_INTEGER_KINDS if isinstance(element, FloatType) else _FLOAT_KINDS):
        raise Invalid(f"`{kind}` cannot combine values of type {show(element)}", "type-relation")


@EXTENSION.add(FORM_CHECK, "vector.broadcast")
def _broadcast(form: OpForm) -> None:
    source, result = form.operand_types[0], views.result_type(form)
    before, after = _axes(source), _axes(result)
    expect_same_element(source, result)
    if len(before) > len(after):
        raise bad_cast(form, "the source has the higher rank")
    for old, new in zip(before[::-1], after[::-1], strict=False):
        if old not in (new, (1, False)):
            raise bad_cast(form, "only a dimension of size 1 can stretch")


@EXTENSION.add(FORM_CHECK, "vector.shape_cast")
def _shape_cast(form: OpForm) -> None:
    source, result = views.vector(form.operand_types[0]), views.vector(views.result_type(form))
    expect_same_element(source, result)
    if source.element_count() != result.element_count() or sum(source.scalable) != sum(result.scalable):
        raise bad_cast(form, "their numbers of elements differ")


@EXTENSION.add(FORM_CHECK, "vector.bitcast")
def _bitcast(form: OpForm) -> None:
    source, result = views.vector(form.operand_types[0]), views.vector(views.result_type(form))
    before, after = views.shape(source), views.shape(result)
    if before[:-1] != after[:-1]:
        raise bad_cast(form, "only the last dimension may differ")
    if product(before[-1:]) * views.bit_width(source.element) != product(after[-1:]) * views.bit_width(result.element):
        raise bad_cast(form, "their last dimensions differ in width")


@EXTENSION.add(FORM_CHECK, "vector.transpose")
def _transpose(form: OpForm) -> None:
    source, order = form.operand_types[0], views.integers(form, "permutation")
    axes = _axes(source)
    expect_permutation("permutation", order, len(axes))
    expect_type("the result", views.result_type(form), _vector([axes[axis] for axis in order], element_type(source)))


@EXTENSION.add(FORM_CHECK, "vector.extract", "vector.insert")
def _position(form: OpForm) -> None:
    extracts = form.name.name == "vector.extract"
    whole = form.operand_types[0 if extracts else 1]
    part = views.result_type(form) if extracts else form.operand_types[0]
    position, axes = expect_mixed_list(form, "static_position", "dynamic_position"), _axes(whole)
    if len(position) > len(axes):
        message = f"{show(whole)} takes at most {count(len(axes), 'index', 'indices')}, but gets {len(position)}"
        raise Invalid(message, "index-count")
    for axis, index in enumerate(position):
        if index not in (DYNAMIC, _POISON) and not 0 <= index < axes[axis][0]:
            raise Invalid(f"index {index} is outside dimension {axis} of {show(whole)}", "out-of-bounds")
    rest = axes[len(position) :]
    if extracts and (rest or _axes(part) != [(1, False)]):
        expect_type("the result", part, _vector_or_scalar(rest, element_type(whole)))
    elif not extracts:
        expect_count("dimensions of the inserted value", len(_axes(part)), len(rest))


@EXTENSION.add(FORM_CHECK, "vector.extract_strided_slice")
def _extract_slice(form: OpForm) -> None:
    source = form.operand_types[0]
    axes = _axes(source)
    offsets, sizes, strides = [views.integers(form, name) for name in ("offsets", "sizes", "strides")]
    if not len(offsets) == len(sizes) == len(strides) <= len(axes):
        raise Invalid(f"there must be as many offsets as sizes and strides, and at most {len(axes)}")
    _check_window(source, offsets, sizes, strides)
    taken = [(size, axes[axis][1]) for axis, size in enumerate(sizes)]
    expect_type("the result", views.result_type(form), _vector(taken + axes[len(sizes) :], element_type(source)))


@EXTENSION.add(FORM_CHECK, "vector.insert_strided_slice")
def _insert_slice(form: OpForm) -> None:
    part, whole = views.shape(form.operand_types[0]), form.operand_types[1]
    offsets, strides = views.integers(form, "offsets"), views.integers(form, "strides")
    expect_count("offsets", len(offsets), views.rank(whole))
    expect_count("strides", len(strides), len(part))
    if len(part) > len(offsets):
        raise Invalid("the inserted vector cannot have the higher rank", "type-relation")
    _check_window(whole, offsets, (1,) * (len(offsets) - len(part)) + part, strides)


def _check_window(whole: Type, offsets: tuple[int, ...], sizes: tuple[int, ...], strides: tuple[int, ...]) -> None:
    if any([stride != 1 for stride in strides]):
        raise Invalid(f"all strides must be 1, but they are {list_text(strides)}")
    for axis, (offset, size, extent) in enumerate(zip(offsets, sizes, views.shape(whole), strict=False)):
        if offset < 0 or size < 1 or offset + size > extent:
            message = f"{count(size, 'element')} from {offset} on do not fit dimension {axis} of {show(whole)}"
            raise Invalid(message, "out-of-bounds")


@EXTENSION.add(FORM_CHECK, "vector.shuffle")
def _shuffle(form: OpForm) -> None:
    left, right = views.shape(form.operand_types[0]), views.shape(form.operand_types[1])
    mask = views.integers(form, "mask")
    expect_count("dimensions of the second vector", len(right), len(left))
    expect_shape("the second vector", right, right[:1] + left[1:])
    expect_shape("the result", views.shape(views.result_type(form)), (len(mask), *left[1:]))
    available = product(left[:1]) + product(right[:1])
    for index in mask:
        if not _POISON <= index < available:
            raise Invalid(f"index {index} is outside the {available} that the vectors have", "out-of-bounds")


@EXTENSION.add(FORM_CHECK, "vector.reduction")
def _reduction(form: OpForm) -> None:
    if views.rank(form.operand_types[0]) > 1:
        raise Invalid(f"the vector must have rank 0 or 1, but is {show(form.operand_types[0])}", "type-constraint")
    _check_kind(form, views.result_type(form))


@EXTENSION.add(FORM_CHECK, "vector.multi_reduction")
def _multi_reduction(form: OpForm) -> None:
    source, reduced = form.operand_types[0], views.integers(form, "reduction_dims")
    kept = [axis for index, axis in enumerate(_axes(source)) if index not in reduced]
    expect_type("the result", views.result_type(form), _vector_or_scalar(kept, element_type(source)))


@EXTENSION.add(FORM_CHECK, "vector.scan")
def _scan(form: OpForm) -> None:
    shape, axis = views.shape(form.operand_types[0]), views.integer(form.get("reduction_dim"))
    expect_axes("reduction_dim", (axis,), len(shape))
    expect_shape("the initial value", views.shape(form.operand_types[1]), shape[:axis] + shape[axis + 1 :])
    _check_kind(form, element_type(form.operand_types[0]))


@EXTENSION.add(FORM_CHECK, "vector.outerproduct")
def _outer_product(form: OpForm) -> None:
    left, right, result = _axes(form.operand_types[0]), _axes(form.operand_types[1]), views.result_type(form)
    if len(left) != 1 or len(right) > 1:
        raise Invalid("the operands must be a 1-D vector, and a 1-D vector or a scalar", "type-constraint")
    expect_shape("the result", views.shape(result), [extent for extent, _ in left + right])
    for accumulator in form.operand_types[2:]:
        expect_type("the accumulator", accumulator, result)
    _check_kind(form, element_type(result))


@EXTENSION.add(FORM_CHECK, "vector.contract")
def _contract(form: OpForm) -> None:
    maps = [views.map_of(map_) for map_ in views.elements(form.get("indexing_maps"))]
    loops = len(views.elements(form.get("iterator_types")))
    expect_count("indexing maps", len(maps), 3)
    sizes: dict[int, int] = {}
    for index, (map_, type_) in enumerate(zip(maps, form.operand_types, strict=False)):
        expect_count(f"dimensions of indexing map {index}", map_.dims, loops)
        expect_count(f"results of indexing map {index}", len(map_.results), len(_axes(type_)))
        expect_axes(f"indexing_maps[{index}]", views.dimensions(map_), loops)
        for axis, (loop, (extent, _)) in enumerate(zip(views.dimensions(map_), _axes(type_), strict=True)):
            if sizes.setdefault(loop, extent) != extent:
                message = f"dimension {axis} of operand {index} must be {sizes[loop]} to fit the other operands"
                raise Invalid(f"{message}, but is {extent}", "shape-mismatch")
    expect_type("the result", views.result_type(form), form.operand_types[2])
    _check_kind(form, element_type(views.result_type(form)))


@EXTENSION.add(FORM_CHECK, "vector.deinterleave")
def _deinterleave(form: OpForm) -> None:
    if product(views.shape(form.operand_types[0])[-1:]) % 2:
        raise Invalid(f"the last dimension of {show(form.operand_types[0])} must be even", "type-constraint")


@EXTENSION.add(FORM_CHECK, "vector.create_mask")
def _create_mask(form: OpForm) -> None:
    expect_count("operands", len(form.operand_types), max(views.rank(views.result_type(form)), 1))


@EXTENSION.add(FORM_CHECK, "vector.constant_mask")
def _constant_mask(form: OpForm) -> None:
    sizes, axes = views.integers(form, "mask_dim_sizes"), _axes(views.result_type(form)) or [(1, False)]
    expect_count("mask sizes", len(sizes), len(axes))
    for size, (extent, scalable) in zip(sizes, axes, strict=True):
        if not 0 <= size <= extent or (scalable and 0 < size < extent):
            allowed = f"0 or {extent}" if scalable else f"between 0 and {extent}"
            raise Invalid(f"the mask size {size} must be {allowed}", "out-of-bounds")
    if 0 in sizes and any(sizes):
        raise Invalid("if one mask size is 0, all must be")


@EXTENSION.add(OP_CHECK, "vector.mask")
def _mask(op: Op, context: Context) -> None:
    masked = [inner for inner in ops_in(op.regions[0]) if inner.name != "vector.yield"]
    if not masked or any([inner.form.opaque for inner in masked]):
        return
    expect_count("ops under a mask", len(masked), 1)
    form = masked[0].form
    if form.name.name in ("vector.reduction", "vector.multi_reduction") and form.operand_types:
        expect_type("the mask", op.form.operand_types[0], views.vector(form.operand_types[0]).with_element(I1))


@EXTENSION.add(OP_CHECK, "vector.yield")
def _yield(op: Op, context: Context) -> None:
    owner = views.parent(op)
    if owner.name == "vector.mask":
        expect_handed(op, op.form.operand_types, owner.form.result_types, owner)
