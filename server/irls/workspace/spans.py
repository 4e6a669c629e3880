"""Finding a name in an item's own text."""

from itertools import islice
from typing import Final

from irls.base.patterns import regex
from irls.syntax.scanner import COMMENT_PATTERN, STRING_PATTERN, SUFFIX_PATTERN, WORD_PATTERN

_TOKEN: Final = regex(
    rf"{COMMENT_PATTERN}|@?{STRING_PATTERN}|%{SUFFIX_PATTERN}(?:#[0-9]++)?|[\^#!]{SUFFIX_PATTERN}|@?{WORD_PATTERN}"
)


def token_length(text: str) -> int:
    """The length of the name that starts `text`, or of its first character."""
    found = _TOKEN.match(text)
    return min(len(text), 1) if found is None else found.end()


def find_token(text: str, token: str, start: int, end: int, occurrence: int = 0) -> tuple[int, int] | None:
    """Where `token` stands between two offsets, outside strings and comments. See `Place.occurrence`."""
    spellings = (token, f"{token}#0", f'@"{token[1:]}"' if token.startswith("@") else token)
    matches = (found.span() for found in _TOKEN.finditer(text, start, end) if found.group() in spellings)
    spans = list(islice(matches, occurrence + 1))
    if spans:
        return spans[occurrence if occurrence < len(spans) else 0]
    # Not a single name, so perhaps a type or a nested symbol.
    at = text.find(token, start, end)
    return None if at < 0 else (at, at + len(token))
