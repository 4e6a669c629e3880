"""Checks for the `llvm` dialect, so far as control flow and symbols go."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.agreement import is_vague
from irls.analysis.verifier.rules import (
    CHECKS_ITS_CALLEE,
    OP_CHECK,
    Context,
)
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
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.mark(CHECKS_ITS_CALLEE, "llvm")

EXTENSION.add(OP_CHECK, "llvm.br")(check_branch)
EXTENSION.add(OP_CHECK, "llvm.cond_br")(check_conditional_branch)
EXTENSION.add(OP_CHECK, "llvm.switch")(check_switch)


@EXTENSION.add(OP_CHECK, "llvm.return")
def _return(op: Op, context: Context) -> None:
    function = views.parent(op)
    signature = FunctionHandle(function).type
    if function.name == "llvm.func" and signature is not None and not is_vague(signature):
        expect_handed(op, op.form.operand_types, FunctionHandle(function).result_types, function)


@EXTENSION.add(OP_CHECK, "llvm.call")
def _call(op: Op, context: Context) -> None:
    target = context.symbol(op, views.reference(op.get("callee")))
    function = FunctionHandle(target)
    if target.name == "llvm.func" and isinstance(function.type, DialectType):
        inputs = op.form.operand_types[: len(views.positions(op.form, "callee_operands"))]
        expected = function.argument_types
        if function.type.parameters.get("varArg"):
            inputs = inputs[: len(expected)]
        check_signature(target, (inputs, op.form.result_types), (expected, function.result_types))


@EXTENSION.add(OP_CHECK, "llvm.mlir.addressof")
def _address(op: Op, context: Context) -> None:
    context.symbol(op, views.reference(op.get("global_name")))
