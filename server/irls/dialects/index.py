"""Checks for the `index` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import Checks
from irls.dialects.shared.common_checks import bad_cast
from irls.ir.forms import OpForm
from irls.ir.terms.types import INDEX

CHECKS: Final = Checks("index")


@CHECKS.form("casts castu")
def _cast(form: OpForm) -> None:
    if (form.operand_types[0] is INDEX) == (views.result_type(form) is INDEX):
        raise bad_cast(form, "exactly one of them must be `index`")
