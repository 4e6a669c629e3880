"""Whether and where a test's RUN lines cut it up."""

from bisect import bisect_left
from typing import Final, NamedTuple

from irls.base.buffer import Buffer
from irls.base.diagnostic import Span
from irls.base.patterns import regex
from irls.lit.script import KEYWORD, Script, read_script

MARKER: Final = "// -----"
# How far from a marker the text can be that decides what it is.
REACH: Final = 400
# After any other text, `mlir-opt --split-input-file` would fail, so the line is only a comment.
_AFTER_MARKER: Final = regex(r"[ \t]*+(?:[\r\n]|//|\Z)")
SECTION_MARK: Final = "--- "
_SECTION: Final = regex(r"(?:.|//)--- (.*)")


class Splitting(NamedTuple):
    # What `--split-input-file` cuts at. Empty if the file is read whole.
    marker: str = MARKER
    # `split-file` makes a file of each `//--- name` section.
    has_sections: bool = False


def splitting_of(script: Script) -> Splitting:
    """Where the RUN lines do not show how the file is read, it splits as one without any."""
    readers = [stage for stage in script.stages if stage.names_source and not stage.is_filecheck]
    has_sections = any(stage.program.startswith("split-file") for stage in readers)
    markers = [marker or MARKER for stage in script.stages for marker in stage.values("split-input-file")]
    if markers:
        return Splitting(markers[0], has_sections)
    return Splitting(MARKER if script.is_vague or not readers else "", has_sections)


def marker_offsets(buffer: Buffer, marker: str) -> list[int]:
    def counts(start: int) -> bool:
        after = buffer.text(start + len(marker), start + len(marker) + REACH)
        before = buffer.text(max(buffer.line_start(buffer.line_of(start)), start - REACH), start)
        return '"' not in before and _AFTER_MARKER.match(after) is not None

    return list(filter(counts, buffer.find_all(marker))) if marker else []


def section_names(buffer: Buffer) -> dict[int, str]:
    """The files that `split-file` would make, by the offset of the line that names each."""
    lines = dict.fromkeys(map(buffer.line_of, buffer.find_all(SECTION_MARK)))
    found = ((line, _SECTION.fullmatch(buffer.line_text(line))) for line in lines)
    return {buffer.line_start(line): match[1].strip() for line, match in found if match}


def part_lines(buffer: Buffer) -> list[range]:
    """The lines of each part that can be run alone, its marker included."""
    splitting = splitting_of(read_script(buffer))
    offsets = [] if splitting.has_sections else marker_offsets(buffer, splitting.marker)
    starts = sorted({0, *map(buffer.line_of, offsets)})
    return [range(start, end) for start, end in zip(starts, [*starts[1:], buffer.line_count], strict=True)]


def part_holding(parts: list[range], line: int) -> range:
    return parts[min(bisect_left(parts, line + 1, key=lambda part: part.stop), len(parts) - 1)]


def only_part(buffer: Buffer, part: range) -> str:
    """The test with every other part blank, but for what lit reads. So each line keeps its number.

    The markers go too: some passes fail on an empty part.
    """

    def kept(line: int) -> str:
        text = buffer.line_text(line)
        if line in part:
            return "" if 0 < line == part.start else text
        found = KEYWORD.search(text)
        return "" if found is None else "// ".rjust(found.start()) + found[0]

    return "\n".join(map(kept, range(buffer.line_count)))


def span_of_lines(buffer: Buffer, lines: range) -> Span:
    return Span(buffer.line_start(lines.start), buffer.line_end(lines.stop - 1))
