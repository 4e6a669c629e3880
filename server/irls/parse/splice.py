"""Putting a fragment in the place of some of a region's items, in one step."""

from irls.base.job import finish
from irls.ir.core import Block, Item, Op, Region, Value, values_of
from irls.ir.names import lookup
from irls.ir.runs import first_item, items_of, last_item, next_item, previous_item, splice
from irls.ir.terms.term import Term
from irls.ir.unit import Alias, Change, Unit
from irls.ir.walk import ancestor_in, nested_items
from irls.parse import binder
from irls.parse.fragment import Fragment
from irls.parse.regions import settle


def replace_items(unit: Unit, region: Region, after: Item | None, old: list[Item], fragment: Fragment) -> Change:
    """Replace `old`, which follow `after` or start the region's text."""
    change = Change()
    change.parsed_ops = sum([isinstance(item, Op) for item in fragment.written])
    change.added = nested_items(fragment.items)
    adopted = [kept for _, kept in fragment.adoptions]
    change.removed = _nested_outside(old, adopted)
    dead = {item: None for item in change.removed if isinstance(item, Op)}
    users = {op: None for op in _affected_users(unit, region, old, fragment) if op not in dead}
    binder.unlink(unit, dead | users)
    _forget(unit, region, old, adopted, change)

    width = region.width
    after = after or (region.header if region.header.run is not None else None)
    for stand_in, kept in fragment.adoptions:
        _adopt(unit, stand_in, kept, change)
    splice(region, after, len(old), fragment.items)
    if fragment.tail >= 0:
        region.width += fragment.tail - region.tail
        region.tail = fragment.tail
    _widen_around(region, region.width - width)
    last = fragment.items[-1] if fragment.items else after
    following = first_item(region) if last is None else next_item(last)
    _settle(region, change)
    change.splices.append((region, _alive(after), _alive(following), old))

    for item in fragment.items:
        _define(unit, region, item, change)
    finish(binder.bind(unit, fragment))
    for op in users:
        binder.link_operands(unit, op, [value.name for value in op.operands], 0, len(op.operands))
        binder.link_successors(unit, op, [block.label for block in op.successors])
    for item in change.removed:
        item.run = None
    change.rebound += users
    for name in changed_aliases(change):
        change.rebound += unit.location_readers.get(name, ())
        change.rebound += unit.aliases.get(name, ())
    change.rebound = [item for item in dict.fromkeys(change.rebound) if item.run is not None]
    return change


def changed_aliases(change: Change) -> list[str]:
    before, after = _alias_values(change.removed), _alias_values(change.added)
    return [name for name in before | after if before.get(name) != after.get(name)]


def _alias_values(items: list[Item]) -> dict[str, list[Term | None]]:
    values: dict[str, list[Term | None]] = {}
    for item in items:
        if isinstance(item, Alias):
            values.setdefault(item.name, []).append(item.value)
    return values


def _alive(item: Item | None) -> Item | None:
    return None if item is None or item.run is None else item


def _nested_outside(items: list[Item], adopted: list[Region]) -> list[Item]:
    found = list(items)
    for item in items:
        if isinstance(item, Op):
            for region in item.regions:
                if region not in adopted:
                    found += nested_items(items_of(region))
    return found


def _affected_users(unit: Unit, region: Region, old: list[Item], fragment: Fragment) -> list[Op]:
    """The ops that use a definition which goes, or a name that a new definition may take over."""
    users: list[Op] = []
    for item in old:
        for value in values_of(item):
            users += value.users
        if isinstance(item, Block):
            users += item.users
    for item in fragment.items:
        for value in values_of(item):
            users += _users_of_name(unit, region, value.name)
        if isinstance(item, Block):
            rival = region.labels.get(item.label) or unit.undefined_labels.get(item.label)
            users += [] if rival is None else rival.users
    for stand_in, kept in fragment.adoptions:
        for value in _header_values(kept):
            users += value.users
        for value in _header_values(stand_in):
            users += _users_of_name(unit, kept, value.name)
    return users


def _header_values(region: Region) -> list[Value]:
    return [*region.header.arguments, *(region.guesses or {}).values()]


def _users_of_name(unit: Unit, region: Region, name: str) -> list[Op]:
    meanings = [lookup(region, name), unit.undefined.get(name), *unit.guesses.get(name, [])]
    return [
        user for value in meanings if value is not None for user in value.users if ancestor_in(region, user) is not None
    ]


def _forget(unit: Unit, region: Region, old: list[Item], adopted: list[Region], change: Change) -> None:
    for item in change.removed:
        binder.withdraw(unit, item)
        home = item.parent_region
        if home is not None and home is not region and (unit.duplicates or unit.duplicate_labels):
            binder.undefine(unit, home, item)
        if isinstance(item, Op):
            for inner in item.regions:
                binder.remove_guesses(unit, inner)
    for item in old:
        _note_names(unit, region, item, change)
        binder.undefine(unit, region, item)
    for kept in adopted:
        _note_names(unit, kept, kept.header, change)
        binder.undefine(unit, kept, kept.header)


def _define(unit: Unit, region: Region, item: Item, change: Change) -> None:
    binder.define(unit, region, item)
    _note_names(unit, region, item, change)


def _note_names(unit: Unit, region: Region, item: Item, change: Change) -> None:
    """Record the names of an item that comes or goes, and the other definitions of them."""
    for value in values_of(item):
        if value.name:
            change.renamed.append((region, value.name))
            rivals = unit.duplicates.get((region, value.name))
            if rivals:
                change.rebound += [rival.owner for rival in [region.names[value.name], *rivals] if rival.owner]
    if isinstance(item, Block) and (region, item.label) in unit.duplicate_labels:
        change.rebound += [region.labels[item.label], *unit.duplicate_labels[region, item.label]]


def _adopt(unit: Unit, stand_in: Region, kept: Region, change: Change) -> None:
    """Move a region to the new op, with all that the op's own text says about it."""
    old, new = kept.owner, stand_in.owner
    if old is None or new is None:
        return
    if (old, new) not in change.adoptions:
        change.adoptions.append((old, new))
    new.regions = tuple([kept if region is stand_in else region for region in new.regions])
    kept.owner = new
    kept.at, kept.width, kept.tail = stand_in.at, stand_in.width, stand_in.tail
    kept.needs_block, kept.implicit_terminator = stand_in.needs_block, stand_in.implicit_terminator
    kept.guesses = stand_in.guesses

    header, source = kept.header, stand_in.header
    header.arguments = source.arguments
    header.argument_locations = source.argument_locations
    header.argument_ats = source.argument_ats
    for value in _header_values(kept):
        if value.owner is source:
            value.owner = header
    source.region = None
    if header.run is not None:
        # Its run counts its arguments.
        splice(kept, None, 1, [header])
        change.rebound.append(header)
    _settle(kept, change)
    _define(unit, kept, header, change)
    binder.add_guesses(unit, kept)


def _settle(region: Region, change: Change) -> None:
    removed: list[Item] = []
    added: list[Item] = []
    settle(region, removed, added)
    change.removed += nested_items(removed)
    change.added += nested_items(added)
    for item in [*removed, *added]:
        gone = [item] if item.run is None else []
        if item is region.header:
            change.splices.append((region, None, first_item(region) if gone else next_item(item), gone))
        else:
            change.splices.append((region, last_item(region) if gone else previous_item(item), None, gone))


def _widen_around(region: Region, growth: int) -> None:
    op = region.owner
    while op is not None:
        op.width += growth
        run = op.run
        if run is None:
            return
        run.width += growth
        run.region.width += growth
        op = run.region.owner
