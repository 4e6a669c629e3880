"""Builds locations from what `locations.peg` matched."""

from irls.ir.locations import (
    UNKNOWN_LOCATION,
    UNNAMED_FILE,
    Location,
    call_site_location,
    file_location,
    fused_location,
    name_location,
)
from irls.ir.terms import Attribute
from irls.syntax.numbers import bounded_integer
from irls.syntax.peg import Capture
from irls.syntax.scanner import unescape


def build_location(text: str, whole: Capture) -> Location:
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
