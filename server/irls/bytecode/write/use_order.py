"""Use-list orders, worked out by replaying the order in which MLIR's parser creates uses.

They depend on the structure of the IR alone, so the history of edits never reaches the bytes.
"""

from typing import Final

from irls.base.job import Job
from irls.bytecode.varint import flagged, varint
from irls.bytecode.write.outline import Outline
from irls.ir.core import Op, Value
from irls.ir.origin import UseOrder

_SLICE: Final = 4096
# Those of `llvm::DenseMap<unsigned, ...>`, in whose iteration order the orders of one op are written.
_FIRST_SLOTS: Final = 64
_HASH_FACTOR: Final = 37


def parsed_use_orders(outline: Outline) -> Job[dict[Value, UseOrder]]:
    """The order of each value whose uses the parser does not leave latest first."""
    orders: dict[Value, UseOrder] = {}
    shifts = _shifts(outline)
    moved = [operand for index in shifts for operand in outline.ops[index].operands]
    uses: dict[Value, list[tuple[int, int, int]]] = {
        value: [] for value in [*outline.disordered, *moved] if len(value.users) > 1
    }
    if not uses:
        return orders
    users = {user for value in uses for user in value.users}
    position = 0
    for start in range(0, len(outline.ops), _SLICE):
        position = _gather(outline, shifts, start, position, uses, users)
        yield
    for count, (value, found) in enumerate(uses.items()):
        order = _order(found, outline.forward_uses) if len(found) > 1 else None
        if order is not None:
            orders[value] = order
        if count % 256 == 255:
            yield
    return orders


def _shifts(outline: Outline) -> dict[int, int]:
    """How far ops are from their place in pre-order, where a syntax writes its regions in another order."""
    shifts: dict[int, int] = {}
    for holder, regions in outline.regions.items():
        if len(regions) > 1:
            bounds = [*[mark.before for mark in regions], outline.ends[holder.index]]
            start = bounds[0]
            for _, number in sorted([(mark.region.at, number) for number, mark in enumerate(regions)]):
                if start != bounds[number]:
                    for index in range(bounds[number], bounds[number + 1]):
                        shifts[index] = shifts.get(index, 0) + start - bounds[number]
                start += bounds[number + 1] - bounds[number]
    return shifts


def _gather(
    outline: Outline,
    shifts: dict[int, int],
    start: int,
    position: int,
    uses: dict[Value, list[tuple[int, int, int]]],
    users: set[Op],
) -> int:
    for index in range(start, min(start + _SLICE, len(outline.ops))):
        if outline.ops[index] not in users:
            position += outline.uses[index].operand_count
            continue
        for operand in outline.ops[index].operands:
            found = uses.get(operand)
            if found is not None:
                # These sort by creation: an op comes after all that it holds.
                found.append((outline.ends[index] + shifts.get(index, 0), -index, position))
            position += 1
    return position


def _order(uses: list[tuple[int, int, int]], forward: dict[int, Value]) -> UseOrder | None:
    created = [use[2] for use in sorted(uses)]
    # A new use goes in front. Those before the definition are then moved over, which reverses them.
    listed = [use for use in created[::-1] if use not in forward] + [use for use in created if use in forward]
    places = {use: place for place, use in enumerate(listed)}
    permutation = [places[use[2]] for use in uses[::-1]]
    moved = [rank for rank, place in enumerate(permutation) if place != rank]
    if not moved:
        return None
    if len(moved) < len(permutation) // 2:
        return UseOrder(True, tuple([number for rank in moved for number in (permutation[rank], rank)]))
    return UseOrder(False, tuple(permutation))


def use_order_bytes(values: tuple[Value, ...], orders: dict[Value, UseOrder]) -> bytes:
    """The orders of an op's results or a block's arguments. Empty if none of them has one."""
    positions = [value.index for value in values if value in orders]
    if not positions:
        return b""
    several = len(values) > 1
    pieces = [varint(len(positions))] if several else []
    for position in _slot_order(positions) if len(positions) > 1 else positions:
        order = orders[values[position]]
        if several:
            pieces.append(varint(position))
        pieces.append(flagged(len(order.numbers), order.pairs))
        pieces += [varint(number) for number in order.numbers]
    return b"".join(pieces)


def _slot_order(keys: list[int]) -> list[int]:
    slots = [-1] * _FIRST_SLOTS
    for count, key in enumerate(keys):
        if (count + 1) * 4 >= len(slots) * 3:
            kept = [old for old in slots if old >= 0]
            slots = [-1] * (len(slots) * 2)
            for old in kept:
                _insert(slots, old)
        _insert(slots, key)
    return [key for key in slots if key >= 0]


def _insert(slots: list[int], key: int) -> None:
    slot = key * _HASH_FACTOR % len(slots)
    step = 1
    while slots[slot] >= 0:
        slot = (slot + step) % len(slots)
        step += 1
    slots[slot] = key
