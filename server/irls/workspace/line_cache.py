"""Something worked out for each line of a document, and kept while the line reads the same.

A row may depend on the own text of the items on its line, and on what their names are bound to.
"""

from collections.abc import Iterator
from typing import Final, Generic, TypeVar

from irls.base.buffer import Buffer
from irls.ir.core import Item
from irls.ir.offsets import item_start, own_pieces
from irls.ir.unit import Change, Unit
from irls.workspace.parts import Part

T = TypeVar("T")

# With more changed items than this in a unit, all of its lines count as changed.
_MOST_ITEMS: Final = 2000
_MOST_LINES: Final = 256


class LineCache(Generic[T]):
    """It follows edits once it is in a document's `line_caches`."""

    def __init__(self, buffer: Buffer) -> None:
        self.clear(buffer)

    def clear(self, buffer: Buffer) -> None:
        self.rows: list[T | None] = [None] * buffer.line_count
        # The units that the rows were made from, with the items that have changed in each.
        self._changed: dict[Unit, set[Item]] = {}

    def edited(self, before: Buffer, start: int, end: int, after: Buffer) -> None:
        # From the character before, which may be a CR that now gains or loses its LF.
        first, last = before.line_of(max(start - 1, 0)), before.line_of(end)
        self.rows[first : last + 1] = [None] * (last + 1 - first + after.line_count - before.line_count)

    def note(self, unit: Unit, change: Change) -> None:
        items = self._changed.get(unit)
        if items is not None:
            items.difference_update(change.removed)
            items.update(change.added, change.rebound)
            if len(items) > _MOST_ITEMS:
                del self._changed[unit]

    def missing(self, buffer: Buffer, parts: list[Part]) -> Iterator[range]:
        """The lines without a row, in short stretches. The document must be parsed."""
        for part in parts:
            items = self._changed.get(part.unit)
            if items is None:
                self._drop(buffer, part.start, part.end)
            for item in items or ():
                if item.width and item.run is not None:
                    base = part.start + item_start(item)
                    for start, end in own_pieces(item):
                        self._drop(buffer, base + start, base + end)
        self._changed = {part.unit: set() for part in parts}

        rows, stop = self.rows, 0
        for line in [line for line, row in enumerate(rows) if row is None]:
            if line >= stop:
                stop = line + 1
                while stop < min(len(rows), line + _MOST_LINES) and rows[stop] is None:
                    stop += 1
                yield range(line, stop)

    def _drop(self, buffer: Buffer, start: int, end: int) -> None:
        first, stop = buffer.line_of(start), buffer.line_of(end) + 1
        self.rows[first:stop] = [None] * (stop - first)
