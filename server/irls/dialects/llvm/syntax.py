"""The syntax of the `llvm` dialect: instructions here, and the rest in the modules that this one includes."""

from collections.abc import Sequence
from typing import Final

from irls.dialects.llvm import attributes, calls, symbols, types
from irls.dialects.llvm.types import ARRAY_KIND, DYNAMIC_INDEX, may_be_compatible, member_type
from irls.dialects.shared.clauses import (
    add_operand,
    colon_function_type,
    colon_type,
    counted_operands,
    enum_of,
    enum_text,
    keyword_among,
    required,
    set_attribute,
    sized_integer,
    split,
    write_list,
)
from irls.dialects.shared.index_lists import mixed_entries
from irls.dialects.shared.switches import case_values, parse_destination, print_cases, print_destination
from irls.ir.core import Op
from irls.ir.terms.attributes import (
    UNIT,
    DenseArrayAttr,
    IntegerAttr,
    TypeAttr,
    dense_array_attr,
    integer_attr,
    type_attr,
)
from irls.ir.terms.term import Attribute
from irls.ir.terms.types import I1, I32, VectorType, is_dialect_type, vector_type
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, OP_PRINTER, OP_SYNTAX, OpPrinter, Shown, Slot

EXTENSION: Final = Extension(attributes.EXTENSION, calls.EXTENSION, symbols.EXTENSION, types.EXTENSION)


@EXTENSION.add(OP_SYNTAX, "llvm.icmp", "llvm.fcmp")
def parse_comparison(p: OpParser, op: OpState) -> None:
    start = p.pos
    predicates = enum_of(op.name, "predicate")
    predicate = predicates.cases.get(p.string())
    if predicate is None:
        raise p.error(f"expected one of {predicates.choices()}", start)
    op.attributes["predicate"] = integer_attr(predicate)
    uses = counted_operands(p, 2)
    p.attr_dict(op)
    start = p.pos
    compared = colon_type(p)
    if not may_be_compatible(compared):
        raise p.error("expected a type that LLVM has", start, "bad-type")
    p.add_operands_of(op, uses, compared)
    op.result_types = [compared.with_element(I1) if isinstance(compared, VectorType) else I1]


@EXTENSION.add(OP_PRINTER, "llvm.icmp", "llvm.fcmp")
def print_comparison(out: OpPrinter, op: Op) -> None:
    write_list(out, f' "{enum_text(op, "predicate")}" ', op.operands)
    out.attr_dict(op, ("predicate",))
    out.write(" : ", op.operands[0].type)


@EXTENSION.add(OP_SYNTAX, "llvm.alloca")
def parse_alloca(p: OpParser, op: OpState) -> None:
    if p.accept_keyword("inalloca"):
        op.attributes["inalloca"] = UNIT
    count = p.operand()
    p.expect_keyword("x")
    element = p.type()
    p.attr_dict(op)
    alignment = op.attributes.get("alignment")
    if isinstance(alignment, IntegerAttr) and alignment.value == 0:
        del op.attributes["alignment"]
    start = p.pos
    signature = colon_function_type(p)
    if len(signature.inputs) != 1 or len(signature.results) != 1:
        raise p.error("expected a function type with one argument and one result", start)
    add_operand(op, count, signature.inputs[0])
    op.result_types = list(signature.results)
    set_attribute(p, op, "elem_type", type_attr(element))


@EXTENSION.add(OP_PRINTER, "llvm.alloca")
def print_alloca(out: OpPrinter, op: Op) -> None:
    out.write(" inalloca " if op.get("inalloca") else " ", op.operands[0])
    out.write(" x ", required(op.get("elem_type"), TypeAttr).value)
    out.attr_dict(op, ("inalloca", "elem_type"))
    out.write(" : ")
    out.functional_type(op.form.operand_types, op.form.result_types)


@EXTENSION.add(OP_SYNTAX, "llvm.landingpad")
def parse_landing_pad(p: OpParser, op: OpState) -> None:
    if p.accept_keyword("cleanup"):
        op.attributes["cleanup"] = UNIT
    while p.accept("("):
        keyword_among(p, ("catch", "filter"))
        add_operand(op, p.operand(), colon_type(p))
        p.expect(")")
    op.result_types = [colon_type(p)]


@EXTENSION.add(OP_PRINTER, "llvm.landingpad")
def print_landing_pad(out: OpPrinter, op: Op) -> None:
    out.write(" cleanup" if op.get("cleanup") else "")
    for clause in op.operands:
        out.write(
            " (filter " if is_dialect_type(clause.type, ARRAY_KIND) else " (catch ", clause, " : ", clause.type, ")"
        )
    out.write(" : ", op.results[0].type)


@EXTENSION.add(DIRECTIVE, "llvm.GEPIndices")
def parse_indices(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    numbers: list[int] = []
    while not numbers or p.accept(","):
        if p.peek() == "%":
            slots[0].uses.append(p.operand())
            numbers.append(DYNAMIC_INDEX)
        else:
            numbers.append(sized_integer(p, 32))
    slots[1].attribute = dense_array_attr(I32, tuple(numbers))


@EXTENSION.add(DIRECTIVE_PRINTER, "llvm.GEPIndices")
def print_indices(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.join(mixed_entries(shown[0].values, shown[1].attribute, DYNAMIC_INDEX))


def _numbers(stored: Attribute | None) -> Sequence[int]:
    return stored.values if isinstance(stored, DenseArrayAttr) else ()


@EXTENSION.add(DIRECTIVE, "llvm.InsertExtractValueElementType")
def parse_member_type(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    member, container, positions = slots
    found = container.types[0]
    for position in _numbers(positions.attribute):
        inner = member_type(found, position)
        if inner is None:
            raise p.error(f"this type has no member at position {position}", container.uses[0].start, "bad-type")
        found = inner
    member.types = [found]


@EXTENSION.add(DIRECTIVE, "llvm.ShuffleType")
def parse_shuffle_type(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    source, result, mask = slots
    vector = source.types[0]
    count = len(_numbers(mask.attribute))
    if not isinstance(vector, VectorType) or len(vector.scalable) != 1 or not count:
        raise p.error("expected vectors of one dimension, and a mask that is not empty", source.uses[0].start)
    result.types = [vector_type((count,), vector.element, vector.scalable)]


@EXTENSION.add(DIRECTIVE_PRINTER, "llvm.InsertExtractValueElementType", "llvm.ShuffleType")
def print_nothing(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    """These types follow from the others."""


@EXTENSION.add(DIRECTIVE, "llvm.SwitchOpCases")
def parse_switch_cases(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    flag, values, blocks, operands, _ = slots
    start = p.pos
    numbers: list[int] = []
    p.expect("[")
    while p.more("]", not numbers):
        numbers.append(sized_integer(p))
        p.expect(":")
        parse_destination(p, blocks, operands)
    if numbers:
        values.attribute = case_values(p, flag.types[0], numbers, start)


@EXTENSION.add(DIRECTIVE_PRINTER, "llvm.SwitchOpCases")
def print_switch_cases(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    _, values, blocks, operands, _ = shown
    out.write("[")
    print_cases(out, values, blocks, operands, "")
    out.newline()
    out.write("]")


@EXTENSION.add(DIRECTIVE, "llvm.IndirectBrOpSucessors")
def parse_destinations(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    _, blocks, operands, _ = slots
    p.expect("[")
    while p.more("]", not blocks.uses):
        parse_destination(p, blocks, operands)


@EXTENSION.add(DIRECTIVE_PRINTER, "llvm.IndirectBrOpSucessors")
def print_destinations(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    _, blocks, operands, _ = shown
    groups = split(operands.values, operands.sizes)
    out.write("[")
    for index, block in enumerate(blocks.blocks):
        out.write(", " if index else "")
        print_destination(out, block, groups[index])
    out.write("]")
