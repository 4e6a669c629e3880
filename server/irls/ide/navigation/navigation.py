"""Definitions and references of values, blocks, symbols, aliases and FileCheck variables."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.ide.cursor import Cursor, Token, block_of, cursor_at, tokens, value_of
from irls.ide.navigation.symbol_index import Mention, index_symbols
from irls.ide.pieces import gather
from irls.ide.search import search, text_from
from irls.ir.core import Block, Item, Op, Value
from irls.ir.offsets import with_text
from irls.lit import filecheck
from irls.workspace.document import Document

NAME_CHARACTER = re.compile(r"[A-Za-z0-9$._-]")


@dataclass(frozen=True, order=True)
class Occurrence:
    """`span` has the sigil, but not the `#1` of a use of one result of several."""

    span: Span
    is_definition: bool


def definition(document: Document, offset: int) -> Job[Span | None]:
    cursor = cursor_at(document, offset)
    if cursor.alias is not None:
        start = document.offset_of(cursor.alias, cursor.alias.at)
        return Span(start, start + len(cursor.alias.name))
    if mention := Mention.under(cursor):
        index = yield from index_symbols(document, cursor.part)
        target = yield from index.resolve(mention)
        return None if target is None else target.token.span
    found = yield from _occurrences(document, cursor, with_uses=False)
    return next((occurrence.span for occurrence in found if occurrence.is_definition), None)


def occurrences(document: Document, offset: int) -> Job[list[Occurrence]]:
    """The definition and the uses of the name at `offset`, in the order of the text."""
    return (yield from _occurrences(document, cursor_at(document, offset), with_uses=True))


def name_span(token: Token) -> Span:
    length = len(token.text.partition("#")[0]) if token.kind == "value" else len(token.text)
    return Span(token.start, token.start + length)


def _occurrences(document: Document, cursor: Cursor, with_uses: bool) -> Job[list[Occurrence]]:
    if cursor.value is not None and (declaration := declaration_at(document, cursor)):
        spelt = [token for token in tokens(document, declaration) if token.text == cursor.value.name]
        found = [Occurrence(name_span(token), token is spelt[0]) for token in spelt]
    elif cursor.value is not None:
        found = yield from _of_value(document, cursor.value, with_uses)
    elif cursor.block is not None:
        found = yield from _of_block(document, cursor.block, with_uses)
    elif mention := Mention.under(cursor):
        index = yield from index_symbols(document, cursor.part)
        found = [Occurrence(same.token.span, same.is_definition) for same in (yield from index.mentions_of(mention))]
    elif cursor.token is not None and cursor.token.kind == "alias":
        found = yield from _of_alias(document, cursor, cursor.token.text)
    elif variable := filecheck.variable_at(document.buffer, cursor.offset):
        found = [Occurrence(same.span, same.is_definition) for same in filecheck.mentions_of(document.buffer, variable)]
    else:
        found = []
    return sorted(found, key=lambda occurrence: occurrence.span.start)


def namesakes(value: Value) -> list[Value]:
    """The values that one written name stands for: `%r:2` defines two."""
    if not isinstance(value.owner, Op):
        return [value]
    name = value.name.partition("#")[0]
    return [result for result in value.owner.results if result.name.partition("#")[0] == name]


def declaration_at(document: Document, cursor: Cursor) -> Op | None:
    """The opaque op without a body, such as an external function, whose own argument is under the cursor."""
    item, value = cursor.item, cursor.value
    return item if isinstance(item, Op) and value is not None and _declares(document, item, value) else None


def _declares(document: Document, op: Op, value: Value) -> bool:
    """Whether the op names a symbol, and after it `value`, which nothing else defines."""
    if value.owner is not None or not op.form.opaque or op.regions:
        return False
    read = [token for token in tokens(document, op) if token.kind != "comment"]
    first = next((index for index, token in enumerate(read[:-1]) if token.text == value.name), 0)
    return any(token.kind == "symbol" for token in read[:first])


def _written(items: Iterable[Item | None]) -> list[Item]:
    return list(dict.fromkeys(with_text(item) for item in items if item is not None))


def _of_value(document: Document, value: Value, with_uses: bool) -> Job[list[Occurrence]]:
    group = set(namesakes(value))
    name = value.name.partition("#")[0]

    def within(item: Item) -> list[Occurrence]:
        if isinstance(item, Op) and _declares(document, item, value):
            return []
        spelt = [token for token in tokens(document, item) if token.text.partition("#")[0] == name]
        meanings = [value_of(item, token) for token in spelt]
        return [
            Occurrence(name_span(token), defines)
            for token, (meant, defines) in zip(spelt, meanings, strict=True)
            if meant in group
        ]

    users = [user for member in group for user in member.users] if with_uses else []
    return (yield from gather(_written([value.owner, *users]), within))


def _of_block(document: Document, block: Block, with_uses: bool) -> Job[list[Occurrence]]:
    def within(item: Item) -> list[Occurrence]:
        spelt = [token for token in tokens(document, item) if token.text == block.label]
        return [Occurrence(token.span, item is block) for token in spelt if block_of(item, token) is block]

    label = None if block.region is None else block
    return (yield from gather(_written([label, *(block.users if with_uses else ())]), within))


def _of_alias(document: Document, cursor: Cursor, name: str) -> Job[list[Occurrence]]:
    """From the text: the parser does not look for aliases in opaque ops, or inside an unknown dialect's terms."""

    def at(offset: int) -> list[Occurrence]:
        if NAME_CHARACTER.match(text_from(document.buffer, offset + len(name), 1)):
            return []
        here = cursor_at(document, offset)
        if here.token is None or here.token.kind != "alias" or here.token.start != offset:
            return []
        return [Occurrence(here.token.span, here.is_definition)]

    offsets = yield from search(document.buffer, name, Span(cursor.part.start, cursor.part.end))
    return (yield from gather(offsets, at))
