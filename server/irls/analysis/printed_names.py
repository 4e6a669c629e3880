"""The names that `mlir-opt` gives to values when it prints them.

Its printer keeps three counters: for plain numbers, for `%argN`, and for the suffix that tells
`%cst_0` from `%cst`. A region starts from where its parent region ended. Some ops choose names in
C++; past one whose choice we do not know, a counter is unknown, and so is a name that needs it.
"""

from collections.abc import Callable
from typing import Final, TypeAlias

from irls.ir.core import GUESSED, Block, Item, Op, Region, Run, Value
from irls.ir.forms import OpForm, cached_per_form
from irls.ir.terms.attributes import IntegerAttr
from irls.ir.traits import FUNCTION_LIKE
from irls.ir.unit import Junk
from irls.specs.extension import Hook
from irls.specs.spec import OpSpec, find_for

# (index of the first value, name) per group of values. An empty name takes the next number.
Groups: TypeAlias = tuple[tuple[int, str], ...]

# A constant's digits are its name, and nobody wants more of them than this.
_LONGEST_CONSTANT_BITS: Final = 256
_NUMBERED: Final[Groups] = ((0, ""),)


# By op name, what `getAsmResultNames` chooses. The function gives None if it cannot tell.
RESULT_NAMES: Final[Hook[Callable[[OpForm], Groups | None]]] = Hook("facts")
# By op name, what `getAsmBlockArgumentNames` chooses for so many arguments of an entry block.
ARGUMENT_NAMES: Final[Hook[Callable[[OpForm, int], list[str] | None]]] = Hook("facts")
# Marks an op, or a dialect, that has `OpAsmOpInterface` but leaves its regions' arguments as `%argN`.
NUMBERS_ITS_ARGUMENTS: Final[Hook[bool]] = Hook("facts")


def named(name: str) -> Callable[[OpForm], Groups]:
    """For `RESULT_NAMES`: all results go by `name`, or by a number if it is empty."""
    return lambda form: ((0, name),)


class _Tally:
    """What a stretch of values does to the counters."""

    def __init__(self) -> None:
        self.numbered = 0
        self.arguments = 0
        # Each name after the first of its kind takes one suffix.
        self.named = 0
        self.names: set[str] = set()
        self.certain = True
        self.arguments_certain = True

    def add(self, other: "_Tally") -> None:
        self.numbered += other.numbered
        if other.named:
            self.named += other.named
            self.names |= other.names
        if not other.certain:
            self.certain = False

    def take(self, name: str) -> str | None:
        """Count one more group, and return what it is printed as."""
        if not name:
            self.numbered += 1
            return str(self.numbered - 1) if self.certain else None
        printed = f"{name}_{self.named - len(self.names)}" if name in self.names else name
        self.named += 1
        self.names.add(name)
        return printed if self.certain else None


class PrintedNames:
    """Keep one per document. An edit replaces the runs that it touches, so the sums of the others stay right."""

    def __init__(self) -> None:
        self._runs: dict[Run, _Tally] = {}
        self._prune_at = 64

    def name_of(self, value: Value) -> str | None:
        """With its `%`, or None if we cannot know it."""
        owner = value.owner
        region = None if owner is None else owner.parent_region
        if owner is None or region is None or owner.run is None or value.index == GUESSED:
            return None
        self._prune()
        outer: list[Region] = []
        parent = region.parent_region
        while parent is not None:
            outer.append(parent)
            parent = parent.parent_region
        tally = _Tally()
        for parent in outer[::-1]:
            _name_entry_arguments(parent, tally)
            self._add_runs(parent.runs, tally)
        names = _name_entry_arguments(region, tally)
        if owner is region.entry:
            name = names[value.index]
        else:
            self._add_runs(region.runs[: owner.run.index], tally)
            self._add_items(owner.run.items[: owner.run.items.index(owner)], region, tally)
            name = self._name_in(owner, value.index, tally)
        return None if name is None else f"%{name}"

    def _name_in(self, owner: Op | Block, index: int, tally: _Tally) -> str | None:
        if isinstance(owner, Block):
            tally.numbered += index
            return tally.take("")
        groups = _result_groups(owner.form)
        if groups is None:
            return None
        ends = [start for start, _ in groups[1:]] + [len(owner.results)]
        for (start, chosen), end in zip(groups, ends, strict=True):
            name = tally.take(chosen)
            if index < end:
                return name if name is None or end - start == 1 else f"{name}#{index - start}"
        return None

    def _add_runs(self, runs: list[Run], tally: _Tally) -> None:
        for run in runs:
            known = self._runs.get(run)
            if known is None:
                known = self._runs[run] = _Tally()
                self._add_items(run.items, run.region, known)
            tally.add(known)

    def _add_items(self, items: list[Item], region: Region, tally: _Tally) -> None:
        for item in items:
            if isinstance(item, Op):
                groups = _result_groups(item.form)
                if groups is _NUMBERED:
                    tally.numbered += 1
                elif groups is None:
                    tally.certain = False
                else:
                    for _, name in groups:
                        tally.take(name)
            elif isinstance(item, Block):
                tally.numbered += 0 if item is region.entry else len(item.arguments)
            elif isinstance(item, Junk):
                tally.certain = False

    def _prune(self) -> None:
        if len(self._runs) > self._prune_at:
            self._runs = {run: tally for run, tally in self._runs.items() if run.items and run.items[0].run is run}
            self._prune_at = 2 * len(self._runs) + 64


def _is_foreign(form: OpForm) -> bool:
    """Whether we cannot tell which interfaces it has. `mlir-opt` may be built with MLIR's own `test` dialect."""
    return form.opaque or (not form.name.registered and form.name.dialect == "test")


@cached_per_form
def _result_groups(form: OpForm) -> Groups | None:
    spec = form.name
    if _is_foreign(form):
        return None
    if not form.result_types:
        return ()
    if not isinstance(spec, OpSpec):
        return _NUMBERED
    value = form.get("value")
    if isinstance(value, IntegerAttr) and value.value.bit_length() > _LONGEST_CONSTANT_BITS:
        return None
    chosen = spec.find(RESULT_NAMES)
    if chosen is not None:
        return chosen(form)
    return None if spec.has("OpAsmOpInterface") else declared_names(form)


def declared_names(form: OpForm) -> Groups | None:
    """TableGen names the results of an op that declares several."""
    spec = form.name
    if not isinstance(spec, OpSpec) or len(spec.results) < 2 or not any([result.name for result in spec.results]):
        return _NUMBERED
    positions = spec.result_groups(form)
    if positions is None:
        return None
    return tuple([(group.start, result.name) for group, result in zip(positions, spec.results, strict=True) if group])


def _may_name_arguments(form: OpForm) -> bool:
    spec = form.name
    if not isinstance(spec, OpSpec) or not spec.has("OpAsmOpInterface"):
        return _is_foreign(form)
    # MLIR's own functions have the interface only for their default dialect.
    return not (spec.says(NUMBERS_ITS_ARGUMENTS) or (spec.url and FUNCTION_LIKE in spec.traits))


def _name_entry_arguments(region: Region, tally: _Tally) -> list[str | None]:
    entry, op = region.entry, region.owner
    if entry is None or op is None:
        return []
    count = len(entry.arguments)
    choose = find_for(op.form, ARGUMENT_NAMES)
    chosen = None if choose is None else choose(op.form, count)
    if chosen is not None:
        return [tally.take(name) for name in chosen]
    if op.form.opaque or (count and _may_name_arguments(op.form)):
        tally.certain = tally.arguments_certain = False
    tally.arguments += count
    first = tally.arguments - count
    return [f"arg{first + index}" if tally.arguments_certain else None for index in range(count)]
