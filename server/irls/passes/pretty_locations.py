"""Finding the locations of `--mlir-pretty-debuginfo`, which are not MLIR syntax: `a.mlir:4:8`, `"name"(a.py:1:0)`."""

import re
from typing import Final

from irls.base import limits
from irls.base.diagnostic import Span
from irls.base.patterns import regex
from irls.syntax.scanner import STRING_PATTERN

FILE_PATTERN: Final = r'([^\s"(),\[\]]+?):([0-9]{1,9}):([0-9]{1,9})(?: to [0-9]*+:[0-9]++)?(?![\w:])'
_LEAF: Final = regex(rf"\[unknown\]|(?![%^]){FILE_PATTERN}")
# Inside another location, one may still be printed as its alias.
_ALIAS: Final = regex(r"#loc[0-9]*+(?![\w.<])")
_STRING: Final = regex(STRING_PATTERN)
_FUSED: Final = regex(r"(?:<[^\r\n]*?>)?\[")
_AT: Final = regex(r"\s++at ")
# A string is matched too, so that the search does not go on inside it.
_START: Final = regex(
    rf'(?<![=,:>]) (?=["\[<]|#loc|[^\s:]*+:[0-9\\])|(?<=>) (?=["\[<]|#loc|\S*?:[0-9])|{STRING_PATTERN}'
)
_LINE_END: Final = regex(r"[ \t\0]*+(?:[\r\n]|//|\Z)")
_ARGUMENT: Final = regex(r"%[\w$.-]++: [^%\r\n]*+\Z")
_PRETTY_END: Final = regex(r'(?::[0-9]+|\[unknown\]|"|#loc[0-9]*)[)\]]*\0*\Z')
_ARGUMENT_REACH: Final = 1000


def has_pretty_locations(text: str, op: Span) -> bool:
    """If so, the outermost op has one, like all others."""
    last_line = text[max(text.rfind("\n", op.start, op.end) + 1, op.start, op.end - 4000) : op.end]
    is_cut_off = last_line.startswith("  ")
    if is_cut_off:
        return re.search(r" [^\s\"]+:[0-9]+:[0-9]+\r?\n", text[op.start : op.start + 4000]) is not None
    return " loc(" not in last_line and _PRETTY_END.search(last_line[-80:]) is not None


def pretty_locations(text: str, within: Span) -> list[Span]:
    """Each span starts with the space before its location."""
    spans: list[Span] = []
    position = within.start
    while found := _START.search(text, position, within.end):
        position = found.end()
        end = location_end(text, position) if found.group() == " " else -1
        if end >= 0 and _is_location(text, position, end):
            spans.append(Span(found.start(), end))
            position = end
    return spans


def _is_location(text: str, start: int, end: int) -> bool:
    """A name alone, or a list of them, might be the op's own syntax, unless it stands where a location must."""
    if _LINE_END.match(text, end) or _LEAF.search(_STRING.sub("", text[start:end])):
        return True
    return text[end] in ",)" and _ARGUMENT.search(text, max(start - _ARGUMENT_REACH, 0), start) is not None


def is_pretty_alias(definition: str) -> bool:
    return definition.startswith("#loc") and location_end(definition, definition.find("= ") + 2) == len(definition)


def location_end(text: str, position: int, depth: int = 0) -> int:
    """Where the location that starts at `position` ends, or -1 if there is none."""
    end = _frame_end(text, position, depth) if depth < limits.TERM_DEPTH else -1
    while end >= 0 and (at := _AT.match(text, end)) and (caller := _frame_end(text, at.end(), depth)) >= 0:
        end = caller
    return end


def _frame_end(text: str, position: int, depth: int) -> int:
    if found := _LEAF.match(text, position) or _ALIAS.match(text, position):
        return found.end()
    if found := _STRING.match(text, position):
        if not text.startswith("(", found.end()):
            return found.end()
        end = location_end(text, found.end() + 1, depth + 1)
        return end + 1 if end >= 0 and text.startswith(")", end) else -1
    if found := _FUSED.match(text, position):
        end = location_end(text, found.end(), depth + 1)
        while end >= 0 and text.startswith(", ", end):
            end = location_end(text, end + 2, depth + 1)
        return end + 1 if end >= 0 and text.startswith("]", end) else -1
    return -1
