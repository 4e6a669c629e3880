"""The terms directly inside a term. Aliases can nest them to any depth, so walk them with a stack."""

from irls.ir.terms import attributes, locations, types
from irls.ir.terms.dense import attribute_type
from irls.ir.terms.term import Attribute, Stripped, Term


def subterms(term: Term) -> list[Term]:
    """In the order of the term's text."""
    inner: list[object] = []
    if isinstance(term, types.MemRefType):
        inner = [term.element, term.layout, term.space]
    elif isinstance(term, types.TensorType):
        inner = [term.element, term.encoding]
    elif isinstance(term, (types.VectorType, types.ComplexType, attributes.DenseArrayAttr)):
        inner = [term.element]
    elif isinstance(term, types.FunctionType):
        inner = [*term.inputs, *term.results]
    elif isinstance(term, types.TupleType):
        inner = [*term.members]
    elif isinstance(term, (types.DialectType, attributes.DialectAttr)):
        inner = [piece.term if isinstance(piece, Stripped) else piece for piece in term.pieces]
    elif isinstance(term, attributes.ArrayAttr):
        inner = [*term.elements]
    elif isinstance(term, attributes.DictionaryAttr):
        inner = [*term.entries.values()]
    elif isinstance(term, attributes.TypeAttr):
        inner = [term.value]
    elif isinstance(term, attributes.DistinctAttr):
        inner = [term.referenced]
    elif isinstance(term, locations.NameLocation):
        inner = [term.child]
    elif isinstance(term, locations.CallSiteLocation):
        inner = [term.callee, term.caller]
    elif isinstance(term, locations.FusedLocation):
        inner = [term.metadata, *term.members]
    elif isinstance(term, locations.DialectLocation):
        inner = [term.attribute]
    if isinstance(term, Attribute):
        inner.append(attribute_type(term))
    return [item for item in inner if isinstance(item, Term)]
