"""Checks for the `wasmssa` dialect."""

from typing import Final

from irls.analysis.verifier.rules import OP_CHECK, Context
from irls.dialects.shared.symbol_checks import symbol_of_kind
from irls.ir.core import Op
from irls.specs.extension import Extension

EXTENSION: Final = Extension()


@EXTENSION.add(OP_CHECK, "wasmssa.global_get")
def _global_get(op: Op, context: Context) -> None:
    """MLIR looks the name up only where a constant is needed, and there it must be an import."""
    owner = op.parent_op
    if owner is not None and owner.name == "wasmssa.global":
        symbol_of_kind(op, context, "global", "wasmssa.import_global")
