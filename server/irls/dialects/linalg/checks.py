"""Checks for the `linalg` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.agreement import is_builtin
from irls.analysis.verifier.rules import (
    FORM_CHECK,
    OP_CHECK,
    SHOWS_FORM,
    Context,
    Invalid,
    Unjudged,
    count,
    show,
)
from irls.dialects.linalg.named import MATMUL_OPS, NAMED_OPS, fixed_maps, indexing_maps
from irls.dialects.linalg.packing_checks import check_packing
from irls.dialects.shared.common_checks import (
    expect_arguments,
    expect_axes,
    expect_count,
    expect_handed,
    expect_permutation,
    expect_shape,
    expect_type,
)
from irls.ir.core import Op
from irls.ir.forms import OpForm, cached_per_form
from irls.ir.terms.affine import AffineDim, AffineMapAttr
from irls.ir.terms.affine_algebra import evaluate
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC, MemRefType, TensorType
from irls.ir.type_id import token
from irls.specs.extension import Extension

EXTENSION: Final = Extension()


_OTHER_STRUCTURED: Final = ("generic", "elementwise", "map", "reduce", "transpose", "broadcast")
_STRUCTURED: Final = frozenset([f"linalg.{name}" for name in (*NAMED_OPS, *MATMUL_OPS, *_OTHER_STRUCTURED)])
# `linalg.index` reads how many loops its parent has.
EXTENSION.mark(SHOWS_FORM, *_STRUCTURED)


def _outputs(form: OpForm) -> tuple[Type, ...]:
    sizes, types = form.get("operandSegmentSizes"), form.operand_types
    if form.name.name in ("linalg.pack", "linalg.unpack"):
        return types[1:2]
    if isinstance(sizes, tuple):
        return types[sizes[0] :]
    return types[len(types) // 2 :] if form.name.name == "linalg.reduce" else types[-1:]


def _is_container(type_: Type) -> bool:
    """Linalg takes a vector for an element."""
    return isinstance(type_, (TensorType, MemRefType))


def _element(type_: Type) -> Type:
    """The body takes an unranked operand whole."""
    return type_.element if isinstance(type_, (TensorType, MemRefType)) and type_.shape is not None else type_


def _extents(type_: Type) -> tuple[int, ...]:
    return views.shape(type_) if _is_container(type_) else ()


@EXTENSION.add(FORM_CHECK, *_STRUCTURED, "linalg.softmax", "linalg.pack", "linalg.unpack")
def _destinations(form: OpForm) -> None:
    outputs = _outputs(form)
    for type_ in outputs:
        if not _is_container(type_) and is_builtin(type_):
            raise Invalid(f"an output must be a tensor or a memref, but is {show(type_)}", "type-constraint")
    tensors = [type_ for type_ in outputs if isinstance(type_, TensorType)]
    expect_count("results, one for each tensor output,", len(form.result_types), len(tensors))
    for index, type_ in enumerate(tensors):
        expect_type(f"result {index}, like its output,", form.result_types[index], type_)


EXTENSION.add(FORM_CHECK, "linalg.pack", "linalg.unpack")(check_packing)


@EXTENSION.add(FORM_CHECK, "linalg.transpose")
def _transpose(form: OpForm) -> None:
    source, axes = views.shape(form.operand_types[0]), views.integers(form, "permutation")
    expect_permutation("permutation", axes, len(source))
    expect_shape("the output", views.shape(form.operand_types[1]), [source[axis] for axis in axes])


def _without(shape: tuple[int, ...], axes: tuple[int, ...]) -> list[int]:
    expect_axes("dimensions", axes, len(shape))
    return [extent for axis, extent in enumerate(shape) if axis not in axes]


@EXTENSION.add(FORM_CHECK, "linalg.broadcast")
def _broadcast(form: OpForm) -> None:
    source, output = form.operand_types
    expect_shape("the input", views.shape(source), _without(views.shape(output), views.integers(form, "dimensions")))


@EXTENSION.add(FORM_CHECK, "linalg.reduce")
def _reduce(form: OpForm) -> None:
    outputs = _outputs(form)
    if not outputs:
        raise Unjudged
    shape = views.shape(form.operand_types[0])
    for type_ in form.operand_types[: len(outputs)]:
        expect_shape("each input", views.shape(type_), shape)
    for type_ in outputs:
        expect_shape("each output", views.shape(type_), _without(shape, views.integers(form, "dimensions")))


@EXTENSION.add(FORM_CHECK, "linalg.map")
def _map(form: OpForm) -> None:
    for type_ in form.operand_types[:-1]:
        expect_shape("each input", views.shape(type_), views.shape(form.operand_types[-1]))


@EXTENSION.add(FORM_CHECK, "linalg.softmax")
def _softmax(form: OpForm) -> None:
    source = views.shape(form.operand_types[0])
    expect_shape("the output", views.shape(form.operand_types[1]), source, exact=False)
    expect_axes("dimension", (views.integer(form.get("dimension")),), len(source))


def _loop_count(form: OpForm, maps: list[AffineMapAttr]) -> int:
    name = form.name.name.removeprefix("linalg.")
    if name == "generic":
        return len(views.elements(form.get("iterator_types")))
    if name in MATMUL_OPS and MATMUL_OPS[name].loops:
        return len(MATMUL_OPS[name].loops)
    return len(_extents(form.operand_types[-1])) if name == "elementwise" else maps[0].dims if maps else 0


@EXTENSION.add(FORM_CHECK, *_STRUCTURED)
def _structured(form: OpForm) -> None:
    types = form.operand_types
    kinds = {type(type_) for type_ in types if _is_container(type_)}
    if len(kinds) > 1:
        raise Invalid("the operands must be all tensors or all memrefs, apart from scalars", "type-relation")
    if form.name.name == "linalg.generic" and form.get("indexing_maps") is None:
        raise Unjudged
    maps = indexing_maps(form)
    if maps is None:
        raise Unjudged
    expect_count("indexing maps, one for each operand,", len(maps), len(types))
    loops = _loop_count(form, maps)
    for index, map_ in enumerate(maps):
        expect_count(f"symbols of indexing map {index}", map_.symbols, 0)
        expect_count(f"dimensions of indexing map {index}, one for each loop,", map_.dims, loops)
        if len(map_.results) != len(_extents(types[index])):
            message = f"operand {index} must have rank {len(map_.results)}, but is {show(types[index])}"
            raise Invalid(f"{message}; its indexing map is {show(map_)}", "indexing-map")
    _check_extents(types, maps, loops)


def _check_extents(types: tuple[Type, ...], maps: list[AffineMapAttr], loops: int) -> None:
    """A loop runs over the first dimension that it alone indexes, and all accesses must stay in bounds."""
    sizes: dict[int, int] = {}
    for type_, map_ in zip(types, maps, strict=True):
        for loop, extent in zip(views.dimensions(map_), _extents(type_), strict=True):
            sizes.setdefault(loop, extent)
    for loop in range(loops):
        if loop not in sizes:
            raise Invalid(f"no indexing map has `d{loop}` as a result, so that loop has no size", "indexing-map")
    if any([sizes[loop] == DYNAMIC for loop in range(loops)]):
        return
    firsts, lasts = [0] * loops, [sizes[loop] - 1 for loop in range(loops)]
    for index, map_ in enumerate(maps):
        for axis, extent in enumerate(_extents(types[index])):
            result = map_.results[axis]
            first, last = evaluate(result, firsts, ()), evaluate(result, lasts, ())
            if extent in (0, DYNAMIC) or first is None or last is None:
                continue
            where = f"dimension {axis} of operand {index}"
            if min(first, last) < 0:
                raise Invalid(f"{where} is read at index {min(first, last)}", "indexing-map")
            needed = max(first, last) + 1
            if needed > extent or (needed != extent and isinstance(result, AffineDim)):
                bound = "" if isinstance(result, AffineDim) else "at least "
                message = f"{where} must be {bound}{needed} to fit the other operands, but is {extent}"
                raise Invalid(message, "shape-mismatch")


@EXTENSION.add(FORM_CHECK, "linalg.matmul", "linalg.batch_matmul", "linalg.batch_reduce_matmul")
def _matmul_maps(form: OpForm) -> None:
    """An input's map may leave out or reorder its usual dimensions, but no more."""
    usual = fixed_maps(MATMUL_OPS[form.name.name.removeprefix("linalg.")], form.get) or []
    for index, (given, default) in enumerate(zip((indexing_maps(form) or [])[:2], usual, strict=False)):
        if not set(given.results) <= set(default.results):
            message = f"indexing map {index} may use only the results of {show(default)}, but is {show(given)}"
            raise Invalid(message, "indexing-map")


@EXTENSION.add(FORM_CHECK, "linalg.contract")
def _contraction(form: OpForm) -> None:
    used = [views.dimensions(map_) for map_ in indexing_maps(form) or []]
    if len(used) != 3:
        raise Unjudged
    for index, axes in enumerate(used):
        if -1 in axes or len(set(axes)) != len(axes):
            raise Invalid(f"the results of indexing map {index} must be different dimensions", "indexing-map")
    left, right, output = [set(axes) for axes in used]
    if not (left & right) - output:
        raise Invalid("some dimension must be in both inputs and not in the output", "indexing-map")
    if not (left ^ right) <= output:
        raise Invalid("a dimension that is in only one input must be in the output", "indexing-map")


@cached_per_form
def _body_types(form: OpForm) -> tuple[tuple[Type, ...], tuple[Type, ...]]:
    """What the body takes, and what it yields."""
    return tuple([_element(type_) for type_ in form.operand_types]), tuple(
        [_element(type_) for type_ in _outputs(form)]
    )


@EXTENSION.add(OP_CHECK, *_STRUCTURED)
def _body(op: Op, context: Context) -> None:
    region = op.regions[0]
    expect_count("blocks in the body", region.block_count, 1)
    expect_arguments(region, _body_types(op.form)[0])


def _structured_parent(op: Op) -> Op:
    owner = views.parent(op)
    if owner.name in _STRUCTURED:
        return owner
    if owner.has(token("LinalgStructuredInterface")) or owner.has(token("LinalgOp")):
        raise Unjudged
    raise Invalid(f"`{op.name}` must be directly in a Linalg op, but is in `{owner.name}`", "wrong-parent")


@EXTENSION.add(OP_CHECK, "linalg.yield")
def _yield(op: Op, context: Context) -> None:
    owner = _structured_parent(op)
    expect_handed(op, op.form.operand_types, _body_types(owner.form)[1], owner)


@EXTENSION.add(OP_CHECK, "linalg.index")
def _index(op: Op, context: Context) -> None:
    owner = _structured_parent(op)
    maps = indexing_maps(owner.form)
    loop = views.integer(op.get("dim"))
    if maps and loop >= _loop_count(owner.form, maps):
        raise Invalid(f"`{owner.name}` has {count(_loop_count(owner.form, maps), 'loop')}, so there is no loop {loop}")
