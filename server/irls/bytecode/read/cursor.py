"""Reads varints, bytes and table indices from part of a bytecode file, checking each against its bounds."""

from typing import Final

from irls.bytecode.refusal import DamagedBytecode

NO_TABLE: Final = -1


class TracedRead:
    """A read that was traced. `value` is an index into `table` if it has one, and None for raw bytes."""

    def __init__(self, start: int, end: int, what: str, value: int | None) -> None:
        self.start = start
        self.end = end
        self.what = what
        self.value = value
        self.table = NO_TABLE
        self.note = ""


class ByteCursor:
    """Reads `data[at:end]`, which is at `base + at` in the file and is part of `section`."""

    def __init__(self, data: bytes, base: int, section: str, trace: list[TracedRead] | None) -> None:
        self.data = data
        self.base = base
        self.section = section
        self.trace = trace
        self.at = 0
        self.end = len(data)
        # Where the last field started, which is where an error points.
        self.mark = 0
        # The flag of the last flagged number.
        self.flag = False

    def damaged(self, expected: str) -> DamagedBytecode:
        return DamagedBytecode(self.section, self.base + self.mark, expected)

    def byte(self, what: str) -> int:
        at = self.mark = self.at
        if at >= self.end:
            raise self.damaged(f"the {what}, but the data ends")
        self.at = at + 1
        return self._traced(what, self.data[at])

    def number(self, what: str) -> int:
        at = self.mark = self.at
        data = self.data
        if at >= self.end:
            raise self.damaged(f"the {what}, but the data ends")
        first = data[at]
        if first & 1:
            self.at = at + 1
            return self._traced(what, first >> 1)
        if first & 2 and at + 1 < self.end:
            self.at = at + 2
            return self._traced(what, (first >> 2) + data[at + 1] * 0x40)
        if first & 4 and at + 2 < self.end:
            self.at = at + 3
            return self._traced(what, (first >> 3) + data[at + 1] * 0x20 + data[at + 2] * 0x2000)
        width = (first & -first).bit_length() if first else 9
        if at + width > self.end:
            raise self.damaged(f"the {what}, but the data ends")
        self.at = at + width
        return self._traced(what, int.from_bytes(data[at : at + width], "little") >> min(width, 8))

    def flagged(self, what: str, meaning: str) -> int:
        """A number whose lowest bit is a flag, which is left in `flag`."""
        value = self.number(what)
        self.flag = (value & 1) == 1
        if self.trace is not None:
            self.trace[-1].value = value >> 1
            self.trace[-1].note = meaning if self.flag else ""
        return value >> 1

    def count(self, what: str) -> int:
        return self.checked_count(self.number(what), what)

    def checked_count(self, count: int, what: str) -> int:
        """`count` items of at least a byte each must fit in what is left."""
        if count > self.end - self.at:
            raise self.damaged(f"the {what} to fit the {self.end - self.at} bytes left, but it is {count}")
        return count

    def index(self, what: str, limit: int, table: int) -> int:
        return self.checked_index(self.number(what), what, limit, table)

    def checked_index(self, index: int, what: str, limit: int, table: int) -> int:
        if index >= limit:
            raise self.damaged(f"an index below {limit} for the {what}, but it is {index}")
        if self.trace is not None:
            self.trace[-1].table = table
        return index

    def take(self, size: int, what: str) -> bytes:
        start = self.at
        self.at = start + self.checked_count(size, what)
        self.mark = start
        self.note_bytes(start, self.at, what)
        return self.data[start : self.at]

    def note_bytes(self, start: int, end: int, what: str) -> None:
        if self.trace is not None and end > start:
            self.trace.append(TracedRead(self.base + start, self.base + end, what, None))

    def annotate(self, note: str) -> None:
        if self.trace is not None:
            self.trace[-1].note = note

    def expect_end(self, what: str) -> None:
        if self.at != self.end:
            self.mark = self.at
            raise self.damaged(f"the end of the {what}, but {self.end - self.at} more bytes follow")

    def _traced(self, what: str, value: int) -> int:
        if self.trace is not None:
            self.trace.append(TracedRead(self.base + self.mark, self.base + self.at, what, value))
        return value
