"""The `index` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.printed_names import RESULT_NAMES, Groups
from irls.analysis.verifier.rules import (
    DECLARATIVE,
    FORM_CHECK,
)
from irls.dialects.shared.common_checks import bad_cast
from irls.ir.forms import OpForm
from irls.ir.terms.attributes import IntegerAttr
from irls.ir.terms.types import INDEX
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.mark(DECLARATIVE, "index")


@EXTENSION.add(FORM_CHECK, "index.casts", "index.castu")
def _cast(form: OpForm) -> None:
    if (form.operand_types[0] is INDEX) == (views.result_type(form) is INDEX):
        raise bad_cast(form, "exactly one of them must be `index`")


@EXTENSION.add(RESULT_NAMES, "index.constant")
def _name_constant(form: OpForm) -> Groups | None:
    value = form.get("value")
    return ((0, f"idx{value.value}"),) if isinstance(value, IntegerAttr) else None
