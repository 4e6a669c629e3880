"""The positions of open requests, which edits carry along.

LSP wants an answer even if the text changes first. There is only one IR, so the request starts again on the new text,
at the place to which its position has moved.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from lsprotocol import types

from irls.base.diagnostic import Span
from irls.base.positions import to_offset, to_position
from irls.workspace.document import Document


def _positions(params: object) -> list[types.Position]:
    ranges = getattr(params, "range", None), getattr(getattr(params, "item", None), "selection_range", None)
    ends = [end for range in ranges if isinstance(range, types.Range) for end in (range.start, range.end)]
    found = [getattr(params, "position", None), *getattr(params, "positions", ()), *ends]
    return [position for position in found if isinstance(position, types.Position)]


class Anchors:
    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        # Both by `id`, since lsprotocol's classes have no hash: the positions of parameters, and each as it was sent.
        self._held: dict[int, list[types.Position]] = {}
        self._as_sent: dict[int, types.Position] = {}

    def hold(self, params: object) -> None:
        self._held[id(params)] = _positions(params)

    def release(self, params: object) -> None:
        for position in self._held.pop(id(params)):
            self._as_sent.pop(id(position), None)

    def as_sent(self, position: types.Position) -> types.Position | None:
        """None if the text is still that of the position's request."""
        return self._as_sent.get(id(position))

    @contextmanager
    def carried(self, document: Document, replaced: Span, length: int) -> Iterator[None]:
        """Around an edit that inserts `length` characters. What is typed at a position goes after it."""
        positions = [position for held in self._held.values() for position in held]
        offsets = [to_offset(document.buffer, at.line, at.character, self._encoding) for at in positions]
        yield
        for position, offset in zip(positions, offsets, strict=True):
            self._as_sent.setdefault(id(position), copy(position))
            # Inside replaced text, such as the whole document, the same line and column are the best guess.
            if replaced.start < offset >= replaced.end:
                moved = offset + length - (replaced.end - replaced.start)
                position.line, position.character = to_position(document.buffer, moved, self._encoding)
