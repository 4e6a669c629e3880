"""The facts behind a hover, apart from their rendering. `dataclasses.asdict` gives their JSON.

A fact that cannot be known is None. Only sizes need the layout, and only an op's count of ops walks the IR.
"""

from dataclasses import dataclass, replace

from irls.analysis.numbering import block_id
from irls.analysis.printed_names import PrintedNames
from irls.analysis.symbols import resolve
from irls.base.job import Job
from irls.ide.cursor import Cursor
from irls.ide.cursor_terms import term_at
from irls.ide.hover.inspect_ops import OpFacts, op_facts
from irls.ide.hover.inspect_terms import TermFacts, term_facts, type_text
from irls.ide.hover.inspect_tool import tied_values, tool_op_facts, tool_value_facts
from irls.ide.hover.inspect_values import ValueFacts, line_of, value_facts
from irls.ide.navigation.navigation import namesakes
from irls.ide.op_count import count_ops, holders_of_unread_text
from irls.ir.core import Block, Item
from irls.ir.findings import Place
from irls.ir.handles import FunctionHandle
from irls.ir.runs import ops_of
from irls.ir.terms.attributes import symbol_ref_attr
from irls.ir.terms.term import Term
from irls.workspace.document import Document
from irls.workspace.sizes import Measured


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
    # Whose bytes the sizes are: a release of MLIR, or the file name of a tool.
    measured_for: str | None
    op: OpFacts | None
    value: ValueFacts | None
    block: BlockFacts | None
    term: TermFacts | None
    symbol: SymbolFacts | None


def inspect(document: Document, cursor: Cursor, sizes: Measured | str, names: PrintedNames) -> Job[Facts]:
    """All that is known at the cursor. `sizes` is the bytecode of its part, or the reason that there is none."""
    layout = None if isinstance(sizes, str) else sizes.layout
    found = term_at(document, cursor)
    return Facts(
        file_size=None if layout is None else layout.total,
        no_size=sizes if isinstance(sizes, str) else None,
        measured_for=None if layout is None else layout.measured_for,
        op=(yield from op_facts_at(document, cursor, sizes)),
        value=next(iter(value_facts_at(document, cursor, sizes, names, 1)[0]), None),
        block=None if cursor.block is None else block_facts(cursor.block),
        term=None if found is None else (yield from term_facts_at(found[0], cursor, sizes)),
        symbol=symbol_facts(document, cursor),
    )


def op_facts_at(document: Document, cursor: Cursor, sizes: Measured | str) -> Job[OpFacts | None]:
    if isinstance(sizes, Measured) and sizes.ties is not None:
        return tool_op_facts(document, sizes.ties, cursor)
    op, unit = cursor.op, cursor.part.unit
    if op is None:
        return None
    facts = op_facts(document, unit, op, None if isinstance(sizes, str) else sizes.layout)
    if op.form.opaque or (op.regions and op in holders_of_unread_text(unit)):
        return facts
    return replace(facts, op_count=(yield from count_ops(op)))


def value_facts_at(
    document: Document, cursor: Cursor, sizes: Measured | str, names: PrintedNames, most: int
) -> tuple[list[ValueFacts], int]:
    """Where `%r:2` is defined, the name stands for both results. Gives `most` of them, and the count of all."""
    ties, token = None if isinstance(sizes, str) else sizes.ties, cursor.token
    names_value = token is not None and token.kind == "value"
    if ties and token and names_value and (tied := tied_values(ties, cursor.part, cursor.item, token)):
        return [tool_value_facts(document, ties, cursor, value) for value in tied[:most]], len(tied)
    if cursor.value is None:
        return [], 0
    group = namesakes(cursor.value) if cursor.is_definition else [cursor.value]
    facts = [value_facts(document, cursor.part.unit, value, names) for value in group[:most]]
    return [fact if ties is None else replace(fact, id=None, printed_name=None) for fact in facts], len(group)


def term_facts_at(term: Term, cursor: Cursor, sizes: Measured | str) -> Job[TermFacts]:
    if isinstance(sizes, Measured) and sizes.ties is not None:
        yield from sizes.ties.structure.index_terms()
    return (yield from term_facts(term, cursor, None if isinstance(sizes, str) else sizes.layout))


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
    function = FunctionHandle.of(target)
    signature = None if function is None or function.type is None else type_text(function.type)
    return SymbolFacts(f"@{cursor.symbol[-1]}", target.name, signature, line_of(document, Place(target)))
