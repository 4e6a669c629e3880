"""Locations: the common ones are scanned directly, and the rest built from what `locations.peg` matched."""

import re
from typing import Final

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

_LOCATION_OF_ALIASES: Final = re.compile(r'callsite\((?=#\w++ at #\w++\))|"[^"\\\n\r\v\f]*+"\((?=#\w++\))')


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
    """What stands inside `loc(...)`."""
    start = p.pos
    result = literals.plain_location(p)
    if result is not None:
        return result
    if p.at("#"):
        named = p.attribute()
        if not isinstance(named, Location):
            raise p.error(f"`{p.text[start : p.end][:80]}` is not a location", start, "bad-location")
        return named
    p.enter()
    try:
        return _location_of_aliases(p) or _build_location(
            p.text, peg.match("locations", "location", p, p.inner_term)[0]
        )
    finally:
        p.leave()


def _location_of_aliases(p: NestingParser) -> Location | None:
    """A call site or name whose parts are aliases, as in the tables that MLIR prints."""
    found = _LOCATION_OF_ALIASES.match(p.text, p.pos)
    if found is None:
        return None
    p.advance_to(found.end())
    inner = parse_location(p)
    result: Location
    if p.accept_keyword("at"):
        result = call_site_location(inner, parse_location(p))
    else:
        result = name_location(found.group()[1:-2], inner)
    p.expect(")")
    return result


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
