"""Taking out of printed IR what is only its spelling: locations, comments, aliases and the names of values."""

import hashlib
import re
from typing import Final

from irls.base import limits
from irls.base.patterns import regex
from irls.syntax.scanner import STRING_PATTERN, SUFFIX_PATTERN

# Splits a line so that every other piece is a string, or the name of a value, a block or a distinct attribute.
NAMES: Final = regex(rf"({STRING_PATTERN}|[%^]{SUFFIX_PATTERN}|distinct\[[0-9]++\])")
_BARE_NAME: Final = regex(rf"[%^]{SUFFIX_PATTERN}")
_ALIAS_USE: Final = regex(rf"{STRING_PATTERN}|[#!][A-Za-z_][\w$.-]*+(?!<)")
_PLAIN_LOCATION: Final = regex(r' loc\((?<![=,] loc\()(?:#\w++|unknown|"[^"\\\n]*+":[0-9]++:[0-9]++)\)')
_LOCATION_OR_COMMENT: Final = regex(rf"{STRING_PATTERN}|[ \t]*+//[^\n]*+|(?<![=,]) loc\(")
_PARENTHESIS: Final = regex(rf"{STRING_PATTERN}|[()\n]")
_TERM_NAME: Final = regex(r"((?:[#!]\w++\.[\w.]++)?)<")
# An alias that spells out to more than this stands for a digest, since nested aliases can double at each level.
_LONGEST_ALIAS: Final = 2**20


def without_locations_and_comments(text: str) -> str:
    """Every line keeps its number."""
    if " loc(" in text:
        text = _PLAIN_LOCATION.sub("", text)
    if " loc(" not in text and "//" not in text:
        return text
    return "\n".join(
        [split_location(line)[0] if " loc(" in line or "//" in line else line for line in text.split("\n")]
    )


def split_location(line: str) -> tuple[str, str]:
    """The line without locations and comments, and what the location that ends it holds."""
    kept, position, last, last_end = [], 0, "", 0
    for found in _LOCATION_OR_COMMENT.finditer(line):
        if found.start() < position or found.group()[0] == '"':
            continue
        kept.append(line[position : found.start()])
        position = found.end()
        if found.group() == " loc(":
            position = last_end = _closing(line, position)
            last = line[found.end() : position - 1]
    rest = line[position:]
    follower = line[last_end:].lstrip()
    return "".join(kept) + rest, last if not follower or follower.startswith("//") else ""


def _closing(line: str, start: int) -> int:
    depth = 1
    for found in _PARENTHESIS.finditer(line, start):
        depth += (found.group() == "(") - (found.group() == ")")
        if not depth:
            return found.end()
    return len(line)


class AliasTable:
    """The aliases of one dump, spelt out when first asked for."""

    def __init__(self, definitions: list[str]) -> None:
        pairs = (definition.partition(" =") for definition in definitions)
        self._written = {name: value.strip() for name, _, value in pairs}
        self._spelt: dict[str, str] = {}
        self._depth = 0
        self._budget = 0

    def expand(self, text: str) -> str:
        if not self._written or ("#" not in text and "!" not in text):
            return text
        self._budget = limits.PRINTED_TERM_LENGTH + limits.REPEATS * len(text)
        return _ALIAS_USE.sub(self._replace, text)

    def location(self, text: str) -> str:
        """What a `loc(...)` holds, in the same spelling whether or not it was printed with aliases."""
        return self.expand(text).replace("loc(", "").replace("(", "").replace(")", "")

    def _replace(self, found: re.Match[str]) -> str:
        name = found.group()
        if name not in self._written or self._depth > limits.TERM_DEPTH:
            return name
        if name not in self._spelt:
            self._spelt[name] = name
            self._depth += 1
            self._spelt[name] = _ALIAS_USE.sub(self._replace, self._written[name])
            self._depth -= 1
        spelt = self._spelt[name]
        self._budget -= len(spelt)
        if len(spelt) > _LONGEST_ALIAS or (self._budget < 0 and len(spelt) > len(digest(""))):
            spelt = self._spelt[name] = digest(spelt)
        return spelt


def digest(text: str) -> str:
    return "digest_" + hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=16).hexdigest()


def blanked(line: str) -> str:
    """A line without its indentation and its names."""
    if '"' not in line and "distinct[" not in line:
        return _BARE_NAME.sub("%", line.strip())
    return NAMES.sub(lambda found: found.group() if found.group()[0] == '"' else "%", line.strip())


def without_term_names(line: str) -> str:
    """`#hal.layout<4>` as `<4>`, which is how an op prints it where no other attribute could stand."""
    return _TERM_NAME.sub("<", line) if "#" in line or "!" in line else line


def same_terms(one: str, other: str) -> bool:
    """Whether two lines are equal but for names that one leaves out, as an alias never does."""
    if one == other:
        return True
    ones, others = _TERM_NAME.split(one), _TERM_NAME.split(other)
    return ones[::2] == others[::2] and all(
        a == b or not a or not b for a, b in zip(ones[1::2], others[1::2], strict=True)
    )
