"""Finding the end and the regions of an op without knowing its syntax, or when that syntax failed.

An op runs until the next op, label or unmatched `}`. Each guess rests on the op's own text and
the first few tokens after it, so that a distant edit cannot change it.
"""

import re
from collections.abc import Callable
from typing import Final

from irls.base.patterns import regex
from irls.specs.op_parser import RESULTS_PATTERN, OpParser
from irls.syntax.scanner import (
    COMMENT_PATTERN,
    STRING_PATTERN,
    SUFFIX_PATTERN,
    TRIVIA_PATTERN,
    USE_PATTERN,
    WORD_PATTERN,
    skip_trivia,
)

_RESULT_LIST: Final = rf"(?:%{SUFFIX_PATTERN}(?::[0-9]++)?[ \t]*+(?:,[ \t]*+)?)++="
# Escapes are taken whole, or else each `\"` of an unclosed string would start another search for its end.
_QUOTING: Final = rf'{STRING_PATTERN}|\\["\\]'
_TOKEN: Final = regex(rf"{_QUOTING}|[%^#!]{SUFFIX_PATTERN}|[@\w][\w$.]*+|->|\{{-#|#-\}}|[<>]=|.", re.DOTALL)
_SURE_START: Final = regex(RESULTS_PATTERN)
_RESULTS_START: Final = regex(rf"{_RESULT_LIST}[ \t]*+(?:[A-Za-z_\r\n]|\Z)")
# Any other string before a `(` is more likely a format with its arguments.
_GENERIC_START: Final = regex(r'"[\w$.-]*+"[ \t]*+\(')
_LABEL_START: Final = regex(rf"\^{SUFFIX_PATTERN}[ \t]*+(?::|\([ \t]*+[\r\n]|\([^\r\n]{{0,1000}}\)[ \t]*+:|\(%\w++:)")
_DECLARATION_START: Final = regex(rf"[#!]{SUFFIX_PATTERN}[ \t]*+=|\{{-#")
_ENTRY: Final = regex(rf"({WORD_PATTERN}|{STRING_PATTERN}){TRIVIA_PATTERN}(.?)", re.DOTALL)
_ENDS_REGION: Final = regex(r"\}[ \t]*+(?:[})\r\n]|//|else\b|loc\b|\Z)")
_MENTION: Final = regex(rf"{_QUOTING}|{COMMENT_PATTERN}|({USE_PATTERN}|[\^#!]{SUFFIX_PATTERN})")
_SYMBOL: Final = regex(rf"((?:\s++{WORD_PATTERN})*+)\s*+@({WORD_PATTERN}|{STRING_PATTERN})")
_CONTINUING: Final = frozenset([",", "=", "->", ":"])
_TERMINATORS: Final = ("return", "yield", "terminator")


def opens_region(text: str, brace: int) -> bool:
    """Whether the `{` at `brace` is followed by ops, rather than by a dictionary or a group."""
    first = skip_trivia(text, brace + 1)
    if text[first : first + 1] in ("^", "}", "") or _SURE_START.match(text, first):
        return True
    gap = text[brace:first]
    own_line = "\n" in gap or "\r" in gap
    entry = _ENTRY.match(text, first)
    if entry is None:
        return own_line and (text[first] != "%" or _RESULTS_START.match(text, first) is not None)
    name, follower = entry.group(1), entry.group(2)
    if follower in ("=", ","):
        return False
    if name.endswith(_TERMINATORS):
        return True
    if follower == "}" or name[0] == '"':
        return follower == "(" or (own_line and "." in name)
    return own_line or "." in name


class OpaqueScanner:
    """`is_op` says whether a bare word names an op here. A `broken` op gives way to the next more readily."""

    def __init__(self, p: OpParser, is_op: Callable[[str], bool], broken: bool) -> None:
        self.p = p
        self.is_op = is_op
        self.broken = broken
        self.brackets: list[str] = []
        self.previous = ""
        self.balanced = True
        self.open_string = -1
        # It read past the `}` of the op's own region, where edits do not read the op again.
        self.looked_outside = False
        # The op's syntax has no region, so a `{` before other ops is a dictionary that is still open.
        self.regionless = False

    def take_token(self) -> None:
        p = self.p
        found = _TOKEN.match(p.text, p.pos)
        if found is None:
            return
        token = found.group()
        brackets = self.brackets
        if token in ("(", "[", "{", "{-#"):
            brackets.append(token[0])
        elif token == "<":
            if p.pos == p.end or p.text[p.pos + 1 : p.pos + 2] not in " \t":
                brackets.append(token)
        elif token == ">":
            if brackets and brackets[-1] == "<":
                brackets.pop()
        elif token in (")", "]", "}", "#-}"):
            self._close(token[-1] == "}")
        elif token == '"' and self.open_string < 0:
            self.open_string = p.pos
            self.balanced = False
        self.previous = token
        p.advance_to(found.end())

    def _close(self, brace: bool) -> None:
        brackets = self.brackets
        while brackets and (brackets[-1] == "<" or (brace and brackets[-1] != "{")):
            brackets.pop()
            self.balanced = False
        if brackets and brace == (brackets[-1] == "{"):
            brackets.pop()

    def to_region(self) -> bool:
        """Move to the `{` of the op's next region, or else to its end or its trailing location."""
        p = self.p
        while not self._at_end():
            if p.at("{") and self._at_region():
                self.previous = "}"
                return True
            if not self.brackets and p.at_keyword("loc") and self._at_trailing_location():
                return False
            self.take_token()
        self.balanced = self.balanced and not self.brackets
        return False

    def _at_region(self) -> bool:
        nested = "{" in self.brackets or ("<" in self.brackets and not self.broken)
        if nested or self.previous in ("attributes", "<") or not opens_region(self.p.text, self.p.pos):
            return False
        if self.regionless and not self.p.text.startswith("}", skip_trivia(self.p.text, self.p.pos + 1)):
            return False
        if self.broken and self.previous not in ("(", ",") and self.brackets:
            self.brackets.clear()
            self.balanced = False
        return True

    def _at_trailing_location(self) -> bool:
        p = self.p
        end, previous = p.end, self.previous
        self.take_token()
        ends = p.at("(")
        if ends:
            self.take_token()
            while self.brackets and not self._at_end():
                self.take_token()
            ends = not self.brackets and self._at_end()
        self.brackets.clear()
        self.previous = previous
        p.advance_to(end)
        return ends

    def _at_end(self) -> bool:
        p = self.p
        first = p.peek()
        if not first:
            return True
        if first == "}" and "{" not in self.brackets:
            # In a broken op, a `}` in mid-line more likely lost its own `{`.
            if not self.broken or p.on_new_line():
                return True
            if _ENDS_REGION.match(p.text, p.pos):
                self.looked_outside = True
                return True
            self.balanced = False
            return False
        settled = not self.brackets and self.previous not in _CONTINUING
        if not p.on_new_line():
            return settled and first == "%" and _SURE_START.match(p.text, p.pos) is not None
        if first == "%" and _SURE_START.match(p.text, p.pos):
            return True
        return (settled or self.broken) and self._at_item(first)

    def _at_item(self, first: str) -> bool:
        text, pos = self.p.text, self.p.pos
        if first == "%":
            return _RESULTS_START.match(text, pos) is not None
        if first == "^":
            return _LABEL_START.match(text, pos) is not None
        if first in "#!{":
            return _DECLARATION_START.match(text, pos) is not None
        if first == '"':
            return _GENERIC_START.match(text, pos) is not None
        word = self.p.peek_keyword()
        if not word or ("." not in word and not self.is_op(word)):
            return False
        follower = text[pos + len(word) : pos + len(word) + 2].lstrip(" ")[:1]
        return follower not in ("=", ",") and not (word == "module" and follower == "(")


def mentions(own_text: str) -> list[str]:
    """The values, labels and possible aliases that a piece of text names, in order."""
    names: list[str] = []
    for found in _MENTION.finditer(own_text):
        name = found.group(1)
        if name and name[0] == "%" and "#" in name:
            base, _, number = name.partition("#")
            names.append(f"{base}#{int(number)}" if int(number) else base)
        elif name and (name[0] in "%^" or "." not in name):
            names.append(name)
    return names


def leading_symbol(after_name: str) -> tuple[str, bool]:
    """The symbol that follows an op's name and any keywords, as written, and whether one is a visibility."""
    found = _SYMBOL.match(after_name)
    if found is None:
        return "", False
    return found.group(2), not {"private", "public", "nested"}.isdisjoint(found.group(1).split())
