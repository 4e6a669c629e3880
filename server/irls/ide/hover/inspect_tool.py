"""The facts about ops and values where a project's tool is the judge. They replace what irls would say itself."""

from dataclasses import replace
from typing import Final

from irls.base.diagnostic import Span
from irls.base.wording import shortened
from irls.bytecode.layout import RECORDS
from irls.bytecode.report import costs
from irls.ide.cursor import Cursor, Token
from irls.ide.hover.inspect_ops import IsolationFacts, OpFacts, PropertyFacts, RecordFacts, RegionFacts, op_facts
from irls.ide.hover.inspect_terms import type_text
from irls.ide.hover.inspect_values import ValueFacts
from irls.ide.hover.static_facts import constant_of
from irls.ide.op_count import count_tool_ops
from irls.ir.core import Item, Op
from irls.ir.forms import NO_PROPERTIES
from irls.ir.terms.term import Type
from irls.printer.terms import short_text
from irls.toolchain.structure import ToolValue
from irls.workspace.document import Document
from irls.workspace.parts import Part
from irls.workspace.ties import Ties

_PROPERTY_LENGTH: Final = 120
_SIGNATURE_LENGTH: Final = 240
_COMPARED_LENGTH: Final = 4000


def tied_op_at(ties: Ties, cursor: Cursor) -> int | None:
    """The token is tried first, since irls may have taken it for part of another op."""
    if cursor.token is not None and cursor.token.start - cursor.part.start in ties.by_name_offset:
        return ties.by_name_offset[cursor.token.start - cursor.part.start]
    return None if cursor.op is None else ties.by_op.get(cursor.op)


def tool_op_facts(document: Document, ties: Ties, cursor: Cursor) -> OpFacts | None:
    index, ours = tied_op_at(ties, cursor), cursor.op
    if index is None:
        return None if ours is None else _untied(op_facts(document, cursor.part.unit, ours, None))
    layout, theirs, printout = ties.structure.layout, ties.structure.ops[index], ties.printout
    shape = layout.shapes[index]
    if ours is not None and (ties.by_op.get(ours) != index or ours.name != shape.name):
        ours = None
    known = None if ours is None else op_facts(document, cursor.part.unit, ours, None)
    record = None
    if shape.record >= 0:
        data = layout.records[shape.record]
        record = RecordFacts(shape.record, data.hex(" "), len(data), layout.tables[RECORDS].references[shape.record])
    typed = printout is not None and (theirs.operands or theirs.results)
    return OpFacts(
        name=shape.name,
        symbol=shape.symbol,
        status="tool" if known is None or known.status == "opaque" else known.status,
        type=shortened(printout.signature(index), _SIGNATURE_LENGTH) if printout and typed else None,
        result_ids=[value.id for value in theirs.results],
        regions=[RegionFacts(region.blocks, region.ops, region.values) for region in theirs.regions],
        isolation=_isolation(ties, index, known),
        properties=None if printout is None else _properties(document, printout.properties(index), ours, known),
        record=record,
        size=costs.OpSize(layout.own[index], layout.totals[index]),
        adds=None,
        static=[] if known is None else known.static,
        summary=None if known is None else known.summary,
        description=None if known is None else known.description,
        url=None if known is None else known.url,
        op_count=count_tool_ops(ties, index),
    )


def _untied(facts: OpFacts) -> OpFacts:
    return replace(facts, status="untied", result_ids=[None] * len(facts.result_ids), isolation=None, regions=[])


def _scope_name(ties: Ties, index: int) -> str:
    shape = ties.structure.layout.shapes[ties.numbering_root(index)]
    return shape.name if shape.symbol is None else f"@{shape.symbol}"


def _isolation(ties: Ties, index: int, known: OpFacts | None) -> IsolationFacts | None:
    theirs = ties.structure.ops[index]
    if not theirs.regions:
        return None
    if theirs.isolated:
        declared = None if known is None or known.isolation is None else known.isolation.declared
        return IsolationFacts(True, declared, [], None, None)
    captures = [value.name or f"value #{value.id}" for value in ties.captures(index)]
    return IsolationFacts(False, False, captures, theirs.regions[0].first_id, _scope_name(ties, index))


def _properties(
    document: Document, printed: dict[str, str], ours: Op | None, known: OpFacts | None
) -> list[PropertyFacts]:
    """Where irls read the same value as the tool, it can say what the value means, such as `slt` for 2."""
    decoded: dict[str, PropertyFacts] = {}
    if ours is not None and known is not None and known.properties and ours.form.properties is not NO_PROPERTIES:
        entries = document.registry.descriptor(ours.form.name).entries(ours.form.properties.data)
        same = {key for key, entry in entries.items() if short_text(entry, _COMPARED_LENGTH) == printed.get(key)}
        decoded = {fact.name: fact for fact in known.properties if fact.name in same}
    return [
        decoded.get(name) or PropertyFacts(name, shortened(_without_elision(text), _PROPERTY_LENGTH), False)
        for name, text in printed.items()
    ]


def _without_elision(text: str) -> str:
    return text.replace("dense_resource<__elided__>", "dense<...>")


def tied_values(ties: Ties, part: Part, item: Item | None, token: Token) -> list[ToolValue]:
    """The value that a token names, or where `%r:2` is defined, each of them."""
    name, _, number = token.text.partition("#")
    span = Span(token.start - part.start, token.end - part.start)
    op = item if isinstance(item, Op) else None
    found = ties.value_named(f"{name}#{int(number)}" if number and int(number) else name, span, op)
    if found is None or op is None or token.at >= op.at:
        return [] if found is None else [found]
    return [value for value in ties.structure.ops[found.op].results if value.name.partition("#")[0] == name]


def tool_value_type(ties: Ties, value: ToolValue) -> str | None:
    if not value.is_argument and ties.printout is not None:
        types = ties.printout.result_types(value.op)
        if len(types) == len(ties.structure.ops[value.op].results):
            return types[value.index]
    text = ties.structure.type_text(value)
    if text is None and isinstance(term := ties.structure.type_of(value), Type):
        text = type_text(term)
    return text or (ties.printout and ties.printout.argument_type(value.op, *ties.argument_place(value))) or None


def tool_value_facts(document: Document, ties: Ties, cursor: Cursor, value: ToolValue) -> ValueFacts:
    ours, theirs = cursor.value, ties.structure.ops[value.op]
    is_same_result = ours is not None and isinstance(ours.owner, Op) and ties.by_op.get(ours.owner) == value.op
    offset = ties.argument_offsets.get(value, ties.op_offsets.get(value.op))
    return ValueFacts(
        name=value.name,
        type=tool_value_type(ties, value),
        id=value.id,
        uses=value.uses,
        constant=constant_of(ours) if ours is not None and is_same_result else None,
        role="argument" if value.is_argument else "result",
        index=value.index,
        owner=ties.op_name(value.op),
        line=None if offset is None else document.buffer.line_of(cursor.part.start + offset) + 1,
        scope=_scope_name(ties, value.op if value.is_argument else max(theirs.parent, 0)),
    )
