"""Finds the table rows that only one symbol or one line of source uses, or that only locations do."""

from typing import Final

from irls.bytecode.layout import ATTRIBUTES, STRINGS, TABLE_BITS, TABLE_MASK, ByteLayout, OpShape, node
from irls.printer.terms import symbol_text

UNUSED: Final = -2
SHARED: Final = -1
# The owners that `location_owners` tells apart.
LOCATIONS: Final = 0
_OTHERS: Final = 1
# Deeply nested symbols keep only the end of their path, and a longer name only its start.
_LONGEST_PATH: Final = 400


class Owners:
    """Each row has one owner, or is `SHARED` or `UNUSED`. A row passes its owner on to all it refers to."""

    def __init__(self, layout: ByteLayout) -> None:
        self._layout = layout
        # By table and index.
        self.rows = [[UNUSED] * len(table.sizes) for table in layout.tables]
        # The first op that needs each row.
        self.first_ops = [[-1] * len(table.sizes) for table in layout.tables]
        self.of_ops: list[int] = []
        self._children = layout.tables[ATTRIBUTES].children
        # The last owner to have claimed the `usual_children`.
        self._usual_owner = UNUSED
        dialects = {dialect for table in layout.tables for _, dialect in table.dialects}
        for index, string in enumerate(layout.strings):
            if string in dialects:
                self.rows[STRINGS][index] = SHARED

    def claim_location(self, index: int, owner: int, op: int) -> None:
        """As `claim`, but quick for an implicit location of the same owner as the one before."""
        rows = self.rows[ATTRIBUTES]
        usual = index not in self._children
        if usual and owner == self._usual_owner and rows[index] == UNUSED:
            rows[index] = owner
            self.first_ops[ATTRIBUTES][index] = op
            return
        self.claim(node(ATTRIBUTES, index), owner, op)
        if usual:
            self._usual_owner = owner

    def claim(self, row: int, owner: int, op: int) -> None:
        stack = [row]
        while stack:
            row = stack.pop()
            table = row & TABLE_MASK
            index = row >> TABLE_BITS
            known = self.rows[table][index]
            if known == UNUSED:
                self.rows[table][index] = owner
                self.first_ops[table][index] = op
            elif known in (owner, SHARED):
                continue
            else:
                self.rows[table][index] = SHARED
            stack += self._layout.tables[table].children_of(index)


class Owner:
    """A symbol or a line of source. `op` is the index of the symbol or of the line's first op, or -1 if it has none."""

    def __init__(self, name: str, op: int) -> None:
        self.name = name
        self.op = op
        # For each name among its ops: the count, their own bytes and the first one.
        self.ops: dict[str, list[int]] = {}


def symbols_of(layout: ByteLayout) -> tuple[list[Owner], Owners]:
    """The first owner stands for the ops outside any symbol. Those in a nested symbol are that one's alone."""
    symbols = [Owner("(outside any symbol)", -1)]
    numbers: list[int] = []
    # The symbols around the current op, each with the index at which it ends.
    around = [(0, len(layout.shapes))]
    for index, shape in enumerate(layout.shapes):
        while index >= around[-1][1]:
            around.pop()
        # A root module's name is no part of a reference to what it holds.
        if shape.symbol is not None and (index or shape.name != "builtin.module"):
            outer = symbols[around[-1][0]].name[-_LONGEST_PATH:] + "::" if len(around) > 1 else ""
            around.append((len(symbols), layout.ends[index]))
            symbols.append(Owner(outer + symbol_text(shape.symbol[:_LONGEST_PATH]), index))
        numbers.append(around[-1][0])
    return symbols, _share_out(layout, symbols, numbers)


def lines_of(layout: ByteLayout, names: list[str]) -> tuple[list[Owner], Owners]:
    """From the name of each op's line."""
    lines: list[Owner] = []
    known: dict[str, int] = {}
    numbers: list[int] = []
    for index, name in enumerate(names):
        if name not in known:
            known[name] = len(lines)
            lines.append(Owner(name, index))
        numbers.append(known[name])
    return lines, _share_out(layout, lines, numbers)


def _share_out(layout: ByteLayout, listed: list[Owner], numbers: list[int]) -> Owners:
    """`numbers` has the position in `listed` of each op's owner. In a layout that is not complete, no row has one."""
    owners = Owners(layout)
    claimed: dict[OpShape, int] = {}
    own, locations = layout.own.copy(), layout.locations.tolist()
    for index, shape in enumerate(layout.shapes):
        owner = numbers[index]
        tally = listed[owner].ops.get(shape.name)
        if tally is None:
            tally = listed[owner].ops[shape.name] = [0, 0, index]
        tally[0] += 1
        tally[1] += own[index]
        if not layout.complete:
            continue
        if claimed.get(shape) != owner:
            claimed[shape] = owner
            for row in shape.nodes:
                owners.claim(row, owner, index)
        owners.claim_location(locations[index], owner, index)
        if index in layout.argument_nodes:
            for row in layout.argument_nodes[index]:
                owners.claim(row, owner, index)
    owners.of_ops = numbers
    return owners


def location_owners(layout: ByteLayout) -> Owners:
    """A row's owner is `LOCATIONS` if only the locations of ops and arguments need it."""
    owners = Owners(layout)
    if not layout.complete:
        return owners
    for location in layout.locations:
        owners.claim_location(location, LOCATIONS, -1)
    for nodes in layout.argument_nodes.values():
        for row in nodes:
            owners.claim(row, LOCATIONS if row & TABLE_MASK == ATTRIBUTES else _OTHERS, -1)
    for shape in set(layout.shapes):
        for row in shape.nodes:
            owners.claim(row, _OTHERS, -1)
    return owners
