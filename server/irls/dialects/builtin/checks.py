"""Checks for the `builtin` dialect."""

from typing import Final

from irls.analysis.verifier.rules import Checks, Invalid
from irls.ir.forms import OpForm

CHECKS: Final = Checks("builtin")
CHECKS.complete.update(CHECKS.names("module"))


@CHECKS.form("module")
def _module_attributes(form: OpForm) -> None:
    for name in form.attributes.entries:
        if "." not in name:
            raise Invalid(f"the module attribute `{name}` needs a dialect's prefix")


@CHECKS.form("unrealized_conversion_cast")
def _cast_results(form: OpForm) -> None:
    if not form.result_types:
        raise Invalid("a cast must have at least one result", "result-count")
