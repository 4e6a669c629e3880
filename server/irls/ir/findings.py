"""Diagnostics that are tied to items, and so stay right while the text around them moves."""

from typing import NamedTuple

from irls.base.diagnostic import Severity
from irls.ir.core import NO_TEXT, Block, Item, Value


class Place(NamedTuple):
    """Somewhere in an item's own text, or in that of its nearest parent with text.

    That is `start` to `end` if given; else the first use of `token` (such as `%a`, `^bb1`, `@f`
    or `#map`) after the item's name; else the item's name.
    """

    item: Item
    token: str = ""
    start: int = NO_TEXT
    end: int = NO_TEXT
    # `token` is a result, and so stands before the name.
    is_result: bool = False
    # How many earlier uses of `token` to pass over, if there are that many.
    occurrence: int = 0


class Finding(NamedTuple):
    code: str
    place: Place
    message: str
    severity: Severity = "error"
    notes: tuple[tuple[Place, str], ...] = ()


def definition_place(value: Value) -> Place | None:
    owner = value.owner
    if owner is None:
        return None
    name = value.name.partition("#")[0]
    if not isinstance(owner, Block):
        return Place(owner, name, is_result=True)
    at = owner.argument_ats[value.index] if value.index < len(owner.argument_ats) else NO_TEXT
    if at == NO_TEXT:
        return Place(owner, name)
    return Place(owner, start=at, end=at + len(name))
