"""Checks for the `memref` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.layouts import Strided, cast_conflict, collapsed, expanded, strided
from irls.analysis.static_values import list_text
from irls.analysis.verifier.agreement import differ
from irls.analysis.verifier.rules import (
    FORM_CHECK,
    FULLY_CHECKED,
    OP_CHECK,
    Context,
    Invalid,
    count,
    show,
)
from irls.dialects.memref.subviews import right_subview_type, subview_axes
from irls.dialects.shared.common_checks import (
    bad_cast,
    check_output_shape,
    check_reassociation,
    check_reshape_operand,
    check_size_constants,
    check_slice_constants,
    check_slice_lists,
    expect_arguments,
    expect_count,
    expect_dynamic_sizes,
    expect_handed,
    expect_indices,
    expect_permutation,
    expect_same_element,
    expect_shape,
    expect_type,
)
from irls.ir.core import Op
from irls.ir.findings import Place
from irls.ir.forms import OpForm
from irls.ir.terms.affine import AffineMapAttr
from irls.ir.terms.attributes import (
    DenseElementsAttr,
    DenseResourceAttr,
    DenseStringsAttr,
    SparseElementsAttr,
    StridedLayoutAttr,
)
from irls.ir.terms.types import DYNAMIC, INDEX, MemRefType, memref_type
from irls.ir.type_id import token
from irls.ir.walk import ancestors
from irls.printer.literals import symbol_text
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.mark(FULLY_CHECKED, "memref.alloc", "memref.load", "memref.store", "memref.get_global")
EXTENSION.add(OP_CHECK, "memref.subview", "memref.reinterpret_cast")(check_slice_constants)
EXTENSION.add(OP_CHECK, "memref.alloc", "memref.alloca")(check_size_constants)

_ALLOCATION_SCOPE: Final = token("AutomaticAllocationScope")


def _source_and_result(form: OpForm) -> tuple[MemRefType, MemRefType]:
    return views.memref(form.operand_types[0]), views.memref(views.result_type(form))


def _expect_same_space(form: OpForm) -> None:
    source, result = _source_and_result(form)
    if source.space is not result.space:
        raise bad_cast(form, "their memory spaces differ")


def _strided(type_: MemRefType) -> Strided:
    layout = strided(type_)
    if layout is None:
        raise Invalid(f"{show(type_)} must have a strided layout", "type-constraint")
    return layout


def _has_plain_layout(type_: MemRefType) -> bool:
    """As in MLIR, this goes by the layout's map, and ignores its symbols."""
    layout = type_.layout
    if isinstance(layout, AffineMapAttr):
        return views.dimensions(layout) == tuple(range(layout.dims))
    return layout is None or (isinstance(layout, StridedLayoutAttr) and layout.offset == 0 and layout.strides == (1,))


def _expect_no_layout(type_: MemRefType) -> None:
    if not _has_plain_layout(type_):
        raise Invalid(f"{show(type_)} must have the identity layout", "type-constraint")


@EXTENSION.add(FORM_CHECK, "memref.alloc", "memref.alloca")
def _alloc(form: OpForm) -> None:
    expect_dynamic_sizes(form, "dynamicSizes")
    result = views.memref(views.result_type(form))
    if isinstance(result.layout, StridedLayoutAttr):
        symbols = (*result.layout.strides, result.layout.offset).count(DYNAMIC)
    else:
        symbols = 0 if _has_plain_layout(result) else views.map_of(result.layout).symbols
    expect_count("operands for the layout's symbols", len(views.positions(form, "symbolOperands")), symbols)


@EXTENSION.add(OP_CHECK, "memref.alloca")
def _alloca_scope(op: Op, context: Context) -> None:
    for owner in ancestors(op):
        if owner.has(_ALLOCATION_SCOPE) or owner.form.opaque or not owner.form.name.registered:
            return
    raise Invalid("`memref.alloca` must be inside a function or another allocation scope", "wrong-parent")


@EXTENSION.add(OP_CHECK, "memref.alloca_scope.return")
def _scope_return(op: Op, context: Context) -> None:
    scope = views.parent(op)
    expect_handed(op, op.form.operand_types, scope.form.result_types, scope)


@EXTENSION.add(FORM_CHECK, "memref.realloc")
def _realloc(form: OpForm) -> None:
    source, result = _source_and_result(form)
    _expect_no_layout(source)
    _expect_no_layout(result)
    _expect_same_space(form)
    expect_same_element(source, result)
    expect_dynamic_sizes(form, "dynamicResultSize")


@EXTENSION.add(
    FORM_CHECK, "memref.load", "memref.store", "memref.prefetch", "memref.atomic_rmw", "memref.generic_atomic_rmw"
)
def _access(form: OpForm) -> None:
    expect_indices(form, "memref")


@EXTENSION.add(OP_CHECK, "memref.generic_atomic_rmw")
def _atomic_body(op: Op, context: Context) -> None:
    expect_arguments(op.regions[0], op.form.result_types)


@EXTENSION.add(OP_CHECK, "memref.atomic_yield")
def _atomic_yield(op: Op, context: Context) -> None:
    owner = views.parent(op)
    if owner.name == "memref.generic_atomic_rmw":
        expect_handed(op, op.form.operand_types, owner.form.result_types, owner)


@EXTENSION.add(FORM_CHECK, "memref.assume_alignment")
def _alignment(form: OpForm) -> None:
    alignment = views.integer(form.get("alignment"))
    if alignment & (alignment - 1):
        raise Invalid(f"the alignment must be a power of 2, but is {alignment}", "attribute-constraint")


@EXTENSION.add(FORM_CHECK, "memref.cast")
def _cast(form: OpForm) -> None:
    conflict = cast_conflict(*_source_and_result(form))
    if conflict:
        raise bad_cast(form, conflict)


@EXTENSION.add(FORM_CHECK, "memref.memory_space_cast")
def _space_cast(form: OpForm) -> None:
    source, result = _source_and_result(form)
    if memref_type(source.shape, source.element, source.layout, result.space) is not result:
        raise bad_cast(form, "only the memory space may differ")


@EXTENSION.add(FORM_CHECK, "memref.subview")
def _subview(form: OpForm) -> None:
    source, result = _source_and_result(form)
    lists = check_slice_lists(form)
    _strided(source)
    if subview_axes(source, lists, result) is None:
        message = f"the result must be {show(right_subview_type(form))}, but is {show(result)}"
        raise Invalid(message, "subview-type")


@EXTENSION.add(FORM_CHECK, "memref.reinterpret_cast")
def _reinterpret(form: OpForm) -> None:
    source, result = _source_and_result(form)
    lists = check_slice_lists(form)
    _expect_same_space(form)
    expect_same_element(source, result)
    layout = _strided(result)
    for noun, given, stated in (
        ("sizes", lists.sizes, views.shape(result)),
        ("offset", lists.offsets, (layout.offset,)),
        ("strides", lists.strides, layout.strides),
    ):
        if any([number not in (DYNAMIC, given[axis]) for axis, number in enumerate(stated)]):
            message = f"the op gives {noun} {list_text(given)}, but {show(result)} has {list_text(stated)}"
            raise Invalid(message, "type-relation")


@EXTENSION.add(FORM_CHECK, "memref.view")
def _view(form: OpForm) -> None:
    source, result = _source_and_result(form)
    _expect_no_layout(source)
    _expect_no_layout(result)
    _expect_same_space(form)
    expect_dynamic_sizes(form, "sizes")


@EXTENSION.add(FORM_CHECK, "memref.reshape")
def _reshape(form: OpForm) -> None:
    check_reshape_operand(form)
    for type_ in _source_and_result(form):
        _expect_no_layout(type_)


@EXTENSION.add(FORM_CHECK, "memref.transpose")
def _transpose(form: OpForm) -> None:
    source, result = _source_and_result(form)
    axes = views.dimensions(views.map_of(form.get("permutation")))
    expect_permutation("permutation", axes, views.rank(source))
    before = _strided(source)
    after = Strided(tuple([before.strides[axis] for axis in axes]), before.offset)
    expected = after.of([views.shape(source)[axis] for axis in axes], source)
    if _strided(result).of(views.shape(result), result) is not expected:
        expect_type("the result", result, expected)


def _check_groups(form: OpForm, wide: MemRefType, narrow: MemRefType) -> list[tuple[int, ...]]:
    groups = check_reassociation(form, wide, narrow)
    if not groups:
        expect_shape(show(wide), views.shape(wide), [1] * views.rank(wide))
    return groups


@EXTENSION.add(FORM_CHECK, "memref.expand_shape")
def _expand(form: OpForm) -> None:
    source, result = _source_and_result(form)
    groups, shape = _check_groups(form, result, source), views.shape(result)
    if _has_plain_layout(source):
        expect_type("the result", result, memref_type(shape, source.element, None, source.space))
    else:
        expect_type("the result", result, expanded(_strided(source), groups, shape).of(shape, source))
    sizes = check_output_shape(form)
    if any([extent not in (DYNAMIC, sizes[axis]) for axis, extent in enumerate(shape)]):
        expect_shape("the result, by `output_shape`,", shape, sizes)


@EXTENSION.add(FORM_CHECK, "memref.collapse_shape")
def _collapse(form: OpForm) -> None:
    source, result = _source_and_result(form)
    groups, shape = _check_groups(form, source, result), views.shape(result)
    if _has_plain_layout(source):
        expect_type("the result", result, memref_type(shape, source.element, None, source.space))
        return
    layout = collapsed(_strided(source), groups, views.shape(source))
    if layout is None:
        raise Invalid(f"the dimensions of {show(source)} that collapse are not contiguous")
    expect_type("the result", result, layout.of(shape, source))


@EXTENSION.add(FORM_CHECK, "memref.extract_strided_metadata")
def _metadata(form: OpForm) -> None:
    source = views.memref(form.operand_types[0])
    expect_count("results", len(form.result_types), 2 + 2 * views.rank(source))
    expect_type("the base buffer", form.result_types[0], memref_type((), source.element, None, source.space))


@EXTENSION.add(FORM_CHECK, "memref.global")
def _global(form: OpForm) -> None:
    type_, value = views.held_type(form.get("type")), form.get("initial_value")
    if not isinstance(type_, MemRefType) or type_.element_count() is None:
        raise Invalid(f"a global must be a memref of static shape, but is {show(type_)}", "type-constraint")
    if isinstance(value, (DenseElementsAttr, DenseStringsAttr, DenseResourceAttr, SparseElementsAttr)):
        expect_same_element(value.type, type_)
        expect_shape("the initial value", views.shape(value.type), views.shape(type_))


@EXTENSION.add(OP_CHECK, "memref.get_global")
def _get_global(op: Op, context: Context) -> None:
    reference = views.reference(op.get("name"))
    target = context.symbol(op, reference)
    name = symbol_text(reference.root)
    notes = ((Place(target, name), f"`{name}` is defined here"),)
    if target.name != "memref.global":
        raise Invalid(f"`{name}` must be a `memref.global`, but is a `{target.name}`", "symbol-kind", name, notes)
    declared, stated = views.held_type(target.get("type")), views.result_type(op.form)
    if differ(declared, stated):
        message = f"`{name}` has type {show(declared)}, but this use expects {show(stated)}"
        raise Invalid(message, "signature-mismatch", name, notes)


@EXTENSION.add(FORM_CHECK, "memref.dma_wait")
def _dma_wait(form: OpForm) -> None:
    expect_indices(form, "tagMemRef", "tagIndices")


@EXTENSION.add(FORM_CHECK, "memref.dma_start")
def _dma_start(form: OpForm) -> None:
    """The operands are three memrefs, each with its indices, a count before the third, and perhaps two strides."""
    types = list(form.operand_types)
    for role, extra in (("source", 0), ("destination", 1), ("tag", 0)):
        if not types or not isinstance(types[0], MemRefType):
            raise Invalid(f"the {role} must be a memref", "type-constraint")
        needed = views.rank(types.pop(0)) + extra
        if types[:needed] != [INDEX] * needed:
            raise Invalid(f"the {role} needs {count(needed - extra, 'index', 'indices')}", "index-count")
        del types[:needed]
    if types not in ([], [INDEX, INDEX]):
        raise Invalid("only a stride and a number of elements per stride may follow the tag", "operand-count")
