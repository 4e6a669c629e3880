"""Checks for the `llvm` dialect: control flow, calls, symbols, and places in aggregates."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.agreement import is_vague
from irls.analysis.verifier.rules import CHECKS_ITS_CALLEE, FORM_CHECK, OP_CHECK, UNREAD, Context, Invalid, show
from irls.dialects.llvm import aggregate_checks
from irls.dialects.shared.common_checks import (
    check_branch,
    check_conditional_branch,
    check_signature,
    check_switch,
    expect_handed,
)
from irls.dialects.shared.symbol_checks import expect_kind, names, references_in, symbol_of_kind, wrong_symbol
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.handles import FunctionHandle
from irls.ir.terms.attributes import DenseElementsAttr, DialectAttr, FloatAttr, IntegerAttr
from irls.ir.terms.types import DialectType, FloatType, IntegerType, VectorType
from irls.ir.unit import is_unread
from irls.ir.walk import nested_items
from irls.specs.extension import Extension

_CALLABLE: Final = ("llvm.func", "llvm.mlir.ifunc", "llvm.mlir.alias")
EXTENSION: Final = Extension(aggregate_checks.EXTENSION)
EXTENSION.mark(CHECKS_ITS_CALLEE, "llvm")

EXTENSION.add(OP_CHECK, "llvm.br")(check_branch)
EXTENSION.add(OP_CHECK, "llvm.cond_br")(check_conditional_branch)
EXTENSION.add(OP_CHECK, "llvm.switch")(check_switch)
EXTENSION.add(OP_CHECK, "llvm.mlir.addressof")(names("global_name", "llvm.mlir.global", *_CALLABLE))
EXTENSION.add(OP_CHECK, "llvm.dso_local_equivalent")(names("function_name", *_CALLABLE))
EXTENSION.add(OP_CHECK, "llvm.mlir.ifunc")(names("resolver", *_CALLABLE))
EXTENSION.add(OP_CHECK, "llvm.func", "llvm.mlir.global")(names("comdat", "llvm.comdat_selector"))


@EXTENSION.add(OP_CHECK, "llvm.func")
def _declaration(op: Op, context: Context) -> None:
    if FunctionHandle(op).is_external and views.enum_case(op.get("linkage")) not in ("external", "extern_weak"):
        raise Invalid("a function without a body must have `external` or `extern_weak` linkage", "invalid-symbol")


@EXTENSION.add(OP_CHECK, "llvm.return")
def _return(op: Op, context: Context) -> None:
    owner = views.parent(op)
    signature = FunctionHandle(owner).type
    if owner.name == "llvm.func" and signature is not None and not is_vague(signature):
        expect_handed(op, op.form.operand_types, FunctionHandle(owner).result_types, owner)
    elif owner.name == "llvm.mlir.global":
        expect_handed(op, op.form.operand_types, (views.held_type(owner.get("global_type")),), owner)


@EXTENSION.add(FORM_CHECK, "llvm.call", "llvm.invoke")
def _indirect_call(form: OpForm) -> None:
    if form.get("callee") is None:
        types = views.operand_types(form, "callee_operands")
        if not types or not isinstance(types[0], DialectType) or types[0].mnemonic != "ptr":
            raise Invalid("a call without a symbol needs a pointer as its first operand", "type-constraint")


@EXTENSION.add(OP_CHECK, "llvm.call")
def _call(op: Op, context: Context) -> None:
    target = symbol_of_kind(op, context, "callee", *_CALLABLE)
    function = FunctionHandle(target)
    if target.name == "llvm.func" and isinstance(function.type, DialectType):
        inputs = views.operand_types(op.form, "callee_operands")
        expected = function.argument_types
        if function.type.parameters.get("varArg"):
            if op.get("var_callee_type") is None:
                raise Invalid(f"a call of a variadic function needs `vararg({show(function.type)[1:-1]})`")
            inputs = inputs[: len(expected)]
        check_signature(target, (inputs, op.form.result_types), (expected, function.result_types))


@EXTENSION.add(OP_CHECK, "llvm.mlir.global_ctors", "llvm.mlir.global_dtors")
def _constructors(op: Op, context: Context) -> None:
    for reference in references_in(op, op.name.removeprefix("llvm.mlir.global_")):
        function = expect_kind(reference, context.symbol(op, reference), ("llvm.func",))
        if FunctionHandle(function).is_external:
            raise wrong_symbol(reference, function, "must have a body")


@EXTENSION.add(OP_CHECK, "llvm.blockaddress")
def _block_address(op: Op, context: Context) -> None:
    address = op.get("block_addr")
    if not isinstance(address, DialectAttr):
        return
    reference, tag = views.reference(address.parameters.get("function")), address.parameters.get("tag")
    function = expect_kind(reference, context.symbol(op, reference), ("llvm.func",))
    context.watch(op, "llvm.blocktag")
    items = nested_items([function])
    if not any(isinstance(item, Op) and item.name == "llvm.blocktag" and item.get("tag") is tag for item in items):
        context.watch(op, UNREAD)
        if not any(is_unread(item) for item in items):
            raise Invalid(f"{show(reference)} has no `llvm.blocktag` with the id {views.integer(tag)}")


@EXTENSION.add(FORM_CHECK, "llvm.mlir.constant")
def _constant(form: OpForm) -> None:
    """An integer's width may differ from its result's, and a float may be held in an integer as wide as itself."""
    value, result = form.get("value"), views.result_type(form)
    if isinstance(value, IntegerAttr):
        fits = isinstance(result, IntegerType)
    elif isinstance(value, FloatAttr) and isinstance(result, (FloatType, IntegerType)):
        fits = result is value.type or (isinstance(result, IntegerType) and result.width == value.type.width)
    elif isinstance(value, DenseElementsAttr) and isinstance(result, VectorType) and not any(result.scalable):
        fits = value.type.element_count() == result.element_count()
    else:
        return
    if not fits:
        raise Invalid(f"{show(value)} cannot be a constant of type {show(result)}", "type-relation")
