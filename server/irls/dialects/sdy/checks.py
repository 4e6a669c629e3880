"""Checks for the `sdy` dialect: that the shardings on its ops fit their meshes and their tensors."""

from collections.abc import Sequence
from typing import Final

from irls.analysis.verifier.rules import OP_CHECK, Context, Invalid, Unjudged, count, show
from irls.dialects.sdy.terms import MESH, PER_VALUE, SHARDING, parts
from irls.ir.core import Op
from irls.ir.terms.attributes import DialectAttr, SymbolRefAttr
from irls.ir.terms.term import Type
from irls.ir.terms.types import TensorType
from irls.printer.literals import quoted
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

_WITH_ONE_SHARDING: Final = """sharding_constraint reshard data_flow_edge collective_permute all_gather all_slice
all_to_all all_reduce reduce_scatter sharded_to_unreduced replicated_to_unreduced""".split()  # noqa: SIM905


def _mesh_of(op: Op, context: Context, sharding: DialectAttr) -> DialectAttr:
    mesh = named = sharding.parameters["mesh_or_ref"]
    if isinstance(named, SymbolRefAttr):
        target = context.symbol(op, named)
        if target.name != "sdy.mesh":
            raise Invalid(f"{show(named)} must be a `sdy.mesh`, but is a `{target.name}`", "symbol-kind")
        mesh = target.get("mesh")
    if not isinstance(mesh, DialectAttr) or not MESH.made(mesh):
        raise Unjudged
    return mesh


def _check_sharding(op: Op, context: Context, sharding: object, type_: Type) -> None:
    if not isinstance(sharding, DialectAttr) or not SHARDING.made(sharding):
        return
    mesh = _mesh_of(op, context, sharding)
    names = [str(axis.parameters["name"]) for axis in parts(mesh, "axes")]
    dimensions = parts(sharding, "dim_shardings")
    # A mesh that is one device holds any tensor whole.
    is_one_device = not names and bool(mesh.parameters["device_ids"])
    shape = type_.shape if isinstance(type_, TensorType) and not is_one_device else None
    if shape is not None and len(dimensions) != len(shape):
        raise Invalid(f"{show(sharding)} has {count(len(dimensions), 'dimension')}, but {show(type_)} has {len(shape)}")
    used = [axis for dimension in dimensions for axis in parts(dimension, "axes")]
    seen: set[DialectAttr] = set()
    for axis in (*used, *parts(sharding, "replicated_axes"), *parts(sharding, "unreduced_axes")):
        name = str(axis.parameters["name"])
        if name not in names:
            raise Invalid(f"the mesh has no axis `{quoted(name)}`: it is {show(mesh)}", token=quoted(name))
        if axis in seen:
            raise Invalid(f"{show(sharding)} uses the axis `{quoted(name)}` twice", token=quoted(name))
        seen.add(axis)


def _check_each(op: Op, context: Context, key: str, types: Sequence[Type], noun: str) -> None:
    listed = op.get(key)
    if not isinstance(listed, DialectAttr) or not PER_VALUE.made(listed):
        return
    shardings = parts(listed, "shardings")
    # An op without values may still have one, to say which devices it runs on.
    if len(shardings) != len(types) and (types or len(shardings) > 1):
        raise Invalid(f"`{key}` has {count(len(shardings), 'sharding')} for {count(len(types), noun)}")
    for sharding, type_ in zip(shardings, types, strict=False):
        _check_sharding(op, context, sharding, type_)


@EXTENSION.add(OP_CHECK, *[f"sdy.{name}" for name in _WITH_ONE_SHARDING])
def _result_sharding(op: Op, context: Context) -> None:
    _check_sharding(op, context, op.get("out_sharding") or op.get("sharding"), op.form.result_types[0])


@EXTENSION.add(OP_CHECK, "sdy.manual_computation", "sdy.named_computation")
def _computation(op: Op, context: Context) -> None:
    _check_each(op, context, "in_shardings", op.form.operand_types, "operand")
    _check_each(op, context, "out_shardings", op.form.result_types, "result")
