"""The facts about a type or an attribute: its expansion, its table entry and its elements."""

from dataclasses import dataclass
from typing import Final

from irls.base.job import Job
from irls.bytecode.layout import ByteLayout
from irls.bytecode.report import costs
from irls.ide.cursor import Cursor
from irls.ide.hover.statistics import Statistics, statistics
from irls.ir.terms.attributes import DenseElementsAttr, DenseResourceAttr, unwrapped
from irls.ir.terms.locations import Location
from irls.ir.terms.lookalike_types import actual_type
from irls.ir.terms.term import Term, Type
from irls.ir.terms.types import UNKNOWN_TYPE
from irls.ir.unit import Blob, Unit
from irls.printer.terms import short_text

_TEXT_LENGTH: Final = 400
_TYPE_LENGTH: Final = 4000
# A literal longer than this many bytes is shown as `dense<...>`.
_SHOWN_DATA: Final = 64


@dataclass(frozen=True)
class TermFacts:
    # "type", "attribute" or "location".
    kind: str
    text: str
    # The alias under the cursor, if the term was reached through one.
    alias: str | None
    # None without a layout, and for a term that has no entry of its own.
    entry: costs.TableEntry | None
    elements: Statistics | None


def type_text(type_: Type) -> str | None:
    return None if type_ is UNKNOWN_TYPE else short_text(type_, _TYPE_LENGTH)


def term_facts(term: Term, cursor: Cursor, layout: ByteLayout | None) -> Job[TermFacts]:
    elements = None
    value = unwrapped(term)
    if isinstance(value, DenseElementsAttr):
        elements = yield from statistics(value.type, value.data, value.splat, packed=True)
    elif isinstance(term, DenseResourceAttr) and (blob := _blob(cursor.part.unit, term.key)) is not None:
        elements = yield from statistics(term.type, blob.data, False, packed=False)
    if isinstance(value, DenseElementsAttr) and len(value.data) > _SHOWN_DATA:
        text = f"dense<...> : {short_text(actual_type(value.type), _TEXT_LENGTH)}"
    else:
        text = short_text(term, _TEXT_LENGTH)
    return TermFacts(
        kind="type" if isinstance(term, Type) else "location" if isinstance(term, Location) else "attribute",
        text=text,
        alias=None if cursor.alias is None else cursor.alias.name,
        entry=None if layout is None else costs.table_entry(layout, term),
        elements=elements,
    )


def _blob(unit: Unit, key: str) -> Blob | None:
    for resource in unit.resources():
        if (resource.external, resource.group, resource.key) == (False, "builtin", key):
            return resource.value if isinstance(resource.value, Blob) else None
    return None
