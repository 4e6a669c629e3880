"""The ways to split a file's bytes into rows. In each of them, the rows add up to the file's length."""

from dataclasses import dataclass
from heapq import nlargest
from typing import Final

from irls.base.wording import counted
from irls.bytecode.layout import ATTRIBUTES, FILE_HEADER, OP_NAMES, TYPES, ByteLayout, node
from irls.bytecode.report.labels import TABLE_NAMES, detail, label
from irls.bytecode.report.owners import LOCATIONS, Owners, Symbol, location_owners, symbols_of

VIEWS: Final = ("section", "symbol", "op", "dialect", "entry")


@dataclass(frozen=True)
class Row:
    """A name in parentheses is for bytes of none of the view's subjects. `op` indexes `ByteLayout.ops`, or is -1."""

    name: str
    size: int
    detail: str = ""
    op: int = -1


class Report:
    """Works out each thing that several views need at most once."""

    def __init__(self, layout: ByteLayout) -> None:
        self.layout = layout
        self.sizes: list[list[int]] = [table.sizes.tolist() for table in layout.tables]
        self._symbols: tuple[list[Symbol], Owners] | None = None
        self._locations: Owners | None = None

    def symbols(self) -> tuple[list[Symbol], Owners]:
        if self._symbols is None:
            self._symbols = symbols_of(self.layout)
        return self._symbols

    def locations(self) -> Owners:
        if self._locations is None:
            self._locations = location_owners(self.layout)
        return self._locations

    def location_bytes(self) -> list[int]:
        """By table, the bytes of the rows that only locations need."""
        totals: list[int] = []
        for sizes, owners in zip(self.sizes, self.locations().rows, strict=True):
            totals.append(sum([sizes[index] for index in range(len(sizes)) if owners[index] == LOCATIONS]))
        return totals

    def rows(self, view: str, top: int | None = None) -> list[Row]:
        """Largest first."""
        if view == "section":
            rows = [Row(section.name, section.size) for section in self.layout.sections]
        elif view == "symbol":
            rows = self._by_symbol() + self.overhead()
        elif view == "op":
            rows = self._by_op() + self._tables_apart() + self.overhead()
        elif view == "dialect":
            rows = self._by_dialect() + self.overhead()
        else:
            rows = self.largest_entries(top) + self._beside_entries() + self.overhead()
        return sorted([row for row in rows if row.size], key=_size, reverse=True)[:top]

    def overhead(self) -> list[Row]:
        """The bytes that are neither an op's nor a row's."""
        layout = self.layout
        header = layout.sections[0].size
        padding = sum([section.padding for section in layout.sections])
        rest = layout.total - header - padding - sum(layout.own) - sum([sum(sizes) for sizes in self.sizes])
        return [
            Row(f"({FILE_HEADER})", header),
            Row("(section padding)", padding),
            Row("(lengths and counts)", rest, "of sections, entries, strings, records and resources"),
        ]

    def entry_row(self, row: int, size: int, op: int = -1) -> Row:
        return Row(label(self.layout, row), size, detail(self.layout, row), op)

    def largest_entries(self, top: int | None) -> list[Row]:
        """The attributes, types, strings, records and resources, largest first."""
        found: list[tuple[int, int]] = []
        for table in range(OP_NAMES):
            sizes = self.sizes[table]
            chosen = nlargest(len(sizes) if top is None else top, range(len(sizes)), key=sizes.__getitem__)
            found += [(-sizes[index], node(table, index)) for index in chosen]
        return [self.entry_row(row, -size) for size, row in sorted(found)[:top]]

    def _beside_entries(self) -> list[Row]:
        ops = Row("(ops)", sum(self.layout.own), counted(len(self.layout.own), "op"))
        return [ops, Row(f"({TABLE_NAMES[OP_NAMES]})", sum(self.sizes[OP_NAMES]))]

    def _by_symbol(self) -> list[Row]:
        symbols, owners = self.symbols()
        owned = [0] * len(symbols)
        rows: list[Row] = []
        for table, sizes in enumerate(self.sizes):
            shared = 0
            for index, owner in enumerate(owners.rows[table]):
                if owner < 0:
                    shared += sizes[index]
                else:
                    owned[owner] += sizes[index]
            rows.append(Row(self.shared_name(table), shared))
        for number, symbol in enumerate(symbols):
            ops = sum([tally[0] for tally in symbol.ops.values()])
            own = sum([tally[1] for tally in symbol.ops.values()])
            text = counted(ops, "op") + (f" in {own:,} B, and what only it uses" if owned[number] else "")
            rows.append(Row(symbol.name, own + owned[number], text, symbol.op))
        return rows

    def shared_name(self, table: int) -> str:
        return f"(shared {TABLE_NAMES[table]})" if self.layout.complete else f"({TABLE_NAMES[table]})"

    def _by_op(self) -> list[Row]:
        tallies: dict[str, list[int]] = {}
        own = self.layout.own.tolist()
        for index, shape in enumerate(self.layout.shapes):
            tally = tallies.get(shape.name)
            if tally is None:
                tally = tallies[shape.name] = [0, 0, index]
            tally[0] += 1
            tally[1] += own[index]
        return op_rows(tallies)

    def _tables_apart(self) -> list[Row]:
        located = self.location_bytes()
        rows = [Row(f"({name})", sum(self.sizes[table]) - located[table]) for table, name in enumerate(TABLE_NAMES)]
        return [*rows, Row("(locations)", sum(located), "with the strings that only they use")]

    def _by_dialect(self) -> list[Row]:
        ops: dict[str, int] = {}
        for row in self._by_op():
            dialect = row.name.partition(".")[0]
            ops[dialect] = ops.get(dialect, 0) + row.size
        filed = dict.fromkeys(ops, 0)
        rows: list[Row] = []
        for table, sizes in enumerate(self.sizes):
            if table not in (ATTRIBUTES, TYPES, OP_NAMES):
                rows.append(Row(f"({TABLE_NAMES[table]})", sum(sizes)))
            for dialect, start, end in self.layout.tables[table].stretches():
                filed[dialect] = filed.get(dialect, 0) + sum(sizes[start:end])
        for dialect, size in filed.items():
            own = ops.get(dialect, 0)
            rows.append(Row(dialect, own + size, f"{own:,} B of ops, {size:,} B of attributes, types and op names"))
        return rows


def op_rows(tallies: dict[str, list[int]]) -> list[Row]:
    """From the count, the bytes and the first op of each name."""
    return [Row(name, tally[1], counted(tally[0], "op"), tally[2]) for name, tally in tallies.items()]


def _size(row: Row) -> int:
    return row.size


@dataclass(frozen=True)
class SizeChange:
    name: str
    before: int
    after: int


def changes(before: Report, after: Report, view: str) -> list[SizeChange]:
    """A row for each name in either file, with the greatest change first."""
    sizes: dict[str, list[int]] = {}
    for side, report in enumerate((before, after)):
        for row in report.rows(view):
            sizes.setdefault(row.name, [0, 0])[side] += row.size
    return sorted([SizeChange(name, pair[0], pair[1]) for name, pair in sizes.items()], key=_extent, reverse=True)


def _extent(change: SizeChange) -> int:
    return abs(change.after - change.before)
