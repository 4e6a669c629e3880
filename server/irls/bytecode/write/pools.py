"""The string and properties sections, in which an item's index is the order in which it was first written."""

from irls.bytecode.layout import RECORDS, STRINGS, ByteLayout
from irls.bytecode.varint import varint
from irls.bytecode.write.sink import Sink
from irls.ir.terms.attributes import string_bytes


class Pools:
    def __init__(self, layout: ByteLayout) -> None:
        self._layout = layout
        self._strings: dict[str, int] = {}
        self._records: dict[bytes, int] = {}

    def string(self, value: str) -> int:
        references = self._layout.tables[STRINGS].references
        index = self._strings.get(value)
        if index is None:
            index = self._strings[value] = len(self._strings)
            references.append(1)
        else:
            references[index] += 1
        return index

    def record(self, data: bytes, users: int) -> int:
        """Equal bytes are one record, even for different ops."""
        table = self._layout.tables[RECORDS]
        index = self._records.get(data)
        if index is None:
            index = self._records[data] = len(self._records)
            table.references.append(users)
            table.sizes.append(len(data))
        else:
            table.references[index] += users
        return index

    def string_section(self) -> Sink:
        self._layout.strings = list(self._strings)
        encoded = [string_bytes(value) for value in self._strings]
        sizes = [len(data) + 1 for data in encoded]
        self._layout.tables[STRINGS].sizes.extend(sizes)
        sink = Sink()
        sink.write(varint(len(sizes)))
        sink.write(b"".join([varint(size) for size in sizes[::-1]]))
        sink.write(b"\0".join([*encoded, b""]))
        return sink

    def property_section(self) -> Sink:
        self._layout.records = list(self._records)
        sink = Sink()
        sink.write(varint(len(self._records)))
        sink.write(b"".join([varint(len(data)) + data for data in self._records]))
        return sink
