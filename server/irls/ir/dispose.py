"""Taking dead IR apart, so that reference counts free it without the cyclic collector."""

from irls.base.job import Job
from irls.ir.core import Block, Item, Op, Region, Value


def dispose(items: list[Item]) -> Job[None]:
    """Empty `items`, and all that they hold. Nothing alive may refer to them. A later call resumes."""
    count = 0
    while items:
        item = items.pop()
        item.run = None
        if isinstance(item, Op):
            _release(item.results)
            for region in item.regions:
                # An op that was read again may have taken it over.
                if region.owner is item:
                    _empty(region, items)
            item.block = None
            item.operands = item.results = ()
            item.successors = ()
            item.regions = ()
        elif isinstance(item, Block):
            _release(item.arguments)
            item.arguments = ()
            item.region = None
            item.users = []
        count += 1
        if not count % 1024:
            yield


def _release(values: tuple[Value, ...]) -> None:
    for value in values:
        value.owner = None
        value.users.clear()


def _empty(region: Region, items: list[Item]) -> None:
    items.append(region.header)
    for run in region.runs:
        items += run.items
        run.items = []
    region.runs = []
    region.owner = None
    region.names = {}
    region.labels = {}
    region.guesses = None
