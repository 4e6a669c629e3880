"""Lists a file's bytes with what each one means, from a trace of the reader."""

from collections.abc import Iterator
from typing import Final

from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.base.visible import visible
from irls.base.wording import shortened
from irls.bytecode import versions
from irls.bytecode.layout import ATTRIBUTES, OP_NAMES, RECORDS, STRINGS, TABLE_BITS, TABLE_MASK, TYPES, node
from irls.bytecode.read.container import BytecodeFile, decode_string
from irls.bytecode.read.cursor import NO_TABLE, TracedRead
from irls.bytecode.read.reader import skim_bytecode
from irls.bytecode.read.scan import IrScanner
from irls.bytecode.report.labels import LABEL_LENGTH, ROW_KINDS, label
from irls.printer.terms import quoted
from irls.specs.registry import Registry

_SLICE: Final = 256
_SHOWN_BYTES: Final = 9
_TEXTS: Final = ("producer", "string", "text")
_MASK_PARTS: Final = (
    (versions.HAS_ATTRIBUTES, "attributes"),
    (versions.HAS_PROPERTIES, "properties"),
    (versions.HAS_RESULTS, "results"),
    (versions.HAS_OPERANDS, "operands"),
    (versions.HAS_SUCCESSORS, "successors"),
    (versions.HAS_USE_ORDERS, "use-list orders"),
    (versions.HAS_REGIONS, "regions"),
)


class Listing:
    """Run `read` first. If it sets `error`, the lines cover what could be read before it."""

    def __init__(self, data: bytes | memoryview) -> None:
        self.error: InputError | None = None
        self._data = data
        self._trace: list[TracedRead] = []
        self._file: BytecodeFile | None = None
        self._labels: dict[int, str] = {}

    def read(self, registry: Registry) -> Job[None]:
        try:
            file = self._file = BytecodeFile(self._data, self._trace)
            yield from skim_bytecode(file, registry)
        except InputError as error:
            self.error = error

    def op_lines(self, registry: Registry, index: int) -> Job[list[str]]:
        """Instead of `read`: the op at `index` in pre-order, up to the first op inside it. Only it is traced."""
        file = self._file = BytecodeFile(self._data)
        starts = yield from skim_bytecode(file, registry)
        start = starts[index]
        end = starts[index + 1] if file.layout.ends[index] > index + 1 else start + file.layout.totals[index]
        again = BytecodeFile(self._data)
        recent: list[TracedRead] = []
        again.trace = recent
        scanner = IrScanner(again, None)
        more = True
        while more and len(scanner.starts) <= index + 1:
            more = scanner.advance(_SLICE)
            self._trace += [field for field in recent if start <= field.start < end]
            recent.clear()
            yield
        return list(self.lines(start, end))

    def lines(self, start: int = 0, end: int | None = None) -> Iterator[str]:
        """Every byte from `start` to `end` is on exactly one line."""
        stop = len(self._data) if end is None else end
        # An entry may have been read more than once. The last reading is the one that counted.
        fields = {field.start: field for field in self._trace if start <= field.start < stop}
        headings = self._headings() if end is None else {}
        at = start
        for offset in sorted({*fields, *headings, stop}):
            if offset > at:
                yield self._line(TracedRead(at, offset, "not read" if self.error else "opaque bytes", None))
                at = offset
            if offset in headings:
                yield self._heading(headings[offset])
            if offset == at and offset in fields:
                yield self._line(fields[offset])
                at = fields[offset].end

    def _headings(self) -> dict[int, int | str]:
        """By offset: the name of a section, or the node of a row."""
        found: dict[int, int | str] = {}
        file = self._file
        if file is None:
            return found
        for table in (ATTRIBUTES, TYPES):
            found |= {start: node(table, index) for index, start in enumerate(file.entry_starts[table][:-1])}
        found |= {start: node(RECORDS, index) for index, start in enumerate(file.record_starts)}
        sections = file.layout.sections + file.layout.wrapping
        found |= {section.start: f"{section.name}, {section.size:,} B" for section in sections}
        return found

    def _heading(self, subject: int | str) -> str:
        if isinstance(subject, str):
            return f"== {subject}"
        table = subject & TABLE_MASK
        text = "" if table == RECORDS else self._label(subject)
        return f"-- {ROW_KINDS[table]} #{subject >> TABLE_BITS} {text}".rstrip()

    def _line(self, field: TracedRead) -> str:
        size = field.end - field.start
        shown = bytes(self._data[field.start : field.start + min(size, _SHOWN_BYTES)]).hex(" ")
        if size > _SHOWN_BYTES:
            shown = shown[:-2] + ".."
        return f"{field.start:08x}  {shown:<26}  {self._meaning(field)}"

    def _meaning(self, field: TracedRead) -> str:
        value = field.value
        size = field.end - field.start
        if value is None:
            if field.what in _TEXTS:
                text = decode_string(bytes(self._data[field.start : field.start + min(size - 1, 200)]))
                return f"{field.what}, {size:,} B: {visible(shortened(quoted(text), LABEL_LENGTH))}"
            return f"{field.what}, {size:,} B"
        note = field.note
        text = f"{field.what}: {value}"
        if field.what == "op mask":
            note = ", ".join([name for bit, name in _MASK_PARTS if value & bit])
        elif field.what == "optional attribute" and not note:
            text = f"{field.what}: absent"
        elif field.table != NO_TABLE:
            row = self._label(node(field.table, value))
            text = f"{field.what}: #{value} {row.removeprefix('string ') if field.table == STRINGS else row}".rstrip()
            if field.table == OP_NAMES:
                return f"op {row} (name #{value})"
        return f"{text} ({visible(note)})" if note else text

    def _label(self, row: int) -> str:
        found = self._labels.get(row)
        if found is None:
            try:
                found = "" if self._file is None else visible(label(self._file.layout, row))
            except InputError:
                found = "(damaged)"
            self._labels[row] = found
        return found
