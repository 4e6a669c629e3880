"""The syntax of the `async` dialect."""

from typing import Final, cast

from irls.dialects.shared.clauses import (
    add_operand,
    colon_type,
    entry_arguments,
    operand_groups,
    optional_arrow_types,
    set_segments,
    write_arrow_types,
    write_list,
    write_region,
)
from irls.dialects.shared.function_like import parse_function, print_function
from irls.ir.core import Op
from irls.ir.terms.term import Type
from irls.ir.terms.types import dialect_type, is_dialect_type
from irls.ir.type_id import type_kind
from irls.specs.extension import Extension
from irls.specs.op_parser import Argument, OpParser, OpState, Steps
from irls.specs.syntax_hooks import (
    DIRECTIVE,
    DIRECTIVE_PRINTER,
    OP_PRINTER,
    OP_SYNTAX,
    TYPE_SYNTAX,
    OpPrinter,
    Shown,
    Slot,
)
from irls.syntax.terms import TermParser

_VALUE_KIND: Final = type_kind("async.value")
EXTENSION: Final = Extension()

_TOKEN: Final = dialect_type("async", "token", (), {})

EXTENSION.add(OP_SYNTAX, "async.func")(parse_function)
EXTENSION.add(OP_PRINTER, "async.func")(print_function)


@EXTENSION.add(TYPE_SYNTAX, "async.value")
def parse_value_type(p: TermParser) -> Type:
    p.expect("<")
    held = p.type()
    p.expect(">")
    return dialect_type("async", "value", ("<", held, ">"), {"valueType": held})


def _held_type(type_: Type) -> Type | None:
    if is_dialect_type(type_, _VALUE_KIND):
        return cast(Type, type_.parameters["valueType"])
    return None


@EXTENSION.add(DIRECTIVE, "async.AwaitResultType")
def parse_awaited_type(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    slots[0].types = [p.type()]
    held = _held_type(slots[0].types[0])
    slots[1].types = [] if held is None else [held]


@EXTENSION.add(DIRECTIVE_PRINTER, "async.AwaitResultType")
def print_awaited_type(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.join(shown[0].types)


@EXTENSION.add(OP_SYNTAX, "async.execute")
def parse_execute(p: OpParser, op: OpState) -> Steps:
    tokens = p.operands_in("[", "]") if p.at("[") else []
    p.add_operands_of(op, tokens, _TOKEN)
    arguments: list[Argument] = []
    if p.accept("("):
        while p.more(")", not arguments):
            use = p.operand()
            p.expect_keyword("as")
            arguments.append(p.argument())
            add_operand(op, use, colon_type(p))
            held = _held_type(op.operand_types[-1])
            if held is None:
                raise p.error("expected a value of type `!async.value<...>`", use.start)
            arguments[-1].type = held
    set_segments(op, len(tokens), len(arguments))
    op.result_types = [_TOKEN, *optional_arrow_types(p)]
    p.attr_dict(op, keyword=True)
    yield op.add_region(arguments)


@EXTENSION.add(OP_PRINTER, "async.execute")
def print_execute(out: OpPrinter, op: Op) -> None:
    tokens, values = operand_groups(op)
    if tokens:
        write_list(out, " [", tokens, "]")
    for index, (value, argument) in enumerate(zip(values, entry_arguments(op.regions[0]), strict=False)):
        out.write(", " if index else " (", value, " as ")
        out.argument(argument, typed=False)
        out.write(": ", value.type)
    out.write(")" if values else "")
    write_arrow_types(out, op.form.result_types[1:])
    out.attr_dict(op, keyword=True)
    write_region(out, " ", op.regions[0], arguments=False)
