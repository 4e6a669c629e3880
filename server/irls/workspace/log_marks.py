"""What makes a document a log: the headers of dumps, or lines that only a program would have written."""

from typing import Final

from irls.base.buffer import Buffer
from irls.passes.headers import HEADER_MARK, DumpHeader, find_header

# Each line that `is_tool_output` accepts holds one of these.
_OUTPUT_MARKS: Final = ("error: ", "warning: ", "remark: ", "Assertion ", "Stack dump:", "LLVM ERROR", "\x1b[", "<<")
LOG_MARKS: Final = (HEADER_MARK, *_OUTPUT_MARKS)
# How much of a line decides what it is. A header holds all of its pass's options.
LOG_REACH: Final = 4000


def dump_headers(buffer: Buffer) -> dict[int, DumpHeader]:
    """By where each starts."""
    headers = {}
    for mark in buffer.find_all(HEADER_MARK):
        line = buffer.line_of(mark)
        start = max(buffer.line_start(line), mark - LOG_REACH)
        if found := find_header(buffer.text(start, min(buffer.line_end(line), mark + LOG_REACH))):
            headers[start + found[0]] = found[1]
    return headers


def holds_tool_output(buffer: Buffer) -> bool:
    from irls.passes.noise import is_tool_output

    for line in {buffer.line_of(at) for mark in _OUTPUT_MARKS for at in buffer.find_all(mark)}:
        start = buffer.line_start(line)
        if is_tool_output(buffer.text(start, min(buffer.line_end(line), start + LOG_REACH)).lstrip("\ufeff")):
            return True
    return False
