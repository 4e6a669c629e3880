"""The facts behind a hover, apart from their rendering. `dataclasses.asdict` gives their JSON.

A fact that cannot be known is None. Only sizes need the layout; nothing else walks the file.
"""

from dataclasses import dataclass

from irls.analysis.numbering import block_id, numbering_root, value_id
from irls.analysis.printed_names import PrintedNames
from irls.analysis.symbols import resolve
from irls.base.job import Job
from irls.bytecode.layout import Layout
from irls.ide.cursor import Cursor
from irls.ide.cursor_terms import term_at
from irls.ide.inspect_ops import OpFacts, op_facts, scope_name
from irls.ide.inspect_terms import TermFacts, term_facts, type_text
from irls.ide.static_facts import constant_of
from irls.ir.attributes import symbol_ref_attr
from irls.ir.core import GUESSED, Block, Item, Op, Value
from irls.ir.findings import Place, definition_place
from irls.ir.handles import Function
from irls.ir.runs import ops_of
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


@dataclass(frozen=True)
class BlockFacts:
    label: str
    id: int | None
    op_count: int
    arguments: list[str]
    predecessors: list[str]


@dataclass(frozen=True)
class SymbolFacts:
    name: str
    op: str
    type: str | None
    line: int


@dataclass(frozen=True)
class Facts:
    file_size: int | None
    # Why there is no size.
    no_size: str | None
    op: OpFacts | None
    value: ValueFacts | None
    block: BlockFacts | None
    term: TermFacts | None
    symbol: SymbolFacts | None


def inspect(document: Document, cursor: Cursor, sizes: Layout | str, names: PrintedNames) -> Job[Facts]:
    """All that is known at the cursor. `sizes` is the layout of its part, or the reason that there is none."""
    layout = None if isinstance(sizes, str) else sizes
    found = term_at(document, cursor)
    term = None if found is None else (yield from term_facts(found[0], cursor, layout))
    return Facts(
        file_size=None if layout is None else layout.total,
        no_size=sizes if isinstance(sizes, str) else None,
        op=None if cursor.op is None else op_facts(document, cursor.part.unit, cursor.op, layout),
        value=None if cursor.value is None else value_facts(document, cursor.part.unit, cursor.value, names),
        block=None if cursor.block is None else block_facts(cursor.block),
        term=term,
        symbol=symbol_facts(document, cursor),
    )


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
        line=_line(document, Place(owner) if isinstance(owner, Op) else place),
        scope=None if root is None else scope_name(root),
        printed_name=names.name_of(value),
    )


def block_facts(block: Block) -> BlockFacts:
    sources = {user.block for user in block.users if user.block is not None}
    return BlockFacts(
        label=block.label,
        id=block_id(block),
        op_count=len(ops_of(block)),
        arguments=[f"{value.name}: {type_text(value.type) or '?'}" for value in block.arguments],
        predecessors=[source.label or "the entry block" for source in sorted(sources, key=lambda b: block_id(b) or 0)],
    )


def symbol_facts(document: Document, cursor: Cursor) -> SymbolFacts | None:
    item: Item | None = cursor.item
    if not cursor.symbol or item is None:
        return None
    target = cursor.op if cursor.is_definition else resolve(item, symbol_ref_attr(cursor.symbol[0], cursor.symbol[1:]))
    if target is None:
        return None
    function = Function.of(target)
    signature = None if function is None or function.type is None else type_text(function.type)
    return SymbolFacts(f"@{cursor.symbol[-1]}", target.name, signature, _line(document, Place(target)))


def _line(document: Document, place: Place) -> int:
    return document.buffer.line_of(document.span_of(place).start) + 1
