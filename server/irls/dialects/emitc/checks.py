"""Checks for the `emitc` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import CHECKS_ITS_CALLEE, OP_CHECK, Context
from irls.dialects.shared.common_checks import expect_type
from irls.dialects.shared.region_checks import check_return, check_yield
from irls.dialects.shared.symbol_checks import calls, names, symbol_of_kind
from irls.ir.core import Op
from irls.ir.terms.types import is_dialect_type
from irls.ir.type_id import type_kind
from irls.specs.extension import Extension

_LVALUE_KIND: Final = type_kind("emitc.lvalue")
EXTENSION: Final = Extension()
EXTENSION.mark(CHECKS_ITS_CALLEE, "emitc")
EXTENSION.add(OP_CHECK, "emitc.call")(calls("emitc.func"))
EXTENSION.add(OP_CHECK, "emitc.declare_func")(names("sym_name", "emitc.func"))
EXTENSION.add(OP_CHECK, "emitc.return")(check_return)


@EXTENSION.add(OP_CHECK, "emitc.yield")
def _yield(op: Op, context: Context) -> None:
    # The condition of a loop goes to no result.
    if views.parent(op).name != "emitc.do":
        check_yield(op, context)


@EXTENSION.add(OP_CHECK, "emitc.get_global")
def _get_global(op: Op, context: Context) -> None:
    declared = views.held_type(symbol_of_kind(op, context, "name", "emitc.global").get("type"))
    result = views.result_type(op.form)
    held = views.inner_type(result, "valueType") if is_dialect_type(result, _LVALUE_KIND) else result
    expect_type("what the result holds", held, declared)


@EXTENSION.add(OP_CHECK, "emitc.get_field")
def _get_field(op: Op, context: Context) -> None:
    field = symbol_of_kind(op, context, "field_name", "emitc.field")
    expect_type("the result", views.result_type(op.form), views.held_type(field.get("type")))
