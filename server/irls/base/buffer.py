"""An immutable text in pages, so that an edit copies one page and old versions cost little to keep.

Every page but the last ends with a line feed, so no line spans two pages. LF, CRLF and CR end a line.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from irls.base.patterns import regex

PAGE_LENGTH: Final = 32 * 1024
_LINE_END: Final = regex(r"\r\n?|\n")


class Page:
    __slots__ = ("_found", "_line_starts", "breaks", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.breaks = text.count("\n")
        if "\r" in text:
            self.breaks += text.count("\r") - text.count("\r\n")
        self._line_starts = vec[i64]()
        self._found: dict[str, list[int]] = {}

    def line_starts(self) -> vec[i64]:
        if not len(self._line_starts):
            self._line_starts = append(self._line_starts, 0)
            if "\r" in self.text:
                for found in _LINE_END.finditer(self.text):
                    self._line_starts = append(self._line_starts, found.end())
            else:
                for at in _occurrences(self.text, "\n"):
                    self._line_starts = append(self._line_starts, at + 1)
        return self._line_starts

    def find_all(self, needle: str) -> list[int]:
        found = self._found.get(needle)
        if found is None:
            # Looking for one character is many times quicker, and most pages lack one of a marker's.
            possible = all(character in self.text for character in needle)
            found = self._found[needle] = _occurrences(self.text, needle) if possible else []
        return found


def _occurrences(text: str, needle: str) -> list[int]:
    found: list[int] = []
    at = text.find(needle)
    while at >= 0:
        found.append(at)
        at = text.find(needle, at + len(needle))
    return found


def _last_up_to(ascending: vec[i64], limit: int) -> int:
    """The index of the last that is at most `limit`, or 0. Compiled, this is several times quicker than `bisect`."""
    low: i64 = 0
    high: i64 = len(ascending)
    while high - low > 1:
        middle = (low + high) >> 1
        if ascending[middle] <= limit:
            low = middle
        else:
            high = middle
    return low


def _paginate(text: str) -> list[Page]:
    pages: list[Page] = []
    start = 0
    while start < len(text) or not pages:
        end = text.find("\n", start + PAGE_LENGTH) + 1 or len(text)
        if end - start > 2 * PAGE_LENGTH:
            # A long line gets a page of its own, so that edits beside it do not copy it.
            end = text.rfind("\n", start, start + PAGE_LENGTH) + 1 or end
        elif len(text) - end < PAGE_LENGTH // 2:
            # A short remainder stays with its page, or typing would leave a trail of tiny ones.
            end = len(text)
        pages.append(Page(text[start:end]))
        start = end
    return pages


class Buffer:
    __slots__ = ("_first_lines", "_pages", "_starts", "length", "line_count")

    def __init__(self, content: str | list[Page] = "") -> None:
        self._pages = _paginate(content) if isinstance(content, str) else content
        self._starts = vec[i64]()
        self._first_lines = vec[i64]()
        self.length = 0
        self.line_count = 1
        for page in self._pages:
            self._starts = append(self._starts, self.length)
            self._first_lines = append(self._first_lines, self.line_count - 1)
            self.length += len(page.text)
            self.line_count += page.breaks

    def _page_at(self, offset: int) -> int:
        return _last_up_to(self._starts, offset)

    def text(self, start: int = 0, end: int | None = None) -> str:
        stop = self.length if end is None else end
        start = max(start, 0)
        pieces: list[str] = []
        for index in range(self._page_at(start), self._page_at(stop) + 1):
            base: int = self._starts[index]
            pieces.append(self._pages[index].text[max(start - base, 0) : max(stop - base, 0)])
        return "".join(pieces)

    def replace(self, start: int, end: int, text: str) -> "Buffer":
        first, last = self._page_at(start), self._page_at(end)
        before = self._pages[first].text[: start - self._starts[first]]
        after = self._pages[last].text[end - self._starts[last] :]
        return Buffer(self._pages[:first] + _paginate(before + text + after) + self._pages[last + 1 :])

    def line_of(self, offset: int) -> int:
        index = self._page_at(offset)
        starts = self._pages[index].line_starts()
        return self._first_lines[index] + _last_up_to(starts, offset - self._starts[index])

    def line_start(self, line: int) -> int:
        """Where a line starts, counting from 0. Past the last line, that is the end of the text."""
        if line >= self.line_count:
            return self.length
        line = max(line, 0)
        index = _last_up_to(self._first_lines, line)
        return self._starts[index] + self._pages[index].line_starts()[line - self._first_lines[index]]

    def line_end(self, line: int) -> int:
        """Where a line ends, before its line break."""
        if line + 1 >= self.line_count:
            return self.length
        following = self.line_start(line + 1)
        return following - (2 if self.text(following - 2, following) == "\r\n" else 1)

    def line_text(self, line: int) -> str:
        """A line without its line break."""
        return self.text(self.line_start(line), self.line_end(line))

    def find_all(self, needle: str) -> list[int]:
        """The offsets of a string that holds no line break. Each page is searched once."""
        found: list[int] = []
        for index, page in enumerate(self._pages):
            for at in page.find_all(needle):
                found.append(self._starts[index] + at)
        return found
