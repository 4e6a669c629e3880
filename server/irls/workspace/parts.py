"""Where a document divides into parts that stand alone: as a test's RUN lines say, and at each dump of a pass log."""

import re
from dataclasses import dataclass
from typing import Final

from irls.analysis.verifier.verify import Checker
from irls.base.buffer import Buffer
from irls.ir.unit import Unit
from irls.lit.splitting import MARKER, REACH, SECTION_MARK, Splitting, marker_offsets, section_names

_DUMP: Final = re.compile(r"// IR Dump (Before|After) (.*?)( Failed)?(?::? \(|: | //-----|[\r\n]|\Z)")


@dataclass(frozen=True)
class Dump:
    """`when` is Before, After or Failed."""

    when: str
    pass_name: str


@dataclass(frozen=True)
class Division:
    start: int
    end: int
    dump: Dump | None
    # Diagnostics and reports may follow the IR.
    in_log: bool
    # The file that `split-file` makes of it.
    section: str = ""


class Part:
    def __init__(self, division: Division, unit: Unit, checker: Checker) -> None:
        self.start = division.start
        self.end = division.end
        self.dump = division.dump
        self.in_log = division.in_log
        self.section = division.section
        self.unit = unit
        self.checker = checker
        # Repairs left a reading of broken text that a fresh parse might not share.
        self.provisional = False
        # Counts the edits to its own text.
        self.revision = 0

    @property
    def is_mlir(self) -> bool:
        return not self.section or self.section.endswith(".mlir")


def divide(buffer: Buffer, splitting: Splitting | None) -> list[Division]:
    """With None, even a log is one part."""
    starts = [1 if buffer.text(0, 1) == "\ufeff" else 0]
    if splitting is None:
        return [Division(starts[0], buffer.length, None, False)]
    headers = {start: dump for start in marker_offsets(buffer, MARKER) if (dump := _dump_at(buffer, start))}
    sections = section_names(buffer) if splitting.has_sections else {}
    cuts = {*marker_offsets(buffer, splitting.marker), *headers, *sections}
    # A header names the part that it starts. A marker at the very top ends an empty one.
    starts += sorted(cuts - ({starts[0]} & {*headers, *sections}))
    dumps = [headers.get(start) for start in starts]
    divisions, section = [], ""
    for index, (start, end) in enumerate(zip(starts, [*starts[1:], buffer.length], strict=True)):
        section = sections.get(start, section)
        divisions.append(Division(start, end, dumps[index], any(dumps[index : index + 2]), section))
    return divisions


def _dump_at(buffer: Buffer, start: int) -> Dump | None:
    header = _DUMP.match(buffer.text(start + len(MARKER), start + REACH))
    return None if header is None else Dump("Failed" if header[3] else header[1], header[2])


def touches_marker(buffer: Buffer, start: int, end: int, splitting: Splitting | None) -> bool:
    """Whether the lines from `start` to `end` have something that `divide` looks at."""
    marks = [MARKER]
    if splitting is not None:
        marks += [splitting.marker or MARKER, *[SECTION_MARK] * splitting.has_sections]
    reach = REACH + max(map(len, marks))
    first = max(buffer.line_start(buffer.line_of(start)), start - reach)
    last = min(buffer.line_end(buffer.line_of(end)), end + reach)
    text = buffer.text(first, last)
    return any(mark in text for mark in marks) or (not first and text.startswith("\ufeff"))
