"""A diff of IR. The old side is respelt with the names of the new, so that any comparison of lines shows it rightly."""

from dataclasses import dataclass
from itertools import count
from typing import Final

from irls.base.job import Job
from irls.passes.alignment import Alignment, align
from irls.passes.bound_lines import bind_lines, same_ir
from irls.passes.printed_ops import LINES_PER_SLICE, symbol_of
from irls.passes.spelling import same_terms
from irls.specs.registry import Registry

CONTEXT_LINES: Final = 3


@dataclass(frozen=True)
class Hunk:
    """Each line starts with a space, `-` or `+`. `symbol` is the innermost one around the first change."""

    before_line: int
    after_line: int
    symbol: str
    lines: list[str]


@dataclass(frozen=True)
class Diff:
    before: list[str]
    after: list[str]
    # The lines that are equal on both sides, but for indentation.
    common: list[tuple[int, int]]
    # For each line after, the innermost symbol around it.
    symbols: list[str]

    @property
    def removed(self) -> int:
        return len(self.before) - len(self.common)

    @property
    def added(self) -> int:
        return len(self.after) - len(self.common)

    def hunks(self, context: int = CONTEXT_LINES) -> list[Hunk]:
        rows: list[tuple[int, int, str]] = []
        old = new = 0
        for old_end, new_end in [*self.common, (len(self.before), len(self.after))]:
            rows += [(at, new, "-" + self.before[at]) for at in range(old, old_end)]
            rows += [(old_end, at, "+" + self.after[at]) for at in range(new, new_end)]
            rows += [(old_end, new_end, " " + line) for line in self.after[new_end : new_end + 1]]
            old, new = old_end + 1, new_end + 1
        stretches: list[list[int]] = []
        for index, row in enumerate(rows):
            if row[2][0] != " ":
                if not stretches or index - stretches[-1][1] > 2 * context + 1:
                    stretches.append([index, index])
                stretches[-1][1] = index
        hunks = []
        for first, last in stretches:
            shown = rows[max(first - context, 0) : last + context + 1]
            symbol = "".join(self.symbols[rows[first][1] : rows[first][1] + 1])
            hunks.append(Hunk(shown[0][0] + 1, shown[0][1] + 1, symbol, [row[2] for row in shown]))
        return hunks


def diff_lines(before: list[str], after: list[str], registry: Registry) -> Job[Diff]:
    """Both sides are plain lines."""
    if (yield from same_ir(before, after, registry)):
        return Diff(after, after, [(line, line) for line in range(len(after))], [])
    found = yield from align((yield from bind_lines(before, registry)), (yield from bind_lines(after, registry)))
    names = _new_names(found)
    respelt = []
    for number in range(len(before)):
        respelt.append(found.before.renamed(number, names))
        if not number % LINES_PER_SLICE:
            yield
    common = [(old, new) for old, new in found.pairs if same_terms(respelt[old].strip(), after[new].strip())]
    for old, new in common:
        respelt[old] = respelt[old].removesuffix(respelt[old].lstrip()) + after[new].lstrip()
    symbols = [""] * len(after)
    for op in found.after.ops:
        if op.children and (symbol := symbol_of(op, after)):
            symbols[op.first : op.end] = [f"@{symbol}"] * (op.end - op.first)
    return Diff(respelt, after, common, symbols)


def _new_names(found: Alignment) -> list[str]:
    """An entity that is gone keeps its name, unless the new text gives that to another."""
    taken = set(found.after.names)
    names = []
    for entity, name in enumerate(found.before.names):
        if entity in found.entities:
            name = found.after.names[found.entities[entity]]
        elif name in taken:
            spellings = (_as_old(name, "old" + "_" * length) for length in count(1))
            name = next(spelling for spelling in spellings if spelling not in taken)
        names.append(name)
    return names


def _as_old(name: str, mark: str) -> str:
    return name.replace("[", f"[{mark}") if name[0] == "d" else name[0] + mark + name[1:]
