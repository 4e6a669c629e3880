"""Pairing the lines and the values of two texts of IR.

Compiler output has thousands of lines that differ only in their names. So lines are paired first by all that they
are computed from, then by their operands' lines, and last by their own text, each time between the pairs found so far.
"""

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from typing import Final

from irls.base.job import Job
from irls.passes.bound_lines import BoundLines
from irls.passes.printed_ops import LINES_PER_SLICE
from irls.passes.spelling import blanked, without_term_names

# In pairs of lines. `SequenceMatcher` is quadratic or worse.
_SMALL_GAP: Final = 40_000
_Gap = tuple[int, int, int, int]


class LineKeys:
    """What lines are paired by, from the most telling to the least."""

    def __init__(self) -> None:
        self.deep: list[int] = []
        self.near: list[int] = []
        self.own: list[int] = []
        self.op_names: list[int] = []

    def levels(self) -> list[list[int]]:
        return [self.deep, self.near, self.own, self.op_names]


def _keys(bound: BoundLines) -> Job[LineKeys]:
    keys = LineKeys()
    own, deep = keys.own, keys.deep
    for number, line in enumerate(bound.lines):
        op = bound.owners[number]
        text = without_term_names(blanked(line))
        if op is None or op.first != number:
            # A `}` belongs to its op, however many others look the same.
            own.append(hash((text, op and op.kind.name)))
            keys.op_names.append(hash((text[:1], op and op.kind.name)))
            context = 0 if op is None else deep[op.first]
        else:
            own.append(hash(text))
            keys.op_names.append(hash(op.kind.name))
            context = 0
        sources = [(bound.defined_on[entity], entity) for entity in bound.mentions[number]]
        earlier = [(at, _position(bound, at, entity)) for at, entity in sources if at < number]
        deep.append(hash((own[number], context, *[(deep[at], position) for at, position in earlier])))
        keys.near.append(hash((own[number], *[own[at] for at, _ in earlier])))
        if not number % LINES_PER_SLICE:
            yield
    return keys


def _position(bound: BoundLines, line: int, entity: int) -> int:
    """Which of its line's results or arguments an entity is. Those of one line are numbered in a row."""
    return entity - next(found for found in bound.mentions[line] if bound.defined_on[found] == line)


class Alignment:
    def __init__(self, before: BoundLines, after: BoundLines, before_keys: LineKeys, after_keys: LineKeys) -> None:
        self.before = before
        self.after = after
        self.before_keys = before_keys
        self.after_keys = after_keys
        # Lines that stand for each other, changed or not. Both sides rise.
        self.pairs: list[tuple[int, int]] = []
        # From the entities before to those after.
        self.entities: dict[int, int] = {}


def align(before: BoundLines, after: BoundLines) -> Job[Alignment]:
    found = Alignment(before, after, (yield from _keys(before)), (yield from _keys(after)))
    levels = list(zip(found.before_keys.levels(), found.after_keys.levels(), strict=True))
    pending = [((0, len(before.lines), 0, len(after.lines)), 0)]
    while pending:
        gap, level = pending.pop()
        if gap[0] == gap[1] or gap[2] == gap[3] or level == len(levels):
            continue
        pairs = _pairs_in(*levels[level], gap, exhaustive=level >= 2)
        found.pairs += pairs
        old, new = gap[0], gap[2]
        for old_end, new_end in [*pairs, (gap[1], gap[3])]:
            if old < old_end and new < new_end:
                pending.append(((old, old_end, new, new_end), level + 1))
            old, new = old_end + 1, new_end + 1
        yield
    found.pairs.sort()
    yield from _pair_entities(found)
    return found


def _pairs_in(olds: list[int], news: list[int], gap: _Gap, exhaustive: bool) -> list[tuple[int, int]]:
    old, old_end, new, new_end = gap
    leading, trailing = [], []
    while old < old_end and new < new_end and olds[old] == news[new]:
        leading.append((old, new))
        old, new = old + 1, new + 1
    while old < old_end and new < new_end and olds[old_end - 1] == news[new_end - 1]:
        old_end, new_end = old_end - 1, new_end - 1
        trailing.append((old_end, new_end))
    if exhaustive and (old_end - old) * (new_end - new) <= _SMALL_GAP:
        blocks = SequenceMatcher(None, olds[old:old_end], news[new:new_end], autojunk=False).get_matching_blocks()
        middle = [(old + a + step, new + b + step) for a, b, size in blocks for step in range(size)]
    else:
        groups = same_keys(olds, range(old, old_end), news, range(new, new_end))
        # Where both sides have a line equally often, the first goes with the first.
        even = [(a, b) for a, b in groups if len(a) == len(b) or exhaustive]
        middle = _longest_rising(sorted(pair for a, b in even for pair in zip(a, b, strict=False)))
    return [*leading, *middle, *reversed(trailing)]


def same_keys(
    olds: Sequence[Hashable], old_lines: Sequence[int], news: Sequence[Hashable], new_lines: Sequence[int]
) -> list[tuple[list[int], list[int]]]:
    """For each key that both sides have, its lines on each."""
    groups: dict[Hashable, tuple[list[int], list[int]]] = {}
    for line in old_lines:
        groups.setdefault(olds[line], ([], []))[0].append(line)
    for line in new_lines:
        if news[line] in groups:
            groups[news[line]][1].append(line)
    return [group for group in groups.values() if group[1]]


def _longest_rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    ends: list[int] = []
    last: list[int] = []
    previous: list[int] = []
    for index, (_, new) in enumerate(pairs):
        length = bisect_left(ends, new)
        previous.append(last[length - 1] if length else -1)
        ends[length : length + 1], last[length : length + 1] = [new], [index]
    chain, index = [], last[-1] if last else -1
    while index >= 0:
        chain.append(pairs[index])
        index = previous[index]
    return chain[::-1]


def _pair_entities(found: Alignment) -> Job[None]:
    """Those that paired lines define, and then those that they use, such as a value whose op was replaced or moved."""
    before, after, taken = found.before, found.after, set()

    def pair(olds: list[int], news: list[int]) -> None:
        for old, new in zip(olds, news, strict=False):
            if old not in found.entities and new not in taken and before.names[old][0] == after.names[new][0]:
                found.entities[old] = new
                taken.add(new)

    def pair_definitions(old: int, new: int) -> None:
        pair(
            [entity for entity in before.mentions[old] if before.defined_on[entity] == old],
            [entity for entity in after.mentions[new] if after.defined_on[entity] == new],
        )

    alike = [(old, new) for old, new in found.pairs if found.before_keys.own[old] == found.after_keys.own[new]]
    for count, (old, new) in enumerate(alike):
        pair_definitions(old, new)
        if not count % LINES_PER_SLICE:
            yield
    for count, (old, new) in enumerate(alike):
        pair(before.mentions[old], after.mentions[new])
        if not count % LINES_PER_SLICE:
            yield
    unpaired = [
        sorted(set(range(len(side.lines))).difference(pair[index] for pair in alike))
        for index, side in enumerate((before, after))
    ]
    for olds, news in same_keys(found.before_keys.deep, unpaired[0], found.after_keys.deep, unpaired[1]):
        pair_definitions(olds[0], news[0])
    for old, new in sorted(set(found.pairs).difference(alike)):
        pair_definitions(old, new)
