"""What one op or term costs in a file, as hovers and the Python API ask it."""

from dataclasses import dataclass

from irls.bytecode.layout import ATTRIBUTES, RECORDS, TABLE_BITS, TABLE_MASK, TYPES, ByteLayout
from irls.bytecode.varint import varint_width
from irls.ir.core import Op
from irls.ir.terms.term import Term, Type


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


def op_size(layout: ByteLayout, op: Op) -> OpSize | None:
    index = layout.index_of(op)
    return None if index is None else OpSize(layout.own[index], layout.totals[index])


def table_entry(layout: ByteLayout, term: Term) -> TableEntry | None:
    """None for a term without an entry of its own, such as one inside a text entry."""
    index = layout.term_indices.get(term)
    if index is None:
        return None
    table = layout.tables[TYPES if isinstance(term, Type) else ATTRIBUTES]
    adds = _freed_bytes(layout, table.children_of(index)) if layout.complete else None
    references = table.references[index] if layout.complete else None
    binary = index not in table.textual
    return TableEntry(index, references, table.sizes[index], varint_width(index), binary, adds)


def property_record(layout: ByteLayout, op: Op) -> PropertyRecord | None:
    """None for an op without a properties record."""
    index = layout.index_of(op)
    record = -1 if index is None else layout.shapes[index].record
    if record < 0:
        return None
    return PropertyRecord(record, layout.records[record], layout.tables[RECORDS].references[record])


def added_bytes(layout: ByteLayout, op: Op) -> int | None:
    """The bytes of the table rows that only this op and its block arguments use."""
    index = layout.index_of(op)
    return None if index is None or not layout.complete else _freed_bytes(layout, layout.nodes_of(index))


def _freed_bytes(layout: ByteLayout, nodes: list[int]) -> int:
    """The size of the rows that nothing would refer to without these references."""
    freed = 0
    dropped: dict[int, int] = {}
    stack = list(nodes)
    while stack:
        current = stack.pop()
        table = layout.tables[current & TABLE_MASK]
        index = current >> TABLE_BITS
        count = dropped[current] = dropped.get(current, 0) + 1
        if count == table.references[index]:
            freed += table.sizes[index]
            stack += table.children_of(index)
    return freed
