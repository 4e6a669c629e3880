"""The incremental verifier.

An item's findings are a function of the IR (`item_checks`), so keeping them current is only a
matter of knowing which items to check again. `note` works that out from a `Change`, in line with
what `rules` lets a check read. Whatever is left when a job is dropped stays queued.
"""

from typing import Final

from irls.analysis.dominance import DominatorTree
from irls.analysis.verifier.item_checks import ItemChecks, ends_block
from irls.analysis.verifier.rules import LOOK_THROUGH, UNREAD
from irls.base.job import Job
from irls.ir.core import Block, Item, Op, Region, Run, Value, values_of
from irls.ir.findings import Finding
from irls.ir.handles import symbol_name
from irls.ir.runs import first_item, nearest_op_or_block, next_item
from irls.ir.terms.types import INDEX
from irls.ir.traits import TERMINATOR
from irls.ir.unit import Alias, Change, Unit, is_unread
from irls.specs.registry import Registry

_ITEMS_PER_SLICE: Final = 256


class Checker:
    def __init__(self, unit: Unit, registry: Registry) -> None:
        self.unit = unit
        self.findings: dict[Item, list[Finding]] = {}
        # How many times an op has been checked.
        self.checked_ops = 0
        self._checks = ItemChecks(unit, registry)
        # Its trees are current only while nothing is pending.
        self.dominance = self._checks.dominance

        # Regions due to be checked with all that they hold, and how far the one in hand has got.
        self._regions: dict[Region, None] = {unit.body: None}
        self._current: Region | None = None
        self._next_run = 0
        self._items: dict[Item, None] = {}
        # Values whose users are due, and names whose definitions in and under a region are.
        self._values: list[Value] = []
        self._names: dict[Region, set[str]] = {}
        # Regions whose owner has a new form, which the terminators that leave them read.
        self._exits: dict[Region, None] = {}
        # The tree of regions as it was last seen.
        self._inner: dict[Region, set[Region]] = {}
        self._outer: dict[Region, Region] = {}

    @property
    def pending(self) -> bool:
        if self._current is not None or self._regions or self._items:
            return True
        return bool(self._values or self._names or self._exits or self._checks.hints.unsettled)

    def check_all(self) -> Job[None]:
        self._regions = {self.unit.body: None}
        self._current = None
        return self.run()

    def run(self) -> Job[None]:
        done = 0
        while self.pending:
            if self._names:
                region, names = self._names.popitem()
                done += self._queue_definitions(region, names)
            elif self._exits:
                done += self._queue_exits(self._exits.popitem()[0])
            elif self._values:
                done += self._queue_users()
            elif self._items:
                self._check_again(self._items.popitem()[0])
                done += 4
            elif self._current is not None or self._regions:
                done += self._check_next_run()
            else:
                self._items.update(dict.fromkeys(self._checks.hints.settle()))
            if done >= _ITEMS_PER_SLICE:
                done = 0
                yield
        self._checks.names.reset()

    def _check(self, item: Item, region: Region, following: Item | None) -> None:
        checks = self._checks
        if isinstance(item, Op):
            self.checked_ops += 1
            if checks.context.referred and item in checks.context.referred:
                checks.context.forget(item)
        checks.check(item, region, following)
        if checks.found:
            self.findings[item] = checks.found.copy()
            checks.found.clear()
        elif self.findings:
            self.findings.pop(item, None)

    def _check_next_run(self) -> int:
        region = self._current
        if region is None:
            region = self._current = self._regions.popitem()[0]
            self._next_run = 0
            self.dominance.trees.pop(region, None)
        runs = region.runs
        index = self._next_run
        self._next_run += 1
        if self._next_run >= len(runs):
            self._current = None
        if index >= len(runs):
            return 1
        return self._check_run(runs[index], runs[index + 1].items[0] if index + 1 < len(runs) else None)

    def _check_run(self, run: Run, after: Item | None) -> int:
        items, region = run.items, run.region
        size = len(items)
        for position in range(size):
            item = items[position]
            self._check(item, region, items[position + 1] if position + 1 < size else after)
            if isinstance(item, Op):
                for inner in item.regions:
                    self._link(inner, region)
                    self._regions[inner] = None
        return size

    def _check_again(self, item: Item) -> None:
        region = item.parent_region
        if region is None:
            return
        trees = self.dominance.trees
        tree = trees.get(region)
        block = item.block if isinstance(item, Op) else item if isinstance(item, Block) else None
        successors = item.successors if isinstance(item, Op) else ()
        if tree is not None and block is not None and ends_block(item) and not tree.has_edges(block, successors):
            fresh = trees[region] = DominatorTree(region)
            if fresh.parents != tree.parents:
                self._queue_region(region)
        self._check(item, region, next_item(item))

    def _queue_region(self, region: Region) -> None:
        self._regions[region] = None
        if self._current is region:
            self._current = None

    def _queue_exits(self, region: Region) -> int:
        for run in region.runs:
            for item in run.items:
                if isinstance(item, Op) and not item.successors and item.has(TERMINATOR):
                    self._items[item] = None
        return 1 + 4 * len(region.runs)

    def _queue_users(self) -> int:
        users = self._values.pop().users
        for user in users:
            self._items[user] = None
        return 1 + len(users) // 8

    def _queue_definitions(self, top: Region, names: set[str]) -> int:
        """A definition may clash with one in the same region, or in any region inside."""
        visited = 0
        regions = [top]
        while regions:
            region = regions.pop()
            visited += 1
            regions += self._inner.get(region, ())
            for name in names if len(names) < len(region.names) else [n for n in region.names if n in names]:
                first = region.names.get(name)
                if first is not None:
                    for value in [first, *self.unit.duplicates.get((region, name), [])]:
                        self._values.append(value)
                        if value.owner is not None:
                            self._items[value.owner] = None
        return visited

    def _link(self, inner: Region, outer: Region) -> None:
        if self._outer.get(inner) is not outer:
            self._unlink(inner)
            self._outer[inner] = outer
            self._inner.setdefault(outer, set()).add(inner)

    def _unlink(self, inner: Region) -> None:
        outer = self._outer.pop(inner, None)
        if outer is not None and outer in self._inner:
            self._inner[outer].discard(inner)

    def note(self, change: Change) -> None:
        """Queue what `change` may have affected. Call it after every change, before the next."""
        self._checks.names.reset()
        if self._current is not None:
            self._queue_region(self._current)
        for item in change.removed:
            self._forget(item)
        for item in change.rebound:
            self._items[item] = None
        for region, name in change.renamed:
            self._names.setdefault(region, set()).add(name)
        for region, before, after, removed in change.splices:
            self._note_splice(region, before, after, removed)
        for old, new in change.adoptions:
            self._note_adoption(old, new)
        if change.adoptions:
            self._queue_stale_notes()
        for item in change.added:
            self._note_added(item)
        if self._checks.plans.looks_through:
            self._queue_far_users(change.added + change.rebound)

    def _note_splice(self, region: Region, before: Item | None, after: Item | None, removed: list[Item]) -> None:
        if region.owner is not None:
            self._items[region.owner] = None
            # A symbol may have gained or lost its body.
            name = symbol_name(region.owner) if before is None and after is None else None
            if name is not None:
                self._queue_watchers(name)
        for neighbour in (nearest_op_or_block(before, -1), nearest_op_or_block(after, 1)):
            if neighbour is not None:
                self._items[neighbour] = None
        for item in removed:
            self._note_definitions(item, region)
            table = self._checks.context.symbols.built.get(region)
            if table is not None:
                table.remove(item)

        old = [item for item in removed if isinstance(item, Block)]
        new: list[Block] = []
        current = first_item(region) if before is None else next_item(before)
        while current is not None and current is not after:
            if isinstance(current, Block):
                new.append(current)
            current = next_item(current)
        if old or new:
            trees = self.dominance.trees
            if (
                len(old) != len(new)
                or current is not after
                or (region in trees and not trees[region].replace(old, new))
            ):
                trees.pop(region, None)
                self._queue_region(region)

    def _note_adoption(self, old: Op, new: Op) -> None:
        outer = new.parent_region
        alike = old.form.name is new.form.name and not old.form.opaque and not new.form.opaque
        shown = self._checks.plans.rules(new.form.name).shows_form
        for index, region in enumerate(new.regions):
            if region not in self._outer:
                continue
            in_place = self._outer[region] is outer and old.regions[index : index + 1] == (region,)
            if shown or not (alike and in_place):
                self._queue_region(region)
                continue
            self._exits[region] = None
            entry = region.entry
            if entry is not None:
                self._items[entry] = None
                self._note_definitions(entry, region)

    def _queue_stale_notes(self) -> None:
        """A finding may point at an op around its item, which has been parsed again."""
        for item, findings in self.findings.items():
            for finding in findings:
                if any([place.item.run is None for place, _ in finding.notes]):
                    self._items[item] = None

    def _queue_watchers(self, name: str) -> None:
        for watcher in self._checks.context.referrers.get(name, ()):
            self._items[watcher] = None

    def _note_watched(self, item: Item) -> None:
        if isinstance(item, Op):
            self._queue_watchers(item.name)
        if is_unread(item):
            self._queue_watchers(UNREAD)

    def _note_added(self, item: Item) -> None:
        region = item.parent_region
        if region is None:
            return
        self._note_watched(item)
        self._items[item] = None
        self._note_definitions(item, region)
        table = self._checks.context.symbols.built.get(region)
        if table is not None:
            table.add(item)
        if isinstance(item, Op):
            for inner in item.regions:
                self._link(inner, region)

    def _note_definitions(self, item: Item, region: Region) -> None:
        """Queue what refers to, or may clash with, the names that `item` defines or defined."""
        for value in values_of(item):
            self._values.append(value)
            if value.name:
                self._names.setdefault(region, set()).add(value.name)
        context = self._checks.context
        due: list[Item] = []
        if isinstance(item, Block):
            due += item.users
            due += self.unit.duplicate_labels.get((region, item.label), [])
            if item.label in region.labels:
                due.append(region.labels[item.label])
        elif isinstance(item, Alias):
            due += self.unit.aliases.get(item.name, [])
            due += self.unit.location_readers.get(item.name, ())
        elif isinstance(item, Op):
            name = symbol_name(item)
            if name is not None:
                due += context.referrers.get(name, ())
                if region in context.symbols.built:
                    due += context.symbols.built[region].definitions.get(name, [])
        if region in context.symbols.built and is_unread(item):
            due += context.unresolved
        for other in due:
            self._items[other] = None
            # The text that names an argument's location is its op's.
            if isinstance(other, Op):
                for inner in other.regions:
                    self._items[inner.header] = None

    def _forget(self, item: Item) -> None:
        self._items.pop(item, None)
        self.findings.pop(item, None)
        self._note_watched(item)
        if not isinstance(item, Op):
            return
        checks = self._checks
        checks.context.forget(item)
        checks.plans.forget(item.form)
        if item.form.opaque:
            checks.hints.forget(item)
        for region in item.regions:
            if region.owner is item or region.owner is None:
                self._unlink(region)
                self._inner.pop(region, None)
                self._regions.pop(region, None)
                self._names.pop(region, None)
                self._exits.pop(region, None)
                self.dominance.trees.pop(region, None)
                checks.context.symbols.built.pop(region, None)

    def _queue_far_users(self, changed: list[Item]) -> None:
        """Queue the ops whose checks reach a changed item through a chain of indices."""
        values = [value for item in changed for value in values_of(item)]
        seen: set[Op] = set()
        for _ in range(LOOK_THROUGH + 1):
            reached: list[Value] = []
            for value in values:
                for user in value.users:
                    if user not in seen:
                        seen.add(user)
                        if self._checks.plans.rules(user.form.name).looks_through:
                            self._items[user] = None
                        reached += [result for result in user.results if result.type is INDEX]
            values = reached
