"""One file's text and IR: the only owner of state that changes.

An edit only records itself. The work that follows is done in stages, by jobs that any caller may
drop and start again: repair the IR, check it, then confirm broken text and free what died.
"""

from bisect import bisect_right
from collections import deque
from pathlib import Path
from typing import Any, Final

from irls.analysis.verifier.verify import Checker
from irls.base.buffer import Buffer
from irls.base.diagnostic import Diagnostic, Note, Span
from irls.base.job import Job
from irls.ir import offsets
from irls.ir.core import NO_TEXT, Item, Op
from irls.ir.dispose import dispose
from irls.ir.findings import Finding, Place
from irls.ir.unit import Change
from irls.lit.script import read_script
from irls.lit.splitting import Splitting, splitting_of
from irls.parse.context import ParseContext
from irls.parse.damage import Damage
from irls.parse.driver import parse_in, unread_unit
from irls.passes.masking import Mask, masked
from irls.specs.registry import Registry
from irls.workspace.line_cache import LineCache
from irls.workspace.parts import Division, Part, divide, touches_marker
from irls.workspace.spans import find_token, token_length

_UNPARSED: Final = 0
_PARSED: Final = 1
_CHECKED: Final = 2
_SETTLED: Final = 3
_DONE: Final = object()
# With more edits than this waiting, a fresh parse is quicker than repairs.
_MOST_EDITS: Final = 500
# So it is for an edit this large, unless its part is so many times larger.
_LARGE_EDIT: Final = 256 * 1024
_REPAIR_COST: Final = 6


class _Edit:
    def __init__(self, damage: Damage, before: Buffer, after: Buffer) -> None:
        self.damage = damage
        self.before = before
        self.after = after


class Document:
    def __init__(self, text: str, registry: Registry, split: bool | None = None) -> None:
        """`split` is as `--split-input-file`. With None, the text's RUN lines decide."""
        self.buffer = Buffer(text)
        self.registry = registry
        self.split = split
        # Where it is kept, since a dump may be one of a folder.
        self.path: Path | None = None
        # In a log at least this long, a dump is parsed only when `read` asks for it.
        self.lazy_length: int | None = None
        self.revision = 0
        self.parts: list[Part] = []
        # A part this short is never provisional: parsing it afresh takes a few milliseconds.
        self.short_part = 16 * 1024
        # For tests and benchmarks: the ops read by repairs, and the parts parsed afresh.
        self.repaired_ops = 0
        self.fresh_parses = 0
        self.line_caches: list[LineCache[Any]] = []
        self._context = ParseContext(registry)
        self._edits: deque[_Edit] = deque()
        self._wanted: list[Part] = []
        self._stale = True
        self._work: Job[None] | None = None
        self._work_stage = _UNPARSED

    def edit(self, start: int, end: int, text: str) -> None:
        before = self.buffer
        self.buffer = before.replace(start, end, text)
        self.revision += 1
        for cache in self.line_caches:
            cache.edited(before, start, end, self.buffer)
        if self._work_stage != _UNPARSED:
            self._work = None
        if len(self._edits) >= _MOST_EDITS:
            self._stale = True
        if self._stale:
            self._edits.clear()
        else:
            self._edits.append(_Edit(Damage(start, end, start + len(text)), before, self.buffer))

    def reset(self) -> None:
        """Forget the IR, so that the next job parses the text afresh, with the current `registry`."""
        garbage = self._context.garbage
        garbage += [[part.unit.top] for part in self.parts]
        self._context = ParseContext(self.registry)
        self._context.garbage = garbage
        self.parts = []
        self.revision += 1
        self._edits.clear()
        self._wanted.clear()
        self._stale = True
        self._work = None

    def close(self) -> Job[None]:
        self.reset()
        self.buffer = Buffer()
        self.line_caches.clear()
        self.registry.forget_terms()
        return self._sweep()

    @property
    def parsed(self) -> bool:
        return self._stage() >= _PARSED

    @property
    def checked(self) -> bool:
        return self._stage() >= _CHECKED

    @property
    def settled(self) -> bool:
        return self._stage() == _SETTLED

    def repair(self) -> Job[None]:
        """Until the IR matches the text, though broken text may be read provisionally."""
        return self._work_until(_PARSED)

    def read(self, parts: list[Part]) -> Job[None]:
        """As `repair`, and until these dumps have their IR too."""
        if wanted := [part for part in parts if not part.is_read]:
            self._wanted += wanted
            if self._work_stage != _UNPARSED:
                self._work = None
        return self._work_until(_PARSED)

    def set_read(self, part: Part, is_read: bool) -> Job[None]:
        """Parse a dump, or let go of its IR. For a settled document on which no other job is at work."""
        yield from self._parse_again(self.buffer, part, is_read)
        yield from self._sweep()

    def check(self) -> Job[None]:
        """Until the findings match the IR too."""
        return self._work_until(_CHECKED)

    def settle(self) -> Job[None]:
        """Until all equals what a fresh parse would give."""
        return self._work_until(_SETTLED)

    def _stage(self) -> int:
        if self._work is not None:
            return self._work_stage
        if self._stale or self._edits or self._wanted:
            return _UNPARSED
        if any([part.checker.pending for part in self.parts]):
            return _PARSED
        return _CHECKED if self._context.garbage or any([part.provisional for part in self.parts]) else _SETTLED

    def _work_until(self, goal: int) -> Job[None]:
        while self._stage() < goal:
            if self._work is None:
                stage = self._work_stage = self._stage()
                self._work = (
                    self._parse() if stage == _UNPARSED else self._check() if stage == _PARSED else self._tidy()
                )
            if next(self._work, _DONE) is _DONE:
                self._work = None
            else:
                yield

    def _parse(self) -> Job[None]:
        count = 0
        while self._stale or self._edits or self._wanted:
            if self._stale:
                self._stale = False
                yield from self._divide_anew(self.buffer, divide(self.buffer, self._splitting(self.buffer)), {})
            elif self._edits:
                yield from self._apply(self._edits.popleft())
            elif not (part := self._wanted.pop()).is_read and part in self.parts:
                yield from self._parse_again(self.buffer, part)
            count += 1
            if not count % 4:
                yield

    def _splitting(self, buffer: Buffer) -> Splitting | None:
        if self.split is None:
            return splitting_of(read_script(buffer))
        return Splitting() if self.split else None

    def _check(self) -> Job[None]:
        for part in self.parts:
            while part.checker.pending:
                yield from part.checker.run()

    def _tidy(self) -> Job[None]:
        for part in self.parts:
            if part.provisional:
                yield from self._parse_again(self.buffer, part)
        yield from self._sweep()

    def _sweep(self) -> Job[None]:
        garbage = self._context.garbage
        while garbage:
            yield from dispose(garbage[-1])
            garbage.pop()

    def _parse_part(self, buffer: Buffer, division: Division, is_read: bool = True) -> Job[Part]:
        mask = Mask()
        if is_read and not division.refusal:
            self.fresh_parses += 1
            text = buffer.text(division.start, division.end)
            if division.in_log:
                text, mask = masked(text, division.dump is not None)
            unit = yield from parse_in(self._context, text, mask.noise)
        else:
            unit = yield from unread_unit(self._context, division.end - division.start, division.refusal)
        self._context.garbage.append([unit.top])
        checker = Checker(unit, self.registry)
        yield from checker.check_all()
        self._context.garbage.pop()
        part = Part(division, unit, checker)
        part.is_read, part.mask = is_read, mask
        return part

    def _parse_again(self, buffer: Buffer, part: Part, is_read: bool = True) -> Job[None]:
        fresh = yield from self._parse_part(buffer, part.division(part.start, part.end), is_read)
        self._context.garbage.append([part.unit.top])
        part.unit, part.checker, part.provisional = fresh.unit, fresh.checker, False
        part.is_read, part.mask, part.kept = is_read, fresh.mask, None

    def _divide_anew(
        self, buffer: Buffer, divisions: list[Division], intact: dict[Division, Part], edited: int = -1
    ) -> Job[None]:
        parts: list[Part] = []
        is_lazy = self.lazy_length is not None and buffer.length >= self.lazy_length
        for division in divisions:
            part = intact.get(division)
            if part is None:
                # Errors are likely after a pass that failed, and where somebody is typing.
                can_wait = is_lazy and division.dump is not None and division.dump.when != "Failed"
                part = yield from self._parse_part(
                    buffer, division, not can_wait or division.start <= edited <= division.end
                )
                yield
            part.start, part.end = division.start, division.end
            parts.append(part)
        kept = set(parts)
        self._context.garbage += [[part.unit.top] for part in self.parts if part not in kept]
        self.parts = parts

    def _apply(self, edit: _Edit) -> Job[None]:
        damage, buffer = edit.damage, edit.after
        growth = damage.new_end - damage.old_end
        first, last = self._index_at(damage.start), self._index_at(damage.old_end)
        splitting = self._splitting(buffer)
        if (
            splitting != self._splitting(edit.before)
            or touches_marker(edit.before, damage.start, damage.old_end, splitting)
            or touches_marker(buffer, damage.start, damage.new_end, splitting)
        ):
            divisions = divide(buffer, splitting)
            moved = [
                part.division(part.start + growth * (index > first), part.end + growth * (index >= first))
                for index, part in enumerate(self.parts)
            ]
            if first != last or divisions != moved or damage.start < self.parts[first].start:
                intact = {moved[index]: part for index, part in enumerate(self.parts) if not first <= index <= last}
                yield from self._divide_anew(buffer, divisions, intact, damage.start)
                return
        part = self.parts[first]
        part.revision += 1
        part.end += growth
        if part.kept is not None:
            part.kept.edits.note_text(damage.start - part.start, part.end - damage.new_end)
        for later in self.parts[first + 1 :]:
            later.start += growth
            later.end += growth
        repaired = False
        largest = max(_LARGE_EDIT, (part.end - part.start) // _REPAIR_COST)
        if max(damage.old_end, damage.new_end) - damage.start <= largest and _can_repair(part, buffer):
            repaired = yield from self._repair_part(part, buffer, damage)
        part.provisional = bool(part.unit.unsure)
        if not repaired or (part.provisional and part.end - part.start <= self.short_part):
            yield from self._parse_again(buffer, part)

    def _repair_part(self, part: Part, buffer: Buffer, damage: Damage) -> Job[bool]:
        # The command line never edits.
        from irls.parse.reparse import Source, repair

        base = part.start

        def text(start: int, end: int) -> str:
            return buffer.text(base + start, base + end)

        def note(change: Change) -> None:
            self.repaired_ops += change.parsed_ops
            part.checker.note(change)
            for cache in self.line_caches:
                cache.note(part.unit, change)
            if part.kept is not None:
                part.kept.edits.note(change)

        source = Source(text, part.end - base)
        inside = Damage(damage.start - base, damage.old_end - base, damage.new_end - base)
        return repair(part.unit, self._context, source, inside, note)

    def _index_at(self, offset: int) -> int:
        return max(bisect_right(self.parts, offset, key=_start) - 1, 0)

    def part_at(self, offset: int) -> Part:
        return self.parts[self._index_at(offset)]

    def part_of(self, item: Item) -> Part:
        top = offsets.with_text(item)
        while top.parent_op is not None:
            top = top.parent_op
        return next(part for part in self.parts if part.unit.top is top)

    def item_at(self, offset: int) -> tuple[Part, Item | None]:
        """The innermost item whose text, leading trivia included, holds `offset`."""
        part = self.part_at(offset)
        return part, offsets.item_at(part.unit.body, offset - part.start)[0]

    def start_of(self, item: Item) -> int:
        """Where an item's leading trivia starts."""
        return self.part_of(item).start + offsets.item_start(item)

    def offset_of(self, item: Item, at: int) -> int:
        """Turn an offset into an item's own text into one into the document."""
        return self.start_of(item) + offsets.spread(item, at)

    def own_text(self, item: Item) -> str:
        """An item's text, leading trivia included, without the contents of its regions."""
        base = self.start_of(item)
        return "".join([self.buffer.text(base + start, base + end) for start, end in offsets.own_pieces(item)])

    def span_of(self, place: Place) -> Span:
        item = offsets.with_text(place.item)
        base = self.start_of(item)
        if item.at == NO_TEXT:
            return Span(base, base)
        found = None if place.start == NO_TEXT else (place.start, place.end)
        if found is None and place.token:
            text = self.own_text(item)
            if place.is_result and isinstance(item, Op):
                found = find_token(text, place.token, 0, item.at)
            else:
                found = find_token(text, place.token, item.at, len(text), place.occurrence)
        if found is None:
            name = base + item.at
            return Span(name, name + token_length(self.buffer.text(name, min(name + 400, base + item.width))))
        return Span(base + offsets.spread(item, found[0]), base + offsets.spread(item, found[1] - 1) + 1)

    def findings(self, part: Part) -> list[Finding]:
        """In no particular order."""
        checked = [finding for found in part.checker.findings.values() for finding in found]
        return [*part.unit.syntax_errors.values(), *checked]

    def diagnostic(self, finding: Finding) -> Diagnostic:
        notes = tuple([Note(self.span_of(place), message) for place, message in finding.notes])
        return Diagnostic(finding.code, self.span_of(finding.place), finding.message, finding.severity, notes)


def _can_repair(part: Part, buffer: Buffer) -> bool:
    """A repair reads the text as it is, so in a log there must be nothing to hide, before the edit or after."""
    if not part.in_log:
        return not part.refusal
    return (
        part.is_read
        and part.mask.is_clear
        and masked(buffer.text(part.start, part.end), part.dump is not None)[1].is_clear
    )


def _start(part: Part) -> int:
    return part.start
