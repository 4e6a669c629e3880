"""Terms by their spelling, so that a grammar or a dialect's parser sees each spelling once."""

from typing import Final

from irls.base.patterns import regex
from irls.ir.terms.term import Term, Type
from irls.syntax.aliases import AliasScope

_CAPACITY: Final = 2**15
_LONGEST_SPELLING: Final = 8192
# An entry takes the room of one more for each such number of characters.
_ENTRY_LENGTH: Final = 128


def _spelling_pattern(depth: int) -> str:
    # Only a guess at where a term ends: an entry is stored only if the parser ended there too.
    body = r"(?:[^<>-]++|->?|[<>]=)*+"
    for _ in range(depth):
        body = rf"(?:[^<>-]++|->?|[<>]=|<{body}>)*+"
    return rf"[#!]?[A-Za-z0-9$._-]++(?:\[[0-9]++\])?+(?:<{body}>|(?!<))"


_SPELLING: Final = regex(_spelling_pattern(5))


def spelling_at(text: str, pos: int) -> str:
    """A name and the `<...>` after it, or "" if that is too long or too deep to be worth keeping."""
    found = _SPELLING.match(text, pos, pos + _LONGEST_SPELLING)
    return "" if found is None or found.end() == pos + _LONGEST_SPELLING else found.group()


class TermMemo:
    """It belongs to one set of dialects, and is emptied when it fills up."""

    def __init__(self) -> None:
        # Spellings that read no alias and mean the same wherever they stand.
        self.plain_types: dict[str, Type] = {}
        self._entries: dict[tuple[str, Type | None], tuple[Term, tuple[tuple[str, Term | None], ...]]] = {}
        self._taken = 0

    def find(self, spelling: str, expected: Type | None, aliases: AliasScope) -> Term | None:
        entry = self._entries.get((spelling, expected))
        if entry is None:
            return None
        for name, value in entry[1]:
            if aliases.lookup(name) is not value:
                return None
        return entry[0]

    def keep(self, spelling: str, expected: Type | None, term: Term, aliases: AliasScope, first_read: int) -> None:
        """Remember `term`, which read the aliases from index `first_read` of `aliases.read` on."""
        if self._taken >= _CAPACITY:
            self._entries.clear()
            self._taken = 0
        self._taken += 1 + len(spelling) // _ENTRY_LENGTH
        names = dict.fromkeys(aliases.read[first_read:])
        self._entries[spelling, expected] = (term, tuple([(name, aliases.lookup(name)) for name in names]))

    def keep_plain(self, spelling: str, type_: Type) -> None:
        if len(self.plain_types) >= _CAPACITY:
            self.plain_types.clear()
        self.plain_types[spelling] = type_

    def clear(self) -> None:
        self.plain_types.clear()
        self._entries.clear()
        self._taken = 0
