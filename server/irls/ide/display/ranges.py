"""Folding ranges, and the ranges that Expand Selection steps through."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.ide.cursor import Token, cursor_at, tokens
from irls.ide.pieces import Piece, gather, item_span, pieces_in, whole
from irls.ide.search import search
from irls.ir.core import NO_TEXT, Block, Item, Region
from irls.ir.offsets import region_start
from irls.ir.unit import Alias, Metadata
from irls.ir.walk import ancestors
from irls.workspace.document import Document

_OPENERS = {")": "(", "]": "[", "}": "{", ">": "<"}
# The protocol nests selection ranges, and clients recurse on them.
_SELECTION_DEPTH = 100
_BRACKET_REACH = 65536


@dataclass(frozen=True, order=True)
class Fold:
    """Lines after `first` hide, up to and including `last`."""

    first: int
    last: int
    kind: Literal["", "comment", "region"] = ""


def folds(document: Document) -> Job[list[Fold]]:
    buffer = document.buffer
    found = yield from gather(pieces_in(document, whole(document)), _Folder(document).folds)
    if len(document.parts) > 1:
        for part in document.parts:
            end = part.start + part.unit.body.width - part.unit.body.tail
            if part.start or part.dump:
                found.append(Fold(buffer.line_of(part.start), buffer.line_of(end), "region"))

    def comment_line(offset: int) -> list[int]:
        line = buffer.line_of(offset)
        start = buffer.line_start(line)
        is_first = offset - start < 256 and not buffer.text(start, offset).strip()
        return [line] if is_first and not buffer.line_text(line).startswith("// -----") else []

    comments = yield from gather((yield from search(buffer, "//", whole(document))), comment_line)
    found += _consecutive(comments)
    return sorted({fold for fold in found if fold.last > fold.first}, key=lambda fold: (fold.first, -fold.last))


def _consecutive(lines: Iterable[int]) -> Iterator[Fold]:
    for _, group in groupby(enumerate(lines), lambda pair: pair[1] - pair[0]):
        run = [line for _, line in group]
        yield Fold(run[0], run[-1], "comment")


class _Folder:
    """Sees the pieces in order, and closes a fold at the piece after it."""

    def __init__(self, document: Document) -> None:
        self.line_of = document.buffer.line_of
        # By depth: where the last piece ended, and where the open block or run of aliases began.
        self.ends: dict[int, int] = {}
        self.groups: dict[int, int] = {}
        self.previous: Item | None = None

    def folds(self, piece: Piece) -> list[Fold]:
        item, line_of = piece.item, self.line_of
        found = []
        ends_aliases = isinstance(self.previous, Alias) != isinstance(item, Alias)
        if not piece.is_first or isinstance(item, Block) or ends_aliases:
            label = self.groups.pop(piece.depth + (not piece.is_first), None)
            if label is not None:
                found.append(Fold(line_of(label), line_of(piece.start - 1)))
        self.previous = item
        if item is None:
            return found
        if not piece.is_first:
            # The line of the closing brace stays in sight.
            found.append(Fold(line_of(self.ends[piece.depth] - 1), line_of(piece.start + piece.tail) - 1))
        elif isinstance(item, Block) or (ends_aliases and isinstance(item, Alias)):
            self.groups[piece.depth] = piece.start + item.at
        elif isinstance(item, Metadata):
            found.append(Fold(line_of(piece.start + item.at), line_of(piece.end - 1) - 1))
        self.ends[piece.depth] = piece.end
        return found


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
