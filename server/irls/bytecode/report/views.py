"""The ways to split a file's bytes into rows. In each of them, the rows add up to the file's length."""

from dataclasses import dataclass
from heapq import nlargest
from typing import Final

from irls.base.job import Job, finish
from irls.base.wording import counted
from irls.bytecode.layout import ATTRIBUTES, FILE_HEADER, OP_NAMES, TABLE_BITS, TABLE_MASK, TYPES, ByteLayout, node
from irls.bytecode.report.blobs import StoredBlob, blobs_of
from irls.bytecode.report.labels import LABEL_LENGTH, TABLE_NAMES, detail, label
from irls.bytecode.report.owners import LOCATIONS, SHARED, Owner, Owners, lines_of, location_owners, symbols_of
from irls.bytecode.report.sources import SourceLines
from irls.bytecode.report.users import first_users
from irls.bytecode.report.uses import LARGE, EntryUse, EntryUses
from irls.printer.terms import short_text

VIEWS: Final = ("section", "symbol", "op", "dialect", "entry", "source")


@dataclass(frozen=True)
class Row:
    """A name in parentheses is for bytes of none of the view's subjects. `op` indexes `ByteLayout.ops`, or is -1."""

    name: str
    size: int
    detail: str = ""
    op: int = -1
    # For a large entry: the type of the data that it holds, and what uses it.
    type: str = ""
    use: EntryUse | None = None


class Report:
    """Works out each thing that several views need at most once."""

    def __init__(self, layout: ByteLayout) -> None:
        self.layout = layout
        self.sizes: list[list[int]] = [table.sizes.copy() for table in layout.tables]
        self._symbols: tuple[list[Owner], Owners] | None = None
        self._lines: tuple[list[Owner], Owners] | None = None
        self._locations: Owners | None = None
        self._blobs: dict[int, StoredBlob] | None = None
        self._users: dict[int, int] | None = None
        self._uses: EntryUses | None = None

    def prepare(self, view: str) -> Job[None]:
        """Do the longest part of the work on a view in steps. It is done at once if this is not called."""
        if view in ("entry", "source") and self._users is None:
            self._users = yield from first_users(self.layout)
        if view == "source" and self._lines is None:
            names = yield from SourceLines(self.layout, self._users or {}).of_all_ops()
            self._lines = lines_of(self.layout, names)
            self._give_shared_data_to_first_line(self._lines[1])

    def symbols(self) -> tuple[list[Owner], Owners]:
        if self._symbols is None:
            self._symbols = symbols_of(self.layout)
        return self._symbols

    def owners(self, view: str) -> tuple[list[Owner], Owners]:
        """Those of the view by symbol or by source."""
        if view != "source":
            return self.symbols()
        finish(self.prepare(view))
        assert self._lines is not None
        return self._lines

    def _give_shared_data_to_first_line(self, owners: Owners) -> None:
        """Equal constants are stored once, and that too counts with its first user."""
        for row in self.blobs():
            table, index = row & TABLE_MASK, row >> TABLE_BITS
            if owners.rows[table][index] == SHARED:
                owners.rows[table][index] = owners.of_ops[owners.first_ops[table][index]]

    def blobs(self) -> dict[int, StoredBlob]:
        """By node."""
        if self._blobs is None:
            self._blobs = {blob.row: blob for blob in blobs_of(self.layout)}
        return self._blobs

    def use_of(self, row: int) -> EntryUse | None:
        if self._uses is None:
            self._uses = EntryUses(self.layout, self.symbols()[0], self._first_users)
        return self._uses.of(row)

    def _first_users(self) -> dict[int, int]:
        finish(self.prepare("entry"))
        return self._users or {}

    def row_name(self, view: str, row: int) -> str:
        """The row that has a table's row, in the view by entry, by symbol or by source."""
        if view == "entry":
            return label(self.layout, row)
        listed, owners = self.owners(view)
        owner = owners.rows[row & TABLE_MASK][row >> TABLE_BITS]
        return self.shared_name(row & TABLE_MASK) if owner < 0 else listed[owner].name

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

    def rows(self, view: str, top: int | None = None, traced: bool = True) -> list[Row]:
        """Largest first. Unless they are `traced`, large entries do not say what they are."""
        if view == "section":
            rows = [Row(section.name, section.size) for section in self.layout.sections] + self._wrapping("{}")
        elif view in ("symbol", "source"):
            rows = self._by_owner(*self.owners(view)) + self.overhead()
        elif view == "op":
            rows = self._by_op() + self._tables_apart() + self.overhead()
        elif view == "dialect":
            rows = self._by_dialect() + self.overhead()
        else:
            rows = self.largest_entries(top, traced) + self._beside_entries() + self.overhead()
        return sorted([row for row in rows if row.size], key=_size, reverse=True)[:top]

    def overhead(self) -> list[Row]:
        """The bytes that are neither an op's nor a row's."""
        layout = self.layout
        header = layout.sections[0].size
        padding = sum([section.padding for section in layout.sections])
        rest = layout.total - header - padding - sum(layout.own) - sum([sum(sizes) for sizes in self.sizes])
        wrapping = self._wrapping("({})")
        rest -= sum([row.size for row in wrapping])
        return [
            *wrapping,
            Row(f"({FILE_HEADER})", header),
            Row("(section padding)", padding),
            Row("(lengths and counts)", rest, "of sections, entries, strings, records and resources"),
        ]

    def _wrapping(self, template: str) -> list[Row]:
        sizes: dict[str, int] = {}
        for section in self.layout.wrapping:
            sizes[section.name] = sizes.get(section.name, 0) + section.size
        return [Row(template.format(name), size) for name, size in sizes.items()]

    def entry_row(self, row: int, size: int, op: int = -1, traced: bool = True) -> Row:
        name = label(self.layout, row)
        if size < LARGE or not traced:
            return Row(name, size, detail(self.layout, row), op)
        blob, use = self.blobs().get(row), self.use_of(row)
        type_ = "" if blob is None or blob.type is None else short_text(blob.type, LABEL_LENGTH)
        text = detail(self.layout, row, str(use or ""))
        return Row(name, size, text if type_ in name else f"{type_}, {text}", use.index if use else op, type_, use)

    def largest_entries(self, top: int | None, traced: bool = True) -> list[Row]:
        """The attributes, types, strings, records and resources, largest first."""
        found: list[tuple[int, int]] = []
        for table in range(OP_NAMES):
            sizes = self.sizes[table]
            chosen = nlargest(len(sizes) if top is None else top, range(len(sizes)), key=sizes.__getitem__)
            found += [(-sizes[index], node(table, index)) for index in chosen]
        return [self.entry_row(row, -size, -1, traced) for size, row in sorted(found)[:top]]

    def _beside_entries(self) -> list[Row]:
        ops = Row("(ops)", sum(self.layout.own), counted(len(self.layout.own), "op"))
        return [ops, Row(f"({TABLE_NAMES[OP_NAMES]})", sum(self.sizes[OP_NAMES]))]

    def _by_owner(self, listed: list[Owner], owners: Owners) -> list[Row]:
        owned = [0] * len(listed)
        rows: list[Row] = []
        for table, sizes in enumerate(self.sizes):
            shared = 0
            for index, owner in enumerate(owners.rows[table]):
                if owner < 0:
                    shared += sizes[index]
                else:
                    owned[owner] += sizes[index]
            rows.append(Row(self.shared_name(table), shared))
        for number, subject in enumerate(listed):
            ops = sum([tally[0] for tally in subject.ops.values()])
            own = sum([tally[1] for tally in subject.ops.values()])
            text = counted(ops, "op") + (f" in {own:,} B, and what only it uses" if owned[number] else "")
            rows.append(Row(subject.name, own + owned[number], text, subject.op))
        return rows

    def shared_name(self, table: int) -> str:
        return f"(shared {TABLE_NAMES[table]})" if self.layout.complete else f"({TABLE_NAMES[table]})"

    def _by_op(self) -> list[Row]:
        tallies: dict[str, list[int]] = {}
        own = self.layout.own.copy()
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
