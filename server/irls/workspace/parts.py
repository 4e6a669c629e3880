"""Where a document divides into parts that stand alone: as a test's RUN lines say, and at each dump of a pass log."""

from typing import TYPE_CHECKING, NamedTuple

from irls.analysis.verifier.verify import Checker
from irls.base import limits
from irls.base.buffer import Buffer
from irls.ir.unit import Unit
from irls.lit.splitting import MARKER, REACH, SECTION_MARK, Splitting, marker_offsets, section_names
from irls.passes.headers import DumpHeader
from irls.passes.masking import Mask
from irls.workspace.log_marks import LOG_MARKS, LOG_REACH, dump_headers, holds_tool_output

if TYPE_CHECKING:
    from irls.bytecode.write.kept import KeptOutline


class Division(NamedTuple):
    start: int
    end: int
    dump: DumpHeader | None
    # A program's other output may stand around the IR.
    in_log: bool
    # The file that `split-file` makes of it.
    section: str = ""
    # Why it is not parsed, if it passes a limit.
    refusal: str = ""


class Part:
    def __init__(self, division: Division, unit: Unit, checker: Checker) -> None:
        self.start = division.start
        self.end = division.end
        self.dump = division.dump
        self.in_log = division.in_log
        self.section = division.section
        self.refusal = division.refusal
        self.unit = unit
        self.checker = checker
        # A dump of a large log is parsed when it is looked at. Until then its unit holds no op.
        self.is_read = True
        # In a log, what the parser was not shown.
        self.mask = Mask()
        # Repairs left a reading of broken text that a fresh parse might not share.
        self.provisional = False
        # Counts the edits to its own text.
        self.revision = 0
        # What the last size or bytes were worked out from.
        self.kept: KeptOutline | None = None

    def division(self, start: int, end: int) -> Division:
        return Division(start, end, self.dump, self.in_log, self.section, self.refusal)

    @property
    def is_mlir(self) -> bool:
        return not self.section or self.section.endswith(".mlir")


def divide(buffer: Buffer, splitting: Splitting | None) -> list[Division]:
    """With None, even a log is one part."""
    starts = [1 if buffer.text(0, 1) == "\ufeff" else 0]
    if splitting is None:
        return [Division(starts[0], buffer.length, None, False)]
    headers = dump_headers(buffer)
    is_output = not headers and not splitting.has_sections and holds_tool_output(buffer)
    sections = section_names(buffer) if splitting.has_sections else {}
    cuts = {*marker_offsets(buffer, splitting.marker), *headers, *sections}
    if len(cuts) - len(headers) >= limits.PARTS:
        refusal = f"this file passes the limit of {limits.PARTS:,} parts"
        return [Division(starts[0], buffer.length, None, False, refusal=refusal)]
    # A header names the part that it starts. A marker at the very top ends an empty one.
    starts += sorted(cuts - ({starts[0]} & {*headers, *sections}))
    dumps = [headers.get(start) for start in starts]
    divisions, section = [], ""
    for index, (start, end) in enumerate(zip(starts, [*starts[1:], buffer.length], strict=True)):
        section = sections.get(start, section)
        divisions.append(Division(start, end, dumps[index], is_output or any(dumps[index : index + 2]), section))
    return divisions


def touches_marker(buffer: Buffer, start: int, end: int, splitting: Splitting | None) -> bool:
    """Whether the lines from `start` to `end` have something that `divide` looks at."""
    marks = [MARKER]
    if splitting is not None:
        marks += [splitting.marker or MARKER, *[SECTION_MARK] * splitting.has_sections, *LOG_MARKS]
    reach = max(REACH, LOG_REACH) + max(map(len, marks))
    first = max(buffer.line_start(buffer.line_of(start)), start - reach)
    last = min(buffer.line_end(buffer.line_of(end)), end + reach)
    text = buffer.text(first, last)
    return any(mark in text for mark in marks) or (not first and text.startswith("\ufeff"))
