"""What a large entry is for: the type of its data, the op and the symbol that use it, and their line of source."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from irls.bytecode.layout import TABLE_BITS, TABLE_MASK, ByteLayout, OpShape
from irls.bytecode.report.owners import Owner, Owners
from irls.bytecode.report.sources import SourceLines
from irls.bytecode.report.users import is_constant

# In bytes. A smaller entry is not traced.
LARGE: Final = 128


@dataclass(frozen=True)
class EntryUse:
    """The first op that needs an entry, by index and name. `user` is the first op to use that one, if it is a constant.

    What is not known is empty.
    """

    index: int
    op: str
    user: str
    symbol: str
    source: str

    def __str__(self) -> str:
        parts = (("by", self.op), ("for", self.user), ("in", self.symbol), ("at", self.source))
        return " ".join([f"{word} {text}" for word, text in parts if text])


class EntryUses:
    """In a layout that is not complete, some uses are not known. `users` takes a pass over the IR."""

    def __init__(self, layout: ByteLayout, symbols: list[Owner], users: Callable[[], dict[int, int]]) -> None:
        self._layout = layout
        self._symbols = symbols
        self._starts = [symbol.op for symbol in symbols]
        self._owners = Owners(layout)
        seen: set[OpShape] = set()
        for index, shape in enumerate(layout.shapes):
            if shape not in seen:
                seen.add(shape)
                for row in shape.nodes:
                    self._owners.claim(row, 0, index)
        self._lines = SourceLines(layout, {})
        self._users = users

    def of(self, row: int) -> EntryUse | None:
        shapes = self._layout.shapes
        index = self._owners.first_ops[row & TABLE_MASK][row >> TABLE_BITS]
        if index < 0:
            return None
        user = self._users().get(index) if is_constant(shapes[index].name) else None
        source = ("" if user is None else self._lines.of_op(user)) or self._lines.of_op(index)
        return EntryUse(
            index, shapes[index].name, "" if user is None else shapes[user].name, self._around(index), source
        )

    def _around(self, op: int) -> str:
        for position in range(bisect_right(self._starts, op) - 1, 0, -1):
            if op < self._layout.ends[self._starts[position]]:
                return self._symbols[position].name
        return ""
