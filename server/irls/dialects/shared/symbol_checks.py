"""Checks of the symbols that an op names."""

from collections.abc import Sequence

from irls.analysis import views
from irls.analysis.verifier.rules import Context, Invalid, OpCheck, Unjudged, show
from irls.base.wording import in_backticks
from irls.dialects.shared.common_checks import check_signature
from irls.ir.core import Op
from irls.ir.findings import Place
from irls.ir.handles import FunctionHandle
from irls.ir.terms.attributes import ArrayAttr, SymbolRefAttr
from irls.ir.terms.types import FunctionType
from irls.printer.literals import symbol_text


def references_in(op: Op, key: str) -> list[SymbolRefAttr]:
    """Those of an attribute that holds one, a list of them, or nothing."""
    stored = op.get(key)
    if stored is None:
        return []
    return [views.reference(one) for one in (stored.elements if isinstance(stored, ArrayAttr) else [stored])]


def wrong_symbol(reference: SymbolRefAttr, target: Op, complaint: str) -> Invalid:
    token = symbol_text((reference.root, *reference.nested)[-1])
    return Invalid(f"{show(reference)} {complaint}", "symbol-kind", token, ((Place(target), "it is defined here"),))


def expect_kind(reference: SymbolRefAttr, target: Op, kinds: Sequence[str]) -> Op:
    if target.name not in kinds:
        raise wrong_symbol(reference, target, f"must be a {in_backticks(kinds, ' or ')}, but is a `{target.name}`")
    return target


def symbol_of_kind(op: Op, context: Context, key: str, *kinds: str) -> Op:
    reference = views.reference(op.get(key))
    return expect_kind(reference, context.symbol(op, reference), kinds)


def names(key: str, *kinds: str) -> OpCheck:
    """The check that each reference in the attribute `key` is to one of these ops."""

    def check(op: Op, context: Context) -> None:
        for reference in references_in(op, key):
            try:
                expect_kind(reference, context.symbol(op, reference), kinds)
            except Unjudged:
                continue

    return check


def signature_of(function: Op) -> FunctionType:
    signature = FunctionHandle(function).type
    if not isinstance(signature, FunctionType):
        raise Unjudged
    return signature


def calls(kind: str) -> OpCheck:
    """The check that `callee` is such a function, and has the op's operand and result types."""

    def check(op: Op, context: Context) -> None:
        target = symbol_of_kind(op, context, "callee", kind)
        signature = signature_of(target)
        check_signature(target, (op.form.operand_types, op.form.result_types), (signature.inputs, signature.results))

    return check
