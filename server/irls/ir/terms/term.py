"""Interned, immutable terms: types, attributes, locations and affine expressions.

Equal terms are one object, so they compare and hash by identity. Only the factory beside
each class may construct it.
"""

import sys
from typing import Final, TypeAlias, TypeVar, cast


class Term:
    __slots__ = ()


class Type(Term):
    __slots__ = ()


class Attribute(Term):
    __slots__ = ()


class Stripped(Term):
    """A dialect term as printed inside another: without its dialect, and maybe its mnemonic."""

    __slots__ = ("keeps_mnemonic", "term")

    def __init__(self, term: Term, keeps_mnemonic: bool) -> None:
        self.term = term
        self.keeps_mnemonic = keeps_mnemonic


# The canonical text of a dialect's term. Nested terms stay terms, so that the printer can number
# `distinct` attributes per entry and so that doubling aliases cost nothing until printed.
Pieces: TypeAlias = tuple[str | Term, ...]

T = TypeVar("T", bound=Term)
_TABLE: Final[dict[tuple[object, ...], Term]] = {}


def intern(term: T, *fields: object) -> T:
    """Return the one term of this class with these `fields`, which is `term` if it is new."""
    return cast(T, _TABLE.setdefault((type(term), *fields), term))


def stripped(term: Term, keeps_mnemonic: bool = False) -> Stripped:
    return intern(Stripped(term, keeps_mnemonic), term, keeps_mnemonic)


def drop_unused_terms() -> None:
    """Forget the terms that only the table holds. Compiled classes cannot be weakly referenced."""
    probe: tuple[object, ...] = ()
    _TABLE[probe] = Term()
    unused = sys.getrefcount(_TABLE[probe])
    keys = list(_TABLE)
    # Newest first: a term is younger than its children, so one pass frees a whole tree.
    while keys:
        key = keys.pop()
        if sys.getrefcount(_TABLE[key]) <= unused:
            del _TABLE[key]
