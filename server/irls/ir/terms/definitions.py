"""The terms that a pack's definition of a type or attribute makes.

Two projects may both spell `!pipe.table<i32, f32>` and mean other parameters by it, so text alone is no key for a term.
"""

from irls.ir.interning import InternTable
from irls.ir.terms.attributes import DialectAttr
from irls.ir.terms.term import Pieces, Term, Type, intern
from irls.ir.terms.types import DialectType


class Definition:
    """One registry's definition of one kind. Within it, equal text is one term.

    Hand-written code has no registry, and builds a term by its text with `dialect_type` or `dialect_attr`. So that it
    gets the term that the parser gives, a definition shares the term of that text unless another definition made it
    with other parameters.
    """

    def __init__(self) -> None:
        self._terms: InternTable[Term] = InternTable()

    def type(self, dialect: str, mnemonic: str, pieces: Pieces, parameters: dict[str, object]) -> Term:
        found = self._terms.get(pieces)
        if found is None:
            own = DialectType(dialect, mnemonic, pieces, parameters)
            shared = intern(own, (own.type_id, pieces))
            found = shared if shared.hand_built or shared.parameters == parameters else own
            self._terms.add(pieces, found)
        return found

    def attribute(
        self, dialect: str, mnemonic: str, pieces: Pieces, parameters: dict[str, object], type_: Type | None
    ) -> Term:
        found = self._terms.get((pieces, type_))
        if found is None:
            own = DialectAttr(dialect, mnemonic, pieces, parameters, type_)
            shared = intern(own, (own.type_id, pieces, type_))
            found = shared if shared.hand_built or shared.parameters == parameters else own
            self._terms.add((pieces, type_), found)
        return found
