"""The pdl dialect, whose types and directives pdl_interp shares."""

from typing import Final

from irls.ir.core import Op
from irls.ir.terms.attributes import ArrayAttr, StringAttr, array_attr
from irls.ir.terms.term import Attribute, Type, stripped
from irls.ir.terms.types import DialectType, dialect_type, is_dialect_type
from irls.ir.type_id import type_kind
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import (
    DIRECTIVE,
    DIRECTIVE_PRINTER,
    TYPE_SYNTAX,
    NotPrintable,
    OpPrinter,
    Shown,
    Slot,
)
from irls.syntax.terms import TermParser

_RANGE_KIND: Final = type_kind("pdl.range")
EXTENSION: Final = Extension()

HANDLES: Final = {name: dialect_type("pdl", name, (), {}) for name in ("attribute", "operation", "type", "value")}


def range_type(element: Type) -> DialectType:
    return dialect_type("pdl", "range", ("<", stripped(element, True), ">"), {"elementType": element})


def range_element(type_: Type) -> Type:
    """The element type of a `!pdl.range`, or the type itself."""
    if is_dialect_type(type_, _RANGE_KIND):
        element = type_.parameters.get("elementType")
        if isinstance(element, Type):
            return element
    return type_


def value_or_values(plural: bool) -> Type:
    return range_type(HANDLES["value"]) if plural else HANDLES["value"]


@EXTENSION.add(TYPE_SYNTAX, "pdl.range")
def parse_range(p: TermParser) -> Type:
    p.expect("<")
    element = HANDLES.get(p.peek_keyword())
    if element is None:
        raise p.expected("`attribute`, `operation`, `type` or `value`")
    p.keyword()
    p.expect(">")
    return range_type(element)


@EXTENSION.add(DIRECTIVE, "pdl.OperationOpAttributes")
def parse_named_operands(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    values, names = slots
    keys: list[Attribute] = []
    if p.accept("{"):
        while not keys or p.accept(","):
            if p.peek() not in ('"', "#"):
                raise p.expected("an attribute's name in quotes")
            keys.append(p.attribute())
            p.expect("=")
            values.uses.append(p.operand())
        p.expect("}")
    names.attribute = array_attr(tuple(keys))


@EXTENSION.add(DIRECTIVE_PRINTER, "pdl.OperationOpAttributes")
def print_named_operands(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    values, names = shown[0].values, shown[1].attribute
    if not isinstance(names, ArrayAttr) or len(names.elements) != len(values):
        raise NotPrintable
    for index, name in enumerate(names.elements):
        if not isinstance(name, StringAttr):
            raise NotPrintable
        out.write(", " if index else "{", name, " = ", values[index])
    if values:
        out.write("}")


@EXTENSION.add(DIRECTIVE, "pdl.RangeType")
def parse_range_result(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    arguments, result = slots
    if arguments.types:
        result.types = [range_type(range_element(arguments.types[0]))]
    else:
        p.expect(":")
        result.types = [p.type()]


@EXTENSION.add(DIRECTIVE_PRINTER, "pdl.RangeType")
def print_range_result(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if not shown[0].types:
        out.write(": ", *shown[1].types)


@EXTENSION.add(DIRECTIVE, "pdl.ResultsValueType")
def parse_results_type(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    index, result = slots
    if index.attribute is None:
        result.types = [value_or_values(True)]
    else:
        p.expect("->")
        result.types = [p.type()]


@EXTENSION.add(DIRECTIVE_PRINTER, "pdl.ResultsValueType")
def print_results_type(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if shown[0].attribute is not None:
        out.write("-> ", *shown[1].types)
