"""The syntax of the `emitc` dialect."""

from typing import Final, cast

from irls.dialects.scf.syntax import parse_switch_cases, print_switch_cases
from irls.dialects.shared.clauses import (
    add_operand,
    colon_function_type,
    induction_variable,
    required,
    terminated_region,
    write_region,
)
from irls.dialects.shared.control_flow import parse_branches, print_branches
from irls.dialects.shared.function_like import parse_function, print_function
from irls.ir.core import Op
from irls.ir.terms.attributes import UNIT, StringAttr, TypeAttr, string_attr, type_attr
from irls.ir.terms.term import Type
from irls.ir.terms.types import I1, INDEX, dialect_type, is_dialect_type, tensor_type
from irls.ir.type_id import type_kind
from irls.specs.extension import Extension
from irls.specs.op_parser import Argument, OpParser, OpState, Steps
from irls.specs.syntax_hooks import (
    DIRECTIVE,
    DIRECTIVE_PRINTER,
    OP_PRINTER,
    OP_SYNTAX,
    TYPE_SYNTAX,
    NotPrintable,
    OpPrinter,
    Shown,
    Slot,
)
from irls.syntax.terms import TermParser

_ARRAY_KIND: Final = type_kind("emitc.array")
EXTENSION: Final = Extension()

EXTENSION.add(OP_SYNTAX, "emitc.func")(parse_function)
EXTENSION.add(OP_PRINTER, "emitc.func")(print_function)
EXTENSION.add(DIRECTIVE, "emitc.SwitchCases")(parse_switch_cases)
EXTENSION.add(DIRECTIVE_PRINTER, "emitc.SwitchCases")(print_switch_cases)


@EXTENSION.add(TYPE_SYNTAX, "emitc.array")
def parse_array(p: TermParser) -> Type:
    p.expect("<")
    start = p.pos
    shape = tuple(p.dimension_list(dynamic=False))
    element = p.type()
    if not shape:
        raise p.error("an array needs at least one dimension", start)
    p.expect(">")
    extents = "".join([f"{extent}x" for extent in shape])
    return dialect_type("emitc", "array", (f"<{extents}", element, ">"), {"shape": shape, "elementType": element})


@EXTENSION.add(DIRECTIVE, "emitc.EmitCGlobalOpTypeAndInitialValue", "emitc.EmitCFieldOpTypeAndInitialValue")
def parse_initial_value(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    type_ = p.type()
    slots[0].attribute = type_attr(type_)
    if is_dialect_type(type_, _ARRAY_KIND):
        parameters = type_.parameters
        type_ = tensor_type(cast(tuple[int, ...], parameters["shape"]), cast(Type, parameters["elementType"]))
    if p.accept("="):
        slots[1].attribute = p.attribute(type_)


@EXTENSION.add(DIRECTIVE_PRINTER, "emitc.EmitCGlobalOpTypeAndInitialValue", "emitc.EmitCFieldOpTypeAndInitialValue")
def print_initial_value(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write(required(shown[0].attribute, TypeAttr).value)
    if shown[1].attribute is not None:
        out.write(" = ")
        out.without_type(shown[1].attribute)


@EXTENSION.add(OP_SYNTAX, "emitc.include")
def parse_include(p: OpParser, op: OpState) -> None:
    standard = p.accept("<")
    op.attributes["include"] = string_attr(p.string())
    if standard:
        p.expect(">")
        op.attributes["is_standard_include"] = UNIT


@EXTENSION.add(OP_PRINTER, "emitc.include")
def print_include(out: OpPrinter, op: Op) -> None:
    standard = op.get("is_standard_include") is not None
    out.write(" <" if standard else " ", required(op.get("include"), StringAttr), ">" if standard else "")


@EXTENSION.add(OP_SYNTAX, "emitc.for")
def parse_for(p: OpParser, op: OpState) -> Steps:
    variable = p.argument()
    p.expect("=")
    bounds = [p.operand()]
    for keyword in ("to", "step"):
        p.expect_keyword(keyword)
        bounds.append(p.operand())
    variable.type = p.type() if p.accept(":") else INDEX
    p.add_operands_of(op, bounds, variable.type)
    yield terminated_region(p, op, "emitc.yield", [variable])
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "emitc.for")
def print_for(out: OpPrinter, op: Op) -> None:
    variable = induction_variable(op.regions[0])
    lower, upper, step = op.operands
    out.write(" ", variable, " = ", lower, " to ", upper, " step ", step)
    if variable.type is not INDEX:
        out.write(" : ", variable.type)
    write_region(out, " ", op.regions[0], arguments=False, terminator=False)
    out.attr_dict(op)


@EXTENSION.add(OP_SYNTAX, "emitc.if")
def parse_if(p: OpParser, op: OpState) -> Steps:
    add_operand(op, p.operand(), I1)
    yield from parse_branches(p, op, "emitc.yield")


@EXTENSION.add(OP_PRINTER, "emitc.if")
def print_if(out: OpPrinter, op: Op) -> None:
    out.write(" ", op.operands[0])
    print_branches(out, op)


@EXTENSION.add(OP_SYNTAX, "emitc.do")
def parse_do(p: OpParser, op: OpState) -> Steps:
    body = op.add_region()
    body.needs_block = True
    yield body
    p.expect_keyword("while")
    yield op.add_region()
    p.attr_dict(op, keyword=True)


@EXTENSION.add(OP_PRINTER, "emitc.do")
def print_do(out: OpPrinter, op: Op) -> None:
    write_region(out, " ", op.regions[0])
    write_region(out, " while ", op.regions[1])
    out.attr_dict(op, keyword=True)


@EXTENSION.add(OP_SYNTAX, "emitc.expression")
def parse_expression(p: OpParser, op: OpState) -> Steps:
    """Inside the region, the names of the operands mean its arguments."""
    uses = p.operands()
    if p.accept_keyword("noinline"):
        op.attributes["do_not_inline"] = UNIT
    signature = colon_function_type(p)
    p.add_operands(op, uses, signature.inputs)
    op.result_types = list(signature.results)
    arguments = [Argument(use.name, use.start, type_) for use, type_ in zip(uses, signature.inputs, strict=True)]
    yield op.add_region(arguments, shadows=True)


@EXTENSION.add(OP_PRINTER, "emitc.expression")
def print_expression(out: OpPrinter, op: Op) -> None:
    # The printer cannot give an argument the name of an operand.
    if op.operands:
        raise NotPrintable
    out.write(" noinline" if op.get("do_not_inline") else "", " : ")
    out.functional_type((), op.form.result_types)
    write_region(out, " ", op.regions[0], arguments=False)
