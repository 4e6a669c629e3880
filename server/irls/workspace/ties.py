"""A tool's ops and values, tied to the text that it read.

Order proves nothing, since a tool may store regions in another order than they are written, and adds ops of its own.
An op is tied only where its location is a place in the text that spells its name. The rest stays untied.
"""

from collections.abc import Iterator
from typing import Final

from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.base.patterns import regex
from irls.bytecode.layout import OpShape
from irls.ir.core import NO_TEXT, Op, Region
from irls.ir.offsets import offset_in_owner
from irls.ir.runs import items_of
from irls.syntax.scanner import SUFFIX_PATTERN
from irls.toolchain.positions import LineIndex
from irls.toolchain.printout import Printout
from irls.toolchain.structure import Structure, ToolValue
from irls.workspace.parts import Part

_SLICE: Final = 256
_OP_NAME: Final = regex(r'"?([\w.$-]++)')
# Some syntaxes locate an argument at a keyword before it, such as a port's `in`.
_ARGUMENT: Final = regex(rf"(?:[a-z]++ )?(%{SUFFIX_PATTERN})")


class Ties:
    """Offsets count from the start of the part. Ops of the tool are named by their index in `structure.ops`."""

    def __init__(self, structure: Structure, printout: Printout | None) -> None:
        self.structure = structure
        self.printout = printout
        self.by_name_offset: dict[int, int] = {}
        self.by_op: dict[Op, int] = {}
        self.arguments: dict[int, ToolValue] = {}
        # Where the name of each tied op and argument is.
        self.op_offsets: dict[int, int] = {}
        self.argument_offsets: dict[ToolValue, int] = {}

    def tie(self, part: Part, twin: Structure, text: str, lead: int) -> Job[None]:
        """`twin` has the same ops, located in `text`, which is the part's after `lead` more characters."""
        lines = LineIndex(text)
        yield from self._place_ops(twin, text, lines, lead)
        yield from self._match_ops(part)
        yield from self._place_arguments(twin, text, lines, lead)
        yield from self._name_by_uses()
        yield from self._complete_layout(part)

    def op_name(self, index: int) -> str:
        return self.structure.layout.shapes[index].name

    def _place_ops(self, twin: Structure, text: str, lines: LineIndex, lead: int) -> Job[None]:
        for index, location in enumerate(twin.layout.locations):
            if (position := twin.position(location)) is not None:
                name, at = self.op_name(index), lines.offset(*position)
                spelt = _OP_NAME.match(text, at)
                if spelt is None or not f".{name}".endswith(f".{spelt[1]}"):
                    # A few syntaxes take their location one token late.
                    before = text[max(at - len(name) - 8, 0) : at]
                    at = at - len(before) + before.rfind(name) if before.rstrip().endswith(f" {name}") else -1
                # An implicit terminator has its parent's location, and comes after it.
                if at >= lead and self.by_name_offset.setdefault(at - lead, index) == index:
                    self.op_offsets[index] = at - lead
            if index % _SLICE == 0:
                yield

    def _match_ops(self, part: Part) -> Job[None]:
        for count, (op, offset) in enumerate(_written_ops(part.unit.body)):
            if (index := self.by_name_offset.get(offset)) is not None:
                self.by_op[op] = index
                results = self.structure.ops[index].results
                if len(results) == len(op.results):
                    for theirs, ours in zip(results, op.results, strict=True):
                        theirs.name = ours.name
            if count % _SLICE == 0:
                yield

    def _place_arguments(self, twin: Structure, text: str, lines: LineIndex, lead: int) -> Job[None]:
        disputed: set[int] = set()
        for index, (op, twin_op) in enumerate(zip(self.structure.ops, twin.ops, strict=True)):
            for region, twin_region in zip(op.regions, twin_op.regions, strict=True):
                for value, located in zip(region.arguments, twin_region.arguments, strict=True):
                    position = twin.position(located.location)
                    spelt = None if position is None else _ARGUMENT.match(text, lines.offset(*position))
                    # A generated argument may borrow the location of its op, or of an argument further out.
                    if spelt is None or spelt.start() - lead <= self.op_offsets.get(index, -1):
                        continue
                    value.name, at = spelt[1], spelt.start(1) - lead
                    self.argument_offsets[value] = at
                    first = self.arguments.setdefault(at, value)
                    if (first.id, first.type) != (value.id, value.type):
                        disputed.add(at)
                    if value.index % _SLICE == 0:
                        yield
        for at in disputed:
            del self.arguments[at]

    def _name_by_uses(self) -> Job[None]:
        """Where an op uses one value that has no name yet, and mentions one name that has no value, they are one."""
        for count, (op, index) in enumerate(self.by_op.items()):
            theirs = self.structure.ops[index]
            nameless = {value for value in theirs.operands if not value.name}
            if nameless and len(op.operands) == len(theirs.operands) and not op.form.opaque:
                for value, ours in zip(theirs.operands, op.operands, strict=True):
                    value.name = value.name or ours.name
            elif len(nameless) == 1 and not theirs.regions:
                unclaimed = {value.name for value in op.operands} - {value.name for value in theirs.operands}
                if len(unclaimed) == 1:
                    nameless.pop().name = unclaimed.pop()
            if count % _SLICE == 0:
                yield

    def _complete_layout(self, part: Part) -> Job[None]:
        """Give the layout the text's ops, with the nearest one around it for an untied op, and the symbols."""
        layout = self.structure.layout
        ours = {index: op for op, index in self.by_op.items()}
        symbols: dict[OpShape, str | None] = {}
        for index, op in enumerate(self.structure.ops):
            layout.ops.append(ours.get(index) or (part.unit.top if op.parent < 0 else layout.ops[op.parent]))
            shape = layout.shapes[index]
            if shape not in symbols and self.printout is not None:
                shape.symbol = symbols[shape] = self.printout.symbol(index)
                yield
            elif index % _SLICE == 0:
                yield

    def numbering_root(self, index: int) -> int:
        """The op at which the value numbers in the regions of op `index` start from 0."""
        ops = self.structure.ops
        while not ops[index].isolated and ops[index].parent >= 0:
            index = ops[index].parent
        return index

    def captures(self, index: int) -> list[ToolValue]:
        """The outer values that the op's regions use, in order of first use."""
        ops, end = self.structure.ops, self.structure.layout.ends[index]
        used = () if ops[index].isolated else (value for op in ops[index + 1 : end] for value in op.operands)
        inside = range(index + 1, end)
        return list({v: None for v in used if v.op not in inside and not (v.op == index and v.is_argument)})

    def argument_place(self, value: ToolValue) -> tuple[int, int]:
        """Its position among the arguments of all the blocks of its op, and their number."""
        arguments = [other for region in self.structure.ops[value.op].regions for other in region.arguments]
        return arguments.index(value), len(arguments)

    def value_named(self, name: str, span: Span, op: Op | None) -> ToolValue | None:
        """The value for the token `name` at `span`, in the own text of `op` or else of a label."""
        if span.start in self.arguments:
            return self.arguments[span.start]
        index = None if op is None else self.by_op.get(op)
        if index is None:
            return None
        theirs = self.structure.ops[index]
        if span.start < self.op_offsets[index]:
            groups = [theirs.results]
        else:
            groups = [theirs.operands, [value for region in theirs.regions for value in region.arguments]]
        for group in groups:
            if named := {value for value in group if value.name == name}:
                return named.pop() if len(named) == 1 else None
        return None


def _written_ops(body: Region) -> Iterator[tuple[Op, int]]:
    """Each op that has text, with the offset of its name."""
    pending = [(body, 0)]
    while pending:
        region, offset = pending.pop()
        for item in items_of(region):
            if isinstance(item, Op) and item.at != NO_TEXT:
                yield item, offset + item.at
                pending += [(inner, offset + offset_in_owner(inner)) for inner in item.regions]
            offset += item.width
