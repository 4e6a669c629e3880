"""A bound on the text of one file's terms. A small file can name a long term many times, and each use is spelt out."""

from collections.abc import Sequence
from typing import Final

from irls.base import limits
from irls.base.diagnostic import InputError
from irls.ir.terms.term import Term

# Shorter texts are not counted, so that a large file may repeat its ordinary types as often as it likes.
LONG_TEXT: Final = 2**14


class Expansion:
    def __init__(self) -> None:
        self._seen: set[Term] = set()
        self._allowed = limits.PRINTED_TERM_LENGTH

    def allow(self, term: Term, parts: Sequence[object]) -> None:
        """What a term spells itself was in the input too, so it raises the bound: weights may be of any length."""
        if term not in self._seen:
            self._seen.add(term)
            self._allowed += limits.REPEATS * sum([len(part) for part in parts if isinstance(part, str)])

    def spend(self, text: str) -> str:
        if len(text) > LONG_TEXT:
            self._allowed -= len(text)
            if self._allowed < 0:
                most = limits.PRINTED_TERM_LENGTH
                raise InputError(f"the copies of long types and attributes pass the limit of {most:,} characters")
        return text
