"""One part of a test as it is written: its functions, its present CHECK lines, and where new ones may go."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final

from irls.lit.expectations import Expectation
from irls.lit.filecheck import directives_in
from irls.lit.updating.names import ALIAS_DEFINITION
from irls.lit.updating.symbols import SymbolLines, code_of, named_ops

ALIAS_CAPTURE: Final = re.compile(r"\s*[#!]\[\[(\$?\w+):.*?\]\] *= *(.*)")
# The owner of what comes before any function. Another owner is the index of one among the part's named ops.
PREAMBLE: Final = -1


@dataclass(frozen=True)
class OldCheck:
    line: int
    prefix: str
    suffix: str
    pattern: str
    owner: int


class PartLayout:
    def __init__(
        self,
        lines: Sequence[str],
        within: range,
        prefixes: Iterable[str],
        expectations: Sequence[tuple[int, Expectation]],
    ) -> None:
        self.lines = lines
        self.within = within
        self.ops = named_ops(lines, within)
        # A line added inside one of these would come between an expectation and its op.
        self._tied = [
            sorted((line, found.line)) for line, found in expectations if line in within and found.line is not None
        ]
        self.aliases = {
            squeezed(found[2]): found[1] for line in within if (found := ALIAS_DEFINITION.match(code_of(lines[line])))
        }
        self.checks = self._owned([(line, found) for line in within for found in directives_in(lines[line], prefixes)])

    def _owned(self, directives: list[tuple[int, re.Match[str]]]) -> list[OldCheck]:
        """A line belongs to the function that it is in, or that the last label named, or else to the next one."""
        labels = {line: named for line, found in directives if (named := self._named_by(line, found)) is not None}
        checks, owner = [], PREAMBLE
        for line, found in directives:
            inside = self.op_at(line)
            if line in labels:
                owner = labels[line]
            elif inside is not None and self.ops[inside].is_function:
                owner = inside
            elif not labels:
                owner = next((index for index, op in enumerate(self.ops) if op.line > line), len(self.ops) - 1)
            is_shared = ALIAS_CAPTURE.match(found["pattern"]) and not (
                labels and owner != PREAMBLE and "loc" in found[0]
            )
            checks.append(
                OldCheck(
                    line, found["prefix"], found["suffix"] or "", found["pattern"], PREAMBLE if is_shared else owner
                )
            )
        return checks

    def _named_by(self, line: int, directive: re.Match[str]) -> int | None:
        pattern = directive["pattern"]
        if directive["suffix"] != "LABEL" and not re.match(r"\s*[\w.]*func\b", pattern):
            return None
        words = re.findall(r'@"?([\w$.-]+)', pattern)[:1] or re.findall(r"[\w$.-]+", pattern)
        named = [index for index, op in enumerate(self.ops) if op.name in words]
        return min(named, key=lambda index: abs(self.ops[index].line - line), default=None)

    def op_at(self, line: int) -> int | None:
        """The innermost."""
        return max((index for index, op in enumerate(self.ops) if op.line <= line <= op.last_line), default=None)

    def function_for(self, line: int) -> int | None:
        """The one that holds this line, or that it is a CHECK line of."""
        owner = next((check.owner for check in self.checks if check.line == line), self.op_at(line))
        return owner if owner not in (None, PREAMBLE) and self.ops[owner or 0].is_function else None

    def text_of(self, op: SymbolLines) -> Sequence[str]:
        return self.lines[op.line : op.last_line + 1]

    def place_for(self, owner: int) -> int:
        """The line that an owner's checks go above: where its old ones began, unless that is inside a function."""
        first = next((check.line for check in self.checks if check.owner == owner), None)
        if first is not None and not any(op.is_function and op.line <= first <= op.last_line for op in self.ops):
            return first
        if owner != PREAMBLE:
            return self.untied(self.ops[owner].line)
        return self.untied(next((line for line in self.within if code_of(self.lines[line])), self.within.stop))

    def untied(self, line: int) -> int:
        while (start := min((first for first, last in self._tied if first < line <= last), default=line)) < line:
            line = max(start, self.within.start)
            if line == self.within.start:
                break
        return line


def squeezed(text: str) -> str:
    return "".join(text.split())
