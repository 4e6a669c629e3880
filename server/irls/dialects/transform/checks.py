"""Checks for the `transform` dialect: named sequences, and what runs them."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import CHECKS_ITS_CALLEE, OP_CHECK, Context
from irls.dialects.shared.common_checks import check_signature, expect_count
from irls.dialects.shared.region_checks import check_return, check_yield
from irls.dialects.shared.symbol_checks import references_in, signature_of, symbol_of_kind, wrong_symbol
from irls.ir.core import Op
from irls.ir.traits import FUNCTION_LIKE
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.mark(CHECKS_ITS_CALLEE, "transform.include")


@EXTENSION.add(OP_CHECK, "transform.include")
def _include(op: Op, context: Context) -> None:
    """A result may be any handle of the kind that the sequence yields."""
    target = symbol_of_kind(op, context, "target", "transform.named_sequence")
    signature = signature_of(target)
    check_signature(target, (op.form.operand_types, ()), (signature.inputs, ()))
    expect_count("results", len(op.form.result_types), len(signature.results))


def _sequences(op: Op, context: Context, key: str) -> list[Op]:
    found = []
    for reference in references_in(op, key):
        target = context.symbol(op, reference)
        if not target.has(FUNCTION_LIKE):
            raise wrong_symbol(reference, target, f"must be a named sequence, but is a `{target.name}`")
        found.append(target)
    return found


@EXTENSION.add(OP_CHECK, "transform.collect_matching")
def _collect_matching(op: Op, context: Context) -> None:
    for matcher in _sequences(op, context, "matcher"):
        expect_count("results, like the matcher's,", len(op.form.result_types), len(signature_of(matcher).results))


@EXTENSION.add(OP_CHECK, "transform.foreach_match")
def _foreach_match(op: Op, context: Context) -> None:
    for matcher, action in zip(_sequences(op, context, "matchers"), _sequences(op, context, "actions"), strict=False):
        matching, acting = signature_of(matcher), signature_of(action)
        expect_count("a matcher's arguments, one for each operand,", len(matching.inputs), len(op.operands))
        expect_count("an action's arguments, like its matcher's results,", len(acting.inputs), len(matching.results))
        expect_count("an action's results", len(acting.results), len(op.form.result_types) - 1)


@EXTENSION.add(OP_CHECK, "transform.yield")
def _yield(op: Op, context: Context) -> None:
    owner = views.parent(op)
    if owner.name == "transform.named_sequence":
        check_return(op, context)
    elif owner.name in ("transform.sequence", "transform.alternatives"):
        check_yield(op, context)
    elif owner.name == "transform.foreach":
        expect_count("yielded values, one for each result,", len(op.operands), len(owner.form.result_types))
