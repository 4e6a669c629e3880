"""The outside of `!dialect.name<...>` and `#dialect<...>`, which is the same for every dialect."""

from typing import Final

from irls.base.diagnostic import ParseError
from irls.base.patterns import regex
from irls.ir.terms.attributes import opaque_attr
from irls.ir.terms.term import Term, Type
from irls.ir.terms.types import NONE, opaque_type
from irls.syntax.nesting import NestingParser
from irls.syntax.scanner import STRING, SUFFIX_PATTERN

SIGIL_NAME: Final = regex(rf"[#!]{SUFFIX_PATTERN}")
DIALECT_NAME: Final = regex(r"[A-Za-z_][A-Za-z_0-9$]*")
_MARK: Final = regex(r'->|[<>()\[\]{}"\0]')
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


def parse_dialect_term(p: NestingParser, name: str, type_: Type | None) -> Term:
    """As in MLIR, brackets alone decide where the term ends, however much its dialect then reads."""
    start = p.pos
    dialect, dot, _ = name[1:].partition(".")
    end = start + len(name)
    if not DIALECT_NAME.fullmatch(dialect):
        raise ParseError(f"`{dialect}` is not a valid name for a dialect", start, end)
    if p.text[end : end + 1] == "<":
        end = body_end(p.text, end)
    body_start = start + len(dialect) + 2
    body = p.text[body_start : end if dot else end - 1]
    is_type = name[0] == "!"
    p.advance_to(end)
    if not is_type and p.accept(":"):
        type_ = p.type()
    end = p.end
    p.advance_to(body_start)
    result: Term | None = p.defined_term(dialect, is_type, type_)
    p.advance_to(end)
    if result is not None:
        return result
    exact = not p.knows_dialect(dialect)
    return (
        opaque_type(dialect, body, exact)
        if is_type
        else opaque_attr(dialect, body, None if type_ is NONE else type_, exact)
    )
