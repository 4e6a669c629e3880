"""Checks for the `async` dialect."""

from collections.abc import Sequence
from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import CHECKS_ITS_CALLEE, OP_CHECK, Context, Unjudged
from irls.dialects.shared.common_checks import expect_arguments, expect_handed
from irls.dialects.shared.symbol_checks import calls, signature_of
from irls.ir.core import Op
from irls.ir.terms.term import Type
from irls.ir.terms.types import is_dialect_type
from irls.ir.type_id import type_kind
from irls.specs.extension import Extension

_TOKEN_KIND: Final = type_kind("async.token")
EXTENSION: Final = Extension()
EXTENSION.mark(CHECKS_ITS_CALLEE, "async")
EXTENSION.add(OP_CHECK, "async.call")(calls("async.func"))


def _payloads(types: Sequence[Type]) -> tuple[Type, ...]:
    """What each `!async.value` holds. A token holds nothing."""
    return tuple([views.inner_type(type_, "valueType") for type_ in types if not is_dialect_type(type_, _TOKEN_KIND)])


@EXTENSION.add(OP_CHECK, "async.execute")
def _execute(op: Op, context: Context) -> None:
    given = views.operand_types(op.form, "bodyOperands")
    payloads = _payloads(given)
    if len(payloads) != len(given):
        raise Unjudged
    expect_arguments(op.regions[0], payloads)


@EXTENSION.add(OP_CHECK, "async.yield", "async.return")
def _yield(op: Op, context: Context) -> None:
    owner = views.parent(op)
    results = owner.form.result_types if op.name == "async.yield" else signature_of(owner).results
    expect_handed(op, op.form.operand_types, _payloads(results), owner)
