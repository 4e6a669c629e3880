"""Value and block IDs as the bytecode writer assigns them.

A region numbers all of its own values before a nested region gets any, so a definition lower in
the file can shift the IDs inside an earlier loop. An ID is None where opaque or broken text might
hide a value that counts towards it.
"""

from irls.analysis.isolation import isolation_of, restarts_numbering
from irls.ir.core import Block, Item, Op, Region, Value
from irls.ir.runs import precedes
from irls.ir.unit import Junk, Unit


def value_id(value: Value, unit: Unit) -> int | None:
    owner = value.owner
    region = None if owner is None else owner.parent_region
    if owner is None or region is None or _hides_values(unit, region, owner):
        return None
    first = first_value_id(region, unit)
    return None if first is None else first + _counts_before(owner)[0] + value.index


def block_id(block: Block) -> int | None:
    """The block's position in its region, by which successors name it."""
    return None if block.run is None else _counts_before(block)[1]


def first_value_id(region: Region, unit: Unit) -> int | None:
    """The ID of the first value that `region` defines."""
    first = 0
    op = region.owner
    while op is not None and op.parent_region is not None:
        if op.form.opaque:
            return None
        if restarts_numbering(op):
            break
        if unit.opaque_ops or unit.undefined:
            isolation = isolation_of(op)
            if isolation is None or isolation.isolated is None:
                return None
        # Sibling regions cannot see each other, so they share a starting ID.
        outer = op.parent_region
        if _hides_values(unit, outer, None):
            return None
        first += outer.value_count
        op = outer.owner
    return first


def numbering_root(region: Region) -> Op | None:
    """The op around `region` at which value IDs start again from 0."""
    op = region.owner
    while op is not None and op.parent_op is not None and not restarts_numbering(op):
        op = op.parent_op
    return op


def _hides_values(unit: Unit, region: Region, before: Item | None) -> bool:
    # An op that names any result names them all, so only an opaque op without names can hide some.
    suspects: list[Item] = [op for op in unit.opaque_ops if not op.results and op.parent_region is region]
    suspects += [item for item in unit.syntax_errors if isinstance(item, Block | Junk) and item.parent_region is region]
    return any(before is None or precedes(item, before) for item in suspects)


def _counts_before(item: Item) -> tuple[int, int]:
    """How many values and blocks its region has before `item`."""
    values = blocks = 0
    run = item.run
    if run is None:
        return values, blocks
    for earlier in run.region.runs[: run.index]:
        values += earlier.value_count
        blocks += earlier.block_count
    for other in run.items:
        if other is item:
            break
        if isinstance(other, Op):
            values += len(other.results)
        elif isinstance(other, Block):
            values += len(other.arguments)
            blocks += 1
    return values, blocks
