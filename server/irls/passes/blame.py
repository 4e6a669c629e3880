"""Following an op back to the pass that made it, and on to the pass that removed it.

An op is the same from one dump to the next if its name and location are, or else if it is computed in the same way.
Anything less is a guess.
"""

from bisect import bisect_right
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from irls.base.job import Job
from irls.base.shared_work import SharedWork
from irls.passes.alignment import Alignment, align, same_keys
from irls.passes.bound_lines import BoundLines, bind_lines
from irls.passes.history import History, Step
from irls.passes.printed_ops import symbol_of
from irls.passes.scopes import Excerpt


@dataclass(frozen=True)
class Event:
    """Something that happened to an op by the time of `step`'s dump. `culprit` is None if no dump names the pass."""

    step: Step
    culprit: Step | None
    is_guess: bool


@dataclass(frozen=True)
class Blame:
    op_name: str
    # Its first sighting. If the log does not show what came before that, it `is_original`.
    made: Event
    is_original: bool
    # Where its own text changed, oldest first.
    changes: list[Event]
    removed: Event | None


@dataclass
class _Ties:
    """Between the ops of a step's `previous` and those of its dump, by their first lines."""

    forward: dict[int, int] = field(default_factory=dict)
    back: dict[int, int] = field(default_factory=dict)
    # Of the new lines: those whose tie is a guess, and those whose text changed.
    guessed: set[int] = field(default_factory=set)
    changed: set[int] = field(default_factory=set)
    # Untied lines of each side, for which the other has an untied op of the same name.
    doubtful_old: set[int] = field(default_factory=set)
    doubtful_new: set[int] = field(default_factory=set)

    def tie(self, old: int, new: int, is_guess: bool) -> None:
        if old not in self.forward and new not in self.back:
            self.forward[old], self.back[new] = new, old
            if is_guess:
                self.guessed.add(new)


class Tracer:
    def __init__(self, history: History) -> None:
        self._history = history
        self._ties: SharedWork[int, _Ties] = SharedWork()
        # For each dump, the steps that next show some of its lines, and where those are in their `previous`.
        self._readers: dict[int, list[tuple[Excerpt, Step, int]]] = {}
        for step in history.steps:
            for excerpt, offset in zip(step.previous, _offsets(step.previous), strict=False):
                if excerpt.dump != step.index:
                    self._readers.setdefault(excerpt.dump, []).append((excerpt, step, offset))

    def blame(self, index: int, line: int) -> Job[Blame | None]:
        """`line` counts from the one after the dump's header. None if no op is on it."""
        ir = yield from self._history.log.ir(index)
        plain = ir.line_at(line)
        holders = [op for op in ir.ops if plain is not None and op.first <= plain < op.end]
        if not holders or ir.cut_off:
            return None
        made, is_original, earlier = yield from self._back(index, holders[-1].first)
        removed, later = yield from self._forward(index, holders[-1].first)
        return Blame(holders[-1].kind.name, made, is_original, earlier[::-1] + later, removed)

    def _back(self, index: int, line: int) -> Job[tuple[Event, bool, list[Event]]]:
        changes: list[Event] = []
        is_guess = False
        while (step := self._history.steps[index]).previous:
            old = line
            if not step.repeats:
                ties = yield from self._ties_of(step)
                if line not in ties.back:
                    return Event(step, self._maker(step, line), is_guess or line in ties.doubtful_new), False, changes
                old, is_guess = ties.back[line], is_guess or line in ties.guessed
                if line in ties.changed:
                    changes.append(Event(step, self._maker(step, line), is_guess))
            offsets = _offsets(step.previous)
            place = bisect_right(offsets, old) - 1
            excerpt = step.previous[place]
            if excerpt.dump == index:
                break
            index, line = excerpt.dump, excerpt.first + old - offsets[place]
        return Event(step, None, is_guess), True, changes

    def _forward(self, index: int, line: int) -> Job[tuple[Event | None, list[Event]]]:
        changes: list[Event] = []
        is_guess = False
        while found := [each for each in self._readers.get(index, ()) if each[0].first <= line < each[0].end]:
            excerpt, step, offset = found[0]
            line = offset + line - excerpt.first
            if not step.repeats:
                ties = yield from self._ties_of(step)
                last = self._history.steps[index]
                culprit = step if step.header.when != "Before" else last if last.header.when == "Before" else None
                if line not in ties.forward:
                    return Event(step, culprit, is_guess or line in ties.doubtful_old), changes
                line = ties.forward[line]
                is_guess = is_guess or line in ties.guessed
                if line in ties.changed:
                    changes.append(Event(step, culprit, is_guess))
            index = step.index
        return None, changes

    def _maker(self, step: Step, line: int) -> Step | None:
        """A Before dump shows the work of the earlier pass whose result it is."""
        if step.header.when != "Before":
            return step
        for earlier in reversed(self._history.steps[: step.index]):
            if any(each.dump == step.index and each.first <= line < each.end for each in earlier.after):
                return earlier
        return None

    def _ties_of(self, step: Step) -> Job[_Ties]:
        return self._ties.get(step.index, lambda: self._tie(step))

    def _tie(self, step: Step) -> Job[_Ties]:
        log = self._history.log
        shown = [Excerpt(step.index, 0, len((yield from log.ir(step.index)).lines), 0)]
        before = yield from bind_lines((yield from self._history.lines(step.previous)), log.registry)
        after = yield from bind_lines((yield from self._history.lines(shown)), log.registry)
        places = (yield from self._places(step.previous, before)), (yield from self._places(shown, after))
        return (yield from _tie_ops((yield from align(before, after)), *places))

    def _places(self, excerpts: list[Excerpt], bound: BoundLines) -> Job[list[str]]:
        """For the first line of each op that has a location, its name and that location."""
        locations: list[str] = []
        for excerpt in excerpts:
            ir = yield from self._history.log.ir(excerpt.dump)
            for line in range(excerpt.first, excerpt.end):
                locations.append(ir.location(line) if ir.written is not ir.lines or ir.pretty else "")
                if not line % 256:
                    yield
        places = [""] * len(locations)
        for op in bound.ops:
            places[op.first] = locations[op.end - 1] and f"{op.kind.name} {locations[op.end - 1]}"
        return places


def _offsets(excerpts: list[Excerpt]) -> list[int]:
    return list(accumulate((excerpt.end - excerpt.first for excerpt in excerpts), initial=0))


def _tie_ops(found: Alignment, old_places: list[str], new_places: list[str]) -> Job[_Ties]:
    before, after, olds, news = found.before, found.after, found.before_keys, found.after_keys
    ties = _Ties()

    def untied(old_keys: Sequence[Hashable], new_keys: Sequence[Hashable]) -> list[tuple[list[int], list[int]]]:
        old_lines = [line for line in before.op_at if line not in ties.forward and old_keys[line]]
        return same_keys(old_keys, old_lines, new_keys, [line for line in after.op_at if line not in ties.back])

    def tie_lone(old_keys: Sequence[Hashable], new_keys: Sequence[Hashable], is_guess: bool) -> None:
        for old_lines, new_lines in untied(old_keys, new_keys):
            if len(old_lines) == len(new_lines) == 1:
                ties.tie(old_lines[0], new_lines[0], is_guess or moved_on(old_lines[0], new_lines[0]))

    def moved_on(old: int, new: int) -> bool:
        return bool(old_places[old] and new_places[new] and old_places[old] != new_places[new])

    def is_in_place(old: int, new: int) -> bool:
        """Whether it takes the same values as before, or those that have replaced them."""
        return [found.entities.get(entity) for entity in before.mentions[old]] == after.mentions[new]

    tie_lone(old_places, new_places, False)
    yield
    pairs = [(old, new) for old, new in found.pairs if old in before.op_at and new in after.op_at]
    for old, new in pairs:
        if olds.deep[old] == news.deep[new]:
            ties.tie(old, new, moved_on(old, new))
    tie_lone(olds.deep, news.deep, False)
    yield
    for old, new in pairs:
        if olds.own[old] == news.own[new]:
            is_sure = is_in_place(old, new) or old_places[old] == new_places[new] != ""
            ties.tie(old, new, moved_on(old, new) or not is_sure)
    tie_lone(olds.near, news.near, True)
    tie_lone(olds.own, news.own, True)
    yield
    for old, new in pairs:
        if before.op_at[old].kind is after.op_at[new].kind and not moved_on(old, new):
            has_operands = any(after.defined_on[entity] != new for entity in after.mentions[new])
            ties.tie(old, new, not ((has_operands and is_in_place(old, new)) or _is_same_symbol(found, old, new)))
    for old_lines, new_lines in untied(olds.op_names, news.op_names):
        ties.doubtful_old.update(line for line in old_lines if not old_places[line])
        ties.doubtful_new.update(line for line in new_lines if not new_places[line])
    for old_lines, new_lines in untied(old_places, new_places):
        ties.doubtful_old.update(old_lines)
        ties.doubtful_new.update(new_lines)
    ties.changed = {
        new
        for old, new in ties.forward.items()
        if olds.own[old] != news.own[new] and before.op_at[old].generic == after.op_at[new].generic
    }
    return ties


def _is_same_symbol(found: Alignment, old: int, new: int) -> bool:
    """Whether both are the outermost op, or hold regions under one name."""
    one, other = found.before.op_at[old], found.after.op_at[new]
    symbol = symbol_of(one, found.before.lines) if one.children else ""
    return old == new == 0 or (bool(symbol) and symbol == symbol_of(other, found.after.lines))
