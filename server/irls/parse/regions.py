"""The items of a region that have no text: its entry block where no label starts one, and an implicit terminator."""

from irls.ir.build import new_op
from irls.ir.core import NO_TEXT, Block, Item, Op, Region
from irls.ir.forms import OpForm
from irls.ir.runs import fill, first_item, last_item, next_item, previous_item, splice
from irls.ir.traits import TERMINATOR
from irls.specs.spec import OpSpec


def fill_written(region: Region, items: list[Item]) -> None:
    """Give an empty region the items of its text, and those that they imply."""
    complete = list(items)
    if _needs_header(region, items[0] if items else None):
        complete.insert(0, region.header)
    form = _needed_terminator(region, items[-1] if items else None)
    if form is not None:
        complete.append(_terminator(form))
    fill(region, complete)


def settle(region: Region, removed: list[Item], added: list[Item]) -> None:
    """After a splice, add and remove implicit items until the region is as `fill_written` would make it."""
    has_header = region.header.run is not None
    if _needs_header(region, first_written(region)) != has_header:
        splice(region, None, int(has_header), [] if has_header else [region.header])
        (removed if has_header else added).append(region.header)
    form = _needed_terminator(region, last_written(region))
    last = last_item(region)
    if isinstance(last, Op) and last.at == NO_TEXT:
        if last.form is form:
            return
        splice(region, previous_item(last), 1, [])
        removed.append(last)
    if form is not None:
        added.append(_terminator(form))
        splice(region, last_item(region), 0, added[-1:])


def first_written(region: Region) -> Item | None:
    first = first_item(region)
    return first if first is None or first.at != NO_TEXT else next_written(first)


def last_written(region: Region) -> Item | None:
    last = last_item(region)
    return last if last is None or last.at != NO_TEXT else previous_written(last)


def next_written(item: Item) -> Item | None:
    following = next_item(item)
    return None if following is None or following.at == NO_TEXT else following


def previous_written(item: Item) -> Item | None:
    previous = previous_item(item)
    return None if previous is None or previous.at == NO_TEXT else previous


def _needs_header(region: Region, first: Item | None) -> bool:
    if region.header.arguments:
        return True
    if first is None:
        return region.needs_block or region.implicit_terminator is not None
    return not isinstance(first, Block)


def _needed_terminator(region: Region, last: Item | None) -> OpForm | None:
    return None if isinstance(last, Op) and last.has(TERMINATOR) else region.implicit_terminator


def _terminator(form: OpForm) -> Op:
    """A terminator such as `scf.forall.in_parallel` gets an empty block in each region that it declares."""
    regions = [Region() for spec in form.name.regions if not spec.variadic] if isinstance(form.name, OpSpec) else []
    for region in regions:
        fill(region, [region.header])
    return new_op(form, regions=regions)
