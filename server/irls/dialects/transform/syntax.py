"""The transform dialect with its extensions: the ops and directives of the dialect proper."""

from typing import Final

from irls.base import limits
from irls.dialects.shared.clauses import required, sized_integer, types_of, write_list
from irls.dialects.shared.function_like import parse_function, print_function
from irls.dialects.transform import structured
from irls.ir.core import Op
from irls.ir.terms.attributes import (
    UNIT,
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    array_attr,
    dense_array_attr,
    dialect_attr,
    dictionary_attr,
    integer_attr,
    is_dialect_attr,
    string_attr,
    symbol_ref_attr,
)
from irls.ir.terms.term import Attribute
from irls.ir.terms.types import I64, INDEX
from irls.ir.type_id import attribute_kind
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import (
    DIRECTIVE,
    DIRECTIVE_PRINTER,
    OP_PRINTER,
    OP_SYNTAX,
    TAKES_NEW_OPS,
    NotPrintable,
    OpPrinter,
    Shown,
    Slot,
)

_PARAM_OPERAND_KIND: Final = attribute_kind("transform.param_operand")
EXTENSION: Final = Extension(structured.EXTENSION)
EXTENSION.mark(TAKES_NEW_OPS, "transform")

EXTENSION.add(OP_SYNTAX, "transform.named_sequence")(parse_function)
EXTENSION.add(OP_PRINTER, "transform.named_sequence")(print_function)


@EXTENSION.add(DIRECTIVE, "transform.SequenceOpOperands")
def parse_sequence_operands(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    root, _, extra, _ = slots
    if not p.at_operand():
        return
    root.uses = [p.operand()]
    extra.uses = p.operands() if p.accept(",") else []
    p.expect(":")
    p.accept("(")
    root.types = [p.type()]
    if extra.uses:
        p.expect(",")
        extra.types = p.types()
    p.accept(")")


@EXTENSION.add(DIRECTIVE_PRINTER, "transform.SequenceOpOperands")
def print_sequence_operands(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    values = [*shown[0].values, *shown[2].values]
    if values:
        out.join(values)
        several = len(values) > 1
        write_list(out, " : (" if several else " : ", types_of(values), ")" if several else "")


@EXTENSION.add(DIRECTIVE, "transform.ForeachMatchSymbols")
def parse_matchers(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    matchers: list[Attribute] = []
    actions: list[Attribute] = []
    while not matchers or p.accept(","):
        matchers.append(_symbol(p))
        p.expect("->")
        actions.append(_symbol(p))
    slots[0].attribute = array_attr(tuple(matchers))
    slots[1].attribute = array_attr(tuple(actions))


def _symbol(p: OpParser) -> Attribute:
    start = p.pos
    symbol = symbol_ref_attr(p.symbol_name())
    p.record(start, symbol)
    return symbol


@EXTENSION.add(DIRECTIVE_PRINTER, "transform.ForeachMatchSymbols")
def print_matchers(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    matchers, actions = [required(argument.attribute, ArrayAttr).elements for argument in shown]
    for index, (matcher, action) in enumerate(zip(matchers, actions, strict=False)):
        out.write("," if index else "")
        out.newline(2)
        out.write(matcher, " -> ", action)


@EXTENSION.add(DIRECTIVE, "transform.TransformMatchDims")
def parse_match_dimensions(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    """`all`, `except(0, 1)` or `0, 1`."""
    listed, inverted, everything = slots
    positions: list[int] = []
    if p.accept_keyword("all"):
        everything.attribute = UNIT
    else:
        if p.accept_keyword("except"):
            inverted.attribute = UNIT
            p.expect("(")
        while not positions or p.accept(","):
            positions.append(sized_integer(p))
        if inverted.attribute is not None:
            p.expect(")")
    listed.attribute = dense_array_attr(I64, tuple(positions))


@EXTENSION.add(DIRECTIVE_PRINTER, "transform.TransformMatchDims")
def print_match_dimensions(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    listed, inverted, everything = shown
    positions = ", ".join([str(position) for position in required(listed.attribute, DenseArrayAttr).values])
    out.write("all" if everything.attribute else f"except({positions})" if inverted.attribute else positions)


@EXTENSION.add(DIRECTIVE, "transform.ApplyRegisteredPassOptions")
def parse_pass_options(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    """A dictionary in which values may stand for attributes. Each is stored as its position among the operands."""
    options, operands = slots
    entries: dict[str, Attribute] = {}
    p.expect("{")
    while p.more("}", not entries):
        start = p.pos
        key = p.keyword_or_string()
        if not key or key in entries:
            raise p.error("each option needs a name of its own", start)
        p.expect("=")
        entries[key] = _option_value(p, operands)
    options.attribute = dictionary_attr(entries)


def _option_value(p: OpParser, operands: Slot) -> Attribute:
    if p.peek() == "%":
        index = integer_attr(len(operands.uses))
        operands.uses.append(p.operand())
        return dialect_attr("transform", "param_operand", ("<index = ", index, ">"), {"index": index})
    if not p.accept("["):
        start = p.pos
        value = p.attribute()
        if _operand_index(value) is not None:
            raise p.error("write the value itself here: `#transform.param_operand` is for the generic form", start)
        return value
    elements: list[Attribute] = []
    p.enter()
    try:
        while not elements or p.accept(","):
            elements.append(_option_value(p, operands))
    finally:
        p.leave()
    p.expect("]")
    return array_attr(tuple(elements))


def _operand_index(value: Attribute) -> int | None:
    if is_dialect_attr(value, _PARAM_OPERAND_KIND):
        index = value.parameters.get("index")
        return index.value if isinstance(index, IntegerAttr) else -1
    return None


@EXTENSION.add(DIRECTIVE_PRINTER, "transform.ApplyRegisteredPassOptions")
def print_pass_options(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write("{")
    for position, (key, value) in enumerate(required(shown[0].attribute, DictionaryAttr).entries.items()):
        out.write(", " if position else "", string_attr(key), " = ")
        _print_option_value(out, value, shown[1], 0)
    out.write("}")


def _print_option_value(out: OpPrinter, value: Attribute, operands: Shown, depth: int) -> None:
    index = _operand_index(value)
    if depth > limits.TERM_DEPTH or not (index is None or 0 <= index < len(operands.values)):
        raise NotPrintable
    if isinstance(value, ArrayAttr):
        out.write("[")
        for position, element in enumerate(value.elements):
            out.write(", " if position else "")
            _print_option_value(out, element, operands, depth + 1)
        out.write("]")
    else:
        out.write(value if index is None else operands.values[index])


@EXTENSION.add(DIRECTIVE, "transform.AlternativesOpSelectedRegion")
def parse_selected_region(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    if p.peek() == "%":
        slots[1].uses = [p.operand()]
    else:
        slots[0].attribute = integer_attr(sized_integer(p), INDEX)


@EXTENSION.add(DIRECTIVE_PRINTER, "transform.AlternativesOpSelectedRegion")
def print_selected_region(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if shown[0].attribute is not None:
        out.without_type(shown[0].attribute)
    out.join(shown[1].values)
