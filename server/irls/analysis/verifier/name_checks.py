"""Checks of what names mean: values, blocks and aliases that are undefined, redefined or out of reach."""

from irls.analysis.dominance import Dominance
from irls.analysis.verifier.agreement import differ
from irls.analysis.verifier.rules import show
from irls.ir.core import Block, Item, Op, Region, Value
from irls.ir.findings import Finding, Place, definition_place
from irls.ir.terms.locations import Location, LocationAlias
from irls.ir.terms.types import UNKNOWN_TYPE
from irls.ir.traits import ISOLATED_FROM_ABOVE
from irls.ir.unit import Alias, Unit


def _spelt(value: Value) -> str:
    return f"`{value.name}`" if value.name else "a value"


def definition_note(value: Value, verb: str = "is defined") -> tuple[tuple[Place, str], ...]:
    place = definition_place(value)
    return () if place is None else ((place, f"{_spelt(value)} {verb} here"),)


def _sees_names(region: Region) -> bool:
    outer = region.parent_region
    while outer is not None and not outer.names:
        outer = outer.parent_region
    return outer is not None


class NameChecks:
    """Each method adds to `found`, and allocates nothing for a clean item."""

    def __init__(self, unit: Unit, dominance: Dominance, found: list[Finding]) -> None:
        self.unit = unit
        self.dominance = dominance
        self.found = found
        # The last region seen, and whether a name defined in it may clash with another.
        self._region: Region | None = None
        self._may_clash = False

    def reset(self) -> None:
        """Forget what an edit may change."""
        self._region = None
        self.dominance.order.clear()

    def operands(self, op: Op, region: Region) -> bool:
        """Whether the operands have the types that the op states."""
        stated = op.form.operand_types
        typed = len(stated) == len(op.operands)
        agrees = True
        index = -1
        for value in op.operands:
            index += 1
            owner = value.owner
            if owner is None:
                self._undefined(op, value, index)
                continue
            run = owner.run
            if run is None or run.region is not region or not self.dominance.dominates(owner, op, region):
                self._reach(op, value, index)
            if typed and agrees and value.type is not stated[index]:
                agrees = self._mismatch(op, value, index)
        return agrees

    def _undefined(self, op: Op, value: Value, index: int) -> None:
        if op.operands.index(value) == index and not self._is_doubtful(op, value):
            self.found.append(Finding("undefined-value", Place(op, value.name), f"{_spelt(value)} is not defined"))

    def _mismatch(self, op: Op, value: Value, index: int) -> bool:
        expected = op.form.operand_types[index]
        if not differ(value.type, expected) or self._is_doubtful(op, value):
            return True
        message = f"{_spelt(value)} has type {show(value.type)}, but this use expects {show(expected)}"
        place = Place(op, value.name, occurrence=op.operands[:index].count(value))
        self.found.append(Finding("type-mismatch", place, message, notes=definition_note(value)))
        return False

    def _reach(self, op: Op, value: Value, index: int) -> None:
        """Check a use from another region, or one that its definition does not dominate."""
        home, owner = value.region, value.owner
        user = op
        isolator: Op | None = None
        while user.parent_region is not home:
            parent = user.parent_op
            if parent is None:
                return
            if isolator is None and parent.has(ISOLATED_FROM_ABOVE):
                isolator = parent
            user = parent
        if home is None or owner is None or (isolator is None and self.dominance.dominates(owner, user, home)):
            return
        if value.type is UNKNOWN_TYPE or op.operands.index(value) != index or self._is_doubtful(op, value):
            return
        notes = definition_note(value)
        if isolator is not None:
            message = f"{_spelt(value)} is defined outside `{isolator.name}`, which is isolated from above"
            notes += ((Place(isolator), f"`{isolator.name}` isolates its regions here"),)
            self.found.append(Finding("isolation", Place(op, value.name), message, notes=notes))
        elif self.dominance.is_reachable(op):
            if owner is user:
                message = f"{_spelt(value)} is used by the op that defines it"
            elif isinstance(owner, Op) and owner.block is user.block:
                message = f"{_spelt(value)} is used before it is defined"
            else:
                message = f"{_spelt(value)} is not defined on every path to this use"
            self.found.append(Finding("dominance", Place(op, value.name), message, notes=notes))

    def _is_doubtful(self, op: Op, value: Value) -> bool:
        """Whether the name may mean another value: an opaque op's argument, or a second definition."""
        home = value.region
        region = op.parent_region
        while region is not None and region is not home:
            if region.guesses is not None and value.name in region.guesses:
                return True
            region = region.parent_region
        if home is None:
            return False
        return (home, value.name) in self.unit.duplicates or self._earlier_outside(value, home) is not None

    def definitions(self, values: tuple[Value, ...], region: Region) -> None:
        if region is not self._region:
            self._region = region
            self._may_clash = bool(self.unit.duplicates) or _sees_names(region)
        if not self._may_clash:
            return
        for value in values:
            name = value.name
            first = region.names.get(name) if self.unit.duplicates else None
            if first is None or first is value:
                first = self._earlier_outside(value, region)
            if first is not None and "#" not in name:
                place = definition_place(value)
                if place is not None:
                    notes = definition_note(first, "is first defined")
                    self.found.append(Finding("redefined-value", place, f"`{name}` is already defined", notes=notes))

    def _earlier_outside(self, value: Value, region: Region) -> Value | None:
        """MLIR lets a region use a name again only if the one outside is defined later in the text."""
        while not region.shadows:
            op = region.owner
            run = None if op is None else op.run
            if op is None or run is None or op.form.opaque:
                break
            region = run.region
            other = region.names.get(value.name) if region.names else None
            if other is not None and other.owner is not None and self.dominance.order.precedes(other.owner, op):
                return other
        return None

    def successors(self, op: Op, region: Region) -> None:
        index = -1
        for block in op.successors:
            index += 1
            if (block.region is region and block is not region.entry) or op.successors.index(block) != index:
                continue
            place = Place(op, block.label)
            if block.region is not region:
                self.found.append(Finding("undefined-block", place, f"`{block.label}` is not defined in this region"))
            elif region.owner is not None and not region.owner.form.opaque:
                message = f"`{block.label}` is the entry block, which nothing may branch to"
                self.found.append(Finding("entry-successor", place, message, notes=((Place(block), "it starts here"),)))

    def block(self, block: Block, region: Region) -> None:
        first = region.labels.get(block.label) if self.unit.duplicate_labels else None
        if first is not None and first is not block:
            notes = ((Place(first), f"`{block.label}` is first defined here"),)
            self.found.append(
                Finding("redefined-block", Place(block), f"`{block.label}` is already defined", notes=notes)
            )
        if region.owner is not None and not (region.owner.form.opaque and block is region.header):
            self.definitions(block.arguments, region)
        for location in block.argument_locations:
            self.location(block, location)

    def location(self, item: Item, location: Location | None) -> None:
        if not isinstance(location, LocationAlias):
            return
        name = location.name
        definitions = self.unit.aliases.get(name)
        if not definitions:
            self.found.append(Finding("undefined-alias", Place(item, name), f"`{name}` is not defined"))
        elif definitions[0].value is not None and definitions[0].location is None:
            notes = ((Place(definitions[0]), f"`{name}` is defined here"),)
            self.found.append(Finding("not-a-location", Place(item, name), f"`{name}` is not a location", notes=notes))

    def alias(self, alias: Alias) -> None:
        definitions = self.unit.aliases.get(alias.name)
        if definitions and definitions[0] is not alias:
            notes = ((Place(definitions[0]), f"`{alias.name}` is first defined here"),)
            self.found.append(
                Finding("redefined-alias", Place(alias), f"`{alias.name}` is already defined", notes=notes)
            )
