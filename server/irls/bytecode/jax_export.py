"""The file that JAX's `Exported.serialize()` writes: a FlatBuffers table, one field of which is a bytecode file.

It has no magic number, so it is known by the fields that its table has. Another field may hold a second such table,
for the function's VJP, and so on.
"""

import struct
from typing import Any, Final, NamedTuple

from irls.base.diagnostic import InputError

# The numbers of the table's fields.
_FUNCTION_NAME: Final = 1
_MODULE: Final = 13
_VJP: Final = 17
_ALWAYS_PRESENT: Final = (_FUNCTION_NAME, 2, 4, 9, _MODULE, 14)
_VECTORS: Final = (_FUNCTION_NAME, 3, 5, 7, 8, 9, 10, 11, 12, _MODULE, 15)
_WORD: Final = 4
_HIGHEST_VJP_ORDER: Final = 64
# What the library raises for an offset that is past the end, or negative.
_OUT_OF_BOUNDS: Final = (struct.error, TypeError)


class Extent(NamedTuple):
    start: int
    end: int


def may_be_export(head: bytes) -> bool:
    """From the first four bytes, which give the offset of a table near the start. No text starts so."""
    return head[1:_WORD] == b"\0\0\0" and head[0] > 0 and head[0] % _WORD == 0


def is_export(data: bytes | memoryview) -> bool:
    """True too for one that is cut or damaged after its first table."""
    if not may_be_export(bytes(data[:_WORD])):
        return False
    try:
        table = _table_at(data, data[0])
        return all([_field(table, number) for number in _ALWAYS_PRESENT])
    except _OUT_OF_BOUNDS:
        return False


def modules_of(data: bytes | memoryview) -> list[Extent]:
    """Where an export has the bytecode of its function, and then that of each VJP in order. Raises `InputError`."""
    modules: list[Extent] = []
    try:
        table = _table_at(data, data[0])
        while True:
            modules.append(_checked_module(table, len(data)))
            if not _field(table, _VJP):
                break
            if len(modules) > _HIGHEST_VJP_ORDER:
                raise _damaged(f"its VJPs nest deeper than the limit of {_HIGHEST_VJP_ORDER}")
            table = _table_at(data, table.Indirect(table.Pos + _field(table, _VJP)))
    except _OUT_OF_BOUNDS:
        raise _damaged(f"it refers to bytes past its end, at {len(data):,}") from None
    ordered = sorted(modules)
    if any([ordered[index - 1].end > ordered[index].start for index in range(1, len(ordered))]):
        raise _damaged("two of its modules overlap")
    return modules


def _checked_module(table: Any, length: int) -> Extent:
    if not all([_field(table, number) for number in _ALWAYS_PRESENT]):
        raise _damaged("a VJP lacks its module or its signature")
    module = _vector(table, _MODULE)
    if module.end > length:
        raise _damaged(f"its module ends at byte {module.end:,}, but the file has {length:,}")
    ends = [_vector(table, number).end for number in _VECTORS if _field(table, number)]
    # The name comes last in the file, with a NUL and padding, so that any cut shows here.
    name = _vector(table, _FUNCTION_NAME)
    needed = max([*ends, name.end + _WORD - name.end % _WORD])
    if needed > length:
        raise _damaged(f"it needs {needed:,} bytes, but the file has {length:,}")
    return module


def _table_at(data: bytes | memoryview, position: int) -> Any:
    # It loads NumPy, which takes longer than all of a small `irls check`.
    from flatbuffers.table import Table

    return Table(data, position)


def _field(table: Any, number: int) -> int:
    """Its offset in the table, or 0 if it is absent."""
    return int(table.Offset(_WORD + 2 * number))


def _vector(table: Any, number: int) -> Extent:
    """Its items count as one byte each, which is the least that they take."""
    start = table.Vector(_field(table, number))
    return Extent(start, start + table.VectorLen(_field(table, number)))


def _damaged(fault: str) -> InputError:
    return InputError(f"this JAX export is cut short or damaged: {fault}")


def without_wrapper(data: bytes | memoryview) -> bytes | memoryview:
    """The bytecode in an export, and any other file as it is."""
    if not is_export(data):
        return data
    start, end = modules_of(data)[0]
    return memoryview(data)[start:end]
