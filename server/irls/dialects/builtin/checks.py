"""Checks for the `builtin` dialect."""

from typing import Final

from irls.analysis.verifier.rules import (
    FORM_CHECK,
    FULLY_CHECKED,
    Invalid,
)
from irls.ir.forms import OpForm
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.mark(FULLY_CHECKED, "builtin.module")


@EXTENSION.add(FORM_CHECK, "builtin.module")
def _module_attributes(form: OpForm) -> None:
    for name in form.attributes.entries:
        if "." not in name:
            raise Invalid(f"the module attribute `{name}` needs a dialect's prefix")


@EXTENSION.add(FORM_CHECK, "builtin.unrealized_conversion_cast")
def _cast_results(form: OpForm) -> None:
    if not form.result_types:
        raise Invalid("a cast must have at least one result", "result-count")
