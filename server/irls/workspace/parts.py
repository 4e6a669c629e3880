"""Where a document divides into parts that stand alone: at `// -----`, which also starts each dump of a pass log."""

import re
from dataclasses import dataclass
from typing import Final

from irls.analysis.verifier.verify import Checker
from irls.base.buffer import Buffer
from irls.ir.unit import Unit

MARKER: Final = "// -----"
# How far from a marker the text can be that decides what it is.
REACH: Final = 400
# After any other text, `mlir-opt --split-input-file` would fail, so the line is only a comment.
_AFTER_MARKER: Final = re.compile(r"[ \t]*+(?:[\r\n]|//|\Z)")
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


class Part:
    def __init__(self, division: Division, unit: Unit, checker: Checker) -> None:
        self.start = division.start
        self.end = division.end
        self.dump = division.dump
        self.in_log = division.in_log
        self.unit = unit
        self.checker = checker
        # Repairs left a reading of broken text that a fresh parse might not share.
        self.provisional = False
        # Counts the edits to its own text.
        self.revision = 0


def divide(buffer: Buffer, split: bool) -> list[Division]:
    starts = [1 if buffer.text(0, 1) == "\ufeff" else 0]
    dumps: list[Dump | None] = [None]
    for start in buffer.find_all(MARKER) if split else []:
        after = buffer.text(start + len(MARKER), start + REACH)
        before = buffer.text(max(buffer.line_start(buffer.line_of(start)), start - REACH), start)
        if not _AFTER_MARKER.match(after) or '"' in before:
            continue
        header = _DUMP.match(after)
        dump = None if header is None else Dump("Failed" if header[3] else header[1], header[2])
        if dump is not None and start == starts[-1]:
            dumps[-1] = dump
        else:
            starts.append(start)
            dumps.append(dump)
    ends = [*starts[1:], buffer.length]
    return [
        Division(start, ends[index], dumps[index], any(dumps[index : index + 2])) for index, start in enumerate(starts)
    ]


def touches_marker(buffer: Buffer, start: int, end: int) -> bool:
    """Whether the lines from `start` to `end` have something that `divide` looks at."""
    first = max(buffer.line_start(buffer.line_of(start)), start - REACH)
    last = min(buffer.line_end(buffer.line_of(end)), end + REACH + len(MARKER))
    text = buffer.text(first, last)
    return MARKER in text or (not first and text.startswith("\ufeff"))
