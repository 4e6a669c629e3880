"""Interned, immutable terms: types, attributes, locations and affine expressions.

Equal terms are one object, so they compare and hash by identity. Only the factory beside
each class may construct it.

A term belongs to whatever uses it: an op's form, another term, a definition or a module's constant. It dies with its
last user, because the table that finds equal terms holds none of them.
"""

from typing import Final, TypeAlias, TypeVar, cast

from mypy_extensions import mypyc_attr

from irls.ir.interning import InternTable


@mypyc_attr(weakrefs=True)
class Term:
    __slots__ = ("__weakref__",)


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
_TERMS: Final[InternTable[Term]] = InternTable()


def intern(term: T, key: object) -> T:
    """Return the one term with this `key`, which is `term` if it is new. A key is a `TypeID` and the term's fields."""
    found = _TERMS.get(key)
    if found is None:
        _TERMS.add(key, term)
        return term
    return cast(T, found)


def stripped(term: Term, keeps_mnemonic: bool = False) -> Stripped:
    return intern(Stripped(term, keeps_mnemonic), (Stripped, term, keeps_mnemonic))
