"""The language of declarative assembly formats.

`parse_format` turns a format's text into plain data when a pack is made, so that using a pack never
runs the PEG. A leaf is its own spelling, such as "$x", "`(`" or "attr-dict"; the rest are lists:

    ["type", x]  ["qualified", x]  ["ref", x]  ["functional-type", x, y]  ["struct", x...]  ["^", x]
    ["custom", name, x...]  ["oilist", [x...]...]  ["?", [x...], [x...]]
"""

from collections.abc import Sequence
from typing import Any, Final, TypeAlias

from irls.base.diagnostic import InputError, ParseError
from irls.syntax import peg
from irls.syntax.scanner import Scanner

Format: TypeAlias = list[Any]

_LEAVES: Final = ("format_literal", "format_string", "variable", "whole", "identifier", "directive", "anchor")
_WHITESPACE: Final = {"``": "", "` `": " ", "`\\n`": "\n", "`\n`": "\n"}


def parse_format(text: str) -> Format:
    scanner = Scanner(text)
    try:
        elements = peg.match("assembly_format", "format", scanner, lambda rule: None)[0]
    except (ParseError, RecursionError):
        elements = None
    if elements is None or scanner.peek():
        raise InputError(f"cannot read the assembly format `{' '.join(text.split())[:200]}`")
    return list(_data(text, elements)[0])


def _data(text: str, capture: peg.Capture) -> list[Any]:
    """One item for a rule that means something, and else those of its parts."""
    rule = capture.rule
    if rule in _LEAVES:
        return [text[capture.start : capture.end].rstrip()]
    parts = [part for child in capture.children for part in _data(text, child)]
    if rule == "element":
        return [["^", parts[0]]] if len(parts) > 1 else parts
    if rule == "group":
        return [["?", parts[0], parts[1] if len(parts) > 1 else []]]
    if rule in ("custom", "oilist"):
        return [[rule, *parts]]
    return [parts] if rule in ("elements", "call") else parts


class Element:
    """`kind` is a directive's name, or one of literal, space, string, variable, group and clause."""

    __slots__ = ("anchor", "children", "kind", "otherwise", "qualified", "text")

    def __init__(self, kind: str, text: str = "", children: Sequence["Element"] = ()) -> None:
        self.kind = kind
        self.text = text
        self.children = tuple(children)
        # A group's else-branch.
        self.otherwise: tuple[Element, ...] = ()
        self.anchor = False
        self.qualified = False


def elements_of(text: str | None, data: Format | None) -> tuple[Element, ...]:
    """A definition's format, from the data in its pack if that has any."""
    return read_format(parse_format(text) if data is None and text else data or [])


def read_format(data: Sequence[Any]) -> tuple[Element, ...]:
    return tuple([_element(item) for item in data])


def _element(data: Any) -> Element:
    if isinstance(data, str):
        if data in _WHITESPACE:
            return Element("space", _WHITESPACE[data])
        if data[0] == "$":
            return Element("variable", data[1:])
        if data[0] in '`"':
            return Element("literal" if data[0] == "`" else "string", data[1:-1].replace('\\"', '"'))
        return Element(data)
    kind = data[0]
    if kind in ("^", "qualified"):
        element = _element(data[1])
        element.anchor |= kind == "^"
        element.qualified |= kind == "qualified"
        return element
    if kind == "?":
        element = Element("group", "", read_format(data[1]))
        element.otherwise = read_format(data[2])
        return element
    if kind == "oilist":
        return Element(kind, "", [Element("clause", "", read_format(clause)) for clause in data[1:]])
    if kind == "custom":
        return Element(kind, data[1], read_format(data[2:]))
    return Element(kind, "", read_format(data[1:]))


def descendants(elements: Sequence[Element]) -> list[Element]:
    """`elements` and all that they hold, in the order of the text."""
    found: list[Element] = []
    for element in elements:
        found += [element, *descendants(element.children), *descendants(element.otherwise)]
    return found


def significant(elements: Sequence[Element]) -> list[Element]:
    """Without the whitespace, which only printers heed."""
    return [element for element in elements if element.kind != "space"]


def anchor_of(group: Element) -> tuple[Element, bool]:
    """The element whose presence picks a group's branch, and whether it then picks the first."""
    for element in (*group.children, *group.otherwise):
        if element.anchor:
            return element, element in group.children
    raise InputError("an optional group of the assembly format has no anchor")


def is_keyword(literal: str) -> bool:
    return literal[0] == "_" or literal[0].isalpha()


class Spacing:
    """Where MLIR's generated printers put spaces, which is settled by the format and not by what is present."""

    def __init__(self, wanted: bool = True, after_punctuation: bool = False) -> None:
        self.wanted = wanted
        self.after_punctuation = after_punctuation

    def copy(self) -> "Spacing":
        return Spacing(self.wanted, self.after_punctuation)

    def literal(self, text: str) -> str:
        """`text`, with any space before it."""
        hugs = (len(text) == 1 or text == "->") and text[0] in (">)}]," if self.after_punctuation else "<>(){}[],")
        spaced = f" {text}" if self.wanted and not hugs else text
        self.wanted = text not in ("<", "(", "{", "[")
        self.after_punctuation = not is_keyword(text)
        return spaced

    def before_value(self) -> str:
        space = " " if self.wanted or not self.after_punctuation else ""
        self.wanted = True
        self.after_punctuation = False
        return space

    def whitespace(self, text: str) -> str:
        self.wanted = False
        self.after_punctuation |= not text
        return text
