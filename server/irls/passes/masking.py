"""A piece of a log as a parser can read it: of the same length, with spaces in place of whatever is not MLIR."""

import re
from typing import Final, NamedTuple

from irls.base.diagnostic import Span
from irls.base.patterns import regex
from irls.passes.headers import COLOUR_CODE
from irls.syntax.scanner import COMMENT_PATTERN, STRING_PATTERN

# What MLIR prints for broken IR: what each means, and something that parses in its place.
PLACEHOLDERS: Final = {
    "<<UNKNOWN SSA VALUE>>": (
        "a value that is not defined in the printed IR, perhaps because it was erased",
        "%unknown",
    ),
    "<<NULL VALUE>>": ("an operand that has no value", "%null"),
    "<<NULL TYPE>>": ("a missing type", "none"),
    "<<NULL ATTRIBUTE>>": ("a missing attribute", "unit"),
    "<<NULL AFFINE MAP>>": ("a missing affine map", "() -> ()"),
    "<<NULL OPERATION>>": ("a missing op", ""),
    "<<UNLINKED BLOCK>>": ("a block that is in no region", ""),
    "^INVALIDBLOCK": ("a block that is not in the printed IR", "^INVALIDBLOCK"),
}
_PLACEHOLDER: Final = regex("|".join([STRING_PATTERN, COMMENT_PATTERN, *map(re.escape, PLACEHOLDERS)]))
_IN_LINE: Final = regex(r"[^\r\n]++")


class Mask(NamedTuple):
    """Spans count from the start of the piece."""

    # Between ops.
    noise: tuple[Span, ...] = ()
    pretty_locations: tuple[Span, ...] = ()
    placeholders: tuple[Span, ...] = ()
    # Where the IR stops, if that is too soon.
    cut_at: int | None = None
    # Whether the parser is given the text as it is.
    is_clear: bool = True


def masked(text: str, is_dump: bool) -> tuple[str, Mask]:
    # Only a log pays for their many patterns.
    from irls.passes.noise import FILLER, sift
    from irls.passes.pretty_locations import has_pretty_locations, is_pretty_alias, pretty_locations

    plain = COLOUR_CODE.sub(lambda code: FILLER * len(code.group()), text) if "\x1b" in text else text
    sifted = sift(plain, is_dump)
    pretty: list[Span] = []
    for op in sifted.ops:
        if has_pretty_locations(plain, op):
            pretty += pretty_locations(plain, op)
    pretty += [alias for alias in sifted.aliases if pretty and is_pretty_alias(plain[alias.start : alias.end])]
    readable = _blank(plain, sorted([*sifted.noise, *pretty]))

    placeholders: list[Span] = []

    def stand_in(found: re.Match[str]) -> str:
        if found.group() not in PLACEHOLDERS:
            return found.group()
        placeholders.append(Span(*found.span()))
        return PLACEHOLDERS[found.group()][1].ljust(len(found.group()))

    if "<<" in readable or "^INVALIDBLOCK" in readable:
        readable = _PLACEHOLDER.sub(stand_in, readable)
    cut_at = None
    if is_dump and (sifted.cut_off or not (sifted.ops or sifted.noise)):
        cut_at = len(readable.rstrip(" \t\r\n" + FILLER))
    readable = readable.replace(FILLER, " ") if plain is not text else readable
    between = [span for span in sifted.noise if not any(op.start < span.start < op.end for op in sifted.ops)]
    is_clear = readable == text and not placeholders and cut_at is None
    return readable, Mask(tuple(between), tuple(pretty), tuple(placeholders), cut_at, is_clear)


def _blank(text: str, spans: list[Span]) -> str:
    pieces, at = [], 0
    for span in spans:
        start = max(span.start, at)
        pieces += [text[at:start], _IN_LINE.sub(lambda line: " " * len(line.group()), text[start : span.end])]
        at = max(span.end, at)
    return "".join([*pieces, text[at:]])
