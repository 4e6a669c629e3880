"""The call hierarchy. Whatever names a symbol counts as calling it, since unknown ops do not say what they do."""

from dataclasses import dataclass

from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.ide.cursor import cursor_at
from irls.ide.display.outline import OutlineEntry, op_entry
from irls.ide.navigation.symbol_index import Mention, SymbolIndex, index_symbols
from irls.ide.pieces import item_span
from irls.ir.core import Op
from irls.ir.handles import symbol_name
from irls.ir.traits import SYMBOL_TABLE
from irls.ir.walk import ancestors
from irls.workspace.document import Document


@dataclass(frozen=True)
class Calls:
    """`sites` are in the caller."""

    other: OutlineEntry
    sites: tuple[Span, ...]


def callable_at(document: Document, offset: int) -> Job[OutlineEntry | None]:
    found = yield from _definition_at(document, offset)
    return None if found is None or not isinstance(found[1].item, Op) else op_entry(document, found[1].item)


def incoming_calls(document: Document, offset: int) -> Job[list[Calls]]:
    found = yield from _definition_at(document, offset)
    if found is None:
        return []
    index, target = found
    sites: dict[Op, list[Span]] = {}
    for mention in (yield from index.mentions_of(target)):
        if not mention.is_definition and (caller := _caller(mention)) is not None:
            sites.setdefault(caller, []).append(mention.token.span)
    return (yield from _calls(document, sites))


def outgoing_calls(document: Document, offset: int) -> Job[list[Calls]]:
    found = yield from _definition_at(document, offset)
    if found is None:
        return []
    index, source = found
    span = item_span(document, source.item)
    sites: dict[Op, list[Span]] = {}
    for name in dict.fromkeys(name for start, name in index.spellings if span.start <= start < span.end):
        for mention in (yield from index.named(name)):
            if not mention.is_definition and _caller(mention) is source.item:
                target = yield from index.resolve(mention)
                # The `@m` of `@m::@f` only leads to the callee.
                if target is not None and isinstance(target.item, Op) and not target.item.has(SYMBOL_TABLE):
                    sites.setdefault(target.item, []).append(mention.token.span)
        yield
    return (yield from _calls(document, sites))


def _definition_at(document: Document, offset: int) -> Job[tuple[SymbolIndex, Mention] | None]:
    cursor = cursor_at(document, offset)
    mention = Mention.under(cursor)
    if mention is None:
        return None
    index = yield from index_symbols(document, cursor.part)
    target = yield from index.resolve(mention)
    return None if target is None else (index, target)


def _caller(mention: Mention) -> Op | None:
    """The innermost symbol around the mention, or else the op that has it."""
    if not isinstance(mention.item, Op):
        return None
    around = [mention.item, *ancestors(mention.item)]
    return next((op for op in around if symbol_name(op) is not None), mention.item)


def _calls(document: Document, sites: dict[Op, list[Span]]) -> Job[list[Calls]]:
    calls = []
    for op, spans in sites.items():
        calls.append(Calls(op_entry(document, op), tuple(spans)))
        yield
    return calls
