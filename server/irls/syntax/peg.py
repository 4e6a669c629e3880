"""Runs the PEG files in `grammar/`, which are loaded on first need.

A rule named `inner_...` is where one term holds another. Those rules hand over to the caller, so
that a match covers one level of nesting and never goes deeper than the caller allows.
"""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any, Final, TypeAlias

from irls.base import limits
from irls.syntax.scanner import Scanner

# Given a rule's name with the scanner at its start, takes its text and returns its value, or None.
Inner: TypeAlias = Callable[[str], object]

_INNER_RULES: Final = ("inner_type", "inner_attribute", "inner_literal", "inner_location", "inner_operand")
# parsimonious spends two Python frames on each rule that it is inside.
_FRAMES_PER_LEVEL: Final = 40
_PHRASES: Final = {
    "inner_type": "a type",
    "inner_attribute": "an attribute",
    "inner_literal": "a literal",
    "inner_location": "a location",
    "location": "a location",
    "word": "a name",
    "integer": "an integer",
    "extent": "a dimension",
    "stride": "a 64-bit integer or `?`",
    "comparison": "`>=`, `<=` or `==`",
    **dict.fromkeys(("inputs", "dimensions", "bare_map", "bare_set"), "`(`"),
    **dict.fromkeys(("inner_operand", "product", "sum", "constraint"), "an affine expression"),
}


class Capture:
    """What a named rule matched. Punctuation and trivia are left out."""

    __slots__ = ("children", "end", "rule", "start", "value")

    def __init__(self, rule: str, start: int, end: int, children: "list[Capture]", value: object) -> None:
        self.rule = rule
        self.start = start
        self.end = end
        self.children = children
        # What the caller returned for an `inner_...` rule.
        self.value = value


_SKIPPED: Final = frozenset(
    {"_", "word_end", "comma", "colon", "arrow", "times", "at_keyword", "offset_keyword"}
    | {f"{side}_{mark}" for side in ("open", "close") for mark in ("angle", "paren", "square")}
)
# The matches under way, innermost last, each with the values of its inner rules by position.
_RUNNING: Final[list[tuple[Scanner, Inner, dict[int, object]]]] = []


def grammar_text(*names: str) -> str:
    from importlib.resources import files

    return "\n".join([files("irls.grammar").joinpath(f"{name}.peg").read_text("utf-8") for name in names])


def _handover(rule: str) -> Callable[[str, int], int | None]:
    def take(text: str, pos: int) -> int | None:
        scanner, inner, values = _RUNNING[-1]
        scanner.pos = pos
        value = inner(rule)
        if value is None:
            return None
        values[pos] = value
        return scanner.end

    return take


@cache
def _grammar(name: str) -> Any:
    from parsimonious.grammar import Grammar

    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + _FRAMES_PER_LEVEL * limits.TERM_DEPTH))
    text = grammar_text("tokens", name)
    rules = {rule: _handover(rule) for rule in _INNER_RULES}
    if name == "attributes":
        # Its list of all attributes names rules of other files, which the term parser enters itself.
        rules["attribute"] = rules["inner_attribute"]
    return Grammar(text, **rules)


def match(grammar: str, rule: str, scanner: Scanner, inner: Inner) -> list[Capture]:
    """Take the text of `rule` from the scanner and return its parts, or raise `ParseError`."""
    from parsimonious.exceptions import ParseError as Mismatch

    expression = _grammar(grammar)[rule]
    start, previous_end = scanner.pos, scanner.end
    values: dict[int, object] = {}
    _RUNNING.append((scanner, inner, values))
    try:
        node = expression.match(scanner.text, start)
    except Mismatch as mismatch:
        taken = scanner.text[start : mismatch.pos].rstrip()
        scanner.advance_to(start + len(taken) if taken else previous_end)
        literal = getattr(mismatch.expr, "literal", None)
        name = mismatch.expr.name
        raise scanner.expected(f"`{literal}`" if literal else _PHRASES.get(name, name.replace("_", " "))) from None
    finally:
        _RUNNING.pop()
    scanner.advance_to(node.end)
    return _captures(node, values, [])


def _captures(node: Any, values: dict[int, object], found: list[Capture]) -> list[Capture]:
    for child in node.children:
        rule = child.expr.name
        if not rule:
            if child.children:
                _captures(child, values, found)
        elif rule not in _SKIPPED:
            children = _captures(child, values, []) if child.children else []
            found.append(Capture(rule, child.start, child.end, children, values.get(child.start)))
    return found
