"""The short ways in which StableHLO ops state their types. Each may also be a whole function type."""

from collections.abc import Sequence
from typing import Final

from irls.dialects.shared.clauses import type_of_kind
from irls.ir.core import Op
from irls.ir.terms.term import Type
from irls.ir.terms.types import ComplexType, FunctionType, TensorType, TupleType
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, OpPrinter, Shown, Slot

EXTENSION: Final = Extension()


def _assign(p: OpParser, slots: list[Slot], types: Sequence[Type], start: int) -> None:
    """One type for each slot, the last being the result's, or else one function type."""
    if len(types) == 1 and isinstance(types[0], FunctionType):
        signature = types[0]
        if len(signature.inputs) != len(slots) - 1 or len(signature.results) != 1:
            raise p.error(f"expected a function type with {len(slots) - 1} inputs and one result", start)
        types = signature.inputs + signature.results
    for slot, type_ in zip(slots, types, strict=True):
        slot.types = [type_]


def _print_short(out: OpPrinter, op: Op, short: Sequence[Type], implied: Sequence[Type | None]) -> None:
    if tuple(implied) == op.form.operand_types + op.form.result_types:
        out.join(short)
    else:
        out.functional_type(op.form.operand_types, op.form.result_types)


@EXTENSION.add(DIRECTIVE, "stablehlo.SharedType")
def parse_shared_type(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    start = p.pos
    type_ = p.type()
    _assign(p, slots, [type_] * (1 if isinstance(type_, FunctionType) else len(slots)), start)


@EXTENSION.add(DIRECTIVE_PRINTER, "stablehlo.SharedType", "stablehlo.SharedTypes")
def print_shared_type(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    _print_short(out, op, op.form.result_types, op.form.result_types * (len(op.operands) + 1))


@EXTENSION.add(DIRECTIVE, "stablehlo.SharedTypes")
def parse_shared_types(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    """For any number of operands."""
    operands, types, result = slots
    each = [Slot("") for _ in operands.uses]
    parse_shared_type(p, op, [*each, result])
    types.types = [slot.types[0] for slot in each]


def _part_type(type_: Type) -> Type | None:
    if isinstance(type_, TensorType) and isinstance(type_.element, ComplexType):
        return type_.with_element(type_.element.element)
    return None


@EXTENSION.add(DIRECTIVE, "stablehlo.ComplexType")
def parse_complex_type(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    start = p.pos
    type_ = p.type()
    part = _part_type(type_)
    if part is None and not isinstance(type_, FunctionType):
        raise p.error("expected a tensor of complex numbers, or a function type", start)
    _assign(p, slots, [type_] if part is None else [part, part, type_], start)


@EXTENSION.add(DIRECTIVE_PRINTER, "stablehlo.ComplexType")
def print_complex_type(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    result = op.form.result_types[0]
    _print_short(out, op, [result], [_part_type(result), _part_type(result), result])


@EXTENSION.add(DIRECTIVE, "stablehlo.SelectTypes")
def parse_select_types(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    start = p.pos
    types = p.types()
    if len(types) != (1 if isinstance(types[0], FunctionType) else 2):
        raise p.error("expected the types of the predicate and of the result, or a function type", start)
    _assign(p, slots, types[:1] + types[1:] * 3, start)


@EXTENSION.add(DIRECTIVE_PRINTER, "stablehlo.SelectTypes")
def print_select_types(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    predicate, result = op.form.operand_types[0], op.form.result_types[0]
    _print_short(out, op, [predicate, result], [predicate, result, result, result])


@EXTENSION.add(DIRECTIVE, "stablehlo.TupleType")
def parse_tuple_type(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    type_ = type_of_kind(p, TupleType, "a tuple type")
    slots[0].types = list(type_.members)
    slots[1].types = [type_]


@EXTENSION.add(DIRECTIVE, "stablehlo.PairedTypes")
def parse_paired_types(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    """Each result has the type of its operand."""
    slots[0].types = p.types()
    slots[1].types = list(slots[0].types)


@EXTENSION.add(DIRECTIVE_PRINTER, "stablehlo.TupleType", "stablehlo.PairedTypes")
def print_result_types(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.join(op.form.result_types)
