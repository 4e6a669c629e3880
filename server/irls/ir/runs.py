"""The order of a region's items: changing it, and moving along it.

No run is empty, and each caches its sums, so a position costs one pass over the runs and one run.
"""

from typing import Final

from irls.ir.core import Block, Item, Op, Region, Run

RUN_LENGTH: Final = 128


def fill(region: Region, items: list[Item]) -> None:
    """Give an empty region its items. Each op must come after some block."""
    _replace_runs(region, 0, 0, items)
    _assign_blocks(items, None)


def splice(region: Region, after: Item | None, count: int, items: list[Item]) -> None:
    """Replace the `count` items that follow `after`, or the region's start, with `items`."""
    first = 0
    start = 0
    if after is not None and after.run is not None:
        first = after.run.index
        start = after.run.items.index(after) + 1
    last = first
    pool: list[Item] = []
    # Taking in a neighbour when few items are left keeps runs from crumbling.
    while last < len(region.runs) and len(pool) < start + count + RUN_LENGTH // 4:
        pool += region.runs[last].items
        last += 1
    for item in pool[start : start + count]:
        item.run = None
    pool[start : start + count] = items
    _replace_runs(region, first, last, pool)

    block = _assign_blocks(items, _block_at(after))
    following = next_item(items[-1]) if items else first_item(region) if after is None else next_item(after)
    if following is not None and not isinstance(following, Block):
        for op in _ops_from(following, block):
            op.block = block


def _block_at(item: Item | None) -> Block | None:
    found = nearest_op_or_block(item, -1)
    return found.block if isinstance(found, Op) else found


def _assign_blocks(items: list[Item], block: Block | None) -> Block | None:
    for item in items:
        if isinstance(item, Op):
            item.block = block
        elif isinstance(item, Block):
            block = item
    return block


def _replace_runs(region: Region, first: int, last: int, items: list[Item]) -> None:
    for run in region.runs[first:last]:
        _add_sums(run, -1)
        run.items = []
    count = (len(items) + RUN_LENGTH - 1) // RUN_LENGTH
    runs = [
        _make_run(region, first + k, items[k * len(items) // count : (k + 1) * len(items) // count])
        for k in range(count)
    ]
    region.runs[first:last] = runs
    if count != last - first:
        for index in range(first + count, len(region.runs)):
            region.runs[index].index = index


def _make_run(region: Region, index: int, items: list[Item]) -> Run:
    run = Run(region, index, items)
    for item in items:
        item.run = run
        run.width += item.width
        if isinstance(item, Op):
            run.op_count += 1
            run.value_count += len(item.results)
        elif isinstance(item, Block):
            run.block_count += 1
            run.value_count += len(item.arguments)
    _add_sums(run, 1)
    return run


def _add_sums(run: Run, sign: int) -> None:
    region = run.region
    region.width += sign * run.width
    region.op_count += sign * run.op_count
    region.block_count += sign * run.block_count
    region.value_count += sign * run.value_count


def first_item(region: Region) -> Item | None:
    return region.runs[0].items[0] if region.runs else None


def last_item(region: Region) -> Item | None:
    return region.runs[-1].items[-1] if region.runs else None


def next_item(item: Item) -> Item | None:
    run = item.run
    if run is None:
        return None
    index = run.items.index(item) + 1
    if index < len(run.items):
        return run.items[index]
    runs = run.region.runs
    return runs[run.index + 1].items[0] if run.index + 1 < len(runs) else None


def previous_item(item: Item) -> Item | None:
    run = item.run
    if run is None:
        return None
    index = run.items.index(item)
    if index:
        return run.items[index - 1]
    return run.region.runs[run.index - 1].items[-1] if run.index else None


def nearest_op_or_block(item: Item | None, step: int) -> Op | Block | None:
    """`item`, or the first after it (`step` is 1) or before it (-1). A table of aliases is skipped run by run."""
    if item is None or isinstance(item, (Op, Block)):
        return item
    run = item.run
    if run is None:
        return None
    runs, index = run.region.runs, run.index
    while 0 <= index < len(runs):
        if runs[index].op_count or runs[index].block_count:
            items = runs[index].items[::step]
            for other in items[items.index(item) :] if index == run.index else items:
                if isinstance(other, (Op, Block)):
                    return other
        index += step
    return None


def precedes(first: Item, second: Item) -> bool:
    """Whether `first` comes before `second`, both being in one region."""
    a, b = first.run, second.run
    if a is None or b is None:
        return False
    return a.items.index(first) < a.items.index(second) if a is b else a.index < b.index


def items_of(region: Region) -> list[Item]:
    items: list[Item] = []
    for run in region.runs:
        items += run.items
    return items


def ops_in(region: Region) -> list[Op]:
    """The ops of all its blocks, without those nested in them."""
    return [item for run in region.runs for item in run.items if isinstance(item, Op)]


def ops_of(block: Block) -> list[Op]:
    following = next_item(block)
    return [] if following is None else _ops_from(following, None)


def _ops_from(start: Item, settled: Block | None) -> list[Op]:
    """The ops from `start` to the next label, or to the first that already belongs to `settled`."""
    ops: list[Op] = []
    run = start.run
    if run is None:
        return ops
    runs = run.region.runs
    skip = run.items.index(start)
    for index in range(run.index, len(runs)):
        items = runs[index].items
        for position in range(skip, len(items)):
            item = items[position]
            if isinstance(item, Block):
                return ops
            if isinstance(item, Op):
                if settled is not None and item.block is settled:
                    return ops
                ops.append(item)
        skip = 0
    return ops


def last_op(block: Block) -> Op | None:
    """The op that ends `block`, found without visiting the runs in between."""
    run = block.run
    if run is None:
        return None
    runs = run.region.runs
    found: Op | None = None
    skip = run.items.index(block) + 1
    for index in range(run.index, len(runs)):
        items = runs[index].items
        if not runs[index].block_count and isinstance(items[-1], Op):
            skip = len(items) - 1
        for position in range(skip, len(items)):
            item = items[position]
            if isinstance(item, Block):
                return found
            if isinstance(item, Op):
                found = item
        skip = 0
    return found
