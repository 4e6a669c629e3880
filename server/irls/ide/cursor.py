"""What stands at an offset. Tokens are not stored, so one item's own text is read again."""

import re
from dataclasses import dataclass
from typing import Final, Literal, cast

from irls.base.diagnostic import ParseError, Span
from irls.ir.core import Block, Item, Op, Value
from irls.ir.handles import symbol_name
from irls.ir.names import lookup
from irls.ir.offsets import own_pieces
from irls.ir.terms.attributes import string_in
from irls.ir.unit import Alias, Unit
from irls.syntax.numbers import UNSIGNED_PATTERN
from irls.syntax.scanner import COMMENT_PATTERN, STRING_PATTERN, SUFFIX_PATTERN, USE_PATTERN, WORD_PATTERN, unescape
from irls.workspace.document import Document
from irls.workspace.parts import Part

# `alias` is `#name` or `!name`; with a dot or a `<` it is a `dialect_term` instead.
TokenKind = Literal[
    "value", "block", "symbol", "alias", "dialect_term", "op_name", "word", "string", "number", "comment", "punctuation"
]

_TOKEN: Final = re.compile(
    rf"""(?P<comment>{COMMENT_PATTERN})
    |(?P<value>{USE_PATTERN})
    |(?P<block>\^{SUFFIX_PATTERN})
    |(?P<symbol>@(?:{WORD_PATTERN}|{STRING_PATTERN}))
    |(?P<punctuation>->|::|\{{-\#|\#-\}}|[^\s\w"\#!])
    |(?P<alias>[\#!]{SUFFIX_PATTERN})
    |(?P<string>{STRING_PATTERN}|"[^\r\n]*+)
    |(?P<number>{UNSIGNED_PATTERN})
    |(?P<word>{WORD_PATTERN})""",
    re.VERBOSE,
)
_NAMES: Final = ("value", "block", "symbol", "alias", "dialect_term", "op_name", "word", "string", "number")
_VISIBILITIES: Final = ("public", "private", "nested")
# How far past the cursor to read. An op's text may hold megabytes of weights.
_LOOKAHEAD: Final = 4096
# How far into an item the cursor may be before reading starts near it, and not at the item's start.
_LOOKBEHIND: Final = 2**16
# All that the elements of `dense` are spelt with, and how many such characters in a row can be nothing else.
_ELEMENT_CHARACTERS: Final = '0123456789abcdefABCDEFx.+-,[]()" \t\r\n' + "true" + "false"
_SURE_LITERAL: Final = 512


@dataclass(slots=True)
class Token:
    kind: TokenKind
    text: str
    # Offsets in the document.
    start: int
    end: int
    # The offset in its item's own text.
    at: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


@dataclass(frozen=True)
class Cursor:
    """At most one of `value`, `block`, `symbol` and `alias` is set."""

    part: Part
    offset: int
    # The innermost item whose text, leading trivia included, holds the offset.
    item: Item | None = None
    # The innermost written op whose text, without leading trivia, holds it.
    op: Op | None = None
    # The token under the cursor, or the name that ends there.
    token: Token | None = None
    # An undefined name gives a value without an owner, or a block without a region.
    value: Value | None = None
    block: Block | None = None
    # Without sigils, up to the cursor: ("a", "b") on the `@b` of `@a::@b::@c`.
    symbol: tuple[str, ...] = ()
    alias: Alias | None = None
    is_definition: bool = False
    # Whether a symbol counts as a definition only because it follows the name of an unknown op.
    is_guess: bool = False


def tokens(document: Document, item: Item, start: int = -1, stop: int = -1, begin: int = 0) -> list[Token]:
    """The tokens of the item's own text, comments in front of it included.

    `start` is the item's offset, for a walk that knows it already. Only the text from the offset
    `begin`, which must not lie inside a token, up to `stop` is read.
    """
    start = document.start_of(item) if start < 0 else start
    name_at = item.at if isinstance(item, Op) else -1
    found: list[Token] = []
    at = 0
    for first, last in own_pieces(item):
        base = max(start + first, begin)
        origin = at + base - start - first
        at += last - first
        end = start + last if stop < 0 else min(start + last, stop)
        if base >= end:
            continue
        text = document.buffer.text(base, end)
        for match in _TOKEN.finditer(text):
            kind, spelling = cast(TokenKind, match.lastgroup), match.group()
            left, right = match.span()
            if origin + left == name_at:
                kind = "op_name"
            elif kind == "alias" and ("." in spelling or text[right : right + 1] == "<"):
                kind = "dialect_term"
            found.append(Token(kind, spelling, base + left, base + right, origin + left))
    return found


def abridged_tokens(document: Document, item: Item, start: int, stop: int) -> list[Token]:
    """As `tokens`, but in a long text that is mostly a literal, without the literal's elements."""
    name = start + max(item.at, 0)
    if stop - name > _LOOKBEHIND and start + item.width - name > _LOOKBEHIND:
        end = min(stop, start + item.width)
        head = document.buffer.text(name, name + _LOOKAHEAD).rstrip(_ELEMENT_CHARACTERS)
        tail = document.buffer.text(end - _LOOKAHEAD, end).lstrip(_ELEMENT_CHARACTERS)
        if max(len(head), len(tail)) < _LOOKAHEAD - _SURE_LITERAL:
            return tokens(document, item, start, name + len(head)) + tokens(document, item, start, end, end - len(tail))
    return tokens(document, item, start, stop)


def cursor_at(document: Document, offset: int) -> Cursor:
    here = _cursor_on(document, offset, offset)
    if offset > 0 and (here.token is None or here.token.kind == "punctuation"):
        before = _cursor_on(document, offset - 1, offset)
        if before.token is not None and before.token.kind in _NAMES:
            return before
    return here


def _cursor_on(document: Document, character: int, offset: int) -> Cursor:
    part, item = document.item_at(character)
    if item is None:
        return Cursor(part, offset)
    start = document.start_of(item)
    begin = _restart_point(document, character) if character - start > _LOOKBEHIND else 0
    read = [token for token in tokens(document, item, start, character + _LOOKAHEAD, begin) if token.start <= character]
    begun = any(token.kind != "comment" for token in read) or 0 <= item.at < begin - start
    op = item if isinstance(item, Op) and begun else item.parent_op
    op = None if op is part.unit.top else op
    if not read or read[-1].end <= character:
        return Cursor(part, offset, item, op)

    token = read[-1]
    if token.kind == "value":
        value, defines = value_of(item, token)
        return Cursor(part, offset, item, op, token, value=value, is_definition=defines)
    if token.kind == "block":
        block = block_of(item, token)
        return Cursor(part, offset, item, op, token, block=block, is_definition=block is item)
    if token.kind == "alias":
        alias = alias_of(part.unit, item, token)
        return Cursor(part, offset, item, op, token, alias=alias, is_definition=token.at == item.at)
    symbol, defines = symbol_of(item, read, len(read) - 1)
    unknown = isinstance(item, Op) and item.form.opaque and not item.form.name.registered
    guess = defines and unknown and not any(other.text in _VISIBILITIES for other in read)
    return Cursor(part, offset, item, op, token, symbol=symbol, is_definition=defines, is_guess=guess)


def _restart_point(document: Document, offset: int) -> int:
    """An offset not far before `offset` that lies in no token, or else the start of its line."""
    buffer = document.buffer
    line_start = buffer.line_start(buffer.line_of(offset))
    before = buffer.text(line_start, max(line_start, offset - _LOOKAHEAD))
    comma = before.rfind(",")
    return line_start + comma if comma >= 0 and '"' not in before and "//" not in before else line_start


def value_of(item: Item, token: Token) -> tuple[Value | None, bool]:
    """The value that a `value` token of `item` names, and whether the token defines it."""
    name, _, number = token.text.partition("#")
    if number and int(number):
        name = f"{name}#{int(number)}"
    if isinstance(item, Op) and token.at < item.at:
        return next((value for value in item.results if value.name == name), None), True
    blocks = [region.header for region in item.regions] if isinstance(item, Op) else [item]
    for block in blocks:
        if isinstance(block, Block) and token.at in block.argument_ats:
            return block.arguments[block.argument_ats.index(token.at)], True
    if not isinstance(item, Op):
        return None, False
    found = next((value for value in item.operands if value.name == name), None) or lookup(item.parent_region, name)
    for region in item.regions:
        if (found is None or found.owner is None) and region.guesses is not None and name in region.guesses:
            return region.guesses[name], True
    return found, False


def block_of(item: Item, token: Token) -> Block | None:
    """The block that a `block` token of `item` names."""
    if isinstance(item, Block) and token.at == item.at:
        return item
    for block in item.successors if isinstance(item, Op) else ():
        if block.label == token.text:
            return block
    region = item.parent_region
    return None if region is None else region.labels.get(token.text)


def alias_of(unit: Unit, item: Item, token: Token) -> Alias | None:
    """The definition that an `alias` token of `item` names."""
    if isinstance(item, Alias) and token.at == item.at:
        return item
    definitions = unit.aliases.get(token.text)
    return definitions[0] if definitions else None


def symbol_of(item: Item, read: list[Token], index: int) -> tuple[tuple[str, ...], bool]:
    """The symbol path that ends at `read[index]`, if any, and whether that token defines the symbol."""
    token = read[index]
    own_name = symbol_name(item) if isinstance(item, Op) else None
    if token.kind == "string":
        before = [other.text for other in read[max(index - 4, 0) : index]]
        # `vhlo` wraps the names of functions and callees, as in `callee = #vhlo.string_v1<"f">`.
        is_wrapped = len(before) == 4 and before[2].startswith("#") and before[3] == "<"
        key = before[:2] if is_wrapped else before[-2:]
        callee = (
            string_in(item.get("callee")) if is_wrapped and key == ["callee", "="] and isinstance(item, Op) else None
        )
        if callee is not None:
            return (callee,), False
        return ((own_name,), True) if key == ["sym_name", "="] and own_name is not None else ((), False)
    if token.kind != "symbol":
        return (), False
    path = [_symbol_text(token)]
    first = index
    while first >= 2 and read[first - 1].text == "::" and read[first - 2].kind == "symbol":
        first -= 2
        path.insert(0, _symbol_text(read[first]))
    # Custom syntax spells an op's own name before any symbol that it refers to.
    is_first = not any(other.kind == "symbol" or other.text == "sym_name" for other in read[:index])
    is_generic = any(other.kind == "op_name" and other.text[0] == '"' for other in read[:index])
    return tuple(path), is_first and not is_generic and path[0] == own_name


def _symbol_text(token: Token) -> str:
    name = token.text[1:]
    try:
        return unescape(name) if name[0] == '"' else name
    except ParseError:
        return name[1:-1]
