"""The text of a hover, from the facts that `inspect` gathers. It fills one screen at most."""

from dataclasses import dataclass
from typing import Final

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
from irls.ide.hover.inspect_ops import IsolationFacts, OpFacts, RecordFacts
from irls.ide.hover.inspect_terms import TermFacts
from irls.ide.hover.inspect_values import ValueFacts
from irls.ide.hover.static_facts import describe_kernel
from irls.ide.hover.statistics import Statistics
from irls.ide.render import Style, share
from irls.ir.core import Block, Op
from irls.ir.unit import Alias
from irls.workspace.document import Document
from irls.workspace.sizes import SET_A_TOOL, Measured, unknown_dialects

MEASURING: Final = "measuring"

_DOT: Final = " · "
# How much of a list or a text is shown before "N more" or an ellipsis.
_LISTED: Final = 8
_GROUPED: Final = 4
_PROPERTIES: Final = 12
_RECORD_BYTES: Final = 24
_LENGTH: Final = 400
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
        shown = [_value(value, _NOT_TIED if ties else _NOT_READ, style) for value in values]
        rest = [[f"and {counted(count - _GROUPED, 'more result')}"]] if count > _GROUPED else []
        return Hover(style.page(shown + rest), token.span)
    if cursor.block is not None:
        return Hover(style.page([_block(block_facts(cursor.block), style)]), token.span)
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
        return Hover(style.page([[heading, *kernel, *_entry(term, sizes, style), *caveat]]), found[1])
    if symbol is not None:
        return Hover(_symbol(symbol, style), token.span)
    op = op_facts_at(document, cursor, sizes) if names_tied_op or cursor.op is cursor.item else None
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


def _value(value: ValueFacts, why_no_number: str, style: Style) -> list[str]:
    name, uses = style.code(_cut(value.name)), counted(value.uses, "use")
    if value.role is None:
        return [f"{name} is not defined{_DOT}{uses}"]
    role = "probably an argument" if value.index is None else f"{value.role} {value.index}"
    type_ = "unknown type" if value.type is None else style.code(_cut(value.type))
    lines = [f"{name}: {type_}, {role} of {style.code(_cut(value.owner or ''))}"]
    lines[0] += "" if value.line is None else f" (line {value.line})"
    if value.constant is not None:
        lines.append(f"constant {style.code(_cut(str(value.constant)))}")
    if value.id is None:
        parts = [f"no value number: {why_no_number}"]
    else:
        parts = [f"bytecode value #{value.id}" + (f" in {style.code(_cut(value.scope))}" if value.scope else "")]
    if value.printed_name is not None and value.printed_name != value.name:
        parts.append(f"mlir-opt prints it as {style.code(value.printed_name)}")
    return [*lines, _DOT.join([*parts, uses])]


def _block(block: BlockFacts, style: Style) -> list[str]:
    label = style.code(_cut(block.label))
    if block.id is None:
        return [f"{label} is not defined"]
    lines = [f"{label}: block #{block.id} of its region{_DOT}{counted(block.op_count, 'op')}"]
    if block.arguments:
        lines.append(f"arguments {_listed(block.arguments, style)}")
    if block.predecessors:
        lines.append(f"{counted(len(block.predecessors), 'predecessor')}: {_listed(block.predecessors, style)}")
    else:
        lines.append("no predecessors: " + ("it cannot be reached" if block.id else "it is the entry block"))
    return lines


def _symbol(symbol: SymbolFacts, style: Style) -> str:
    signature = "" if symbol.type is None else f": {style.code(_cut(symbol.type))}"
    return f"{style.code(_cut(symbol.name))}{signature}, defined by {style.code(_cut(symbol.op))} (line {symbol.line})"


def _term(term: TermFacts, style: Style) -> str:
    text = style.code(term.text) if term.alias is None else f"{style.code(_cut(term.alias))} = {style.code(term.text)}"
    return _DOT.join([text, *([] if term.elements is None else _elements(term.elements))])


def _elements(found: Statistics) -> list[str]:
    parts = [counted(found.count, "element") + (", all equal" if found.splat and found.count > 1 else "")]
    extremes = [] if found.min is None or found.splat else [f"min {found.min}", f"max {found.max}"]
    if found.nans is not None and (found.nans or not found.splat):
        extremes.append(f"{found.nans:,} NaN" if found.nans else "no NaN")
    return [*parts, ", ".join(extremes)] if extremes else parts


def _no_size(reason: str, style: Style) -> str:
    return "size: measuring..." if reason == MEASURING else f"no size: {style.prose(_cut(reason))}"


def _entry(term: TermFacts, sizes: Measured | str, style: Style) -> list[str]:
    entry = term.entry
    if isinstance(sizes, str):
        return [_no_size(sizes, style)]
    if entry is None and sizes.ties is not None:
        return ["no size: none of the tool's table entries is surely this one"]
    if entry is None:
        return ["no table entry of its own: it is unused, part of another entry, or only syntax"]
    table = "type" if term.kind == "type" else "attribute"
    total = sizes.layout.total
    used = {None: "", 1: "used once, "}.get(entry.references, f"used {entry.references or 0:,} times, ")
    lines = [
        f"{entry.size:,} B, {share(entry.size, total)} of {_whole(sizes, style)}{_DOT}{table} #{entry.index}, {used}"
        f"stored as {'binary' if entry.binary else 'text'}{_DOT}{entry.index_width}-byte index"
    ]
    if entry.adds:
        lines.append(f"adds {entry.adds:,} B that nothing else uses, {share(entry.adds, total)} of the file")
    return lines


def _op(op: OpFacts, sizes: Measured | str, caveat: list[str], style: Style) -> list[list[str]]:
    heading = style.code(_cut(op.name if op.symbol is None else f"{op.name} @{op.symbol}"))
    if op.regions:
        heading += f": {counted(len(op.regions), 'region')}, {counted(sum(r.ops for r in op.regions), 'op')}"
    elif op.type is not None:
        heading += f": {style.code(op.type)}"
    lines = [heading, *(style.prose(_cut(line)) for line in op.static)]
    if op.status == "opaque":
        lines.append("irls cannot read this op's text, so its types and properties are unknown")
    for index, region in enumerate(op.regions[:_LISTED]):
        counts = f"{counted(region.blocks, 'block')}, {counted(region.values, 'value')}"
        lines.append(f"region {index}: {counts if region.blocks else 'empty'}")
    if op.isolation is not None:
        lines.append(_isolation(op.isolation, style))

    properties = [
        f"{style.code(_cut(found.name))} = {style.code(_cut(found.decoded))}{' (default)' if found.default else ''}"
        for found in (op.properties or [])[:_PROPERTIES]
    ]
    if op.properties and len(op.properties) > _PROPERTIES:
        properties.append(f"and {len(op.properties) - _PROPERTIES:,} more properties")
    return [lines, properties, _op_size(op, sizes, style) + caveat, _documentation(op, style)]


def _isolation(isolation: IsolationFacts, style: Style) -> str:
    if isolation.isolated is None:
        return "Isolation unknown: text that irls cannot read may define or capture values"
    if isolation.declared:
        stray = f", yet it uses {_listed(isolation.captures, style)}" if isolation.captures else ""
        return f"Isolated from above: declared by the op{stray}{_DOT}its values are numbered from #0"
    if isolation.isolated:
        return f"Isolated from above: captures nothing{_DOT}its values are numbered from #0"
    text = f"Not isolated from above: captures {_listed(isolation.captures, style) or 'nothing'}"
    if isolation.first_id is not None and isolation.scope is not None:
        text += f"{_DOT}its values continue {style.code(_cut(isolation.scope))}'s numbering at #{isolation.first_id}"
    return text


def _op_size(op: OpFacts, sizes: Measured | str, style: Style) -> list[str]:
    if isinstance(sizes, str):
        return [_no_size(sizes, style)]
    if op.size is None:
        return [_no_size("this text cannot be tied to one of the tool's ops beyond doubt", style)] if sizes.ties else []
    total, own = op.size.total, op.size.own
    text = f"{total:,} B in the IR section" + (f" ({own:,} own, {total - own:,} nested)" if op.regions else "")
    text += f", {share(total, sizes.layout.total)} of {_whole(sizes, style)}"
    text += f"{_DOT}adds {op.adds:,} B of table entries that nothing else uses" if op.adds else ""
    return [text] if op.record is None else [text, _record(op.record, style)]


def _record(record: RecordFacts, style: Style) -> str:
    users = "this op's alone" if record.users == 1 else f"shared by {record.users:,} ops"
    shown = record.bytes if record.size <= _RECORD_BYTES else record.bytes[: 3 * _RECORD_BYTES] + "..."
    return f"properties record #{record.index}, {record.size:,} B, {users}" + (
        f": {style.code(shown)}" if shown else ""
    )


def _documentation(op: OpFacts, style: Style) -> list[str]:
    opening = (op.description or "").strip().partition("\n\n")[0]
    lines = [style.prose(_cut(" ".join(text.split()))) for text in (op.summary, opening) if text]
    return lines if op.url is None else [*lines, style.link("Documentation", op.url)]
