"""Checks for the `ml_program` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import OP_CHECK, Context
from irls.dialects.shared.common_checks import expect_type
from irls.dialects.shared.region_checks import check_return
from irls.dialects.shared.symbol_checks import symbol_of_kind, wrong_symbol
from irls.ir.core import Op
from irls.specs.extension import Extension

_LOADS: Final = ("ml_program.global_load", "ml_program.global_load_const", "ml_program.global_load_graph")
EXTENSION: Final = Extension()
EXTENSION.add(OP_CHECK, "ml_program.return", "ml_program.output")(check_return)


@EXTENSION.add(OP_CHECK, *_LOADS, "ml_program.global_store", "ml_program.global_store_graph")
def _access(op: Op, context: Context) -> None:
    target, loads = symbol_of_kind(op, context, "global", "ml_program.global"), op.name in _LOADS
    mutable = target.get("is_mutable") is not None
    if (mutable and op.name == "ml_program.global_load_const") or not (mutable or loads):
        raise wrong_symbol(views.reference(op.get("global")), target, "is mutable" if mutable else "is not mutable")
    value = op.form.result_types[0] if loads else op.form.operand_types[0]
    expect_type("the value, like its global,", value, views.held_type(target.get("type")))
