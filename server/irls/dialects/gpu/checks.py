"""Checks for the `gpu` dialect: launches against their kernels, and terminators against their parents."""

import math
from typing import Final

from irls.analysis import views
from irls.analysis.verifier.agreement import differ
from irls.analysis.verifier.rules import OP_CHECK, Context, Invalid, show
from irls.dialects.shared.common_checks import check_signature, expect_count, expect_handed
from irls.dialects.shared.region_checks import check_return
from irls.dialects.shared.symbol_checks import expect_kind, signature_of, wrong_symbol
from irls.ir.core import Op
from irls.ir.terms.attributes import UNIT, symbol_ref_attr
from irls.ir.terms.term import Type
from irls.ir.terms.types import VectorType
from irls.ir.traits import FUNCTION_LIKE
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.add(OP_CHECK, "gpu.return")(check_return)


@EXTENSION.add(OP_CHECK, "gpu.launch_func")
def _launch(op: Op, context: Context) -> None:
    module = views.ancestor(op, "builtin.module")
    context.watch(op, module.name)
    if module.get("gpu.container_module") is not UNIT:
        raise Invalid("the module around a launch needs the attribute `gpu.container_module`", "wrong-parent")
    if context.symbols.scopes(op)[-1].owner is not module:
        return
    try:
        _check_kernel(op, context)
    except Invalid as fault:
        if views.parent(op).parent_op is module:
            raise
        # MLIR checks only the launches that are directly in a function.
        context.report(op, fault.code, fault.message, "warning", fault.token)


def _check_kernel(op: Op, context: Context) -> None:
    reference = views.reference(op.get("kernel"))
    root = symbol_ref_attr(reference.root, ())
    if expect_kind(root, context.symbol(op, root), ("gpu.module", "gpu.binary")).name == "gpu.binary":
        return
    kernel = context.symbol(op, reference)
    if not kernel.has(FUNCTION_LIKE):
        raise wrong_symbol(reference, kernel, f"must be a function, but is a `{kernel.name}`")
    if kernel.get("gpu.kernel") is not UNIT:
        raise wrong_symbol(reference, kernel, "is not marked as a kernel")
    # Once a kernel is lowered, its types are no longer those of the launch.
    if kernel.name == "gpu.func":
        check_signature(kernel, (views.operand_types(op.form, "kernelOperands"), ()), (signature_of(kernel).inputs, ()))


def _expect_distributed(whole: Type, share: Type, warp: Op, code: str) -> None:
    """Each lane has all of a value, or an equal share of a vector."""
    if not differ(whole, share):
        return
    lanes = views.integer(warp.get("warp_size"))
    if isinstance(whole, VectorType) and isinstance(share, VectorType) and not differ(whole.element, share.element):
        wide, narrow = views.shape(whole), views.shape(share)
        divides = len(wide) == len(narrow) and not any([a % b for a, b in zip(wide, narrow, strict=True)])
        if divides and math.prod(wide) == lanes * math.prod(narrow):
            return
    raise Invalid(f"{show(whole)} cannot be shared among {lanes} lanes as {show(share)}", code)


@EXTENSION.add(OP_CHECK, "gpu.warp_execute_on_lane_0")
def _warp(op: Op, context: Context) -> None:
    inside, outside = views.argument_types(op.regions[0]), views.operand_types(op.form, "args")
    expect_count("arguments of the body, one for each of `args`,", len(inside), len(outside))
    for whole, share in zip(inside, outside, strict=True):
        _expect_distributed(whole, share, op, "region-arguments")


@EXTENSION.add(OP_CHECK, "gpu.yield")
def _yield(op: Op, context: Context) -> None:
    owner = views.parent(op)
    given, results = op.form.operand_types, owner.form.result_types
    if owner.name == "gpu.warp_execute_on_lane_0" and len(given) == len(results):
        for whole, share in zip(given, results, strict=True):
            _expect_distributed(whole, share, owner, "yield-mismatch")
    elif owner.name in ("gpu.warp_execute_on_lane_0", "gpu.all_reduce"):
        expect_handed(op, given, results, owner)
