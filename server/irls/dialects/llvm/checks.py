"""Checks for the `llvm` dialect, so far as control flow and symbols go."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.agreement import is_vague
from irls.analysis.verifier.rules import Checks, Context
from irls.dialects.shared.common_checks import (
    check_branch,
    check_conditional_branch,
    check_signature,
    check_switch,
    expect_handed,
)
from irls.ir.core import Op
from irls.ir.handles import FunctionHandle
from irls.ir.terms.types import DialectType

CHECKS: Final = Checks("llvm")
CHECKS.op("br")(check_branch)
CHECKS.op("cond_br")(check_conditional_branch)
CHECKS.op("switch")(check_switch)


@CHECKS.op("return")
def _return(op: Op, context: Context) -> None:
    function = views.parent(op)
    signature = FunctionHandle(function).type
    if function.name == "llvm.func" and signature is not None and not is_vague(signature):
        expect_handed(op, op.form.operand_types, FunctionHandle(function).result_types, function)


@CHECKS.op("call")
def _call(op: Op, context: Context) -> None:
    target = context.symbol(op, views.reference(op.get("callee")))
    function = FunctionHandle(target)
    if target.name == "llvm.func" and isinstance(function.type, DialectType):
        inputs = op.form.operand_types[: len(views.positions(op.form, "callee_operands"))]
        expected = function.argument_types
        if function.type.parameters.get("varArg"):
            inputs = inputs[: len(expected)]
        check_signature(target, (inputs, op.form.result_types), (expected, function.result_types))


@CHECKS.op("mlir.addressof")
def _address(op: Op, context: Context) -> None:
    context.symbol(op, views.reference(op.get("global_name")))
