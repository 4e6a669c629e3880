"""Which attributes may stand as a location. A dialect makes its own one with TableGen's `LocationAttrDef`."""

from typing import Protocol

from irls.ir.terms.attributes import DialectAttr, EncodedAttr, OpaqueAttr
from irls.ir.terms.locations import Location, dialect_location
from irls.ir.terms.term import Term
from irls.specs.spec import TermSpec
from irls.syntax.scanner import word_end


class _Definitions(Protocol):
    follows_shipped: bool

    def knows_dialect(self, dialect: str) -> bool: ...

    def is_only_imported(self, dialect: str) -> bool: ...

    def attribute_spec(self, dialect: str, mnemonic: str) -> TermSpec | None: ...


def as_location(registry: _Definitions, term: Term) -> Location | None:
    """What `term` means inside `loc(...)`, or None if it surely is no location."""
    if isinstance(term, Location):
        return term
    if not isinstance(term, (DialectAttr, OpaqueAttr, EncodedAttr)) or term.dialect in ("", "builtin"):
        return None
    spec = registry.attribute_spec(term.dialect, _mnemonic(term))
    if spec is not None:
        return dialect_location(term) if "LocationAttr" in spec.traits else None
    # An import may have missed a root, and another release may have more attributes.
    knows_all = registry.follows_shipped and registry.knows_dialect(term.dialect)
    return None if knows_all and not registry.is_only_imported(term.dialect) else dialect_location(term)


def _mnemonic(term: DialectAttr | OpaqueAttr | EncodedAttr) -> str:
    if isinstance(term, OpaqueAttr):
        return term.body[: word_end(term.body, 0)]
    return term.mnemonic if isinstance(term, DialectAttr) else ""
