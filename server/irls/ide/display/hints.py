"""Inlay hints and code lenses. A number that cannot be known exactly is left out."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import Literal, TypeAlias

from irls.analysis.numbering import value_id
from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.base.wording import counted, shortened
from irls.bytecode.report import costs
from irls.ide.cursor import Token, tokens, value_of
from irls.ide.display.outline import op_entry
from irls.ide.hover.inspect_tool import tied_values, tool_value_type
from irls.ide.hover.static_facts import constant_of
from irls.ide.navigation.navigation import namesakes
from irls.ide.op_count import count_ops, count_tool_ops, holders_of_unread_text
from irls.ide.pieces import Piece, gather, pieces_in
from irls.ir.core import NO_TEXT, Item, Op, Value
from irls.ir.handles import symbol_name
from irls.ir.offsets import written_regions
from irls.ir.runs import ops_in
from irls.ir.terms.term import Type
from irls.ir.terms.types import UNKNOWN_TYPE
from irls.ir.traits import FUNCTION_LIKE, SYMBOL_TABLE
from irls.ir.unit import Unit
from irls.printer.terms import short_text
from irls.toolchain.structure import ToolValue
from irls.workspace.config import Settings
from irls.workspace.document import Document
from irls.workspace.parts import Part
from irls.workspace.sizes import Measured
from irls.workspace.ties import Ties

# Gives None while a part is not measured, or cannot be.
Layouts: TypeAlias = Callable[[Part], Measured | None]

# Some editors ask for the whole file and not for what they show.
ITEM_LIMIT = 20_000
_PIECE_LENGTH = 20_000
_LABEL_LENGTH = 40


@dataclass(frozen=True)
class Hint:
    offset: int
    label: str
    kind: Literal["number", "type", "constant", "size"]
    tooltip: str | None = None


@dataclass(frozen=True)
class Lens:
    span: Span
    title: str


def inlay_hints(
    document: Document, span: Span, settings: Settings, layouts: Layouts, has_tool: bool = False
) -> Job[list[Hint]]:
    hinter = _Hinter(document, settings, layouts, has_tool)
    hints = yield from gather(islice(pieces_in(document, span), ITEM_LIMIT), hinter.hints)
    return _set_apart([hint for hint in hints if span.start <= hint.offset <= span.end])


def _set_apart(hints: list[Hint]) -> list[Hint]:
    """Editors draw hints at one place side by side, where `= 7` and `3 B` would read as one."""
    return [
        replace(hint, label=f"· {hint.label}") if index and hints[index - 1].offset == hint.offset else hint
        for index, hint in enumerate(hints)
    ]


class _Hinter:
    def __init__(self, document: Document, settings: Settings, layouts: Layouts, has_tool: bool) -> None:
        self.has_tool = has_tool
        self.document = document
        self.settings = settings
        self.layout_of = cache(layouts)
        self.type_text: Callable[[Type], str] = cache(lambda type_: short_text(type_, _LABEL_LENGTH))

    def hints(self, piece: Piece) -> Iterator[Hint]:
        item, settings = piece.item, self.settings
        if item is None:
            return
        if settings.hint_value_numbers or settings.hint_types or settings.hint_constants:
            stop = min(piece.end, piece.start + _PIECE_LENGTH)
            read = tokens(self.document, item, piece.start if piece.is_first else -1, stop)
            for index, token in enumerate(read):
                if token.kind == "value" and token.start >= piece.start:
                    yield from self._on_value(piece, item, read, index)
        if settings.hint_sizes and piece.is_first and isinstance(item, Op):
            sizes = self.layout_of(piece.part)
            if sizes is not None and (size := _size_of(item, sizes)) is not None:
                yield Hint(piece.end, f"{size.total:,} B", "size", f"measured for {sizes.layout.measured_for}")

    def _on_value(self, piece: Piece, item: Item, read: list[Token], index: int) -> Iterator[Hint]:
        token = read[index]
        value, defines = value_of(item, token)
        if value is None:
            return
        if not defines:
            constant = constant_of(value) if self.settings.hint_constants else None
            if constant is not None and not _name_tells(value.name, str(constant)):
                yield Hint(token.end, f"= {constant}", "constant")
            return
        group = namesakes(value)
        following = [other.text for other in read[index + 1 : index + 2]]
        is_result = isinstance(value.owner, Op)
        end = read[index + 2].end if is_result and following == [":"] and index + 2 < len(read) else token.end
        ties = self._ties(piece.part)
        tied = [] if ties is None else tied_values(ties, piece.part, item, token)
        has_own_type = following == [":"] and not is_result
        if self.settings.hint_types and not has_own_type and (types := self._unwritten(piece, item, group, ties, tied)):
            yield Hint(end, ": " + ", ".join(types), "type")
        if self.settings.hint_value_numbers:
            number = value_id(value, piece.part.unit) if ties is None else tied[0].id if tied else None
            if number is not None:
                yield Hint(end, f"#{number}" + (f"-{number + len(group) - 1}" if len(group) > 1 else ""), "number")

    def _unwritten(
        self, piece: Piece, item: Item, group: list[Value], ties: Ties | None, tied: list[ToolValue]
    ) -> list[str]:
        """The types of a group of values, unless one is unknown or the item spells them all."""
        types = [member.type for member in group]
        if UNKNOWN_TYPE not in types:
            is_written = all(self._is_written(piece, item, type_) for type_ in types)
            return [] if is_written else [self.type_text(type_) for type_ in types]
        if ties is None:
            return []
        texts = [shortened(tool_value_type(ties, member) or "", _LABEL_LENGTH) for member in tied]
        return texts if all(texts) and not all(self._is_spelt(item, text) for text in texts) else []

    def _ties(self, part: Part) -> Ties | None:
        """Types alone are worth a run of the tool only where irls cannot read some op."""
        if not self.has_tool or not (part.unit.opaque_ops or self.settings.hint_value_numbers):
            return None
        sizes = self.layout_of(part)
        return None if sizes is None else sizes.ties

    def _is_written(self, piece: Piece, item: Item, type_: Type) -> bool:
        """Whether the item spells `type_` by itself, and not only as the element of another."""
        aliases = piece.part.unit.aliases
        if any(alias.value is type_ for name in item.aliases for alias in aliases.get(name, ())):
            return True
        return self._is_spelt(item, self.type_text(type_))

    def _is_spelt(self, item: Item, whole_text: str) -> bool:
        if item.width > _PIECE_LENGTH and not written_regions(item):
            return True
        # Inside a long type, an alias may stand for any part.
        spelling = whole_text.removesuffix("...").partition(",")[0].replace(" ", "")
        text = self.document.own_text(item)
        if "<" in spelling:
            return spelling in text.replace(" ", "") or (spelling[0] == "!" and spelling[spelling.index("<") :] in text)
        return re.search(rf"(?<![\w<%.]){re.escape(spelling)}(?![\w.])", text) is not None


def _name_tells(name: str, constant: str) -> bool:
    """As `%c4`, `%c4_i32` and `%true` do."""
    return name == f"%{constant}" or f"{name}_".startswith((f"%c{constant}_", f"%{constant}_"))


def code_lenses(document: Document, layouts: Layouts) -> Job[list[Lens]]:
    lenses: list[Lens] = []
    for part in document.parts:
        doubtful = holders_of_unread_text(part.unit)
        for function in (yield from _functions(part.unit)):
            sizes = layouts(part)
            if sizes is not None and sizes.ties is not None and function in sizes.ties.by_op:
                count = count_tool_ops(sizes.ties, sizes.ties.by_op[function])
            elif function in doubtful:
                continue
            else:
                count = yield from count_ops(function)
            title = counted(count, "op")
            if sizes is not None and (size := _size_of(function, sizes)) is not None:
                title += f" · {size.total:,} B for {sizes.layout.measured_for}"
            lenses.append(Lens(op_entry(document, function).name_span, title))
    return sorted(lenses, key=lambda lens: lens.span)


def _size_of(op: Op, sizes: Measured) -> costs.OpSize | None:
    return costs.op_size(sizes.layout, op) if sizes.ties is None or op in sizes.ties.by_op else None


def _functions(unit: Unit) -> Job[list[Op]]:
    functions: list[Op] = []
    pending = [unit.top]
    while pending:
        for op in [op for region in pending.pop().regions for op in ops_in(region) if op.regions]:
            if _is_function(op) and op.at != NO_TEXT and written_regions(op):
                functions.append(op)
            elif op.has(SYMBOL_TABLE) or not op.form.name.registered:
                pending.append(op)
        yield
    return functions


def _is_function(op: Op) -> bool:
    """An unknown op counts if it defines a symbol and holds none."""
    if op.form.name.registered:
        return op.has(FUNCTION_LIKE)
    inner = (other for region in op.regions for other in ops_in(region))
    return op.form.opaque and symbol_name(op) is not None and not any(map(symbol_name, inner))
