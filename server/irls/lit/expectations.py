"""The `expected-error` comments of a test, and their kin, as `--verify-diagnostics` reads them."""

import re
from dataclasses import dataclass

from irls.base.buffer import Buffer
from irls.base.diagnostic import Span
from irls.base.patterns import regex

_EXPECTATION = regex(
    r"expected-(?P<kind>error|note|remark|warning)(?:-re)? *"
    r"(?:@(?P<target>[+-][0-9]{1,9}|above|below|unknown))? *\{\{.*\}\}"
)


@dataclass(frozen=True)
class Expectation:
    """`line` is where it expects a diagnostic, or None for `@unknown`."""

    span: Span
    line: int | None
    kind: str
    # Text after its braces, which hides it from `mlir-opt`.
    trailing: Span | None


def find_expectation(line: str) -> re.Match[str] | None:
    # Past the last `}}`, each start would search the rest of the line in vain.
    return _EXPECTATION.search(line, 0, line.rfind("}}") + 2)


def expectations_in(buffer: Buffer) -> list[Expectation]:
    """In the order of the text."""
    found: dict[int, re.Match[str]] = {}
    for line in dict.fromkeys(map(buffer.line_of, buffer.find_all("expected-"))):
        if match := find_expectation(buffer.line_text(line)):
            found[line] = match
    # `@above` and `@below` skip every line that has an expectation of its own.
    above: dict[int, int] = {}
    below: dict[int, int] = {}
    for line in found:
        above[line] = above.get(line - 1, line - 1)
    for line in reversed(found):
        below[line] = below.get(line + 1, line + 1)

    expectations = []
    for line, match in found.items():
        named = {"above": above[line], "below": below[line], "unknown": None}
        written = match["target"] or "0"
        start, end = buffer.line_start(line), len(match.string.rstrip())
        trailing = Span(start + match.end(), start + end) if match.end() < end else None
        target = named[written] if written in named else line + int(written)
        expectations.append(
            Expectation(Span(start + match.start(), start + match.end()), target, match["kind"], trailing)
        )
    return expectations
