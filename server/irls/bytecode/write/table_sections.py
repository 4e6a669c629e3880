"""Writes the dialect section and the attribute and type sections, once `tables` has put their entries in order."""

from typing import Final

from librt.strings import BytesWriter

from irls.base.job import Job
from irls.bytecode import versions
from irls.bytecode.builtin_codes import FILE_POSITION
from irls.bytecode.field_writer import ResourceKey
from irls.bytecode.layout import ATTRIBUTES, OP_NAMES, RESOURCES, STRINGS, TYPES, ByteLayout, Table, node
from irls.bytecode.varint import BYTES, append_varint, flagged, varint, varint_width
from irls.bytecode.write.outline import Outline
from irls.bytecode.write.pools import Pools
from irls.bytecode.write.sink import Chunk, Sink
from irls.bytecode.write.tables import PresentEntry, RankedEntry, Ranking, Tables
from irls.ir.forms import OpName
from irls.ir.terms.locations import file_location
from irls.ir.terms.term import Term, Type

_SLICE: Final = 1024


def name_section(
    tables: Tables,
    dialect_versions: dict[str, bytes],
    known: dict[str, bool],
    unregistered: set[OpName],
    pools: Pools,
    layout: ByteLayout,
) -> Sink:
    """`known` has the ops that the producer of a file that was read had registered."""
    sink = Sink()
    sink.write(varint(len(tables.dialects)))
    for dialect in tables.dialects:
        stored = dialect_versions.get(dialect)
        if layout.version < versions.DIALECT_VERSIONS:
            sink.write(varint(pools.string(dialect)))
            continue
        sink.write(flagged(pools.string(dialect), stored is not None))
        if stored is not None:
            sink.write(BYTES[versions.DIALECT_VERSION_SECTION] + varint(len(stored)) + stored)

    names = tables.op_names
    table = layout.tables[OP_NAMES]
    if layout.version >= versions.SHORT_ARGUMENTS:
        sink.write(varint(len(names.rows)))
    for number, start, end in names.runs():
        sink.write(varint(number) + varint(end - start))
        for index in range(start, end):
            name = names.rows[names.serials[index]]
            assert isinstance(name, OpName)
            string = pools.string(name.name.partition(".")[2])
            registered = name not in unregistered and (name.registered or known.get(name.name, False))
            data = flagged(string, registered) if layout.version >= versions.PROPERTIES else varint(string)
            sink.write(data)
            table.sizes.append(len(data))
            table.references.append(names.tally.counts[names.serials[index]])
            table.children[index] = [node(STRINGS, string)]
            if index == start:
                table.dialects.append((start, name.dialect))
    return sink


def entry_node(entry: RankedEntry) -> int:
    return node(TYPES if isinstance(entry.term, Type) else ATTRIBUTES, entry.index())


class TermIndex:
    """Finds the term at an index, making implicit locations only when asked."""

    def __init__(self, file: str, outline: Outline, attributes: Ranking) -> None:
        self.terms: dict[int, Term] = {}
        self._serials = attributes.serials
        self._sites = attributes.sites
        self._file = file
        self._lines = outline.site_lines
        self._columns = outline.site_columns

    def term_at(self, table: int, index: int) -> Term | None:
        term = self.terms.get(node(table, index))
        if term is not None:
            return term
        site = self._sites[self._serials[index]]
        return file_location(self._file, (self._lines[site], self._columns[site]))


class EntrySections:
    """`resources` gives the index of each builtin blob."""

    def __init__(
        self,
        outline: Outline,
        tables: Tables,
        file: str,
        pools: Pools,
        resources: dict[str, int],
        layout: ByteLayout,
        with_bytes: bool,
    ) -> None:
        self._with_bytes = with_bytes
        self.bodies = Sink()
        self.sizes = Sink()
        self._outline = outline
        self._tables = tables
        self._pools = pools
        self._resources = resources
        self._layout = layout
        self._terms = TermIndex(file, outline, tables.attributes)
        self._site_prefix = b""
        layout.term_at = self._terms.term_at

    def write(self) -> Job[None]:
        tables = self._tables
        if tables.file_entry is not None:
            self._site_prefix = varint(FILE_POSITION) + varint(tables.file_entry.index())
            self._layout.tables[ATTRIBUTES].usual_children = [entry_node(tables.file_entry)]
        self.sizes.write(varint(len(tables.attributes.rows)) + varint(len(tables.types.rows)))
        dialects = list(tables.dialects)
        for kind, ranking in ((ATTRIBUTES, tables.attributes), (TYPES, tables.types)):
            table = self._layout.tables[kind]
            for dialect, start, end in ranking.runs():
                self.sizes.write(varint(dialect) + varint(end - start))
                table.dialects.append((start, dialects[dialect]))
                for first in range(start, end, _SLICE):
                    self._write_rows(ranking, table, first, min(first + _SLICE, end))
                    yield
        self._layout.term_indices = {term: entry.index() for term, entry in tables.entries.items()}

    def _write_rows(self, ranking: Ranking, table: Table, start: int, end: int) -> None:
        lines = self._outline.site_lines
        columns = self._outline.site_columns
        sizes, counts = table.sizes, table.references
        # The bytes of the implicit locations since the last other entry, and those that give all the sizes.
        output = BytesWriter()
        size_output = BytesWriter()
        pieces: list[Chunk] = []
        prefix = self._site_prefix
        total = 0
        for index in range(start, end):
            serial = ranking.serials[index]
            row = ranking.rows[serial]
            if isinstance(row, RankedEntry):
                if len(output):
                    pieces.append(output.getvalue())
                    output.truncate(0)
                children: list[int] = []
                size = self.resolve(row.parts, pieces, children)
                append_varint(size_output, size * 2 + 1 if row.binary else size * 2)
                table.children[index] = children
                self._terms.terms[entry_node(row)] = row.term
                if not row.binary:
                    table.textual.add(index)
            else:
                site = ranking.sites[serial]
                line, column = lines[site], columns[site]
                size = len(prefix) + varint_width(line) + varint_width(column)
                if self._with_bytes:
                    output.write(prefix)
                    append_varint(output, line)
                    append_varint(output, column)
                append_varint(size_output, size * 2 + 1)
            total += size
            sizes.append(size)
            counts.append(ranking.tally.counts[serial])
        if self._with_bytes:
            self.bodies.write_all([*pieces, output.getvalue()], total)
        else:
            self.bodies.skip(total)
        self.sizes.write(size_output.getvalue())

    def resolve(self, parts: list[object], pieces: list[Chunk], children: list[int]) -> int:
        """Add the bytes of `parts` to `pieces`, and what they refer to to `children`. Returns their size."""
        size = 0
        for part in parts:
            if isinstance(part, bytes):
                data = part
            elif isinstance(part, RankedEntry):
                data = varint(part.index())
                children.append(entry_node(part))
            elif isinstance(part, str):
                string = self._pools.string(part)
                data = varint(string)
                children.append(node(STRINGS, string))
            elif isinstance(part, PresentEntry):
                data = flagged(part.entry.index(), True)
                children.append(entry_node(part.entry))
            elif isinstance(part, ResourceKey):
                data = varint(self._resources[part.key])
                children.append(node(RESOURCES, self._resources[part.key]))
                self._layout.tables[RESOURCES].references[self._resources[part.key]] += 1
            else:
                assert isinstance(part, memoryview)
                pieces.append(part)
                size += len(part)
                continue
            pieces.append(data)
            size += len(data)
        return size
