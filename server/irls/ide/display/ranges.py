"""The ranges that Expand Selection steps through."""

from irls.base.diagnostic import Span
from irls.ide.cursor import Token, cursor_at, tokens
from irls.ide.pieces import item_span, whole
from irls.ir.core import NO_TEXT, Region
from irls.ir.offsets import region_start
from irls.ir.walk import ancestors
from irls.workspace.document import Document

_OPENERS = {")": "(", "]": "[", "}": "{", ">": "<"}
# The protocol nests selection ranges, and clients recurse on them.
_SELECTION_DEPTH = 100
_BRACKET_REACH = 65536


def selection_ranges(document: Document, offset: int) -> list[Span]:
    """Each holds the one before."""
    cursor = cursor_at(document, offset)
    spans = [] if cursor.token is None else [cursor.token.span]
    if cursor.item is not None:
        spans += _brackets_around(tokens(document, cursor.item, stop=offset + _BRACKET_REACH), offset)
        for item in [cursor.item, *ancestors(cursor.item)][:_SELECTION_DEPTH]:
            if item.at != NO_TEXT:
                spans.append(item_span(document, item))
                spans += _braces(item.parent_region, cursor.part.start)
    spans += [Span(cursor.part.start, cursor.part.end), whole(document)]

    nested: list[Span] = []
    for span in spans:
        inner = nested[-1] if nested else Span(offset, offset)
        if span.start <= inner.start and inner.end <= span.end and not (nested and span == inner):
            nested.append(span)
    return nested[:_SELECTION_DEPTH]


def _braces(region: Region | None, part_start: int) -> list[Span]:
    if region is None or region.at == NO_TEXT:
        return []
    start = part_start + region_start(region)
    return [Span(start - 1, start + region.width + 1)]


def _brackets_around(read: list[Token], offset: int) -> list[Span]:
    """Innermost first: the contents, then with the brackets, then with a name that leads them, as in `tensor<...>`."""
    spans: list[Span] = []
    pending: list[int] = []
    for index, token in enumerate(read):
        if token.text in _OPENERS.values():
            pending.append(index)
        elif pending and _OPENERS.get(token.text) == read[pending[-1]].text:
            first = pending.pop()
            opener, leader = read[first], read[max(first - 1, 0)]
            named = leader.end == opener.start and leader.kind in ("word", "dialect_term")
            start = leader.start if named else opener.start
            if start <= offset < token.end:
                spans += [Span(opener.end, token.start), Span(opener.start, token.end), Span(start, token.end)]
    return spans
