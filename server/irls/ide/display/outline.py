"""The outline: modules, symbols and aliases, and in a pass log the dumps that hold them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.ide.cursor import symbol_of, tokens
from irls.ide.display.dumps import dump_detail
from irls.ide.open_log import is_log, open_log
from irls.ide.pieces import item_span
from irls.ir.core import NO_TEXT, Op, Region
from irls.ir.handles import FunctionHandle, symbol_name
from irls.ir.offsets import offset_in_owner, written_regions
from irls.ir.terms.locations import Location
from irls.ir.traits import SYMBOL_TABLE
from irls.ir.unit import Alias
from irls.printer.terms import short_text
from irls.workspace.document import Document

Kind = Literal["dump", "module", "function", "global", "op", "type", "attribute"]
# Clients and the protocol library both recurse on the outline.
_DEPTH = 32
_DETAIL_LENGTH = 80
_NAME_REACH = 4096


@dataclass(frozen=True)
class OutlineEntry:
    name: str
    kind: Kind
    detail: str
    span: Span
    name_span: Span
    children: tuple["OutlineEntry", ...] = ()


def outline(document: Document) -> Job[list[OutlineEntry]]:
    entries: list[OutlineEntry] = []
    log = open_log(document) if is_log(document) else None
    if log is not None:
        yield from log.history()
    for part in document.parts:
        found = yield from _entries(document, part.unit.body, part.start, 0)
        step = log.step_of(part) if log else None
        if step is None:
            entries += found
            continue
        header = Span(part.start, document.buffer.line_end(document.buffer.line_of(part.start)))
        span = Span(part.start, max(header.end, part.start + part.unit.body.width - part.unit.body.tail))
        op_name, _, symbol = step.subject.partition(" ")
        if symbol and not part.is_read:
            found = [OutlineEntry(symbol, "function" if "func" in op_name else "module", op_name, span, header)]
        entries.append(OutlineEntry(step.header.title, "dump", dump_detail(step), span, header, tuple(found)))
    return entries


def flattened(entries: list[OutlineEntry]) -> Iterator[tuple[OutlineEntry, str]]:
    """Each entry at any depth, with the name of the one that holds it."""
    pending = [(entry, "") for entry in reversed(entries)]
    while pending:
        entry, container = pending.pop()
        yield entry, container
        pending += [(child, entry.name) for child in reversed(entry.children)]


def op_entry(document: Document, op: Op, start: int | None = None) -> OutlineEntry:
    start = document.start_of(op) if start is None else start
    symbol = symbol_name(op)
    read = tokens(document, op, start, start + op.at + _NAME_REACH)
    names = (token for index, token in enumerate(read) if symbol_of(op, read, index)[1])
    token = next(names, None) if symbol is not None else None
    span = item_span(document, op, start)
    name_span = token.span if token else next((token.span for token in read if token.kind == "op_name"), span)

    function = FunctionHandle.of(op)
    signature = function and function.type
    detail = short_text(signature, _DETAIL_LENGTH) if signature else op.name
    kind: Kind = "global"
    if op.has(SYMBOL_TABLE) or (op.form.opaque and any(map(symbol_name, _first_ops(op)))):
        kind = "module"
    elif symbol is None:
        kind = "op"
    elif function or op.regions or "func" in op.name:
        kind = "function"
    if symbol is None:
        return OutlineEntry(op.name.removeprefix("builtin.").strip() or "op", kind, "", span, name_span)
    return OutlineEntry(f"@{symbol}", kind, detail, span, name_span)


def _first_ops(op: Op) -> list[Op]:
    return [item for region in op.regions for run in region.runs[:1] for item in run.items if isinstance(item, Op)]


def _entries(document: Document, region: Region, offset: int, depth: int) -> Job[list[OutlineEntry]]:
    entries: list[OutlineEntry] = []
    in_table = region.owner is not None and region.owner.has(SYMBOL_TABLE)
    for run in region.runs:
        for item in run.items:
            if isinstance(item, Alias) and not isinstance(item.value, Location):
                entries.append(_alias_entry(item, offset))
            elif isinstance(item, Op) and item.at != NO_TEXT:
                children: list[OutlineEntry] = []
                if item.regions and depth < _DEPTH and (item.has(SYMBOL_TABLE) or not item.form.name.registered):
                    for inner in written_regions(item):
                        children += yield from _entries(document, inner, offset + offset_in_owner(inner), depth + 1)
                if symbol_name(item) is not None or (item.regions and (in_table or item.has(SYMBOL_TABLE))):
                    entries.append(replace(op_entry(document, item, offset), children=tuple(children)))
                    yield
                else:
                    entries += children
            offset += item.width
        yield
    return entries


def _alias_entry(alias: Alias, start: int) -> OutlineEntry:
    detail = "" if alias.value is None else short_text(alias.value, _DETAIL_LENGTH)
    name_span = Span(start + alias.at, start + alias.at + len(alias.name))
    kind: Kind = "type" if alias.name[0] == "!" else "attribute"
    return OutlineEntry(alias.name, kind, detail, Span(name_span.start, start + alias.width), name_span)
