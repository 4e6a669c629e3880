"""Checks for the `cf` dialect."""

from typing import Final

from irls.analysis.verifier.rules import Checks, Context
from irls.dialects.shared.common_checks import (
    check_branch,
    check_conditional_branch,
    check_switch,
    expect_count,
    expect_type,
)
from irls.ir.core import Op
from irls.ir.terms.attributes import DenseElementsAttr

CHECKS: Final = Checks("cf")
CHECKS.complete.update(CHECKS.names("br"))
CHECKS.op("br")(check_branch)
CHECKS.op("cond_br")(check_conditional_branch)
CHECKS.op("switch")(check_switch)


@CHECKS.op("switch")
def _case_values(op: Op, context: Context) -> None:
    values = op.get("case_values")
    if isinstance(values, DenseElementsAttr):
        expect_type("each case value", values.type.element, op.form.operand_types[0])
        expect_count("case values", values.type.element_count() or 0, len(op.successors) - 1)
