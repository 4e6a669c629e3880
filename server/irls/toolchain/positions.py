"""Between a tool's positions and the text that it was given.

An op without `loc(...)` is located at its name, which is how the tool's ops and diagnostics are tied to the text.
"""

import re
from typing import Final

from irls.base.job import Job
from irls.base.patterns import regex
from irls.ir.terms.attributes import string_bytes
from irls.syntax.scanner import COMMENT_PATTERN, STRING_PATTERN

_TOKEN: Final = regex(rf"{STRING_PATTERN}|{COMMENT_PATTERN}|(?<![\w.$%#!@^])loc\s*+\(|[()]")
_MENTION: Final = regex(r"loc\s*+\(")
_NOT_A_BREAK: Final = regex(r"[^\r\n]")
# After one of these, a location is an attribute's value and not where something is.
_BEFORE_A_VALUE: Final = ("=", ",", "(", "[", "<")


def blanked(text: str) -> str:
    """Spaces in place of all but the line breaks."""
    return _NOT_A_BREAK.sub(" ", text)


def without_locations(text: str) -> Job[str]:
    """`text` with the trailing `loc(...)` of each op and argument blanked, so that every offset stays."""
    if not _MENTION.search(text):
        return text
    pieces: list[str] = []
    done = start = depth = 0
    for count, token in enumerate(_TOKEN.finditer(text)):
        first = text[token.start()]
        if first == "l" and not depth:
            start, depth = token.start(), 1
        elif depth and first in "l(":
            depth += 1
        elif depth and first == ")":
            depth -= 1
            if not depth and not text[max(start - 200, 0) : start].rstrip().endswith(_BEFORE_A_VALUE):
                pieces += text[done:start], blanked(text[start : token.end()])
                done = token.end()
        if count % 1024 == 0:
            yield
    return "".join([*pieces, text[done:]])


class LineIndex:
    """As a tool counts: from 1, in bytes, and with only LF ending a line."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *[found.end() for found in re.finditer("\n", text)], len(text) + 1]
        self._is_ascii = text.isascii()

    def offset(self, line: int, column: int) -> int:
        if line >= len(self._starts):
            return len(self._text)
        start, end = self._starts[line - 1], self._starts[line] - 1
        count = min(max(column - 1, 0), 4 * (end - start))
        if not self._is_ascii:
            count = len(string_bytes(self._text[start : start + count])[:count].decode("utf-8", "surrogateescape"))
        return min(start + count, end)
