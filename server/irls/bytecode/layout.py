"""Where the bytes of a bytecode file are, and who refers to them.

Every byte has one owner: the file's header or wrapping, a section's own bookkeeping, an op, or a row
of a table. Rows are shared, so they are reported apart from their users. Ops are indexed in pre-order.
"""

from array import array
from bisect import bisect_right
from collections.abc import Callable
from operator import itemgetter
from typing import Final, NamedTuple

from irls.bytecode.versions import named_release
from irls.ir.core import Op
from irls.ir.terms.attributes import string_in
from irls.ir.terms.term import Term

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


class Section(NamedTuple):
    """The file's header, or a section with its own. `padding` is the part of `size` that only aligns."""

    name: str
    start: int
    size: int
    padding: int = 0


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

    def nodes_of(self, index: int) -> list[int]:
        """All that the op at `index` refers to."""
        location = node(ATTRIBUTES, self.locations[index])
        return [*self.shapes[index].nodes, location, *self.argument_nodes.get(index, [])]
