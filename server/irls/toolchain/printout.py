"""A tool's generic print, which has the types and properties of ops whose syntax only C++ knows.

It is cut up by its brackets and never parsed, since its types and attributes may be newer than irls.
"""

import re
from collections.abc import Iterator
from typing import Final

from irls.base.job import Job
from irls.base.patterns import regex
from irls.base.wording import shortened
from irls.syntax.scanner import STRING_PATTERN, unescape

_LINE: Final = regex(
    r'^(?:(?P<indent> *+)(?:(?:%[^\s=]++ )++= )?"(?P<op>[^"\n]++)"\((?=[%)])'
    r"|(?P<outdent> *+)\}\)"
    r"|(?P<margin> *+)\^\w++\("
    r"|(?P<alias>[#!][\w$.-]++) = )",
    re.MULTILINE,
)
_MARK: Final = regex(rf"{STRING_PATTERN}|->|[<>]=|[<>()\[\]{{}},:\n]")
_ALIAS_USE: Final = regex(rf"{STRING_PATTERN}|[#!][\w$.-]++(?!<)")
_SYMBOL: Final = regex(rf"[{{ ]sym_name = ({STRING_PATTERN})")
_OPENERS: Final = ("<", "(", "[", "{")
_CLOSERS: Final = (">", ")", "]", "}")
_LONGEST: Final = 4000


class Printout:
    def __init__(self, text: str) -> None:
        self._text = text
        # Per op, in pre-order: its name, and where its operands start.
        self.names: list[str] = []
        self._starts: list[int] = []
        # For an op with regions: just after the `})` that ends them.
        self._resumes: dict[int, int] = {}
        # For an op with regions: where the arguments of each block start.
        self._labels: dict[int, list[int]] = {}
        self._aliases: dict[str, int] = {}

    def index(self) -> Job[None]:
        latest: dict[int, int] = {}
        for count, found in enumerate(_LINE.finditer(self._text)):
            if found["op"] is not None:
                latest[len(found["indent"])] = len(self.names)
                self.names.append(found["op"])
                self._starts.append(found.end() - 1)
            elif found["margin"] is not None:
                self._labels.setdefault(latest.get(len(found["margin"]), -1), []).append(found.end() - 1)
            elif found["alias"] is not None:
                self._aliases[found["alias"]] = found.end()
            elif (owner := latest.pop(len(found["outdent"]), None)) is not None:
                self._resumes[owner] = found.end()
            if count % 512 == 0:
                yield

    def properties(self, index: int) -> dict[str, str]:
        """A unit attribute has the value `unit`. Properties that are not a dictionary have one entry."""
        text, at = self._text, self._after(self._starts[index])
        if text.startswith("[", at):
            at = self._after(at)
        if not text.startswith(" <", at):
            return {}
        if not text.startswith("{", at + 2):
            return {"properties": self._expanded(at + 2, self._after(at + 1) - 1)}
        found: dict[str, str] = {}
        for start, end in self._elements(at + 2):
            key = re.compile(rf"{STRING_PATTERN}|\S+").match(text, start, end)
            if key is not None:
                found[key[0].strip('"')] = self._expanded(key.end() + len(" = "), end) or "unit"
        return found

    def symbol(self, index: int) -> str | None:
        """Its `sym_name`, as a property or as an attribute."""
        for start in (self._starts[index], self._resumes.get(index)):
            found = None if start is None else _SYMBOL.search(self._text, start, self._text.find("\n", start))
            if found is not None:
                return unescape(found[1])
        return None

    def signature(self, index: int) -> str:
        return self._expanded(*self._signature(index))

    def result_types(self, index: int) -> list[str]:
        start, end = self._signature(index)
        start = self._after(start) + len(" -> ")
        spans = self._elements(start) if self._text.startswith("(", start) else [(start, end)]
        return [self._expanded(*span) for span in spans]

    def argument_type(self, index: int, position: int, count: int) -> str | None:
        """The type at `position` among the `count` arguments of all the blocks of an op."""
        spans = [span for label in self._labels.get(index, ()) for span in self._elements(label)]
        return self._expanded(*spans[position]).partition(": ")[2] if len(spans) == count else None

    def _signature(self, index: int) -> tuple[int, int]:
        start = end = len(self._text)
        for mark in self._outer_marks(self._resumes.get(index, self._starts[index])):
            if mark[0] == "\n":
                end = mark.start()
                break
            if mark[0] == ":":
                start = min(start, mark.end() + 1)
        return start, end

    def _outer_marks(self, start: int) -> Iterator[re.Match[str]]:
        """The marks that no bracket opened since `start` encloses."""
        depth = 0
        for mark in _MARK.finditer(self._text, start):
            if mark[0] in _OPENERS:
                depth += 1
            elif depth:
                depth -= mark[0] in _CLOSERS
            else:
                yield mark

    def _after(self, bracket: int) -> int:
        closers = (mark.end() for mark in self._outer_marks(bracket + 1) if mark[0] in _CLOSERS)
        return next(closers, len(self._text))

    def _elements(self, bracket: int) -> list[tuple[int, int]]:
        spans: list[tuple[int, int]] = []
        start = bracket + 1
        for mark in self._outer_marks(start):
            if mark[0] == "," or mark[0] in _CLOSERS:
                spans += [(start, mark.start())] if start < mark.start() else []
                start = mark.end() + 1
                if mark[0] != ",":
                    break
        return spans

    def _expanded(self, start: int, end: int) -> str:
        """The tool names its aliases afresh, so their names would mean nothing to the user."""
        text = self._text[start : min(end, start + _LONGEST + 1)].rstrip("\r")
        at = 0
        for _ in range(_LONGEST):
            use = _ALIAS_USE.search(text, at, _LONGEST)
            if use is None:
                break
            definition = self._aliases.get(use[0])
            if definition is None:
                at = use.end()
            else:
                value = self._text[definition : definition + _LONGEST + 1].partition("\n")[0].rstrip("\r")
                text = (text[: use.start()] + value + text[use.end() :])[: _LONGEST + 1]
        return shortened(text, _LONGEST)
