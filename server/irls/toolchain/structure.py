"""The structure of any producer's bytecode: ops, value numbers, isolation and sizes, none of which needs a dialect.

Property records and other dialects' binary entries are left unread: their layouts are the producer's own.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Final

from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.bytecode.builtin_codes import FILE_POSITION
from irls.bytecode.layout import ATTRIBUTES, RECORDS, TYPES
from irls.bytecode.read.container import BytecodeFile, decode_string
from irls.bytecode.read.decoder import Decoder
from irls.bytecode.read.scan import IrScanner, Listener, StoredShape
from irls.ir.terms.attributes import encoded_attr
from irls.ir.terms.term import Term
from irls.specs.registry import Registry

_SLICE: Final = 256
# Enough of an entry's bytes to label it.
_LABEL_BYTES: Final = 1024


@dataclass(eq=False, slots=True)
class ToolValue:
    """Ops are named by their index in pre-order, so that the structure has no cycles."""

    id: int
    # The op that it is a result of, or whose region has it as an argument.
    op: int = -1
    index: int = 0
    is_argument: bool = False
    # Indices in the file's tables.
    type: int = -1
    location: int = -1
    uses: int = 0
    # As the text spells it. Empty until it is tied.
    name: str = ""


@dataclass(eq=False, slots=True)
class ToolRegion:
    blocks: int
    values: int
    first_id: int
    ops: int = 0
    arguments: list[ToolValue] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class ToolOp:
    parent: int
    operands: list[ToolValue]
    results: list[ToolValue]
    regions: tuple[ToolRegion, ...] = ()
    isolated: bool = False


class Structure(Listener):
    """Run `read` first."""

    def __init__(self, data: bytes | memoryview, registry: Registry) -> None:
        self.data = data
        self.file = BytecodeFile(data)
        self.layout = self.file.layout
        self.ops: list[ToolOp] = []
        self._entries = _Entries(self.file, registry)
        # The values in reach, by number.
        self._values: list[ToolValue] = []
        # Per op whose regions are open: its index, and the values in reach around it.
        self._holders: list[tuple[int, list[ToolValue]]] = [(-1, [])]
        # Per open region: itself, and the number of its next value.
        self._regions = [ToolRegion(1, 0, 0)]
        self._next_ids = [0]

    def read(self) -> Job[None]:
        scanner = IrScanner(self.file, self)
        while scanner.advance(_SLICE):
            yield
        self.layout.complete = False
        self.layout.term_at = self._entries.label_term
        for record, users in Counter([shape.record for shape in self.layout.shapes if shape.record >= 0]).items():
            self.layout.tables[RECORDS].references[record] = users

    def op(self, stored: StoredShape, location: int, operands: list[int], successors: list[int]) -> None:
        used = [self._values[number] for number in operands]
        for value in used:
            value.uses += 1
        self._regions[-1].ops += 1
        self.ops.append(ToolOp(self._holders[-1][0], used, self._define(stored.results, len(self.ops))))

    def open_op(self, isolated: bool) -> None:
        self.ops[-1].isolated = isolated
        self._holders.append((len(self.ops) - 1, self._values))
        if isolated:
            self._values = []

    def open_region(self, blocks: int, values: int) -> None:
        region = ToolRegion(blocks, values, len(self._values))
        self.ops[self._holders[-1][0]].regions += (region,)
        self._regions.append(region)
        self._next_ids.append(region.first_id)
        self._values += [ToolValue(region.first_id + index) for index in range(values)]

    def block(self, types: list[int], locations: list[int]) -> None:
        arguments = self._define(types, self._holders[-1][0])
        for value, location in zip(arguments, locations, strict=True):
            value.is_argument, value.location = True, location
        self._regions[-1].arguments += arguments

    def close_region(self) -> None:
        self._next_ids.pop()
        del self._values[self._regions.pop().first_id :]

    def close_op(self) -> None:
        self._values = self._holders.pop()[1]

    def _define(self, types: list[int], op: int) -> list[ToolValue]:
        first = self._next_ids[-1]
        self._next_ids[-1] = first + len(types)
        values = self._values[first : first + len(types)]
        for index, value in enumerate(values):
            value.op, value.index, value.type = op, index, types[index]
        return values

    def position(self, location: int) -> tuple[int, int] | None:
        """The line and column of a location, if it is a plain `file:line:column`."""
        table, starts = self.layout.tables[ATTRIBUTES], self.file.entry_starts[ATTRIBUTES]
        if location < 0 or location in table.textual or table.dialect_at(location) != "builtin":
            return None
        cursor = self.file.cursor(starts[location], starts[location + 1], "a location")
        if cursor.number("code") != FILE_POSITION:
            return None
        cursor.number("file")
        line, column = cursor.number("line"), cursor.number("column")
        return (line, column) if line and column else None

    def type_text(self, value: ToolValue) -> str | None:
        """The value's type, if it is stored as text."""
        if value.type not in self.layout.tables[TYPES].textual:
            return None
        start, end = self.file.entry_starts[TYPES][value.type : value.type + 2]
        return decode_string(bytes(self.file.view[start : end - 1]))

    def type_of(self, value: ToolValue) -> Term | None:
        return self._entries.term(TYPES, value.type)

    def index_terms(self) -> Job[None]:
        """Let the layout find the entries of the types and attributes that irls can read."""
        if self.layout.term_indices:
            return
        indices: dict[Term, int] = {}
        ambiguous: set[Term] = set()
        locations = set(self.layout.locations)
        for table in (ATTRIBUTES, TYPES):
            for index in range(len(self.layout.tables[table].sizes)):
                term = None if table == ATTRIBUTES and index in locations else self._entries.term(table, index)
                if term is not None and indices.setdefault(term, index) != index:
                    ambiguous.add(term)
                if index % _SLICE == 0:
                    yield
        self.layout.term_indices = {term: index for term, index in indices.items() if term not in ambiguous}


class _Entries:
    def __init__(self, file: BytecodeFile, registry: Registry) -> None:
        self._file = file
        self._decoder = Decoder(file, registry, (), False)

    def term(self, table: int, index: int) -> Term | None:
        rows = self._file.layout.tables[table]
        if index not in rows.textual and rows.dialect_at(index) != "builtin":
            return None
        try:
            return self._decoder.term(table, index)
        except InputError:
            return None

    def label_term(self, table: int, index: int) -> Term:
        """A text entry is labelled as the tool wrote it."""
        rows, starts = self._file.layout.tables[table], self._file.entry_starts[table]
        is_text = index in rows.textual
        head = self._file.view[starts[index] : starts[index + 1] - is_text][:_LABEL_BYTES]
        return (None if is_text else self.term(table, index)) or encoded_attr(rows.dialect_at(index), bytes(head))
