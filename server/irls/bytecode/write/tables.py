"""The writer's tables of attributes, types and op names: counted in MLIR's order, then ranked by use.

An entry gets a *serial* when it is first visited, and an *index* once all are ranked. Implicit
locations, one per op, are entries without a term: the number of their site stands for them.
"""

from typing import Final, cast

from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.bytecode.encoding import ENCODING, Encoding
from irls.bytecode.field_writer import FieldWriter, Present, ResourceKey
from irls.bytecode.refusal import Refusal
from irls.bytecode.versions import DEFAULT_RELEASE, named_release
from irls.bytecode.write.losses import Losses
from irls.bytecode.write.options import EncodeOptions
from irls.bytecode.write.outline import Outline
from irls.bytecode.write.text_entries import dialect_of, text_entry, unpacked_dialects
from irls.ir.findings import Place
from irls.ir.terms.attributes import DistinctAttr, string_attr
from irls.ir.terms.locations import FileLocation, file_location
from irls.ir.terms.term import Term, Type
from irls.printer.expansion import Expansion
from irls.printer.terms import short_text
from irls.specs.registry import Registry

_UNVISITED: Final = -1


class Ranking:
    """One table. The first three lists go by serial."""

    def __init__(self) -> None:
        self.rows: list[object] = []
        self.counts: list[int] = []
        self.dialects: list[int] = []
        # Set by `rank`: the serial at each index, and the index of each serial.
        self.serials: list[int] = []
        self.indices: list[int] = []
        self._dialect_count = 0

    def add(self, row: object, dialect: int) -> int:
        self.rows.append(row)
        self.counts.append(1)
        self.dialects.append(dialect)
        if dialect >= self._dialect_count:
            self._dialect_count = dialect + 1
        return len(self.rows) - 1

    def rank(self) -> Job[None]:
        """Most used first, then grouped by dialect as far as that keeps each index's width."""
        by_use = self._by_use()
        yield
        size = leader = width = 0
        while len(self.serials) < len(by_use):
            width += 7
            size = (1 << width) - size
            self._add_tier(by_use[len(self.serials) : len(self.serials) + size], leader)
            leader = self.dialects[self.serials[-1]]
            yield
        self._invert()
        yield

    def _by_use(self) -> list[int]:
        counts = self.counts
        repeated: list[int] = []
        single: list[int] = []
        for serial in range(len(counts)):
            (repeated if counts[serial] > 1 else single).append(serial)
        repeated.sort(key=counts.__getitem__, reverse=True)
        return repeated + single

    def _add_tier(self, tier: list[int], leader: int) -> None:
        groups: list[list[int]] = [[] for _ in range(self._dialect_count)]
        # Moving whole stretches of one dialect makes no new objects.
        dialects = self.dialects
        start, current = 0, dialects[tier[0]]
        for position in range(len(tier)):
            dialect = dialects[tier[position]]
            if dialect != current:
                groups[current] += tier[start:position]
                start, current = position, dialect
        groups[current] += tier[start:]
        self.serials += groups.pop(leader)
        for group in groups:
            self.serials += group

    def _invert(self) -> None:
        indices = self.indices
        indices.extend([0] * len(self.serials))
        for index, serial in enumerate(self.serials):
            indices[serial] = index

    def runs(self) -> list[tuple[int, int, int]]:
        """(dialect, first index, end) of each stretch of one dialect."""
        runs: list[tuple[int, int, int]] = []
        start = 0
        current = -1
        for index, serial in enumerate(self.serials):
            dialect = self.dialects[serial]
            if dialect != current:
                if index:
                    runs.append((current, start, index))
                start, current = index, dialect
        if self.serials:
            runs.append((current, start, len(self.serials)))
        return runs


class RankedEntry:
    def __init__(self, term: Term, table: Ranking) -> None:
        self.term = term
        # Not the table itself, which would make a cycle for the collector to find.
        self.counts = table.counts
        self._indices = table.indices
        self.serial = 0
        self.binary = True
        # As in `FieldWriter`, but with entries for terms once those are visited.
        self.parts: list[object] = []
        self.visited = 0

    def index(self) -> int:
        return self._indices[self.serial]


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
        self._site_serials = [_UNVISITED] * len(outline.site_lines)
        self._sites: dict[tuple[int, ...], int] = {}

    def place(self) -> Place:
        return Place(self._outline.ops[self.current_op])

    def new_writer(self) -> FieldWriter:
        return FieldWriter(self._options.version, self._release, self._versions)

    def dialect(self, name: str) -> int:
        return self.dialects.setdefault(name, len(self.dialects))

    def visit_location(self, location: object) -> int:
        """Count a use of one of `Outline.locations`, and return its serial."""
        if not isinstance(location, int):
            return self.visit(cast(Term, location)).serial
        if self._has_callbacks:
            position = (self._outline.site_lines[location], self._outline.site_columns[location])
            return self.visit(file_location(self._file, position)).serial
        return self._visit_site(location)

    def _visit_site(self, site: int) -> int:
        attributes = self.attributes
        serial = self._site_serials[site]
        if serial != _UNVISITED:
            attributes.counts[serial] += 1
        elif self.file_entry is not None:
            serial = self._site_serials[site] = attributes.add(site, self._builtin)
            attributes.counts[self.file_entry.serial] += 1
        else:
            self._builtin = self.dialect("builtin")
            serial = self._site_serials[site] = attributes.add(site, self._builtin)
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
            entry.counts[entry.serial] += 1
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
                    child.counts[child.serial] += 1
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
                entry.serial = self._visit_site(site)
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
