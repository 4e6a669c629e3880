"""The outside of `!dialect.name<...>` and `#dialect<...>`, which is the same for every dialect."""

import re
from typing import Final

from irls.base.diagnostic import ParseError
from irls.syntax.scanner import STRING, SUFFIX_PATTERN

SIGIL_NAME: Final = re.compile(rf"[#!]{SUFFIX_PATTERN}")
DIALECT_NAME: Final = re.compile(r"[A-Za-z_][A-Za-z_0-9$]*")
_MARK: Final = re.compile(r'->|[<>()\[\]{}"\0]')
_CLOSERS: Final = {"<": ">", "(": ")", "[": "]", "{": "}"}


def body_end(text: str, start: int) -> int:
    """Where the bracket at `start` is closed. Only brackets, strings and `->` mean anything inside."""
    opened: list[int] = []
    pos = start
    while True:
        found = _MARK.search(text, pos)
        mark = "\0" if found is None else found.group()
        if found is None or mark == "\0":
            raise ParseError(f"this `{text[opened[-1]]}` is never closed", opened[-1], opened[-1] + 1)
        pos = found.end()
        if mark in _CLOSERS:
            opened.append(pos - 1)
        elif mark == '"':
            string = STRING.match(text, pos - 1)
            if string is None:
                raise ParseError("this string has no closing quote", pos - 1, pos)
            pos = string.end()
        elif mark != "->":
            opener = opened.pop()
            if mark != _CLOSERS[text[opener]]:
                raise ParseError(f"this `{text[opener]}` is closed by `{mark}`", opener, opener + 1)
            if not opened:
                return pos
