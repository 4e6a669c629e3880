"""The writer's tables of attributes, types and op names: counted in MLIR's order, then ranked by use.

An entry gets a *serial* when it is first visited, and an *index* once all are ranked. Implicit
locations, one per op, are entries without a term: the number of their site stands for them.
"""

from typing import Final, cast

from librt.vecs import append, vec
from mypy_extensions import i64

from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.bytecode.encoding import ENCODING, Encoding
from irls.bytecode.field_writer import FieldWriter, Present, ResourceKey
from irls.bytecode.refusal import Refusal
from irls.bytecode.versions import DEFAULT_RELEASE, named_release
from irls.bytecode.write.losses import Losses
from irls.bytecode.write.options import EncodeOptions
from irls.bytecode.write.outline import NO_SITE, Outline
from irls.bytecode.write.text_entries import dialect_of, text_entry, unpacked_dialects
from irls.ir.findings import Place
from irls.ir.terms.attributes import DistinctAttr, string_attr
from irls.ir.terms.locations import FileLocation, file_location
from irls.ir.terms.term import Term, Type
from irls.printer.expansion import Expansion
from irls.printer.terms import short_text
from irls.specs.registry import Registry

_UNVISITED: Final = -1


class Tally:
    """By serial: how often each entry of a table is used, and after ranking its index."""

    def __init__(self) -> None:
        self.counts = vec[i64]()
        self.indices = vec[i64]()


class Ranking:
    """One table."""

    def __init__(self) -> None:
        # Apart, so that an entry can hold it without making a cycle for the collector to find.
        self.tally = Tally()
        # By serial. An implicit location has None for a row, and anything else `NO_SITE` for a site.
        self.rows: list[object] = []
        self.sites = vec[i64]()
        self.dialects = vec[i64]()
        # Set by `rank`: the serial at each index.
        self.serials = vec[i64]()
        self._dialect_count = 0

    def add(self, row: object, dialect: int, site: int = NO_SITE) -> int:
        tally = self.tally
        self.rows.append(row)
        self.sites = append(self.sites, site)
        self.dialects = append(self.dialects, dialect)
        tally.counts = append(tally.counts, 1)
        if dialect >= self._dialect_count:
            self._dialect_count = dialect + 1
        return len(self.rows) - 1

    def rank(self) -> Job[None]:
        """Most used first, then grouped by dialect as far as that keeps each index's width."""
        by_use = self._by_use()
        yield
        self.serials, self.tally.indices = by_use[:], by_use[:]
        start = size = leader = width = 0
        while start < len(by_use):
            width += 7
            size = (1 << width) - size
            self._place_tier(by_use[start : start + size], start, leader)
            start = min(start + size, len(by_use))
            leader = self.dialects[self.serials[start - 1]]
            yield

    def _by_use(self) -> vec[i64]:
        counts = self.tally.counts
        repeated: list[int] = [serial for serial in range(len(self.rows)) if counts[serial] > 1]
        ordered = vec[i64](sorted(repeated, key=self._count, reverse=True), capacity=len(counts))
        for serial in range(len(self.rows)):
            if counts[serial] <= 1:
                ordered = append(ordered, serial)
        return ordered

    def _count(self, serial: int) -> int:
        return self.tally.counts[serial]

    def _place_tier(self, tier: vec[i64], start: int, leader: int) -> None:
        """A counting sort by dialect, in which `leader` comes first."""
        dialects, serials, indices = self.dialects, self.serials, self.tally.indices
        places = vec[i64]([0] * self._dialect_count)
        for serial in tier:
            places[dialects[serial]] += 1
        for dialect in [leader, *range(leader), *range(leader + 1, self._dialect_count)]:
            size: int = places[dialect]
            places[dialect] = start
            start += size
        for serial in tier:
            index = places[dialects[serial]]
            places[dialects[serial]] = index + 1
            serials[index] = serial
            indices[serial] = index

    def runs(self) -> list[tuple[int, int, int]]:
        """(dialect, first index, end) of each stretch of one dialect."""
        runs: list[tuple[int, int, int]] = []
        dialects, serials = self.dialects, self.serials
        start = 0
        current = -1
        for index in range(len(self.rows)):
            dialect: int = dialects[serials[index]]
            if dialect != current:
                if index:
                    runs.append((current, start, index))
                start, current = index, dialect
        if self.rows:
            runs.append((current, start, len(self.rows)))
        return runs


class RankedEntry:
    def __init__(self, term: Term, table: Ranking) -> None:
        self.term = term
        self._tally = table.tally
        self.serial = 0
        self.binary = True
        # As in `FieldWriter`, but with entries for terms once those are visited.
        self.parts: list[object] = []
        self.visited = 0

    def count_uses(self, uses: int) -> None:
        self._tally.counts[self.serial] += uses

    def index(self) -> int:
        return self._tally.indices[self.serial]


class PresentEntry:
    def __init__(self, entry: RankedEntry) -> None:
        self.entry = entry


class Tables:
    def __init__(
        self,
        outline: Outline,
        registry: Registry,
        file: str,
        options: EncodeOptions,
        versions: dict[str, bytes],
        losses: Losses,
    ) -> None:
        self.attributes = Ranking()
        self.types = Ranking()
        self.op_names = Ranking()
        self.dialects: dict[str, int] = {}
        self.entries: dict[Term, RankedEntry] = {}
        self.entry_count = 0
        # The keys of the builtin blobs in use, in order of first visit.
        self.resources: dict[str, None] = {}
        # The entry of the file name in implicit locations.
        self.file_entry: RankedEntry | None = None
        # The index of the op being visited, for messages.
        self.current_op = 0

        self._outline = outline
        self._registry = registry
        self._encodings: dict[str, Encoding | None] = {}
        self._file = file
        self._options = options
        self._has_callbacks = bool(options.callbacks)
        self._release = named_release(options.producer) or DEFAULT_RELEASE
        self.unpacked = unpacked_dialects(self._release, registry)
        self._versions = versions
        self._losses = losses
        self._expansion = Expansion()
        self._builtin = 0
        self._site_serials = vec[i64]([_UNVISITED] * len(outline.site_lines))
        self._sites: dict[tuple[int, ...], int] = {}

    def place(self) -> Place:
        return Place(self._outline.ops[self.current_op])

    def new_writer(self) -> FieldWriter:
        return FieldWriter(self._options.version, self._release, self._versions)

    def dialect(self, name: str) -> int:
        return self.dialects.setdefault(name, len(self.dialects))

    def visit_location(self, location: object) -> int:
        """Count a use of a `Location` or of the number of a site, and return its serial."""
        return self.visit_site(location) if isinstance(location, int) else self.visit(cast(Term, location)).serial

    def visit_site(self, site: int) -> int:
        if self._has_callbacks:
            position = (self._outline.site_lines[site], self._outline.site_columns[site])
            return self.visit(file_location(self._file, position)).serial
        attributes = self.attributes
        serial: int = self._site_serials[site]
        if serial != _UNVISITED:
            attributes.tally.counts[serial] += 1
        elif self.file_entry is not None:
            serial = self._site_serials[site] = attributes.add(None, self._builtin, site)
            self.file_entry.count_uses(1)
        else:
            self._builtin = self.dialect("builtin")
            serial = self._site_serials[site] = attributes.add(None, self._builtin, site)
            self.file_entry = self.visit(string_attr(self._file))
        return serial

    def _site_at(self, location: FileLocation) -> int | None:
        if not self._sites:
            positions = zip(self._outline.site_lines, self._outline.site_columns, strict=True)
            self._sites = {position: site for site, position in enumerate(positions)}
        return self._sites.get(location.numbers)

    def visit(self, term: Term) -> RankedEntry:
        """Count a use. Only the first one counts what the term refers to."""
        entry = self.entries.get(term)
        if entry is not None:
            entry.count_uses(1)
            return entry
        entry = self._add(term)
        self._visit_parts(entry)
        return entry

    def visit_record(self, parts: list[object]) -> None:
        """Count what a properties record refers to, putting entries in the place of its terms."""
        for position, part in enumerate(parts):
            if isinstance(part, Term):
                parts[position] = self.visit(part)
            elif isinstance(part, Present):
                parts[position] = PresentEntry(self.visit(part.term))

    def _visit_parts(self, root: RankedEntry) -> None:
        stack = [root]
        while stack:
            parent = stack[-1]
            position = parent.visited
            if position == len(parent.parts):
                stack.pop()
                continue
            parent.visited = position + 1
            part = parent.parts[position]
            term = part.term if isinstance(part, Present) else part
            if isinstance(term, Term):
                child = self.entries.get(term)
                if child is None:
                    child = self._add(term)
                    stack.append(child)
                else:
                    child.count_uses(1)
                parent.parts[position] = child if part is term else PresentEntry(child)
            elif isinstance(part, ResourceKey):
                self.dialect("builtin")
                self.resources[part.key] = None

    def _add(self, term: Term) -> RankedEntry:
        table = self.types if isinstance(term, Type) else self.attributes
        entry = self.entries[term] = RankedEntry(term, table)
        self.entry_count += 1
        if isinstance(term, FileLocation) and term.file == self._file and not self._has_callbacks:
            # A location that is written out may equal an implicit one.
            site = self._site_at(term)
            if site is not None:
                entry.serial = self.visit_site(site)
                return entry
        writer = self.new_writer()
        try:
            entry.binary = self._encode(term, writer)
        except InputError as error:
            raise Refusal(str(error), self.place()) from None
        entry.serial = table.add(entry, self.dialect(writer.group))
        entry.parts = writer.parts
        if not entry.binary:
            self._store_as_text(entry)
        elif isinstance(term, DistinctAttr):
            self._losses.note_distinct(term, self.place())
        for loss in writer.losses:
            self._losses.add("lost-field", self.place(), f"bytecode does not store {loss}")
        return entry

    def _encode(self, term: Term, writer: FieldWriter) -> bool:
        dialect = writer.group = dialect_of(term)
        for callback in self._options.callbacks:
            if callback.write is not None and callback.write(term, writer):
                return True
            writer.parts.clear()
            writer.group = dialect
        if dialect not in self._encodings:
            self._encodings[dialect] = self._registry.dialect(dialect).find(ENCODING, dialect)
        encoding = self._encodings[dialect]
        return encoding is not None and encoding.write is not None and encoding.write(term, writer)

    def _store_as_text(self, entry: RankedEntry) -> None:
        try:
            printed = text_entry(entry.term, self._outline.unit, self.unpacked, self._expansion, self._registry)
        except InputError as error:
            raise Refusal(str(error), self.place()) from None
        entry.parts = [printed.data]
        for term in printed.as_written:
            what = f"`{short_text(term, 60)}` is stored as it is written, since its syntax is C++"
            self._losses.note_inexact(dialect_of(term), self.place(), what)
        for distinct in printed.distincts:
            self._losses.note_distinct(distinct, self.place())
        collecting = True
        for key in printed.resources:
            self.dialect("builtin")
            # MLIR stops collecting at the first resource that it already has.
            collecting = collecting and key not in self.resources
            if collecting:
                self.resources[key] = None
            else:
                self._losses.note_skipped_resource(key, self.place())
