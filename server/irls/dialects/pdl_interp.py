"""The pdl_interp dialect."""

from typing import Final

from irls.dialects import pdl
from irls.dialects.shared.clauses import add_operand, colon_types, entry_arguments, write_region, write_typed_operands
from irls.dialects.shared.function_like import parse_function, print_function
from irls.ir.core import Op
from irls.ir.terms.attributes import UNIT
from irls.ir.terms.term import Type
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps
from irls.specs.syntax_hooks import (
    DIRECTIVE,
    DIRECTIVE_PRINTER,
    OP_PRINTER,
    OP_SYNTAX,
    TRANSFORMER,
    NotPrintable,
    OpPrinter,
    Shown,
    Slot,
)

EXTENSION: Final = Extension()

EXTENSION.add(OP_SYNTAX, "pdl_interp.func")(parse_function)
EXTENSION.add(OP_PRINTER, "pdl_interp.func")(print_function)
EXTENSION.add(DIRECTIVE, "pdl_interp.CreateOperationOpAttributes")(pdl.parse_named_operands)
EXTENSION.add(DIRECTIVE_PRINTER, "pdl_interp.CreateOperationOpAttributes")(pdl.print_named_operands)
EXTENSION.add(DIRECTIVE, "pdl_interp.RangeType")(pdl.parse_range_result)
EXTENSION.add(DIRECTIVE_PRINTER, "pdl_interp.RangeType")(pdl.print_range_result)


@EXTENSION.add(TRANSFORMER, "pdl_interp.extract:range")
def range_of_element(element: Type) -> Type | None:
    return pdl.range_type(element) if element in pdl.HANDLES.values() else None


@EXTENSION.add(TRANSFORMER, "pdl_interp.get_value_type:value")
def value_of_type(result: Type) -> Type:
    return pdl.value_or_values(pdl.range_element(result) is not result)


@EXTENSION.add(DIRECTIVE, "pdl_interp.CreateOperationOpResults")
def parse_created_results(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    operands, _, inferred = slots
    if not p.accept("->"):
        return
    if p.accept("<"):
        p.expect_keyword("inferred")
        p.expect(">")
        inferred.attribute = UNIT
        return
    p.expect("(")
    operands.uses = p.operands()
    operands.types = colon_types(p)
    p.expect(")")


@EXTENSION.add(DIRECTIVE_PRINTER, "pdl_interp.CreateOperationOpResults")
def print_created_results(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if shown[2].attribute is not None:
        out.write("-> <inferred>")
    else:
        write_typed_operands(out, "-> (", shown[0].values, ")")


@EXTENSION.add(OP_SYNTAX, "pdl_interp.foreach")
def parse_foreach(p: OpParser, op: OpState) -> Steps:
    variable = p.argument(typed=True)
    p.expect_keyword("in")
    add_operand(op, p.operand(), pdl.range_type(variable.type))
    yield op.add_region([variable])
    p.attr_dict(op)
    p.expect("->")
    op.successors.append(p.successor())


@EXTENSION.add(OP_PRINTER, "pdl_interp.foreach")
def print_foreach(out: OpPrinter, op: Op) -> None:
    if len(op.regions) != 1:
        raise NotPrintable
    for variable in entry_arguments(op.regions[0]):
        out.write(" ")
        out.argument(variable)
    out.write(" in ", *op.operands)
    write_region(out, " ", op.regions[0], arguments=False)
    out.attr_dict(op)
    out.write(" -> ", *op.successors)
