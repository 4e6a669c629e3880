"""The leading dictionary of `linalg.generic` and `vector.contract`, in which iterator types are plain strings."""

from collections.abc import Sequence
from typing import Final

from irls.dialects.shared.clauses import attribute_of_kind, attribute_spelled, required
from irls.ir.core import Op
from irls.ir.terms.attributes import (
    ArrayAttr,
    DialectAttr,
    DictionaryAttr,
    StringAttr,
    array_attr,
    dictionary_attr,
    string_attr,
)
from irls.ir.terms.term import Attribute
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import OpPrinter

# In the order of their enum's values.
ITERATOR_KINDS: Final = ("parallel", "reduction")


def _iterator_kind(attribute: Attribute) -> str | None:
    value = attribute.parameters.get("value") if isinstance(attribute, DialectAttr) else None
    return ITERATOR_KINDS[value] if isinstance(value, int) and value < len(ITERATOR_KINDS) else None


def parse_trait_dictionary(p: OpParser, op: OpState, dialect: str) -> None:
    start = p.pos
    op.attributes.update(attribute_of_kind(p, DictionaryAttr, "a dictionary").entries)
    names = op.attributes.get("iterator_types")
    if not isinstance(names, ArrayAttr):
        raise p.error("expected an array called `iterator_types` in this dictionary", start)
    iterators: dict[Attribute, Attribute] = {}
    for name in dict.fromkeys(names.elements):
        if not isinstance(name, StringAttr) or name.value not in ITERATOR_KINDS:
            raise p.error('an iterator type is `"parallel"` or `"reduction"`', start)
        iterators[name] = attribute_spelled(p, f"#{dialect}.iterator_type<{name.value}>")
    op.attributes["iterator_types"] = array_attr(tuple([iterators[name] for name in names.elements]))


def print_trait_dictionary(out: OpPrinter, op: Op, keys: Sequence[str]) -> None:
    entries = {key: required(op.get(key), Attribute) for key in keys if op.get(key) is not None}
    iterators = required(op.get("iterator_types"), ArrayAttr).elements
    entries["iterator_types"] = array_attr(tuple([string_attr(required(_iterator_kind(i), str)) for i in iterators]))
    out.write(" ", dictionary_attr(entries))
