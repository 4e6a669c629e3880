"""The syntax of the `ml_program` dialect."""

from typing import Final

from irls.dialects.shared.clauses import colon_type, keyword_among, required, write_list
from irls.dialects.shared.function_like import VISIBILITIES, parse_function, print_function
from irls.ir.core import Op
from irls.ir.terms.attributes import StringAttr, TypeAttr, string_attr, type_attr
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, OP_PRINTER, OP_SYNTAX, OpPrinter, Shown, Slot

EXTENSION: Final = Extension()

EXTENSION.add(OP_SYNTAX, "ml_program.func", "ml_program.subgraph")(parse_function)
EXTENSION.add(OP_PRINTER, "ml_program.func", "ml_program.subgraph")(print_function)


@EXTENSION.add(DIRECTIVE, "ml_program.SymbolVisibility")
def parse_visibility(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    slots[0].attribute = string_attr(keyword_among(p, VISIBILITIES))


@EXTENSION.add(DIRECTIVE_PRINTER, "ml_program.SymbolVisibility")
def print_visibility(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write(required(shown[0].attribute, StringAttr).value)


@EXTENSION.add(DIRECTIVE, "ml_program.TypedInitialValue")
def parse_initial_value(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    if p.accept("("):
        slots[1].attribute = p.attribute()
        p.expect(")")
    slots[0].attribute = type_attr(colon_type(p))


@EXTENSION.add(DIRECTIVE_PRINTER, "ml_program.TypedInitialValue")
def print_initial_value(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if shown[1].attribute is not None:
        out.write("(", shown[1].attribute, ")")
    out.write(" : ", required(shown[0].attribute, TypeAttr).value)


@EXTENSION.add(DIRECTIVE, "ml_program.TokenOrdering")
def parse_ordering(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    p.expect_keyword("ordering")
    p.expect("(")
    if p.accept("("):
        p.expect(")")
    else:
        slots[0].uses = p.operands()
    p.expect("->")
    slots[1].types = [p.type()]
    p.expect(")")


@EXTENSION.add(DIRECTIVE_PRINTER, "ml_program.TokenOrdering")
def print_ordering(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    write_list(out, " ordering(", shown[0].values or ["()"])
    write_list(out, " -> ", shown[1].types, ")")
