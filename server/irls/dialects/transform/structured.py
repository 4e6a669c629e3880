"""The `transform.structured` and `transform.match.structured` ops."""

from typing import Final

from irls.dialects.shared.clauses import (
    add_operand,
    colon_type,
    required,
    set_attribute,
    sized_integer,
    type_of_kind,
    types_of,
    write_list,
)
from irls.dialects.shared.index_lists import parse_index_list, print_index_list
from irls.ir.core import Op
from irls.ir.terms.attributes import IntegerAttr, dense_array_attr, integer_attr
from irls.ir.terms.types import DYNAMIC, I64, FunctionType
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import (
    DIRECTIVE,
    DIRECTIVE_PRINTER,
    OP_PRINTER,
    OP_SYNTAX,
    OpPrinter,
    Shown,
    Slot,
)

EXTENSION: Final = Extension()


@EXTENSION.add(DIRECTIVE, "transform.SemiFunctionType")
def parse_semi_function_type(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    """`(type) -> results`, or just `type` if the op may do without results."""
    if not p.at("(") and slots[-1].name != "false":
        slots[0].types = [p.type()]
        return
    p.expect("(")
    slots[0].types = [p.type()]
    p.expect(")")
    p.expect("->")
    slots[1].types = p.result_types()


@EXTENSION.add(DIRECTIVE_PRINTER, "transform.SemiFunctionType")
def print_semi_function_type(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if shown[1].types:
        out.functional_type(shown[0].types, shown[1].types)
    else:
        out.join(shown[0].types)


@EXTENSION.add(DIRECTIVE, "transform.ContinuousTileSizeTypes", "transform.MultitileSizesTypes")
def parse_size_types(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    """`(target) -> result`, where the one result type serves for all results."""
    start = p.pos
    signature = type_of_kind(p, FunctionType, "a function type")
    if len(signature.inputs) != 1 or len(signature.results) != 1:
        raise p.error("expected a function type with one input and one result", start)
    slots[0].types = list(signature.inputs)
    for slot in slots[1:]:
        slot.types = list(signature.results)


@EXTENSION.add(DIRECTIVE_PRINTER, "transform.ContinuousTileSizeTypes", "transform.MultitileSizesTypes")
def print_size_types(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.functional_type(shown[0].types, shown[1].types)


@EXTENSION.add(DIRECTIVE, "transform.PackedOrDynamicIndexList")
def parse_packed_or_listed(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    packed, values, numbers = slots
    if p.accept("*"):
        p.expect("(")
        packed.uses = [p.operand()]
        p.expect(")")
        numbers.attribute = dense_array_attr(I64, ())
    else:
        values.uses, numbers.attribute = parse_index_list(p)


@EXTENSION.add(DIRECTIVE_PRINTER, "transform.PackedOrDynamicIndexList")
def print_packed_or_listed(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    packed, values, numbers = shown
    if packed.values:
        write_list(out, "*(", packed.values, ")")
    else:
        print_index_list(out, values.values, numbers.attribute)


@EXTENSION.add(OP_SYNTAX, "transform.structured.split")
def parse_split(p: OpParser, op: OpState) -> None:
    target = p.operand()
    p.expect_keyword("after")
    chunks = p.operand() if p.peek() == "%" else None
    size = sized_integer(p) if chunks is None else DYNAMIC
    p.attr_dict(op)
    set_attribute(p, op, "static_chunk_sizes", integer_attr(size))
    op.result_types.append(colon_type(p))
    add_operand(op, target, op.result_types[0])
    if chunks is not None:
        p.expect(",")
        add_operand(op, chunks, p.type())


@EXTENSION.add(OP_PRINTER, "transform.structured.split")
def print_split(out: OpPrinter, op: Op) -> None:
    size = required(op.get("static_chunk_sizes"), IntegerAttr).value
    out.write(" ", *op.operands[:1], " after ", *(op.operands[1:] if size == DYNAMIC else (str(size),)))
    out.attr_dict(op, ("static_chunk_sizes",))
    write_list(out, " : ", types_of(op.operands))
