"""Whether two types surely differ.

A type whose syntax irls lacks is kept as text, and two different texts may be one type to MLIR.
"""

from irls.base.limits import TERM_DEPTH
from irls.ir.terms.attributes import ArrayAttr, DialectAttr, DictionaryAttr, EncodedAttr, OpaqueAttr, TypeAttr
from irls.ir.terms.term import Stripped, Term, Type
from irls.ir.terms.types import (
    UNKNOWN_TYPE,
    ComplexType,
    DialectType,
    EncodedType,
    FloatType,
    FunctionType,
    IntegerType,
    MemRefType,
    OpaqueType,
    ShapedType,
    TensorType,
    TupleType,
)


def _parts(term: Term) -> list[Term]:
    if isinstance(term, MemRefType):
        return [part for part in (term.element, term.layout, term.space) if part is not None]
    if isinstance(term, TensorType) and term.encoding is not None:
        return [term.element, term.encoding]
    if isinstance(term, (ShapedType, ComplexType)):
        return [term.element]
    if isinstance(term, TupleType):
        return list(term.members)
    if isinstance(term, FunctionType):
        return [*term.inputs, *term.results]
    if isinstance(term, (DialectType, DialectAttr)):
        return [piece for piece in term.pieces if isinstance(piece, Term)]
    if isinstance(term, Stripped):
        return [term.term]
    if isinstance(term, TypeAttr):
        return [term.value]
    if isinstance(term, ArrayAttr):
        return list(term.elements)
    if isinstance(term, DictionaryAttr):
        return list(term.entries.values())
    return []


def is_vague(term: Term) -> bool:
    """Whether any part of `term` is unknown, or is kept only as text or bytes."""
    if isinstance(term, TensorType) and term.encoding is None:
        term = term.element
    if isinstance(term, (IntegerType, FloatType)):
        return False
    pending = [term]
    seen: set[Term] = set()
    while pending:
        term = pending.pop()
        if term is UNKNOWN_TYPE or isinstance(term, (OpaqueType, OpaqueAttr, EncodedType, EncodedAttr)):
            return True
        if term not in seen:
            seen.add(term)
            pending += _parts(term)
    return False


def _dialect(type_: Type) -> str:
    return type_.dialect if isinstance(type_, (DialectType, OpaqueType, EncodedType)) else ""


def is_builtin(type_: Type) -> bool:
    return type_ is not UNKNOWN_TYPE and not _dialect(type_)


def differ(first: Type, second: Type) -> bool:
    for _ in range(TERM_DEPTH):
        if first is second or first is UNKNOWN_TYPE or second is UNKNOWN_TYPE:
            return False
        if not (is_vague(first) or is_vague(second)):
            return True
        if _dialect(first) or _dialect(second):
            return _dialect(first) != _dialect(second)
        if type(first) is not type(second):
            return True
        if not (isinstance(first, ShapedType) and isinstance(second, ShapedType)):
            return False
        if first.shape != second.shape:
            return True
        first, second = first.element, second.element
    return False
