"""The `sdy` dialect, as jaxlib parses and prints it."""

from typing import Final

from irls.dialects.sdy import terms
from irls.dialects.shared.clauses import entry_arguments, required, terminated_region, write_arguments, write_region
from irls.dialects.shared.hlo_records import enum_kind
from irls.dialects.stablehlo.syntax import parse_constant, print_constant
from irls.ir.core import Op
from irls.ir.terms.attributes import DialectAttr, IntegerAttr, integer_attr
from irls.ir.terms.types import I32
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps
from irls.specs.syntax_hooks import (
    DIRECTIVE,
    DIRECTIVE_PRINTER,
    OP_PRINTER,
    OP_SYNTAX,
    NotPrintable,
    OpPrinter,
    Shown,
    Slot,
)

EXTENSION: Final = Extension(terms.EXTENSION)
_DIRECTIONS: Final = enum_kind("NONE FORWARD BACKWARD BOTH")

EXTENSION.add(OP_SYNTAX, "sdy.constant")(parse_constant)
EXTENSION.add(OP_PRINTER, "sdy.constant")(print_constant)


@EXTENSION.add(DIRECTIVE, "sdy.StrippedTensorShardingPerValueAttr")
def parse_shardings(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    slots[0].attribute = terms.PER_VALUE.attribute({"shardings": terms.SHARDINGS.parse(p)})


@EXTENSION.add(DIRECTIVE_PRINTER, "sdy.StrippedTensorShardingPerValueAttr")
def print_shardings(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write(*terms.SHARDINGS.pieces(terms.parts(required(shown[0].attribute, DialectAttr), "shardings")))


@EXTENSION.add(DIRECTIVE, "sdy.SingleBlockRegionNoBlockId")
def parse_body(p: OpParser, op: OpState, slots: list[Slot]) -> Steps:
    arguments = p.arguments_in_parentheses(typed=True, with_attributes=True)
    slots[0].regions.append(terminated_region(p, op, "sdy.return", arguments))
    yield slots[0].regions[0]


@EXTENSION.add(DIRECTIVE_PRINTER, "sdy.SingleBlockRegionNoBlockId")
def print_body(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    write_arguments(out, entry_arguments(op.regions[0]))
    write_region(out, " ", op.regions[0], arguments=False)


@EXTENSION.add(DIRECTIVE, "sdy.Direction")
def parse_direction(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    slots[0].attribute = integer_attr(_DIRECTIONS.parse(p), I32)


@EXTENSION.add(DIRECTIVE_PRINTER, "sdy.Direction")
def print_direction(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    try:
        out.write(*_DIRECTIONS.pieces(required(shown[0].attribute, IntegerAttr).value))
    except ValueError:
        raise NotPrintable from None
