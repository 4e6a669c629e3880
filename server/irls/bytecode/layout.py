"""Where the bytes of a bytecode file are, and who refers to them.

Every byte has one owner: the file's header or wrapping, a section's own bookkeeping, an op, or a row
of a table. Rows are shared, so they are reported apart from their users. Ops are indexed in pre-order.
"""

from array import array
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter
from typing import Final, NamedTuple

from irls.bytecode.varint import varint_width
from irls.bytecode.versions import named_release
from irls.ir.core import Op
from irls.ir.terms.attributes import string_in
from irls.ir.terms.term import Term, Type

# The tables. A *node* names one row of one of them.
ATTRIBUTES: Final = 0
TYPES: Final = 1
STRINGS: Final = 2
RECORDS: Final = 3
RESOURCES: Final = 4
OP_NAMES: Final = 5
TABLE_BITS: Final = 3
TABLE_MASK: Final = 7

SECTION_NAMES: Final = (
    "strings",
    "names",
    "attributes and types",
    "entry sizes",
    "IR",
    "resource data",
    "resource directory",
    "dialect versions",
    "properties",
)
FILE_HEADER: Final = "file header"


def node(table: int, index: int) -> int:
    return (index << TABLE_BITS) | table


def op_name(dialect: str, mnemonic: str) -> str:
    """The name of an op from the two strings that store it. A name without a dot has an empty second one."""
    return f"{dialect}.{mnemonic}" if mnemonic else dialect


@dataclass(frozen=True)
class Section:
    """The file's header, or a section with its own. `padding` is the part of `size` that only aligns."""

    name: str
    start: int
    size: int
    padding: int = 0


@dataclass(frozen=True)
class OpSize:
    """Bytes in the IR section. `own` is `total` without the totals of the ops inside."""

    own: int
    total: int


@dataclass(frozen=True)
class TableEntry:
    index: int
    # From ops, arguments, properties and other entries. An entry counts once, however often it is used.
    # None, like `adds`, unless the layout is complete.
    references: int | None
    # Its bytes in the table, without those of the entries, strings and blobs that it refers to.
    size: int
    # The bytes that one plain reference to it takes.
    index_width: int
    # Otherwise it is stored as text.
    binary: bool
    # The bytes of what it refers to and nothing else does.
    adds: int | None


@dataclass(frozen=True)
class PropertyRecord:
    index: int
    data: bytes
    # How many ops have these very bytes.
    users: int


class StoredResource(NamedTuple):
    """`data` is None unless it is a blob that has some. `padding` aligns that data."""

    external: bool
    group: str
    key: str
    data: bytes | memoryview | None
    padding: int


class Table:
    def __init__(self) -> None:
        self.sizes: list[int] = []
        self.references: list[int] = []
        # The nodes that each row refers to. Implicit locations, which are legion, have `usual_children`.
        self.children: dict[int, list[int]] = {}
        self.usual_children: list[int] = []
        # For attributes, types and op names: (first index, dialect) of each stretch of one dialect.
        self.dialects: list[tuple[int, str]] = []
        # The attributes or types that are stored as text.
        self.textual: set[int] = set()

    def children_of(self, index: int) -> list[int]:
        return self.children.get(index, self.usual_children)

    def dialect_at(self, index: int) -> str:
        return self.dialects[bisect_right(self.dialects, index, key=itemgetter(0)) - 1][1]

    def stretches(self) -> list[tuple[str, int, int]]:
        """The dialect, first index and end of each."""
        ends = [*[first for first, _ in self.dialects[1:]], len(self.sizes)]
        return [(dialect, first, ends[number]) for number, (first, dialect) in enumerate(self.dialects)]


class OpShape:
    """What ops that differ only in operands, regions and location have in common."""

    def __init__(self, name: str, nodes: list[int], record: int) -> None:
        self.name = name
        # Its name, result types, dictionary and properties record.
        self.nodes = nodes
        # The index of that record, or -1.
        self.record = record
        self.symbol: str | None = None

    def name_symbol(self, sym_name: object) -> None:
        self.symbol = string_in(sym_name)


def _no_term(table: int, index: int) -> Term | None:
    return None


class ByteLayout:
    def __init__(self, version: int, producer: str) -> None:
        self.version = version
        self.producer = producer
        # Whose bytes these are, in a few words: a release of MLIR, or a project's tool.
        self.measured_for = f"MLIR {producer[4:]}" if named_release(producer) else producer
        self.total = 0
        self.sections: list[Section] = []
        # The stretches of a JAX export that lie around its bytecode. They count towards `total`.
        self.wrapping: list[Section] = []
        # The bytes that it was read from. None if it was written.
        self.file: memoryview | None = None
        self.tables = [Table() for _ in range(OP_NAMES + 1)]
        self.strings: list[str] = []
        self.records: list[bytes] = []
        self.resources: list[StoredResource] = []
        # False if some entry or record could not be read, so that not all references are known.
        self.complete = True
        # The imported dialects of which irls wrote some part as if it had no pack.
        self.inexact_dialects: list[str] = []
        # By node, the large blobs and texts that are still in the file. A skimmed term may hold only their start.
        self.unread: dict[int, bytes | memoryview] = {}
        self.term_indices: dict[Term, int] = {}
        # The attribute or type at an index, if it can be known.
        self.term_at: Callable[[int, int], Term | None] = _no_term

        # Empty if the file was only scanned. An op that has no text may be stood in for by one around it.
        self.ops: list[Op] = []
        self.shapes: list[OpShape] = []
        self.own: list[int] = []
        self.totals: list[int] = []
        # The index of the first op after each op and all that it holds.
        self.ends: array[int] = array("I")
        # The attribute index of each op's location.
        self.locations: array[int] = array("I")
        # The types and locations of the block arguments in an op's regions, as nodes.
        self.argument_nodes: dict[int, list[int]] = {}

        self._op_indices: dict[Op, int] = {}
        self._searches = 0

    def index_of(self, op: Op) -> int | None:
        """None for an op that is not in the file."""
        self._searches += 1
        # A hover asks about one op, and a search is cheaper than an index of them all.
        if self._searches < 24:
            try:
                return self.ops.index(op)
            except ValueError:
                return None
        if not self._op_indices:
            self._op_indices = {self.ops[index]: index for index in range(len(self.ops) - 1, -1, -1)}
        return self._op_indices.get(op)

    def op_size(self, op: Op) -> OpSize | None:
        index = self.index_of(op)
        return None if index is None else OpSize(self.own[index], self.totals[index])

    def entry(self, term: Term) -> TableEntry | None:
        """None for a term without an entry of its own, such as one inside a text entry."""
        index = self.term_indices.get(term)
        if index is None:
            return None
        table = self.tables[TYPES if isinstance(term, Type) else ATTRIBUTES]
        adds = self._freed_bytes(table.children_of(index)) if self.complete else None
        references = table.references[index] if self.complete else None
        binary = index not in table.textual
        return TableEntry(index, references, table.sizes[index], varint_width(index), binary, adds)

    def record(self, op: Op) -> PropertyRecord | None:
        """None for an op without a properties record."""
        index = self.index_of(op)
        record = -1 if index is None else self.shapes[index].record
        if record < 0:
            return None
        return PropertyRecord(record, self.records[record], self.tables[RECORDS].references[record])

    def added_bytes(self, op: Op) -> int | None:
        """The bytes of the table rows that only this op and its block arguments use."""
        index = self.index_of(op)
        return None if index is None or not self.complete else self._freed_bytes(self.nodes_of(index))

    def nodes_of(self, index: int) -> list[int]:
        """All that the op at `index` refers to."""
        location = node(ATTRIBUTES, self.locations[index])
        return [*self.shapes[index].nodes, location, *self.argument_nodes.get(index, [])]

    def _freed_bytes(self, nodes: list[int]) -> int:
        """The size of the rows that nothing would refer to without these references."""
        freed = 0
        dropped: dict[int, int] = {}
        stack = list(nodes)
        while stack:
            current = stack.pop()
            table = self.tables[current & TABLE_MASK]
            index = current >> TABLE_BITS
            count = dropped[current] = dropped.get(current, 0) + 1
            if count == table.references[index]:
                freed += table.sizes[index]
                stack += table.children_of(index)
        return freed
