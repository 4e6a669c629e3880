"""Checks for the `func` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import (
    CHECKS_ITS_CALLEE,
    FORM_CHECK,
    FULLY_CHECKED,
    HAS_ONLY_DECLARED_ARGUMENTS,
    OP_CHECK,
    Context,
    Invalid,
)
from irls.dialects.shared.common_checks import check_signature, expect_type, signature_difference
from irls.dialects.shared.region_checks import check_return
from irls.dialects.shared.symbol_checks import calls, signature_of, symbol_of_kind
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.handles import FunctionHandle
from irls.ir.terms.attributes import StringAttr
from irls.ir.terms.types import FunctionType
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.mark(HAS_ONLY_DECLARED_ARGUMENTS, "func")
EXTENSION.mark(CHECKS_ITS_CALLEE, "func")
EXTENSION.mark(FULLY_CHECKED, "func.func", "func.return", "func.call", "func.call_indirect", "func.constant")
EXTENSION.add(OP_CHECK, "func.return")(check_return)
EXTENSION.add(OP_CHECK, "func.call")(calls("func.func"))


@EXTENSION.add(OP_CHECK, "func.func")
def _declaration(op: Op, context: Context) -> None:
    visibility = op.get("sym_visibility")
    if FunctionHandle(op).is_external and (not isinstance(visibility, StringAttr) or visibility.value == "public"):
        raise Invalid("a function without a body must be `private`", "invalid-symbol")


@EXTENSION.add(OP_CHECK, "func.constant")
def _constant(op: Op, context: Context) -> None:
    target = symbol_of_kind(op, context, "value", "func.func")
    signature = signature_of(target)
    stated = views.result_type(op.form)
    if isinstance(stated, FunctionType):
        check_signature(target, (stated.inputs, stated.results), (signature.inputs, signature.results))
    expect_type("the result", stated, signature)


@EXTENSION.add(FORM_CHECK, "func.call_indirect")
def _call_indirect(form: OpForm) -> None:
    signature = form.operand_types[0]
    if isinstance(signature, FunctionType):
        problem = signature_difference(
            (form.operand_types[1:], form.result_types), (signature.inputs, signature.results)
        )
        if problem:
            raise Invalid(f"the callee {problem}", "signature-mismatch")
