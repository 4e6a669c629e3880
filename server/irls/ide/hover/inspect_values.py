"""The facts about a value: its type, its number in bytecode and its definition."""

from dataclasses import dataclass

from irls.analysis.numbering import numbering_root, value_id
from irls.analysis.printed_names import PrintedNames
from irls.ide.hover.inspect_ops import scope_name
from irls.ide.hover.inspect_terms import type_text
from irls.ide.hover.static_facts import constant_of
from irls.ir.core import GUESSED, Op, Value
from irls.ir.findings import Place, definition_place
from irls.ir.unit import Unit
from irls.workspace.document import Document


@dataclass(frozen=True)
class ValueFacts:
    name: str
    type: str | None
    id: int | None
    uses: int
    constant: object
    # "result" or "argument", with its position; None for an undefined name.
    role: str | None = None
    index: int | None = None
    # The op's name or the block's label, and the line of the definition, from 1.
    owner: str | None = None
    line: int | None = None
    # Where value numbers start from 0.
    scope: str | None = None
    printed_name: str | None = None


def value_facts(document: Document, unit: Unit, value: Value, names: PrintedNames) -> ValueFacts:
    owner, region, place = value.owner, value.region, definition_place(value)
    if owner is None or region is None or place is None:
        return ValueFacts(value.name, None, None, len(value.users), None)
    if isinstance(owner, Op):
        owner_name = owner.name
    else:
        owner_name = owner.label or ("" if region.owner is None else region.owner.name)
    root = numbering_root(region)
    return ValueFacts(
        name=value.name,
        type=type_text(value.type),
        id=value_id(value, unit),
        uses=len(value.users),
        constant=constant_of(value),
        role="result" if isinstance(owner, Op) else "argument",
        index=None if value.index == GUESSED else value.index,
        owner=owner_name,
        # Finding a result's own token would read all of the op's text, weights included.
        line=line_of(document, Place(owner) if isinstance(owner, Op) else place),
        scope=None if root is None else scope_name(root),
        printed_name=names.name_of(value),
    )


def line_of(document: Document, place: Place) -> int:
    return document.buffer.line_of(document.span_of(place).start) + 1
