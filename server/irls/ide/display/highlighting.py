"""Semantic tokens, for IR and for the FileCheck lines and expectations in comments."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.ide.cursor import Token, symbol_of, tokens, value_of
from irls.ide.pieces import Piece, gather, pieces_in
from irls.ir.core import Block, Item
from irls.ir.terms.types import FLOAT_TYPES
from irls.ir.unit import Junk
from irls.lit.expectations import find_expectation
from irls.lit.filecheck import check_line, directive_pattern
from irls.syntax.scanner import COMMENT_PATTERN
from irls.workspace.document import Document

# The protocol's own names, which editors' themes know.
Role = Literal[
    "variable", "parameter", "label", "function", "keyword", "type", "macro", "property", "enumMember",
    "string", "number", "comment", "regexp",
]  # fmt: skip
ROLES: tuple[Role, ...] = get_args(Role)

# The rest of a longer piece is weights, which no editor colours.
_PIECE_LENGTH = 20_000
_COMMENT = re.compile(COMMENT_PATTERN)
_TYPE = re.compile(rf"[su]?i[0-9]+|index|none|tensor|memref|vector|complex|tuple|{'|'.join(FLOAT_TYPES)}")
# What the tokenizer makes of `x4xf32` in `tensor<2x4xf32>`.
_SHAPE_REST = re.compile(r"x(?:[0-9]++x?)*+")
_KEYWORD = re.compile(
    "affine_map|affine_set|array|attributes|callsite|ceildiv|dense|dense_resource|distinct|else|false|floordiv|fused"
    "|in|ins|iter_args|loc|mod|nested|outs|private|public|sparse|step|strided|to|true|unit|unknown"
)
_PLAIN: dict[str, Role] = {"op_name": "keyword", "string": "string", "number": "number"}


class Colour(NamedTuple):
    """Within one line."""

    start: int
    end: int
    role: Role
    is_definition: bool = False


def colours(document: Document, span: Span) -> Job[list[Colour]]:
    """Those that overlap `span`, in order."""
    directive = directive_pattern(document.buffer)

    def in_piece(piece: Piece) -> list[Colour]:
        return [c for c in _piece_colours(document, piece, directive) if c.end > span.start and c.start < span.end]

    return (yield from gather(pieces_in(document, span), in_piece))


def _piece_colours(document: Document, piece: Piece, directive: re.Pattern[str]) -> Iterator[Colour]:
    item = piece.item
    if item is None or piece.tail:
        trivia = document.buffer.text(piece.start, piece.end if item is None else piece.start + piece.tail)
        for comment in _COMMENT.finditer(trivia):
            yield from _comment_colours(comment.group(), piece.start + comment.start(), directive)
    if item is None or (isinstance(item, Junk) and piece.part.in_log):
        return
    stop = min(piece.end, piece.start + max(item.at, 0) + _PIECE_LENGTH)
    read = tokens(document, item, piece.start if piece.is_first else -1, stop)
    for index, token in enumerate(read[:-1] if stop < piece.end else read):
        if token.start < piece.start or token.kind == "punctuation":
            continue
        if token.kind == "comment":
            yield from _comment_colours(token.text, token.start, directive)
        elif token.kind == "word":
            yield from _word_colours(read, index)
        else:
            yield _token_colour(item, read, index)


def _token_colour(item: Item, read: list[Token], index: int) -> Colour:
    token = read[index]
    role = _PLAIN.get(token.kind)
    if role is not None:
        return Colour(token.start, token.end, role)
    if token.kind == "value":
        value, defines = value_of(item, token)
        role = "parameter" if value is not None and isinstance(value.owner, Block) else "variable"
    elif token.kind == "symbol":
        role, defines = "function", symbol_of(item, read, index)[1]
    else:
        role = "label" if token.kind == "block" else "type" if token.text[0] == "!" else "macro"
        defines = token.at == item.at
    return Colour(token.start, token.end, role, defines)


def _word_colours(read: list[Token], index: int) -> Iterator[Colour]:
    token, previous = read[index], read[index - 1]
    word, start = token.text, token.start
    follows_extent = previous.end == start and (previous.kind == "number" or previous.text in ("?", "*", "]"))
    if follows_extent and (shape := _SHAPE_REST.match(word)):
        yield Colour(start, start + shape.end(), "number")
        word, start = word[shape.end() :], start + shape.end()
    following = read[index + 1].text if index + 1 < len(read) else ""
    if following == "=" and start == token.start:
        yield Colour(start, token.end, "property")
    elif _TYPE.fullmatch(word):
        yield Colour(start, token.end, "type")
    elif _KEYWORD.fullmatch(word):
        yield Colour(start, token.end, "keyword")
    elif word:
        yield Colour(start, token.end, "enumMember")


def _comment_colours(text: str, start: int, directive: re.Pattern[str]) -> Iterator[Colour]:
    marked: list[Colour] = []
    if found := directive.search(text):
        line = check_line(found, start)
        marked.append(Colour(line.directive.start, line.directive.end, "keyword"))
        marked += [Colour(span.start, span.end, "regexp") for span in line.regexes]
        marked += [Colour(v.span.start, v.span.end, "variable", v.is_definition) for v in line.variables]
    elif found := find_expectation(text):
        message = start + text.index("{{", found.start())
        marked += [Colour(start + found.start(), message, "keyword"), Colour(message, start + found.end(), "string")]
    done = start
    for colour in sorted(marked):
        if done < colour.start:
            yield Colour(done, colour.start, "comment")
        yield colour
        done = colour.end
    if done < start + len(text):
        yield Colour(done, start + len(text), "comment")
