"""Tying names to what they mean, and items to their unit's tables.

A name means its first definition in the innermost region that has one, wherever in that region
it stands. So the links depend on the text alone, and not on the order of edits.
"""

from irls.base.job import Job
from irls.ir.build import count_capture
from irls.ir.core import GUESSED, Block, Item, Op, Region, Value, values_of
from irls.ir.names import lookup
from irls.ir.terms.locations import Location, LocationAlias
from irls.ir.terms.types import UNKNOWN_TYPE
from irls.ir.unit import Alias, Metadata, Unit
from irls.parse.fragment import Fragment


def bind(unit: Unit, fragment: Fragment) -> Job[None]:
    """Link a fragment whose outermost items are in place, with their names defined."""
    count = 0
    for region in fragment.regions:
        yield from define_all(unit, region)
        count += 1
        if not count % 256:
            yield
    names = fragment.operand_names
    start = 0
    for item in fragment.written:
        if isinstance(item, Op):
            end = start + len(item.form.operand_types)
            link_operands(unit, item, names, start, end)
            start = end
            if item.aliases or item.location is not None or item.regions or item.form.opaque:
                enrol(unit, item)
        else:
            enrol(unit, item)
        count += 1
        if not count % 2048:
            yield
    for op, labels in fragment.successor_names:
        link_successors(unit, op, labels)
    unit.syntax_errors.update(fragment.errors)
    unit.unsure.update(fragment.unsure)


def define_all(unit: Unit, region: Region) -> Job[None]:
    add_guesses(unit, region)
    for run in region.runs:
        for item in run.items:
            define(unit, region, item)
        if run.index % 16 == 15:
            yield


def define(unit: Unit, region: Region, item: Item) -> None:
    for value in values_of(item):
        name = value.name
        if name and region.names.setdefault(name, value) is not value:
            rivals = unit.duplicates.setdefault((region, name), [])
            last = rivals[-1] if rivals else region.names[name]
            rivals.append(value)
            if _value_order(value) < _value_order(last):
                rivals.append(region.names[name])
                rivals.sort(key=_value_order)
                region.names[name] = rivals.pop(0)
    if isinstance(item, Block) and item.label and region.labels.setdefault(item.label, item) is not item:
        blocks = unit.duplicate_labels.setdefault((region, item.label), [])
        last_block = blocks[-1] if blocks else region.labels[item.label]
        blocks.append(item)
        if item_order(item) < item_order(last_block):
            blocks.append(region.labels[item.label])
            blocks.sort(key=item_order)
            region.labels[item.label] = blocks.pop(0)


def undefine(unit: Unit, region: Region, item: Item) -> None:
    for value in values_of(item):
        if value.name:
            rivals = [region.names.pop(value.name), *unit.duplicates.pop((region, value.name), [])]
            rivals.remove(value)
            if rivals:
                region.names[value.name] = rivals[0]
            if len(rivals) > 1:
                unit.duplicates[region, value.name] = rivals[1:]
    if isinstance(item, Block) and item.label:
        blocks = [region.labels.pop(item.label), *unit.duplicate_labels.pop((region, item.label), [])]
        blocks.remove(item)
        if blocks:
            region.labels[item.label] = blocks[0]
        if len(blocks) > 1:
            unit.duplicate_labels[region, item.label] = blocks[1:]


def item_order(item: Item) -> tuple[int, int]:
    run = item.run
    return (-1, 0) if run is None else (run.index, run.items.index(item))


def _value_order(value: Value) -> tuple[tuple[int, int], int]:
    return (-1, 0) if value.owner is None else item_order(value.owner), value.index


def add_guesses(unit: Unit, region: Region) -> None:
    for guess in own_guesses(region):
        unit.guesses.setdefault(guess.name, []).append(guess)


def remove_guesses(unit: Unit, region: Region) -> None:
    for guess in own_guesses(region):
        unit.guesses[guess.name].remove(guess)
        if not unit.guesses[guess.name]:
            del unit.guesses[guess.name]


def own_guesses(region: Region) -> list[Value]:
    """An op's regions share its guesses, and the first one that has a guess owns it."""
    return [guess for guess in region.guesses.values() if guess.owner is region.header] if region.guesses else []


def link_operands(unit: Unit, op: Op, names: list[str], start: int, end: int) -> None:
    region = op.parent_region
    if start == end or region is None:
        return
    operands: list[Value] = []
    for index in range(start, end):
        name = names[index]
        value = region.names.get(name)
        if value is None:
            value = lookup(region, name) or unit.undefined.get(name)
            if value is None:
                value = unit.undefined[name] = Value(name, UNKNOWN_TYPE, None, 0)
            count_use(region, value, 1)
        value.users.append(op)
        operands.append(value)
    op.operands = tuple(operands)


def count_use(region: Region | None, value: Value, step: int) -> None:
    if value.owner is not None and value.index != GUESSED:
        count_capture(region, value.region, step)


def link_successors(unit: Unit, op: Op, labels: list[str]) -> None:
    region = op.parent_region
    blocks: list[Block] = []
    for label in labels:
        block = (None if region is None else region.labels.get(label)) or unit.undefined_labels.get(label)
        if block is None:
            block = unit.undefined_labels[label] = Block(label, None)
        block.users.append(op)
        blocks.append(block)
    op.successors = tuple(blocks)


def unlink(unit: Unit, ops: dict[Op, None]) -> None:
    """Take ops off the lists of users. They keep their operands, whose names say how to link them again."""
    values: dict[Value, list[Op]] = {}
    blocks: dict[Block, list[Op]] = {}
    for op in ops:
        for value in op.operands:
            count_use(op.parent_region, value, -1)
            values.setdefault(value, []).append(op)
        for block in op.successors:
            blocks.setdefault(block, []).append(op)
    for value, leaving in values.items():
        value.users = _without(value.users, leaving, ops)
        if value.owner is None and not value.users:
            del unit.undefined[value.name]
    for block, leaving in blocks.items():
        block.users = _without(block.users, leaving, ops)
        if block.region is None and not block.users:
            del unit.undefined_labels[block.label]


def _without(users: list[Op], leaving: list[Op], all_leaving: dict[Op, None]) -> list[Op]:
    if len(leaving) > 4:
        return [user for user in users if user not in all_leaving]
    for op in leaving:
        # From the end, where the ops that are being edited are. A constant may have a user on every line.
        index = len(users) - 1
        while users[index] is not op:
            index -= 1
        users[index] = users[-1]
        users.pop()
    return users


def enrol(unit: Unit, item: Item) -> None:
    for name in item.aliases:
        unit.alias_readers.setdefault(name, set()).add(item)
    for name in _location_aliases(item):
        unit.location_readers.setdefault(name, set()).add(item)
    if isinstance(item, Op):
        if item.form.opaque:
            unit.opaque_ops.add(item)
    elif isinstance(item, Alias):
        definitions = unit.aliases.setdefault(item.name, [])
        definitions.append(item)
        if len(definitions) > 1 and item_order(item) < item_order(definitions[-2]):
            definitions.sort(key=item_order)
    elif isinstance(item, Metadata):
        unit.metadata.append(item)
        if len(unit.metadata) > 1 and item_order(item) < item_order(unit.metadata[-2]):
            unit.metadata.sort(key=item_order)


def withdraw(unit: Unit, item: Item) -> None:
    for name in item.aliases:
        _discard(unit.alias_readers, name, item)
    for name in _location_aliases(item):
        _discard(unit.location_readers, name, item)
    unit.syntax_errors.pop(item, None)
    unit.unsure.discard(item)
    if isinstance(item, Op):
        unit.opaque_ops.discard(item)
    elif isinstance(item, Alias):
        unit.aliases[item.name].remove(item)
        if not unit.aliases[item.name]:
            del unit.aliases[item.name]
    elif isinstance(item, Metadata):
        unit.metadata.remove(item)


def _discard(readers: dict[str, set[Item]], name: str, item: Item) -> None:
    found = readers.get(name)
    if found is not None:
        found.discard(item)
        if not found:
            del readers[name]


def _location_aliases(item: Item) -> list[str]:
    if isinstance(item, Op) and not item.regions:
        return [item.location.name] if isinstance(item.location, LocationAlias) else []
    locations: list[Location | None] = []
    if isinstance(item, Op):
        locations.append(item.location)
        for region in item.regions:
            locations += region.header.argument_locations
    elif isinstance(item, Block) and item.label:
        locations += item.argument_locations
    return [location.name for location in locations if isinstance(location, LocationAlias)]
