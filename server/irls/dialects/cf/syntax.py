"""The syntax that the `cf` dialect leaves to C++."""

from typing import Final

from irls.dialects.shared.clauses import sized_integer
from irls.dialects.shared.switches import case_values, parse_destination, print_cases, print_destination
from irls.ir.core import Op
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, OpPrinter, Shown, Slot

EXTENSION: Final = Extension()


@EXTENSION.add(DIRECTIVE, "cf.SwitchOpCases")
def parse_switch_cases(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    flag, default, default_operands, _, values, blocks, operands, _ = slots
    start = p.pos
    p.expect_keyword("default")
    p.expect(":")
    parse_destination(p, default, default_operands)
    numbers: list[int] = []
    while p.accept(","):
        numbers.append(sized_integer(p))
        p.expect(":")
        parse_destination(p, blocks, operands)
    if numbers:
        values.attribute = case_values(p, flag.types[0], numbers, start)


@EXTENSION.add(DIRECTIVE_PRINTER, "cf.SwitchOpCases")
def print_switch_cases(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    _, default, default_operands, _, values, blocks, operands, _ = shown
    out.write("  default: ")
    print_destination(out, default.blocks[0], default_operands.values)
    print_cases(out, values, blocks, operands, ",")
    out.newline()
