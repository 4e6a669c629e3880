"""Checks for the `cf` dialect."""

from typing import Final

from irls.analysis.verifier.rules import (
    FULLY_CHECKED,
    OP_CHECK,
    Context,
)
from irls.dialects.shared.common_checks import (
    check_branch,
    check_conditional_branch,
    check_switch,
    expect_count,
    expect_type,
)
from irls.ir.core import Op
from irls.ir.terms.attributes import DenseElementsAttr
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.mark(FULLY_CHECKED, "cf.br")
EXTENSION.add(OP_CHECK, "cf.br")(check_branch)
EXTENSION.add(OP_CHECK, "cf.cond_br")(check_conditional_branch)
EXTENSION.add(OP_CHECK, "cf.switch")(check_switch)


@EXTENSION.add(OP_CHECK, "cf.switch")
def _case_values(op: Op, context: Context) -> None:
    values = op.get("case_values")
    if isinstance(values, DenseElementsAttr):
        expect_type("each case value", values.type.element, op.form.operand_types[0])
        expect_count("case values", values.type.element_count() or 0, len(op.successors) - 1)
