"""The text of a hover, from the facts that `inspect` gathers. It fills one screen at most.

A hover opens with the thing as IR, then says in words what it is, and then gives one labelled line to each fact.
"""

from dataclasses import dataclass
from typing import Final, TypeAlias

from irls.analysis.printed_names import PrintedNames
from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.base.wording import counted
from irls.bytecode.kernels import kernel_under
from irls.ide.cursor import Cursor
from irls.ide.cursor_terms import term_at
from irls.ide.hover.inspect import (
    BlockFacts,
    SymbolFacts,
    block_facts,
    op_facts_at,
    symbol_facts,
    term_facts_at,
    value_facts_at,
)
from irls.ide.hover.inspect_ops import IsolationFacts, OpFacts, PropertyFacts, RecordFacts
from irls.ide.hover.inspect_terms import TermFacts
from irls.ide.hover.inspect_values import ValueFacts
from irls.ide.hover.static_facts import describe_kernel
from irls.ide.hover.statistics import Statistics
from irls.ide.render import Style, share
from irls.ir.core import Block, Op
from irls.ir.unit import Alias
from irls.workspace.document import Document
from irls.workspace.sizes import SET_A_TOOL, Measured, unknown_dialects

Paragraphs: TypeAlias = list[list[str]]

MEASURING: Final = "measuring"

_DOT: Final = " · "
# How much of a list or a text is shown before "N more" or an ellipsis.
_LISTED: Final = 8
_GROUPED: Final = 4
_PROPERTIES: Final = 12
_RECORD_BYTES: Final = 24
_LENGTH: Final = 400
# Properties that are longer than this together get a line each.
_LINE_LENGTH: Final = 60
_NOT_READ: Final = "text that irls cannot read may define values before it"
_NOT_TIED: Final = "this name cannot be tied to one of the tool's values beyond doubt"


@dataclass(frozen=True)
class Hover:
    text: str
    span: Span


def shows_size(cursor: Cursor) -> bool:
    """Whether the hover needs the layout. Those on values and blocks answer without it."""
    token = cursor.token
    if token is None or token.kind in ("value", "block", "comment"):
        return False
    return isinstance(cursor.item, Op | Block | Alias)


def hover(
    document: Document, cursor: Cursor, sizes: Measured | str, names: PrintedNames, style: Style
) -> Job[Hover | None]:
    """`sizes` is the bytecode of the cursor's part, or the reason that there is none."""
    token = cursor.token
    if token is None:
        return None
    ties = None if isinstance(sizes, str) else sizes.ties
    values, count = value_facts_at(document, cursor, sizes, names, _GROUPED)
    if values:
        shown = [lines for value in values for lines in _value(value, _NOT_TIED if ties else _NOT_READ, style)]
        rest = [[f"and {counted(count - _GROUPED, 'more result')}"]] if count > _GROUPED else []
        return Hover(style.page(shown + rest), token.span)
    if cursor.block is not None:
        return Hover(style.page(_block(block_facts(cursor.block), style)), token.span)
    names_tied_op = ties is not None and token.start - cursor.part.start in ties.by_name_offset
    if not shows_size(cursor) and not names_tied_op:
        return None

    caveat = _caveat(document, sizes, style)
    symbol = None if cursor.is_definition else symbol_facts(document, cursor)
    found = None if names_tied_op else term_at(document, cursor)
    if found is not None and not (cursor.symbol and cursor.is_definition):
        term = yield from term_facts_at(found[0], cursor, sizes)
        heading = _term(term, style) if symbol is None else _symbol(symbol, style)
        kernel = [style.prose(line) for line in describe_kernel(kernel_under(found[0]))]
        return Hover(style.page([*heading, kernel, _entry(term, sizes, style), caveat]), found[1])
    if symbol is not None:
        return Hover(style.page(_symbol(symbol, style)), token.span)
    op = (yield from op_facts_at(document, cursor, sizes)) if names_tied_op or cursor.op is cursor.item else None
    return None if op is None else Hover(style.page(_op(op, sizes, caveat, style)), token.span)


def _caveat(document: Document, sizes: Measured | str, style: Style) -> list[str]:
    if (
        isinstance(sizes, str)
        or not sizes.by_irls
        or not (unknown := unknown_dialects(sizes.layout, document.registry))
    ):
        return []
    advice = style.prose(f"its own tool may write other bytes: {SET_A_TOOL}")
    return [f"irls does not know {_listed(unknown, style)}, and {advice}"]


def _whole(sizes: Measured, style: Style) -> str:
    return f"{sizes.layout.total:,} B for {style.prose(_cut(sizes.layout.measured_for))}"


def _cut(text: str) -> str:
    return text if len(text) <= _LENGTH else text[:_LENGTH] + "..."


def _listed(names: list[str], style: Style) -> str:
    shown = ", ".join(style.code(_cut(name)) for name in names[:_LISTED])
    return shown if len(names) <= _LISTED else f"{shown} and {len(names) - _LISTED:,} more"


def _value(value: ValueFacts, why_no_number: str, style: Style) -> Paragraphs:
    name, uses = _cut(value.name), counted(value.uses, "use")
    if value.role is None:
        return [[f"{style.code(name)} is not defined{_DOT}{uses}"]]
    role = "probably an argument" if value.index is None else f"{value.role} {value.index}"
    origin = f"{role} of {style.code(_cut(value.owner or ''))}" + (
        "" if value.line is None else f" (line {value.line})"
    )
    facts = [] if value.constant is None else [style.fact("Constant", style.code(_cut(str(value.constant))))]
    if value.id is None:
        facts.append(style.fact("No number", why_no_number))
    else:
        facts.append(style.fact("Number", f"bytecode value #{value.id}{_in_scope(value.scope, style)}"))
    if value.printed_name is not None and value.printed_name != value.name:
        facts.append(style.fact("Printed as", f"{style.code(value.printed_name)} by mlir-opt"))
    if value.type is None:
        return [[style.ir(name)], [_DOT.join([origin, "unknown type", uses])], facts]
    return [[style.ir(f"{name}: {_cut(value.type)}")], [origin + _DOT + uses], facts]


def _in_scope(scope: str | None, style: Style) -> str:
    return f" in {style.code(_cut(scope))}" if scope else ""


def _block(block: BlockFacts, style: Style) -> Paragraphs:
    label = _cut(block.label)
    if block.id is None:
        return [[f"{style.code(label)} is not defined"]]
    heading = f"{label}({_cut(', '.join(block.arguments))})" if block.arguments else label
    no_predecessor = "none, so it cannot be reached" if block.id else "none, as it is the entry block"
    facts = [
        style.fact("Number", f"block #{block.id} of its region"),
        style.fact("Predecessors", _listed(block.predecessors, style) or no_predecessor),
    ]
    return [[style.ir(heading)], [f"a block of {counted(block.op_count, 'top-level op')}"], facts]


def _symbol(symbol: SymbolFacts, style: Style) -> Paragraphs:
    heading = _cut(symbol.name) + ("" if symbol.type is None else f": {_cut(symbol.type)}")
    return [[style.ir(heading)], [f"defined by {style.code(_cut(symbol.op))} (line {symbol.line})"]]


def _term(term: TermFacts, style: Style) -> Paragraphs:
    heading = term.text if term.alias is None else f"{_cut(term.alias)} = {term.text}"
    return [[style.ir(heading)], [] if term.elements is None else [_DOT.join(_elements(term.elements))]]


def _elements(found: Statistics) -> list[str]:
    parts = [counted(found.count, "element") + (", all equal" if found.splat and found.count > 1 else "")]
    extremes = [] if found.min is None or found.splat else [f"min {found.min}", f"max {found.max}"]
    if found.nans is not None and (found.nans or not found.splat):
        extremes.append(f"{found.nans:,} NaN" if found.nans else "no NaN")
    return [*parts, ", ".join(extremes)] if extremes else parts


def _no_size(reason: str, style: Style) -> str:
    if reason == MEASURING:
        return style.fact("Size", "measuring...")
    return style.fact("No size", style.prose(_cut(reason)))


def _entry(term: TermFacts, sizes: Measured | str, style: Style) -> list[str]:
    entry = term.entry
    if isinstance(sizes, str):
        return [_no_size(sizes, style)]
    if entry is None and sizes.ties is not None:
        return [_no_size("none of the tool's table entries is surely this one", style)]
    if entry is None:
        return [style.fact("No table entry", "it is unused, part of another entry, or only syntax")]
    table = "type" if term.kind == "type" else "attribute"
    total = sizes.layout.total
    used = {None: "", 1: "used once, "}.get(entry.references, f"used {entry.references or 0:,} times, ")
    stored = f"stored as {'binary' if entry.binary else 'text'}"
    lines = [
        style.fact("Entry", f"{table} #{entry.index}, {used}{stored}, {entry.index_width}-byte index"),
        style.fact("Size", f"{entry.size:,} B, {share(entry.size, total)} of {_whole(sizes, style)}"),
    ]
    if entry.adds:
        lines.append(
            style.fact("Adds", f"{entry.adds:,} B that nothing else uses, {share(entry.adds, total)} of the file")
        )
    return lines


def _op(op: OpFacts, sizes: Measured | str, caveat: list[str], style: Style) -> Paragraphs:
    heading = _cut(op.name if op.symbol is None else f"{op.name} @{op.symbol}")
    heading += "" if op.type is None else f" : {op.type}"
    about = [_paragraph(op.summary, style)] if op.summary else []
    if op.regions:
        about.append(_contents(op))
    about += [style.prose(_cut(line)) for line in op.static]
    if op.status == "opaque":
        about.append("irls cannot read this op's text, so its types and properties are unknown")

    facts = _numbers(op, style)
    if op.isolation is not None:
        facts.append(style.fact("Isolation", _isolation(op.isolation, style)))
    facts += _properties(op.properties or [], style) + _op_size(op, sizes, style)
    return [[style.ir(heading)], about, facts, caveat, _documentation(op, style)]


def _contents(op: OpFacts) -> str:
    regions, blocks = counted(len(op.regions), "region"), sum(region.blocks for region in op.regions)
    if not blocks:
        return f"{regions}, empty"
    return ", ".join(
        [regions, counted(blocks, "block"), *([] if op.op_count is None else [counted(op.op_count, "op")])]
    )


def _numbers(op: OpFacts, style: Style) -> list[str]:
    parts = []
    if op.result_ids and op.result_ids[0] is not None:
        first, last = op.result_ids[0], op.result_ids[-1]
        parts.append(f"result #{first}" if first == last else f"results #{first} to #{last}")
    isolation = op.isolation
    if isolation is not None and any(region.values for region in op.regions):
        if isolation.isolated:
            parts.append("values inside start at #0")
        elif isolation.first_id is not None:
            parts.append(f"values inside start at #{isolation.first_id}{_in_scope(isolation.scope, style)}")
    return [style.fact("Numbers", ", ".join(parts))] if parts else []


def _isolation(isolation: IsolationFacts, style: Style) -> str:
    if isolation.isolated is None:
        return "unknown, as text that irls cannot read may define or capture values"
    captures = _listed(isolation.captures, style)
    if isolation.declared:
        return "isolated, as the op declares" + (f", yet it uses {captures}" if captures else "")
    return (
        "isolated, as it captures nothing" if isolation.isolated else f"not isolated, captures {captures or 'nothing'}"
    )


def _properties(properties: list[PropertyFacts], style: Style) -> list[str]:
    shown = [
        style.code(f"{_cut(found.name)} = {_cut(found.decoded)}") + (" (default)" if found.default else "")
        for found in properties[:_PROPERTIES]
    ]
    if len(properties) > _PROPERTIES:
        shown.append(f"and {len(properties) - _PROPERTIES:,} more")
    if len(shown) > 1 and sum(len(f"{found.name} = {found.decoded}, ") for found in properties) > _LINE_LENGTH:
        return [style.fact("Properties", ""), *(f"\N{EN SPACE}{line}" for line in shown)]
    return [style.fact("Properties", ", ".join(shown))] if shown else []


def _op_size(op: OpFacts, sizes: Measured | str, style: Style) -> list[str]:
    if isinstance(sizes, str):
        return [_no_size(sizes, style)]
    if op.size is None:
        return [_no_size("this text cannot be tied to one of the tool's ops beyond doubt", style)] if sizes.ties else []
    total, own = op.size.total, op.size.own
    text = f"{total:,} B" + (f" ({own:,} own, {total - own:,} nested)" if total != own else "")
    lines = [] if op.record is None else [style.fact("Record", _record(op.record, style))]
    lines.append(style.fact("Size", f"{text}, {share(total, sizes.layout.total)} of {_whole(sizes, style)}"))
    if op.adds:
        lines.append(style.fact("Adds", f"{op.adds:,} B of table entries that nothing else uses"))
    return lines


def _record(record: RecordFacts, style: Style) -> str:
    users = "this op's alone" if record.users == 1 else f"shared by {record.users:,} ops"
    shown = record.bytes if record.size <= _RECORD_BYTES else record.bytes[: 3 * _RECORD_BYTES] + "..."
    return f"#{record.index}, {record.size:,} B, {users}" + (f": {style.code(shown)}" if shown else "")


def _paragraph(text: str, style: Style) -> str:
    return style.prose(_cut(" ".join(text.split())))


def _documentation(op: OpFacts, style: Style) -> list[str]:
    opening = (op.description or "").strip().partition("\n\n")[0]
    lines = [_paragraph(opening, style)] if opening else []
    return lines if op.url is None else [*lines, style.link("Documentation", op.url)]
