"""Where a part's symbols are defined and named.

Mentions come from the text and not from attributes, so those in opaque ops, in broken ones and in
the terms of unknown dialects count too. That the symbol after an unknown op's name is its own is only a guess.
"""

import re
from dataclasses import dataclass, replace

from irls.base.diagnostic import ParseError, Span
from irls.base.job import Job
from irls.ide.cursor import Cursor, Token, cursor_at
from irls.ide.pieces import gather
from irls.ide.search import search, text_from
from irls.ir.core import Item, Op
from irls.ir.handles import symbol_name
from irls.ir.walk import ancestors
from irls.syntax.scanner import STRING_PATTERN, WORD_PATTERN, unescape
from irls.workspace.document import Document
from irls.workspace.parts import Part

_SPELLING = re.compile(
    rf"@({WORD_PATTERN})|(?:@|sym_name\s*=\s*|(?:sym_name|callee)\s*=\s*#[\w.]++<)({STRING_PATTERN})"
)
# Mangled C++ names run to thousands of characters.
_NAME_LENGTHS = (128, 65536)


@dataclass(frozen=True)
class Mention:
    """`path` ends with the name that `token` spells."""

    item: Item
    token: Token
    path: tuple[str, ...]
    is_definition: bool
    # Whether it is taken for a definition only from its place in an unknown op, with no visibility before it.
    is_guess: bool = False

    @staticmethod
    def under(cursor: Cursor) -> "Mention | None":
        if not cursor.symbol or cursor.item is None or cursor.token is None:
            return None
        return Mention(cursor.item, cursor.token, cursor.symbol, cursor.is_definition, cursor.is_guess)


class SymbolIndex:
    """Good for one revision. The mentions of a name are read when that name is first asked for."""

    def __init__(self, document: Document, spellings: list[tuple[int, str]]) -> None:
        self.document = document
        self.spellings = spellings
        self._offsets: dict[str, list[int]] = {}
        for offset, name in spellings:
            self._offsets.setdefault(name, []).append(offset)
        self._mentions: dict[str, list[Mention]] = {}
        # By name, and then by the op that holds the definition.
        self._definitions: dict[str, dict[Op | None, Mention]] = {}

    def named(self, name: str) -> Job[list[Mention]]:
        if name not in self._mentions:
            self._mentions[name] = yield from gather(self._offsets.get(name, ()), self._mention_at)
        return self._mentions[name]

    def _definitions_of(self, name: str) -> Job[dict[Op | None, Mention]]:
        def definition_at(offset: int) -> list[Mention]:
            item = self.document.item_at(offset)[1]
            is_named = isinstance(item, Op) and symbol_name(item) == name
            return [found for found in self._mention_at(offset) if found.is_definition] if is_named else []

        if name not in self._definitions:
            found = yield from gather(self._offsets.get(name, ()), definition_at)
            # Of those in one place, a sure one counts, or else one with a body, or else the first.
            found.sort(key=lambda x: (x.is_guess, x.is_guess and isinstance(x.item, Op) and not x.item.regions))
            self._definitions[name] = {definition.item.parent_op: definition for definition in reversed(found)}
        return self._definitions[name]

    def _mention_at(self, offset: int) -> list[Mention]:
        mention = Mention.under(cursor_at(self.document, offset))
        return [mention] if mention is not None and mention.token.start == offset else []

    def defined_in(self, table: Op | None, name: str) -> Job[Mention | None]:
        return (yield from self._definitions_of(name)).get(table)

    def resolve(self, mention: Mention) -> Job[Mention | None]:
        """The definition that `mention` means. Dialects differ in where they look, so every op around is tried."""
        if mention.is_definition and not mention.is_guess:
            return mention
        item, (root, *nested) = mention.item, mention.path
        definitions = yield from self._definitions_of(root)
        scopes = [item, *ancestors(item)] if isinstance(item, Op) and not mention.is_guess else ancestors(item)
        around = [definitions[scope] for scope in scopes if scope in definitions]
        # A guess inside the reach of another definition is more likely a use of it.
        found = next((x for x in around if not x.is_guess), around[-1] if around else None)
        # An alias is read in other scopes than its own, and an unknown op has its own rules.
        if found is None and len(definitions) == 1 and (not isinstance(item, Op) or not item.form.name.registered):
            (found,) = definitions.values()
        for name in nested:
            if found is None or not isinstance(found.item, Op):
                return None
            found = yield from self.defined_in(found.item, name)
        return found

    def is_doubtful(self, name: str) -> Job[bool]:
        """Whether the mentions of `name` seem to mean several things, and a wrong guess may be the reason."""
        meanings: set[Item | None] = set()
        guessed = False
        for count, mention in enumerate((yield from self.named(name))):
            target = yield from self.resolve(mention)
            meanings.add(None if target is None else target.item)
            guessed = guessed or (self._has_own_rules(mention.item) if target is None else target.is_guess)
            if count % 256 == 255:
                yield
        return guessed and len(meanings) > 1

    def _has_own_rules(self, item: Item) -> bool:
        if not isinstance(item, Op):
            return True
        return item.form.opaque or not item.form.name.registered or self.document.registry.is_imported(item.form.name)

    def mentions_of(self, mention: Mention) -> Job[list[Mention]]:
        """All that mean what `mention` does. Those of an undefined or doubtful name belong together."""
        name = mention.path[-1]
        target = yield from self.resolve(mention)
        together = yield from self.is_doubtful(name)
        same: list[Mention] = []
        for other in (yield from self.named(name)):
            meant = yield from self.resolve(other)
            if together or meant == target:
                same.append(replace(other, is_definition=other == meant) if other.is_guess else other)
                if len(same) % 256 == 0:
                    yield
        return same


def index_symbols(document: Document, part: Part) -> Job[SymbolIndex]:
    buffer, span = document.buffer, Span(part.start, part.end)

    def spelling_at(offset: int) -> list[tuple[int, str]]:
        for length in _NAME_LENGTHS:
            found = _SPELLING.match(text_from(buffer, offset, length))
            if found and found.end() < length:
                start = offset if found.group()[0] == "@" else offset + found.start(2)
                try:
                    return [(start, found[1] or unescape(found[2]))]
                except ParseError:
                    return [(start, found[2][1:-1])]
        return []

    offsets: list[int] = []
    for lead in ("@", "sym_name", "callee"):
        offsets += yield from search(buffer, lead, span)
    return SymbolIndex(document, (yield from gather(sorted(offsets), spelling_at)))
