"""Ops that talk to other processes or to the host."""

from typing import Final

from irls.analysis import views
from irls.analysis.static_values import list_text, multiply
from irls.analysis.verifier.rules import FORM_CHECK, OP_CHECK, Context, Invalid, show
from irls.dialects.shared.common_checks import expect_count, expect_shape
from irls.dialects.stablehlo.checks import tensors as t
from irls.dialects.stablehlo.checks.inference import infers, ops
from irls.dialects.stablehlo.checks.regions import accumulators, expect_result_elements, signature_of
from irls.dialects.stablehlo.checks.tensors import require
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.runs import ops_in
from irls.ir.terms.attributes import ArrayAttr, DenseElementsAttr, DialectAttr, IntegerAttr, SymbolRefAttr
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC, TensorType, is_dialect_type
from irls.ir.type_id import type_kind
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

_GROUPED: Final = ops("all_gather all_reduce all_to_all reduce_scatter collective_broadcast")
_ASYNCHRONOUS: Final = _GROUPED + ops("collective_permute slice dynamic_slice dynamic_update_slice")
_FUTURE: Final = type_kind("stablehlo.future")
# The types of channel, by their numbers.
_CHANNELS: Final = {1: "device to device", 2: "device to host", 3: "host to device"}


@EXTENSION.add(FORM_CHECK, *_GROUPED)
def _replica_groups(form: OpForm) -> None:
    # Groups that name the axes of a mesh are right by construction.
    if not isinstance(form.get("replica_groups"), DenseElementsAttr):
        return
    shape, listed = t.table(form.get("replica_groups"))
    require(len(shape) == 2, f"`replica_groups` must be a matrix, but has the shape {list_text(shape)}")
    require(listed or form.get("use_global_device_ids") is None, "`use_global_device_ids` needs `replica_groups`")
    # Only here may groups differ in size, and be padded with -1.
    ids = sorted(id_ for id_ in listed if id_ != -1 or form.name.name != "stablehlo.all_reduce")
    if form.name.name == "stablehlo.collective_broadcast":
        require(len(set(ids)) == len(ids) and min(ids, default=0) >= 0, "replica IDs cannot repeat or be negative")
    else:
        require(ids == list(range(len(ids))), f"`replica_groups` must hold each ID from 0 to {len(ids) - 1} once")
    if form.get("split_count") is not None:
        size = t.number(form, "split_count", 1)
        require(shape[0] and shape[1] == size, f"each replica group must have `split_count` members, which is {size}")


@EXTENSION.add(OP_CHECK, *_GROUPED)
def _mesh(op: Op, context: Context) -> None:
    groups = op.get("replica_groups")
    mesh = groups.parameters.get("mesh") if isinstance(groups, DialectAttr) else None
    if isinstance(mesh, SymbolRefAttr):
        context.symbol(op, mesh)


@EXTENSION.add(FORM_CHECK, *ops("all_reduce reduce_scatter"))
def _global_ids(form: OpForm) -> None:
    if form.get("use_global_device_ids") is not None:
        has_channel = form.get("channel_handle") is not None and t.record(form, "channel_handle")["handle"] > 0
        require(has_channel, "`use_global_device_ids` needs a `channel_handle` above 0")


def _expect_multiple(form: OpForm, name: str, part: Type, whole: Type) -> None:
    """`whole` is some copies of `part` along the dimension `name`."""
    small, large = views.shape(part), views.shape(whole)
    axis = t.dimension(form, name, len(small))
    expect_shape(show(whole), large, [DYNAMIC if at == axis else size for at, size in enumerate(small)], exact=False)
    divides = DYNAMIC in (small[axis], large[axis]) or (
        0 < small[axis] <= large[axis] and not large[axis] % small[axis]
    )
    require(divides, f"dimension {axis} of {show(whole)} must be a multiple of that of {show(part)}, which is not 0")


@EXTENSION.add(FORM_CHECK, "stablehlo.all_gather")
def _all_gather(form: OpForm) -> None:
    expect_count("results", len(form.result_types), len(form.operand_types))
    for operand, result in zip(form.operand_types, form.result_types, strict=True):
        t.expect_agreeing_elements([operand, result], exactly=True)
        _expect_multiple(form, "all_gather_dim", operand, result)


@EXTENSION.add(FORM_CHECK, "stablehlo.reduce_scatter")
def _reduce_scatter(form: OpForm) -> None:
    _expect_multiple(form, "scatter_dimension", form.result_types[0], form.operand_types[0])


@infers("all_reduce")
def _all_reduce(form: OpForm) -> list[Type]:
    expect_count("results", len(form.result_types), len(form.operand_types))
    return list(map(t.reshaped, form.result_types, map(views.shape, form.operand_types)))


@EXTENSION.add(OP_CHECK, *ops("all_reduce reduce_scatter"))
def _computation(op: Op, context: Context) -> None:
    for operand, result in zip(op.form.operand_types, op.form.result_types, strict=True):
        expect_result_elements([result], accumulators(op.regions[0], [operand], [t.scalar_of(operand)]))


@infers("all_to_all")
def _all_to_all(form: OpForm) -> list[Type]:
    parts = t.number(form, "split_count", 1)
    results: list[Type] = []
    for operand in form.operand_types:
        shape = list(views.shape(operand))
        split, joined = (t.dimension(form, name, len(shape)) for name in ("split_dimension", "concat_dimension"))
        if shape[split] != DYNAMIC:
            require(not shape[split] % parts, f"dimension {split} of {show(operand)} does not split into {parts} parts")
            shape[split] //= parts
        shape[joined] = multiply(shape[joined], parts)
        results.append(t.reshaped(operand, shape))
    return results


@infers("collective_broadcast collective_permute optimization_barrier while")
def _passes_on(form: OpForm) -> list[Type]:
    return list(form.operand_types)


@EXTENSION.add(FORM_CHECK, "stablehlo.collective_permute")
def _pairs(form: OpForm) -> None:
    shape, ids = t.table(form.get("source_target_pairs"))
    expect_shape("`source_target_pairs`", shape, (DYNAMIC, 2), exact=False)
    are_distinct = len(set(ids[::2])) == len(set(ids[1::2])) == shape[0]
    require(are_distinct and min(ids, default=0) >= 0, "sources and targets cannot repeat or be negative")


def _awaited(future: Type) -> tuple[Type, ...]:
    held = future.parameters["types"] if is_dialect_type(future, _FUTURE) else None
    if not isinstance(held, tuple):
        raise Invalid(f"expected a `!stablehlo.future`, but found {show(future)}", "type-constraint")
    return held


@infers("async_done")
def _async_done(form: OpForm) -> list[Type]:
    return list(_awaited(form.operand_types[0]))


@EXTENSION.add(OP_CHECK, "stablehlo.async_start")
def _async_start(op: Op, context: Context) -> None:
    taken, returned = signature_of(op.regions[0])
    t.expect_types("the arguments of the body", taken, op.form.operand_types)
    t.expect_types("what the body returns", returned, [held for one in op.form.result_types for held in _awaited(one)])
    names = [inner.name for inner in ops_in(op.regions[0])[:-1]]
    require(len(names) == 1 and names[0] in _ASYNCHRONOUS, "the body must hold one collective or slice, and a return")


@EXTENSION.add(FORM_CHECK, *ops("send recv"))
def _channel(form: OpForm) -> None:
    with_host = form.get("is_host_transfer") is not None and views.integer(form.get("is_host_transfer"))
    wanted = 1 if not with_host else 2 if form.name.name == "stablehlo.send" else 3
    require(
        t.record(form, "channel_handle")["type"] == wanted, f"the channel's type must be {wanted}, {_CHANNELS[wanted]}"
    )


@EXTENSION.add(FORM_CHECK, *ops("infeed recv"))
def _received(form: OpForm) -> None:
    data, last = form.result_types[:-1], form.result_types[-1:]
    fits = last and is_dialect_type(last[0], t.TOKEN) and all(isinstance(type_, TensorType) for type_ in data)
    require(fits, "the results must be tensors, and then one `!stablehlo.token`")
    layouts = views.elements(form.get("layout"))
    expect_count("layouts", len(layouts), len(data))
    for layout in layouts:
        is_list = isinstance(layout, ArrayAttr) and all(isinstance(axis, IntegerAttr) for axis in layout.elements)
        require(is_list, f"a layout must be a list of integers, not {show(layout)}")
