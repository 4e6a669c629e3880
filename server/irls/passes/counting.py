"""How many ops printed IR holds. A custom syntax can hide some: a terminator, or the whole body of a matmul."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Final

from irls.base.job import Job
from irls.ir.dispose import dispose
from irls.ir.traits import TERMINATOR
from irls.ir.walk import walk
from irls.parse.context import ParseContext
from irls.parse.driver import parse_in
from irls.passes.printed_ops import LINES_PER_SLICE, PrintedOp, own_lines
from irls.passes.spelling import blanked
from irls.specs.registry import Registry
from irls.specs.spec import OpSpec

_REMEMBERED_SHELLS: Final = 20_000


@dataclass(frozen=True)
class OpCount:
    # The ops that are spelt out, and all of them. That is None if a syntax that irls lacks may hide some.
    written: int = 0
    total: int | None = 0

    def __add__(self, other: "OpCount") -> "OpCount":
        total = None if self.total is None or other.total is None else self.total + other.total
        return OpCount(self.written + other.written, total)

    def __str__(self) -> str:
        return f"{self.written:,}+" if self.total is None else f"{self.total:,}"


class RunningCounts:
    """Sums up to each line, so that any stretch of lines is counted at once."""

    def __init__(self, written: list[int], hidden: list[int], unsure: list[int]) -> None:
        self._sums = [list(accumulate(counts, initial=0)) for counts in (written, hidden, unsure)]

    def between(self, first: int, end: int) -> OpCount:
        written, hidden, unsure = [sums[end] - sums[first] for sums in self._sums]
        return OpCount(written, None if unsure else written + hidden)


class OpCounter:
    """Only the *shell* of an op with regions is parsed: its own lines, with a stand-in for the ops between them."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._hidden: dict[int, int | None] = {}

    def count(self, lines: list[str], ops: list[PrintedOp]) -> Job[RunningCounts]:
        written, hidden, unsure = ([0] * len(lines) for _ in range(3))
        for number, op in enumerate(ops):
            written[op.first] = 1
            kind = op.kind
            if "{...}" in lines[op.first] or not (op.generic or isinstance(kind, OpSpec)):
                unsure[op.first] = 1
            elif not op.generic and isinstance(kind, OpSpec) and kind.regions:
                found = yield from self._hidden_in(op, lines)
                hidden[op.first], unsure[op.first] = found or 0, found is None
            if not number % LINES_PER_SLICE:
                yield
        return RunningCounts(written, hidden, unsure)

    def _hidden_in(self, op: PrintedOp, lines: list[str]) -> Job[int | None]:
        shell, stand_ins = _shell(op, lines)
        key = hash(blanked(shell))
        if key not in self._hidden:
            if len(self._hidden) >= _REMEMBERED_SHELLS:
                self._hidden.clear()
            unit = yield from parse_in(ParseContext(self._registry), shell)
            is_known = not unit.syntax_errors and not unit.opaque_ops
            # Apart from the op itself, and the module that holds any text.
            self._hidden[key] = len(walk(unit.top)) - stand_ins - 2 if is_known else None
            yield from dispose([unit.top])
        return self._hidden[key]


def _shell(op: PrintedOp, lines: list[str]) -> tuple[str, int]:
    ends = {child.end: child.kind for child in op.children}
    kept = []
    stand_ins = 0
    for number in own_lines(op):
        if last := ends.get(number):
            # Where a region ends with a terminator, none is added.
            ends_region = TERMINATOR in last.traits and isinstance(last, OpSpec) and not last.successors
            kept.append(f'"{last.name if ends_region else "stand.in"}"() : () -> ()')
            stand_ins += 1
        kept.append(lines[number])
    head = lines[op.first][: op.name_end]
    kept[0] = head[: head.rfind(" ") + 1] + op.kind.name + lines[op.first][op.name_end :]
    return "\n".join(kept), stand_ins
