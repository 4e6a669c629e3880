"""Locations: the common ones are scanned directly, and the rest built from what `locations.peg` matched."""

from typing import Final

from irls.base.patterns import regex
from irls.ir.terms.locations import (
    UNKNOWN_LOCATION,
    UNNAMED_FILE,
    Location,
    call_site_location,
    file_location,
    fused_location,
    location_alias,
    name_location,
)
from irls.ir.terms.term import Attribute
from irls.syntax import literals, peg
from irls.syntax.dialect_names import SIGIL_NAME
from irls.syntax.nesting import NestingParser
from irls.syntax.numbers import bounded_integer
from irls.syntax.scanner import unescape

_OPENING: Final = regex(r'(?:callsite|"([^"\\\n\r\v\f]*+)")[ \t]*+\(')


def parse_wrapped_location(p: NestingParser, deferred: bool = False) -> Location:
    """`loc(...)`. If `deferred`, a whole `loc(#name)` stays a reference."""
    p.keyword()
    p.expect("(")
    name = SIGIL_NAME.match(p.text, p.pos) if deferred and p.at("#") else None
    result: Location
    if name is not None and "." not in name.group():
        p.advance_to(name.end())
        result = location_alias(name.group())
    else:
        result = parse_location(p)
    p.expect(")")
    return result


def parse_location(p: NestingParser) -> Location:
    """What stands inside `loc(...)`. Call stacks are as deep as the program's recursion, so they cost none here."""
    # What is still open, innermost last: a name, a call site before its `at` (None), or the callee of one after it.
    around: list[str | Location | None] = []
    while True:
        result = literals.plain_location(p)
        if result is None:
            opening = _OPENING.match(p.text, p.pos)
            if opening is not None:
                around.append(opening.group(1))
                p.advance_to(opening.end())
                continue
            result = _other_location(p)
        while around:
            outer = around.pop()
            if outer is None:
                p.expect_keyword("at")
                around.append(result)
                break
            p.expect(")")
            result = name_location(outer, result) if isinstance(outer, str) else call_site_location(outer, result)
        if not around:
            return result


def _other_location(p: NestingParser) -> Location:
    start = p.pos
    if p.at("#"):
        named = p.as_location(p.attribute())
        if named is None:
            raise p.error(f"`{p.text[start : p.end][:80]}` is not a location", start, "bad-location")
        return named
    p.enter()
    try:
        return _build_location(p.text, peg.match("locations", "location", p, p.inner_term)[0])
    finally:
        p.leave()


def _build_location(text: str, whole: peg.Capture) -> Location:
    parts = whole.children
    inner = [part.value for part in parts if part.rule == "inner_location" and isinstance(part.value, Location)]
    if whole.rule == "unknown":
        return UNKNOWN_LOCATION
    if whole.rule == "call_site":
        return call_site_location(inner[0], inner[1])
    if whole.rule == "fused":
        metadata = parts[0].value if len(parts) > len(inner) else None
        return fused_location(tuple(inner), metadata if isinstance(metadata, Attribute) else None)
    name = unescape(text[parts[0].start : parts[0].end], parts[0].start)
    if whole.rule == "name_location":
        return name_location(name, inner[0] if inner else UNKNOWN_LOCATION)
    numbers = [bounded_integer(text, part.start, part.end, 32, "a line or column") for part in parts[1:]]
    return file_location(UNNAMED_FILE if not name and len(numbers) == 2 else name, tuple(numbers))
