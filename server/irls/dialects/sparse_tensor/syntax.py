"""The sparse_tensor dialect: ranges of levels, and the loops over them."""

from collections.abc import Sequence
from typing import Final

from irls.dialects.shared.clauses import (
    assignments,
    bind_assignments,
    colon_type,
    entry_arguments,
    operand_groups,
    required,
    set_segments,
    split,
    terminated_region,
    types_of,
    write_arrow_types,
    write_assignments,
    write_list,
    write_region,
)
from irls.dialects.sparse_tensor import attributes
from irls.ir.core import Op, Value
from irls.ir.terms.attributes import ArrayAttr, IntegerAttr, array_attr, integer_attr
from irls.ir.terms.term import Attribute, Pieces, Type
from irls.ir.terms.types import INDEX, dialect_type, is_dialect_type
from irls.ir.type_id import type_kind
from irls.specs.extension import Extension
from irls.specs.formats.parameters import parse_integer
from irls.specs.op_parser import Argument, OpParser, OpState, Steps, Use
from irls.specs.syntax_hooks import (
    DIRECTIVE,
    DIRECTIVE_PRINTER,
    OP_PRINTER,
    OP_SYNTAX,
    TERM_DIRECTIVE,
    TERM_DIRECTIVE_PRINTER,
    NotPrintable,
    OpPrinter,
    Shown,
    Slot,
)
from irls.syntax.terms import TermParser

_ITERATION_SPACE_KIND: Final = type_kind("sparse_tensor.iter_space")
EXTENSION: Final = Extension(attributes.EXTENSION)

_YIELD: Final = "sparse_tensor.yield"
_USED_LEVELS: Final = "crdUsedLvls"
_MOST_MARKS: Final = 64


def _level_range(p: TermParser) -> tuple[int, int]:
    """`1 to 3`, or `1` for `1 to 2`."""
    start = p.pos
    low = parse_integer(p, signed=False)
    high = parse_integer(p, signed=False) if p.accept_keyword("to") else low + 1
    if high <= low:
        raise p.error("this range of levels is empty", start)
    return low, high


@EXTENSION.add(TERM_DIRECTIVE, "sparse_tensor.LevelRange")
def parse_levels_of_type(p: TermParser, values: list[object]) -> None:
    values[:] = _level_range(p)


@EXTENSION.add(TERM_DIRECTIVE_PRINTER, "sparse_tensor.LevelRange")
def level_range_text(values: list[object]) -> Pieces:
    low, high = values
    return (str(low) if isinstance(low, int) and high == low + 1 else f"{low} to {high}",)


@EXTENSION.add(DIRECTIVE, "sparse_tensor.LevelRange")
def parse_levels_of_op(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    for slot, level in zip(slots, _level_range(p), strict=True):
        slot.attribute = integer_attr(level, INDEX)


@EXTENSION.add(DIRECTIVE_PRINTER, "sparse_tensor.LevelRange")
def print_levels_of_op(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write(*level_range_text([required(level.attribute, IntegerAttr).value for level in shown]))


def _marked_arguments(p: OpParser) -> tuple[list[Argument], list[int]]:
    """`%a, _, %b`: the arguments, and their positions in the list."""
    arguments: list[Argument] = []
    positions: list[int] = []
    for position in range(_MOST_MARKS):
        if not p.accept_keyword("_"):
            arguments.append(p.argument())
            positions.append(position)
        if not p.accept(","):
            return arguments, positions
    raise p.error(f"this list passes the limit of {_MOST_MARKS} entries")


def _bit_set(positions: Sequence[int]) -> Attribute:
    return integer_attr(sum([1 << position for position in positions]))


def _iterator_type(p: OpParser, space: Type, use: Use) -> Type:
    if not is_dialect_type(space, _ITERATION_SPACE_KIND):
        raise p.error(f"`{use.name}` must be given a `!sparse_tensor.iter_space` type", use.start)
    return dialect_type(space.dialect, "iterator", space.pieces, space.parameters)


def _loop_header(p: OpParser, op: OpState, spaces: list[Use], enclosed: bool) -> list[Argument]:
    """From `at(...)` to the result types. It gives the arguments that precede the iterators in each region."""
    coordinates: list[Argument] = []
    levels: list[int] = []
    if p.accept_keyword("at"):
        p.expect("(")
        if not p.at(")"):
            coordinates, levels = _marked_arguments(p)
        p.expect(")")
    for coordinate in coordinates:
        coordinate.type = INDEX
    op.attributes[_USED_LEVELS] = _bit_set(levels)
    carries = p.accept_keyword("iter_args")
    carried, initial = assignments(p) if carries else ([], [])
    if enclosed:
        p.expect(":")
    p.add_operands(op, spaces, p.type_list_in_parentheses() if enclosed else [colon_type(p)])
    if carries:
        p.expect("->")
        op.result_types += p.result_types()
        bind_assignments(p, op, carried, initial, op.result_types)
    return carried + coordinates


@EXTENSION.add(OP_SYNTAX, "sparse_tensor.iterate")
def parse_iterate(p: OpParser, op: OpState) -> Steps:
    iterator = p.argument()
    p.expect_keyword("in")
    space = p.operand()
    arguments = _loop_header(p, op, [space], False)
    iterator.type = _iterator_type(p, op.operand_types[0], space)
    yield terminated_region(p, op, _YIELD, [*arguments, iterator])
    p.attr_dict(op)


@EXTENSION.add(OP_SYNTAX, "sparse_tensor.coiterate")
def parse_coiterate(p: OpParser, op: OpState) -> Steps:
    spaces = p.operands_in("(", ")")
    arguments = _loop_header(p, op, spaces, True)
    set_segments(op, len(spaces), len(op.operands) - len(spaces))
    cases: list[Attribute] = []
    while p.accept_keyword("case"):
        start = p.pos
        iterators, positions = _marked_arguments(p)
        for iterator, position in zip(iterators, positions, strict=True):
            if position >= len(spaces):
                raise p.error(f"the op has only {len(spaces)} iteration spaces", start)
            iterator.type = _iterator_type(p, op.operand_types[position], spaces[position])
        cases.append(_bit_set(positions))
        yield terminated_region(p, op, _YIELD, [*arguments, *iterators])
    op.attributes["cases"] = array_attr(tuple(cases))
    p.attr_dict(op)


def _bits(attribute: object) -> int:
    return required(attribute, IntegerAttr).value % (1 << _MOST_MARKS)


def _print_marked(out: OpPrinter, arguments: Sequence[Value], bits: int, length: int) -> None:
    remaining = iter(arguments)
    for position in range(max(length, bits.bit_length())):
        out.write(", " if position else "")
        if bits >> position & 1:
            out.argument(next(remaining), typed=False)
        else:
            out.write("_")


def _print_bindings(out: OpPrinter, op: Op, initial: Sequence[Value], iterators: int) -> None:
    levels = _bits(op.get(_USED_LEVELS))
    carried, coordinates, _ = split(entry_arguments(op.regions[0]), (len(initial), levels.bit_count(), iterators))
    if levels:
        out.write(" at(")
        _print_marked(out, coordinates, levels, 0)
        out.write(")")
    if initial:
        out.write(" iter_args")
        write_assignments(out, carried, initial)


@EXTENSION.add(OP_PRINTER, "sparse_tensor.iterate")
def print_iterate(out: OpPrinter, op: Op) -> None:
    if not op.operands or not op.regions or not entry_arguments(op.regions[0]):
        raise NotPrintable
    out.write(" ")
    out.argument(entry_arguments(op.regions[0])[-1], typed=False)
    out.write(" in ", op.operands[0])
    _print_bindings(out, op, op.operands[1:], 1)
    out.write(" : ", op.operands[0].type)
    write_arrow_types(out, types_of(op.results))
    write_region(out, " ", op.regions[0], arguments=False, terminator=False)
    out.attr_dict(op, (_USED_LEVELS,))


@EXTENSION.add(OP_PRINTER, "sparse_tensor.coiterate")
def print_coiterate(out: OpPrinter, op: Op) -> None:
    spaces, initial = operand_groups(op)
    cases = [_bits(case) for case in required(op.get("cases"), ArrayAttr).elements]
    if not cases or len(cases) != len(op.regions):
        raise NotPrintable
    write_list(out, " (", spaces, ")")
    _print_bindings(out, op, initial, cases[0].bit_count())
    write_list(out, " : (", types_of(spaces), ")")
    write_arrow_types(out, types_of(op.results))
    shared = len(entry_arguments(op.regions[0])) - cases[0].bit_count()
    for case, region in zip(cases, op.regions, strict=True):
        out.newline()
        out.write("case ")
        _print_marked(out, split(entry_arguments(region), (shared, case.bit_count()))[1], case, len(spaces))
        write_region(out, " ", region, arguments=False, terminator=False)
    out.attr_dict(op, (_USED_LEVELS, "cases"))
