"""Checks for the `affine` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.static_values import list_text
from irls.analysis.verifier.name_checks import definition_note
from irls.analysis.verifier.rules import (
    FORM_CHECK,
    LOOK_THROUGH,
    LOOKS_THROUGH,
    OP_CHECK,
    Context,
    Invalid,
    Unjudged,
    count,
    show,
)
from irls.dialects.shared.common_checks import (
    expect_arguments,
    expect_count,
    expect_handed,
    expect_mixed_list,
    expect_type,
)
from irls.ir.core import Block, Op, Region, Value
from irls.ir.forms import OpForm
from irls.ir.terms.affine import AffineMapAttr, AffineSetAttr
from irls.ir.terms.attributes import DenseElementsAttr
from irls.ir.terms.types import DYNAMIC, INDEX, element_type
from irls.ir.type_id import token
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.mark(
    LOOKS_THROUGH,
    "affine.apply",
    "affine.for",
    "affine.if",
    "affine.parallel",
    "affine.load",
    "affine.store",
    "affine.vector_load",
    "affine.vector_store",
    "affine.prefetch",
)

_AFFINE_SCOPE: Final = token("AffineScope")
_LOOPS: Final = ("affine.for", "affine.parallel")
_KEEP_DIMENSIONS: Final = ("affine.apply", "affine.delinearize_index", "affine.linearize_index")
_IMPURE: Final = ("affine.load", "memref.load", "func.call")
_EXTENTS: Final = ("memref.dim", "tensor.dim")


def _inner_regions(op: Op) -> list[Region]:
    """The regions around `op` that lie inside its affine scope, where values may vary."""
    regions: list[Region] = []
    region = op.parent_region
    while region is not None and region.owner is not None and not region.owner.has(_AFFINE_SCOPE):
        if region.owner.form.opaque or not region.owner.form.name.registered:
            raise Unjudged
        regions.append(region)
        region = region.parent_region
    return regions


def _is_counter(value: Value) -> bool:
    block = value.owner
    loop = block.region.owner if isinstance(block, Block) and block.region is not None else None
    return loop is not None and (loop.name == "affine.parallel" or (loop.name == "affine.for" and value.index == 0))


def _misuse(value: Value, as_symbol: bool) -> Invalid:
    rule = "a symbol: it must be fixed throughout its function" if as_symbol else "a dimension: it is not affine"
    return Invalid(f"`{value.name}` cannot be {rule}", "affine-operand", value.name, definition_note(value))


def _may_be_valid(value: Value, as_symbol: bool, inner: list[Region], depth: int) -> bool:
    owner, region = value.owner, value.region
    if region is None or region not in inner or value.type is not INDEX:
        return True
    if not isinstance(owner, Op):
        return not as_symbol and _is_counter(value)
    if owner.form.opaque or depth == LOOK_THROUGH or owner.name in _EXTENTS:
        return True
    if not owner.form.name.registered:
        # `mlir-opt` knows the ops of its `test` dialect, and some of them are constants.
        return owner.form.name.dialect == "test"
    if owner.name in _IMPURE:
        return False
    as_symbol = as_symbol or owner.name not in _KEEP_DIMENSIONS
    return all([_may_be_valid(operand, as_symbol, inner, depth + 1) for operand in owner.operands])


def _check_identifiers(op: Op, values: tuple[Value, ...], dims: int) -> None:
    """The first `dims` of `values` stand for dimensions, and the rest for symbols."""
    inner = _inner_regions(op) if values else []
    for index, value in enumerate(values):
        if not _may_be_valid(value, index >= dims, inner, 0):
            raise _misuse(value, index >= dims)


def _expect_inputs(form: OpForm, key: str, given: int) -> AffineMapAttr:
    map_ = views.map_of(form.get(key))
    expect_count(f"operands of `{key}`", given, map_.dims + map_.symbols)
    return map_


@EXTENSION.add(FORM_CHECK, "affine.apply", "affine.min", "affine.max")
def _application(form: OpForm) -> None:
    results = len(_expect_inputs(form, "map", len(form.operand_types)).results)
    if not results or form.name.name == "affine.apply":
        expect_count("results of the map", results, 1)


@EXTENSION.add(OP_CHECK, "affine.apply")
def _apply(op: Op, context: Context) -> None:
    """This takes any index, except that a dimension cannot stand for a symbol."""
    for value in op.operands[views.map_of(op.get("map")).dims :]:
        if _is_counter(value) and value.region in _inner_regions(op):
            raise _misuse(value, as_symbol=True)


@EXTENSION.add(
    FORM_CHECK, "affine.load", "affine.store", "affine.vector_load", "affine.vector_store", "affine.prefetch"
)
def _access(form: OpForm) -> None:
    buffer = views.memref(views.operand_type(form, "memref"))
    given, rank = len(_expect_inputs(form, "map", len(views.positions(form, "indices"))).results), views.rank(buffer)
    if given != rank:
        raise Invalid(f"{show(buffer)} needs {count(rank, 'index', 'indices')}, but gets {given}", "index-count")
    name = form.name.name
    if name != "affine.prefetch":
        moved = form.operand_types[0] if name.endswith("store") else views.result_type(form)
        expect_type("the element", element_type(moved) if "vector" in name else moved, buffer.element)


@EXTENSION.add(OP_CHECK, "affine.load", "affine.store", "affine.vector_load", "affine.vector_store", "affine.prefetch")
def _subscripts(op: Op, context: Context) -> None:
    indices = op.operands[2 if op.name.endswith("store") else 1 :]
    _check_identifiers(op, indices, views.map_of(op.get("map")).dims)


@EXTENSION.add(FORM_CHECK, "affine.for")
def _for_operands(form: OpForm) -> None:
    for bound in ("lowerBound", "upperBound"):
        if not views.map_of(form.get(f"{bound}Map")).results:
            raise Invalid(f"`{bound}Map` must have at least one result")
    initial = views.operand_types(form, "inits")
    expect_count("results, one for each initial value,", len(form.result_types), len(initial))
    for index, type_ in enumerate(initial):
        expect_type(f"result {index}", form.result_types[index], type_)


@EXTENSION.add(OP_CHECK, "affine.for")
def _for(op: Op, context: Context) -> None:
    expect_arguments(op.regions[0], (INDEX, *op.form.result_types))
    for bound in ("lowerBound", "upperBound"):
        map_, values = views.map_of(op.get(f"{bound}Map")), views.operands(op, f"{bound}Operands")
        _check_identifiers(op, values, map_.dims)
        if len(values) != map_.dims + map_.symbols:
            # MLIR checks this only in custom syntax.
            message = f"`{bound}Map` has {count(map_.dims + map_.symbols, 'input')}, but gets {len(values)}"
            context.report(op, "operand-count", message, "warning")
    step = views.integer(op.get("step"))
    if step <= 0:
        context.report(op, "invalid-step", f"the step is {step}, but must be positive", "warning")


@EXTENSION.add(OP_CHECK, "affine.if")
def _if(op: Op, context: Context) -> None:
    condition = op.get("condition")
    if isinstance(condition, AffineSetAttr):
        expect_count("operands of the condition", len(op.operands), condition.dims + condition.symbols)
        _check_identifiers(op, op.operands, condition.dims)


@EXTENSION.add(OP_CHECK, "affine.parallel")
def _parallel(op: Op, context: Context) -> None:
    loops = len(views.integers(op.form, "steps"))
    expect_arguments(op.regions[0], (INDEX,) * loops)
    for side in ("lower", "upper"):
        groups = op.get(f"{side}BoundsGroups")
        if isinstance(groups, DenseElementsAttr):
            expect_count(f"{side} bounds", groups.type.element_count() or 0, loops)
    expect_count("reductions", len(views.elements(op.get("reductions"))), len(op.results))
    lower, upper = views.map_of(op.get("lowerBoundsMap")), views.map_of(op.get("upperBoundsMap"))
    _check_identifiers(op, op.operands[: lower.dims + lower.symbols], lower.dims)
    _check_identifiers(op, op.operands[lower.dims + lower.symbols :], upper.dims)


@EXTENSION.add(OP_CHECK, "affine.yield")
def _yield(op: Op, context: Context) -> None:
    owner = views.parent(op)
    if owner.name not in (*_LOOPS, "affine.if"):
        message = f"`affine.yield` must be directly in an affine loop or `affine.if`, but is in `{owner.name}`"
        raise Invalid(message, "wrong-parent")
    expect_handed(op, op.form.operand_types, owner.form.result_types, owner)


@EXTENSION.add(FORM_CHECK, "affine.delinearize_index", "affine.linearize_index")
def _basis(form: OpForm) -> None:
    basis = expect_mixed_list(form, "static_basis", "dynamic_basis")
    splits = form.name.name == "affine.delinearize_index"
    indices = len(form.result_types) if splits else len(views.positions(form, "multi_index"))
    if indices not in (len(basis), len(basis) + 1):
        raise Invalid(f"a basis of {len(basis)} goes with {len(basis)} or {len(basis) + 1} indices, not {indices}")
    if splits and any([DYNAMIC < extent <= 0 for extent in basis]):
        raise Invalid(f"the basis {list_text(basis)} must be positive")
