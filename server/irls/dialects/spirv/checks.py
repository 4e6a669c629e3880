"""Checks for the `spirv` dialect: calls, returns and references to globals."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import CHECKS_ITS_CALLEE, OP_CHECK, Context
from irls.dialects.shared.common_checks import expect_handed, expect_type
from irls.dialects.shared.symbol_checks import calls, names, signature_of, symbol_of_kind
from irls.ir.core import Op
from irls.specs.extension import Extension

_CONSTANTS: Final = ("spirv.SpecConstant", "spirv.SpecConstantComposite")
EXTENSION: Final = Extension()
EXTENSION.mark(CHECKS_ITS_CALLEE, "spirv")
EXTENSION.add(OP_CHECK, "spirv.FunctionCall")(calls("spirv.func"))
EXTENSION.add(OP_CHECK, "spirv.mlir.referenceof")(names("spec_const", *_CONSTANTS))
EXTENSION.add(OP_CHECK, "spirv.GlobalVariable")(names("initializer", "spirv.GlobalVariable", *_CONSTANTS))


@EXTENSION.add(OP_CHECK, "spirv.EntryPoint")
def _entry_point(op: Op, context: Context) -> None:
    if views.parent(op).name == "spirv.module":
        symbol_of_kind(op, context, "fn", "spirv.func")
        names("interface", "spirv.GlobalVariable")(op, context)


@EXTENSION.add(OP_CHECK, "spirv.mlir.addressof")
def _address(op: Op, context: Context) -> None:
    variable = symbol_of_kind(op, context, "variable", "spirv.GlobalVariable")
    expect_type("the result", views.result_type(op.form), views.held_type(variable.get("type")))


@EXTENSION.add(OP_CHECK, "spirv.Return", "spirv.ReturnValue")
def _return(op: Op, context: Context) -> None:
    function = views.ancestor(op, "spirv.func")
    if function is not op.parent_op:
        context.watch(op, function.name)
    expect_handed(op, op.form.operand_types, signature_of(function).results, function)
