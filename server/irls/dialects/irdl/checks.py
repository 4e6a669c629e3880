"""Checks for the `irdl` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import OP_CHECK, Context
from irls.dialects.shared.symbol_checks import expect_kind, references_in
from irls.ir.core import Op
from irls.specs.extension import Extension

EXTENSION: Final = Extension()


@EXTENSION.add(OP_CHECK, "irdl.base", "irdl.parametric")
def _base(op: Op, context: Context) -> None:
    """A reference starts beside the dialect that holds it."""
    for reference in references_in(op, "base_ref" if op.name == "irdl.base" else "base_type"):
        target = context.symbol(op, reference, views.ancestor(op, "irdl.dialect"))
        expect_kind(reference, target, ("irdl.type", "irdl.attribute"))
