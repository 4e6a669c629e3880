"""The clauses of the `omp` dialect. Those that name a region's arguments, and the loops, are in `regions`."""

from collections.abc import Iterator, Sequence
from typing import Final

from irls.dialects.omp import regions
from irls.dialects.shared.clauses import (
    add_operand,
    attribute_of_kind,
    colon_type,
    colon_types,
    integers_in_brackets,
    keyword_among,
    operand_groups,
    parse_typed_operand,
    required,
    set_segments,
    trailing_operands,
    write_list,
    write_typed_operands,
)
from irls.dialects.shared.enum_keywords import case_keyword, enum_case, held_enum, holding, parse_case
from irls.ir.core import Op, Value
from irls.ir.terms.attributes import (
    UNIT,
    ArrayAttr,
    IntegerAttr,
    SymbolRefAttr,
    TypeAttr,
    array_attr,
    integer_attr,
    type_attr,
)
from irls.ir.terms.term import Attribute, Term
from irls.ir.terms.types import I64, INDEX
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.spec import OpSpec
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, OP_PRINTER, OP_SYNTAX, OpPrinter, Shown, Slot

EXTENSION: Final = Extension(regions.EXTENSION)

_HINTS: Final = ("uncontended", "contended", "nonspeculative", "speculative")
_MAP_FLAGS: Final = "omp.clause_map_flags"
# The keywords of `map_clauses` in the order of printing, and the flags that each sets. MLIR ignores any other.
_MAP_KEYWORDS: Final = {
    **{keyword: keyword for keyword in ("always", "implicit", "ompx_hold", "close", "present")},
    "tofrom": "to|from",
    "from": "from",
    "to": "to",
    "delete": "del",
    "return_param": "return_param",
    "storage": "storage",
    "private": "priv",
    **{keyword: keyword for keyword in ("literal", "attach", "attach_always", "attach_none", "attach_auto")},
    **{keyword: keyword for keyword in ("ref_ptr", "ref_ptee", "ref_ptr_ptee", "is_device_ptr")},
}


def _entries(p: OpParser) -> Iterator[None]:
    """Once for each entry of a list of one or more."""
    yield None
    while p.accept(","):
        yield None


def _term(op: OpState, slot: Slot) -> str:
    """The kind of attribute that the slot takes."""
    attribute = op.name.attribute(slot.name) if isinstance(op.name, OpSpec) else None
    assert attribute is not None
    return attribute.term


def _write_entries(out: OpPrinter, entries: Sequence[Sequence[str | Term | Value]]) -> None:
    for index, entry in enumerate(entries):
        out.write(", " if index else "", *entry)


def _paired(values: Shown, attributes: Shown) -> list[tuple[Value, Attribute]]:
    return list(zip(values.values, required(attributes.attribute, ArrayAttr).elements, strict=False))


@EXTENSION.add(DIRECTIVE, "omp.ClauseAttr", "omp.CaptureType")
def parse_keyword(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    slots[0].attribute = parse_case(p, _term(op, slots[0]))


@EXTENSION.add(DIRECTIVE_PRINTER, "omp.ClauseAttr", "omp.CaptureType")
def print_keyword(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write(case_keyword(shown[0].attribute))


@EXTENSION.add(DIRECTIVE, "omp.SynchronizationHint")
def parse_hint(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    hints = set() if p.accept_keyword("none") else {keyword_among(p, _HINTS) for _ in _entries(p)}
    slots[0].attribute = integer_attr(sum([1 << _HINTS.index(hint) for hint in hints]))


@EXTENSION.add(DIRECTIVE_PRINTER, "omp.SynchronizationHint")
def print_hint(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    bits = required(shown[0].attribute, IntegerAttr).value
    out.join([hint for position, hint in enumerate(_HINTS) if bits >> position & 1] or ["none"])


@EXTENSION.add(DIRECTIVE, "omp.AllocateAndAllocator")
def parse_allocate(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    for _ in _entries(p):
        parse_typed_operand(p, slots[2])
        p.expect("->")
        parse_typed_operand(p, slots[0])


@EXTENSION.add(DIRECTIVE_PRINTER, "omp.AllocateAndAllocator")
def print_allocate(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    pairs = zip(shown[2].values, shown[0].values, strict=False)
    _write_entries(out, [(by, " : ", by.type, " -> ", value, " : ", value.type) for by, value in pairs])


@EXTENSION.add(DIRECTIVE, "omp.AlignedClause")
def parse_aligned(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    alignments: list[Attribute] = []
    for _ in _entries(p):
        parse_typed_operand(p, slots[0])
        p.expect("->")
        alignments.append(p.attribute())
    slots[2].attribute = array_attr(tuple(alignments))


@EXTENSION.add(DIRECTIVE_PRINTER, "omp.AlignedClause")
def print_aligned(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    _write_entries(out, [(value, " : ", value.type, " -> ", to) for value, to in _paired(shown[0], shown[2])])


@EXTENSION.add(DIRECTIVE, "omp.LinearClause")
def parse_linear(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    for _ in _entries(p):
        slots[0].uses.append(p.operand())
        p.expect("=")
        slots[2].uses.append(p.operand())
        slots[0].types.append(colon_type(p))


@EXTENSION.add(DIRECTIVE_PRINTER, "omp.LinearClause")
def print_linear(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    pairs = zip(shown[0].values, shown[2].values, strict=False)
    _write_entries(out, [(value, " = ", step, " : ", value.type) for value, step in pairs])


@EXTENSION.add(DIRECTIVE, "omp.Copyprivate")
def parse_copyprivate(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    functions: list[Attribute] = []
    for _ in _entries(p):
        slots[0].uses.append(p.operand())
        p.expect("->")
        functions.append(attribute_of_kind(p, SymbolRefAttr, "a symbol such as `@name`"))
        slots[0].types.append(colon_type(p))
    slots[2].attribute = array_attr(tuple(functions))


@EXTENSION.add(DIRECTIVE_PRINTER, "omp.Copyprivate")
def print_copyprivate(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    _write_entries(out, [(value, " -> ", copy, " : ", value.type) for value, copy in _paired(shown[0], shown[2])])


@EXTENSION.add(DIRECTIVE, "omp.DependVarList")
def parse_depend(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    kinds: list[Attribute] = []
    for _ in _entries(p):
        kinds.append(parse_case(p, "omp.clause_task_depend"))
        p.expect("->")
        parse_typed_operand(p, slots[0])
    slots[2].attribute = array_attr(tuple(kinds))


@EXTENSION.add(DIRECTIVE_PRINTER, "omp.DependVarList")
def print_depend(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    pairs = _paired(shown[0], shown[2])
    _write_entries(out, [(case_keyword(kind), " -> ", value, " : ", value.type) for value, kind in pairs])


@EXTENSION.add(DIRECTIVE, "omp.OrderClause")
def parse_order(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    if p.peek_keyword() in held_enum(p, "omp.order_mod").cases:
        slots[1].attribute = parse_case(p, "omp.order_mod")
        p.expect(":")
    slots[0].attribute = parse_case(p, "omp.orderkind")


@EXTENSION.add(DIRECTIVE_PRINTER, "omp.OrderClause")
def print_order(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write(":".join([case_keyword(part.attribute) for part in reversed(shown) if part.attribute is not None]))


@EXTENSION.add(DIRECTIVE, "omp.ScheduleClause")
def parse_schedule(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    kind, modifier, simd, chunk, _ = slots
    takes_chunk = p.peek_keyword() in ("static", "dynamic", "guided")
    kind.attribute = parse_case(p, "omp.schedulekind")
    if takes_chunk and p.accept("="):
        parse_typed_operand(p, chunk)
    if not p.accept(","):
        return
    if p.accept_keyword("simd"):
        modifier.attribute, simd.attribute = enum_case(p, "omp.sched_mod", "none"), UNIT
        return
    modifier.attribute = parse_case(p, "omp.sched_mod")
    if p.accept(","):
        p.expect_keyword("simd")
        simd.attribute = UNIT


@EXTENSION.add(DIRECTIVE_PRINTER, "omp.ScheduleClause")
def print_schedule(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    kind, modifier, simd, chunk, _ = shown
    out.write(case_keyword(kind.attribute))
    write_typed_operands(out, " = ", chunk.values)
    out.write("" if modifier.attribute is None else f", {case_keyword(modifier.attribute)}")
    out.write("" if simd.attribute is None else ", simd")


@EXTENSION.add(DIRECTIVE, "omp.GrainsizeClause", "omp.NumTasksClause")
def parse_granularity(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    if p.peek_keyword():
        parse_keyword(p, op, slots)
        p.expect(",")
    parse_typed_operand(p, slots[1])


@EXTENSION.add(DIRECTIVE_PRINTER, "omp.GrainsizeClause", "omp.NumTasksClause")
def print_granularity(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    modifier = shown[0].attribute
    write_typed_operands(out, "" if modifier is None else f"{case_keyword(modifier)}, ", shown[1].values)


@EXTENSION.add(DIRECTIVE, "omp.MapClause")
def parse_map_flags(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    flags = 0
    for _ in _entries(p):
        flags |= held_enum(p, _MAP_FLAGS).value_of(_MAP_KEYWORDS.get(p.keyword(), "none")) or 0
    slots[0].attribute = holding(p, _MAP_FLAGS, flags)


@EXTENSION.add(DIRECTIVE_PRINTER, "omp.MapClause")
def print_map_flags(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    left = set(case_keyword(shown[0].attribute).split("|"))
    keywords: list[str] = []
    for keyword, flags in _MAP_KEYWORDS.items():
        if left.issuperset(flags.split("|")):
            left.difference_update(flags.split("|"))
            keywords.append(keyword)
    out.join(keywords or ["none"])


@EXTENSION.add(DIRECTIVE, "omp.MembersIndex")
def parse_member_indices(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    paths = [integers_in_brackets(p) for _ in _entries(p)]
    slots[0].attribute = array_attr(tuple([array_attr(tuple([integer_attr(x) for x in path])) for path in paths]))


@EXTENSION.add(DIRECTIVE_PRINTER, "omp.MembersIndex")
def print_member_indices(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.join(required(shown[0].attribute, ArrayAttr).elements)


@EXTENSION.add(OP_SYNTAX, "omp.target_allocmem")
def parse_allocation(p: OpParser, op: OpState) -> None:
    add_operand(op, p.operand(), colon_type(p))
    p.expect(",")
    op.attributes["in_type"] = type_attr(p.type())
    if p.accept("("):
        p.add_operands(op, p.operands(), colon_types(p))
        p.expect(")")
    parameters = len(op.operands) - 1
    shape = trailing_operands(p)
    p.add_operands_of(op, shape, INDEX)
    set_segments(op, 1, parameters, len(shape))
    op.result_types = [I64]
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "omp.target_allocmem")
def print_allocation(out: OpPrinter, op: Op) -> None:
    device, parameters, shape = operand_groups(op)
    write_typed_operands(out, " ", device, ", ")
    out.write(required(op.get("in_type"), TypeAttr).value)
    write_typed_operands(out, "(", parameters, ")")
    write_list(out, ", " if shape else "", shape)
    out.attr_dict(op, ("in_type",))
