"""Walks over nested IR, none of which recurse."""

from irls.ir.core import Item, Op, Region
from irls.ir.runs import items_of


def nested_items(items: list[Item]) -> list[Item]:
    """`items` and all that they hold, each op before its regions."""
    found: list[Item] = []
    stack = items[::-1]
    while stack:
        item = stack.pop()
        found.append(item)
        if isinstance(item, Op) and item.regions:
            for region in item.regions[::-1]:
                stack += items_of(region)[::-1]
    return found


def walk(root: Op) -> list[Op]:
    """`root` and the ops inside it, in pre-order."""
    return [item for item in nested_items([root]) if isinstance(item, Op)]


def ancestors(item: Item) -> list[Op]:
    """The ops around `item`, innermost first."""
    found: list[Op] = []
    op = item.parent_op
    while op is not None:
        found.append(op)
        op = op.parent_op
    return found


def ancestor_in(region: Region, item: Item) -> Item | None:
    """`item` or the op around it that sits directly in `region`, or None if it is outside."""
    current: Item | None = item
    while current is not None and current.parent_region is not region:
        current = current.parent_op
    return current
