"""Repairing a unit after an edit, by reading again only the items that it touched.

An item's reading depends on its own text, the first tokens of the next, its default dialect and
the aliases that it reads. So reading starts at the damage, and stops at the first old boundary
after it. The result equals a fresh parse unless the unit has `unsure` items.
"""

import heapq
from collections.abc import Callable
from typing import Final

from irls.base.job import Job
from irls.base.patterns import regex
from irls.ir.core import NO_TEXT, Item, Op, Region
from irls.ir.offsets import child_at, item_start, offset_in_owner, region_start, written_regions
from irls.ir.runs import precedes
from irls.ir.terms.term import Term
from irls.ir.unit import Change, Unit
from irls.ir.walk import ancestor_in, ancestors
from irls.parse.braces import BraceRepair, indentation
from irls.parse.context import GiveUpError, ParseContext
from irls.parse.damage import Damage
from irls.parse.opaque import opens_region
from irls.parse.reader import Reader
from irls.parse.regions import first_written, last_written, next_written, previous_written
from irls.parse.splice import changed_aliases, replace_items
from irls.specs.op_parser import RESULTS_PATTERN
from irls.syntax.aliases import AliasScope
from irls.syntax.scanner import TRIVIA_PATTERN

# The text that a repair may read past the items around the damage, and how much of it is only for looking ahead.
_MARGIN: Final = 12 * 1024
_LOOKAHEAD: Final = 4 * 1024
# The items that one edit may read again beyond those that it wrote. Past that, a fresh parse is the better way.
_BUDGET: Final = 2000
_UNLIMITED: Final = 2**30
# No op reads on into results that start a line.
_NEXT_RESULTS: Final = regex(rf"[ \t]*+[\r\n]{TRIVIA_PATTERN}{RESULTS_PATTERN}")


class Source:
    """A unit's text after the edit."""

    def __init__(self, text: Callable[[int, int], str], length: int) -> None:
        self.text = text
        self.length = length


def repair(
    unit: Unit, context: ParseContext, source: Source, damage: Damage, note: Callable[[Change], None]
) -> Job[bool]:
    """False if the unit must be parsed afresh instead. Each change is passed to `note` as it is made."""
    # The readers of changed aliases, in the order of the text, since an alias may read an earlier one.
    readers: list[tuple[int, int]] = []
    queued: list[Item] = []
    while True:
        change = yield from _repair_damage(unit, context, source, damage)
        if change is None:
            return False
        note(change)
        stale = {item for name in changed_aliases(change) for item in unit.alias_readers.get(name, ())}
        stale.difference_update(change.added)
        if len(queued) + len(stale) > _BUDGET:
            return False
        for item in stale:
            heapq.heappush(readers, (item_start(item) + item.at, len(queued)))
            queued.append(item)
        while readers and queued[readers[0][1]].run is None:
            heapq.heappop(readers)
        if not readers:
            return True
        position = heapq.heappop(readers)[0]
        damage = Damage(position, position + 1, position + 1)
        yield


def _repair_damage(unit: Unit, context: ParseContext, source: Source, damage: Damage) -> Job[Change | None]:
    region: Region | None = _innermost_region(unit, damage)
    while region is not None:
        for by_layout in (False, True):
            change = yield from _Attempt(unit, context, source, damage, region).run(by_layout)
            if change is not None:
                return change
        region = region.parent_region
    return None


def _innermost_region(unit: Unit, damage: Damage) -> Region:
    region, base = unit.body, 0
    while True:
        item, start = child_at(region, damage.start - base)
        for inner in [] if item is None else written_regions(item):
            inner_base = base + start + offset_in_owner(inner)
            if inner_base <= damage.start and damage.old_end <= inner_base + inner.width and not inner.sealed:
                region, base = inner, inner_base
                break
        else:
            return region


class _Attempt:
    """Reads the damage again as items of one region. Offsets are the unit's."""

    def __init__(self, unit: Unit, context: ParseContext, source: Source, damage: Damage, region: Region) -> None:
        self.unit = unit
        self.context = context
        self.source = source
        self.damage = damage
        self.growth = damage.new_end - damage.old_end
        self.region = region
        self.base = region_start(region)

        # The items to replace, where they start, and the item before them. The last one ends at `boundary`,
        # in the old text.
        self.old: list[Item] = []
        first, start = child_at(region, max(damage.start - self.base - 1, 0))
        self.start = self.boundary = self.base + start
        self.after = last_written(region) if first is None else previous_written(first)
        while self.boundary < damage.old_end or not self.old:
            if not self._take_next():
                break

    def _next(self) -> Item | None:
        last = self.old[-1] if self.old else self.after
        return first_written(self.region) if last is None else next_written(last)

    def _take_next(self) -> bool:
        item = self._next()
        if item is not None:
            self.old.append(item)
            self.boundary += item.width
        return item is not None

    def _at_old_boundary(self, position: int) -> bool:
        target = self.start + position - self.growth
        while self.boundary < target and self._take_next():
            pass
        return self.boundary == target and target >= self.damage.old_end

    def run(self, by_layout: bool) -> Job[Change | None]:
        try:
            yield from self._include_previous()
            reader = self._reader(self.start, self.old, self._layout() if by_layout else None)
            reader.stops_at = self._at_old_boundary
            if by_layout:
                reader.indent = self._owner_indentation()
            self.context.garbage.append(reader.fragment.written)
            yield from reader.read()
        except GiveUpError:
            return None
        if not self._fits(reader):
            return None
        self.context.garbage.pop()
        change = replace_items(self.unit, self.region, self.after, self.old, reader.fragment)
        # A header block that an edit dropped may be needed again.
        self.context.garbage.append([item for item in change.removed if item.at != NO_TEXT or isinstance(item, Op)])
        return change

    def _layout(self) -> BraceRepair:
        return BraceRepair(_UNLIMITED, _UNLIMITED, self.source.text(max(self.start - _LOOKAHEAD, 0), self.start))

    def _include_previous(self) -> Job[None]:
        """Read the item before the damage again too, if it saw damaged text and now ends elsewhere."""
        previous = self.after
        first = self.old[0] if self.old else None
        if previous is None:
            return
        if isinstance(first, Op) and first.name and first not in self.unit.syntax_errors:
            # An op looks no further than the `(` after the next one's quoted name.
            seen = self.start + first.at + len(first.name) + len('"" (')
            if self.damage.start > seen:
                return
        if previous not in self.unit.syntax_errors and previous not in self.unit.unsure:
            if _NEXT_RESULTS.match(self.source.text(self.start, min(self.start + _LOOKAHEAD, self.source.length))):
                return
            reader = self._reader(self.start - previous.width, [previous], None)
            reader.stops_at = bool
            self.context.garbage.append(reader.fragment.written)
            yield from reader.read()
            again = reader.fragment.items[0] if reader.fragment.items else None
            sound = again is not None and again not in reader.fragment.errors and again not in reader.fragment.unsure
            if sound and reader.position == previous.width and _is_opaque(again) == _is_opaque(previous):
                return
        self.old.insert(0, previous)
        self.start -= previous.width
        self.after = previous_written(previous)

    def _reader(self, start: int, items: list[Item], layout: BraceRepair | None) -> Reader:
        """A reader for the new text from `start`, where `items` stood."""
        end = self.boundary
        following = self._next()
        if following is not None:
            beyond = next_written(following)
            # The next item may be a huge function or constant, so its text is fetched only if it is needed.
            if following.width < _MARGIN or (items is self.old and self._ends_in_trivia()):
                end += following.width + (self.region.tail if beyond is None else beyond.at)
                items = [*items, following] if items is self.old else items
            else:
                end += following.at
        else:
            end += self.region.tail
        text = self.source.text(start, min(end + self.growth + _MARGIN, self.source.length))

        owner = self.region.owner
        depth = 0 if owner is None else len(ancestors(owner))
        anchor = (items[0] if items else None) if owner is None or not depth else ancestor_in(self.unit.body, owner)
        aliases = _EarlierAliases(self.unit, anchor)
        reader = Reader(text, self.context, self.region, depth, AliasScope(aliases.value), layout)
        reader.ops.broken_aliases = aliases.broken
        reader.budget = _BUDGET + self.damage.new_end - self.damage.start
        item_base = start
        for item in items:
            for inner in written_regions(item):
                self._offer(reader, inner, item_base + offset_in_owner(inner), start)
            item_base += item.width
        return reader

    def _ends_in_trivia(self) -> bool:
        """Whether the damaged items may now end in trivia, which would belong to the next one."""
        end = self.boundary + self.growth
        last_line = self.source.text(max(self.start, end - _LOOKAHEAD), end).rpartition("\n")[2]
        return "//" in last_line or not last_line[-1:].strip()

    def _offer(self, reader: Reader, inner: Region, contents: int, start: int) -> None:
        """Let the reader adopt a region if the damage spares its items."""
        if inner.sealed:
            return
        if contents >= self.damage.old_end:
            reader.adoptable[contents + self.growth - start] = inner
        elif contents + inner.width < self.damage.start or (
            contents + inner.width - inner.tail <= self.damage.start
            and last_written(inner) not in self.unit.syntax_errors
        ):
            reader.adoptable[contents - start] = inner

    def _owner_indentation(self) -> int:
        owner = self.region.owner
        if owner is None or owner.at == NO_TEXT:
            return -1
        name = item_start(owner) + owner.at
        before = self.source.text(max(name - 1000, 0), name)
        return indentation(before, len(before))

    def _fits(self, reader: Reader) -> bool:
        """Whether the reader ended where the old items did, and its region is still one."""
        p = reader.p
        p.advance_to(reader.position)
        if p.pos + _LOOKAHEAD > len(p.text) and self.start + len(p.text) < self.source.length:
            return False
        owner = self.region.owner
        if reader.fragment.tail >= 0:
            if self.start + p.pos != self.base + self.region.width + self.growth:
                return False
            # A region that was never closed has no `}` of its own to find.
            if owner in self.unit.unsure:
                return False
            while self._take_next():
                pass
        if owner is not None and owner.form.opaque and self.after is None:
            return owner in self.unit.unsure or opens_region("{" + p.text[: reader.position + _MARGIN], 0)
        return True


def _is_opaque(item: Item | None) -> bool:
    return isinstance(item, Op) and item.form.opaque


class _EarlierAliases:
    """The aliases defined before a top-level item, or all of them if there is none."""

    def __init__(self, unit: Unit, anchor: Item | None) -> None:
        self.unit = unit
        self.anchor = anchor
        self.broken: set[str] = set()

    def value(self, name: str) -> Term | None:
        definitions = self.unit.aliases.get(name)
        if not definitions or (self.anchor is not None and not precedes(definitions[0], self.anchor)):
            return None
        if definitions[0].value is None:
            self.broken.add(name)
        return definitions[0].value
