"""The syntax of the `irdl` dialect, which defines other dialects."""

from typing import Final

from irls.dialects.shared.clauses import required
from irls.dialects.shared.enum_keywords import case_keyword, enum_case, holding
from irls.ir.core import Op
from irls.ir.terms.attributes import ArrayAttr, DialectAttr, StringAttr, array_attr, string_attr
from irls.ir.terms.term import Attribute
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, OpPrinter, Shown, Slot

EXTENSION: Final = Extension()


@EXTENSION.add(DIRECTIVE, "irdl.SingleBlockRegion")
def parse_body(p: OpParser, op: OpState, slots: list[Slot]) -> Steps:
    region = op.add_region()
    region.needs_block = True
    slots[0].regions.append(region)
    if p.at("{"):
        yield region


@EXTENSION.add(DIRECTIVE_PRINTER, "irdl.SingleBlockRegion")
def print_body(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.region(shown[0].regions[0])


@EXTENSION.add(DIRECTIVE, "irdl.NamedValueList", "irdl.NamedValueListWithVariadicity")
def parse_named_values(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    names: list[Attribute] = []
    counts: list[Attribute] = []
    p.expect("(")
    while p.more(")", not names):
        names.append(string_attr(p.keyword()))
        p.expect(":")
        if len(slots) > 2:
            stated = p.peek_keyword() in ("single", "optional", "variadic")
            counts.append(enum_case(p, "irdl.variadicity", p.keyword() if stated else "single"))
        slots[0].uses.append(p.operand())
    slots[1].attribute = array_attr(tuple(names))
    if len(slots) > 2:
        slots[2].attribute = holding(p, "irdl.variadicity_array", tuple(counts))


@EXTENSION.add(DIRECTIVE_PRINTER, "irdl.NamedValueList", "irdl.NamedValueListWithVariadicity")
def print_named_values(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    names = required(shown[1].attribute, ArrayAttr).elements
    counts = ["single"] * len(names)
    if len(shown) > 2:
        stored = required(shown[2].attribute, DialectAttr).parameters["value"]
        counts = [case_keyword(count) for count in required(stored, tuple)]
    out.write("(")
    for index, (name, count, value) in enumerate(zip(names, counts, shown[0].values, strict=False)):
        out.write(", " if index else "", required(name, StringAttr).value, ": ")
        out.write("" if count == "single" else f"{count} ", value)
    out.write(")")


@EXTENSION.add(DIRECTIVE, "irdl.AttributesOp")
def parse_attributes(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    names: list[Attribute] = []
    if p.accept("{"):
        while p.more("}", not names):
            names.append(p.attribute())
            p.expect("=")
            slots[0].uses.append(p.operand())
    slots[1].attribute = array_attr(tuple(names))


@EXTENSION.add(DIRECTIVE_PRINTER, "irdl.AttributesOp")
def print_attributes(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    names = required(shown[1].attribute, ArrayAttr).elements
    for index, (name, value) in enumerate(zip(names, shown[0].values, strict=False)):
        out.write(", " if index else "{", name, " = ", value)
    out.write("}" if names else "")
