"""A stretch of a document as the pieces of its items' own text, in order, with absolute offsets.

Runs outside the stretch are skipped by their sums, so a screenful costs the same in any file.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.ir.core import Item, Region
from irls.ir.offsets import written_regions
from irls.syntax.scanner import skip_trivia
from irls.workspace.document import Document
from irls.workspace.parts import Part

T = TypeVar("T")
R = TypeVar("R")
_SLICE = 16


class Piece(NamedTuple):
    """Trivia and then tokens: an item up to its first region, or from the end of a region on.

    `item` is None for the trivia that ends a part. `depth` counts the regions around the item.
    """

    part: Part
    item: Item | None
    start: int
    end: int
    depth: int
    is_first: bool
    # For a later piece, the length of the trivia that ends the region before it.
    tail: int = 0


def whole(document: Document) -> Span:
    return Span(0, document.buffer.length)


def pieces_in(document: Document, span: Span) -> Iterator[Piece]:
    """The pieces that overlap or touch `span`."""
    for part in document.parts:
        if part.start > span.end or part.end < span.start:
            continue
        body = part.unit.body
        stack = [_contents(part, body, part.start, 0, span)]
        while stack:
            found = next(stack[-1], None)
            if found is None:
                stack.pop()
            elif isinstance(found, Piece):
                yield found
            else:
                stack.append(_contents(part, found[0], found[1], len(stack), span))
        end = part.start + body.width
        if body.tail and end - body.tail <= span.end:
            yield Piece(part, None, end - body.tail, end, 0, True)


def _contents(part: Part, region: Region, offset: int, depth: int, span: Span) -> Iterator[Piece | tuple[Region, int]]:
    for run in region.runs:
        if offset + run.width < span.start:
            offset += run.width
            continue
        for item in run.items:
            if offset > span.end:
                return
            end = offset + item.width
            if item.width and end >= span.start:
                start = base = offset
                tail = 0
                for inner in written_regions(item):
                    opened = base + inner.at
                    if opened >= span.start and start <= span.end:
                        yield Piece(part, item, start, opened, depth, start == offset, tail)
                    yield inner, opened
                    base += inner.width
                    tail = inner.tail
                    start = opened + inner.width - tail
                if start <= span.end:
                    yield Piece(part, item, start, end, depth, start == offset, tail)
            offset = end


def item_span(document: Document, item: Item, start: int | None = None) -> Span:
    """From the item's first token to its last. `start` is where its trivia starts, if the caller knows."""
    if start is None:
        start = document.start_of(item)
    lead = document.buffer.text(start, start + max(item.at, 0))
    return Span(start + skip_trivia(lead, 0), start + item.width)


def gather(things: Iterable[T], results_of: Callable[[T], Iterable[R]]) -> Job[list[R]]:
    """The results for each of `things`, joined, with a pause after every few."""
    results: list[R] = []
    for count, thing in enumerate(things, 1):
        results += results_of(thing)
        if count % _SLICE == 0:
            yield
    return results
