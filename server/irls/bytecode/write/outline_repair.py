"""Brings the outline of an earlier text up to date, by walking only the stretch of one region that edits touched.

What follows the stretch keeps its entries, with their indices, value IDs and lines shifted. The result gives the same
bytes as a fresh outline. Where that is not sure the repair gives up, and the outline must then be thrown away.
"""

from typing import Final

from librt.vecs import append, extend

from irls.analysis.isolation import restarts_numbering
from irls.analysis.numbering import first_value_id, value_id
from irls.base.buffer import Buffer
from irls.bytecode.write.outline import NO_LINE, BlockMark, Holder, HolderEnd, Mark, Outline, RegionMark
from irls.ir.core import Block, Item, Op, Region, Value, values_of
from irls.ir.implicit import LocationSource
from irls.ir.offsets import child_at, item_start, offset_in_region, region_start
from irls.ir.runs import items_of, precedes
from irls.ir.unit import Alias, Change, Unit
from irls.ir.walk import ancestor_in

# A repair does not pause, and asks for outside value IDs one by one. Past these, a fresh outline is better.
_WIDEST_STRETCH: Final = 64 * 1024
_MOST_NOTES: Final = 1000
_SPARE_SITES: Final = 4096


class Edits:
    """What has happened to a unit since it was outlined. `before` is the document of that time."""

    def __init__(self, unit: Unit, before: Buffer) -> None:
        self.before = before
        self.old_length = unit.body.width
        # How much text is untouched at the unit's start, and at its end.
        self.head = self.tail = self.old_length
        self.regions: set[Region] = set()
        self.rebound: set[Item] = set()
        self.repairable = True

    def note_text(self, head: int, tail: int) -> None:
        self.head = min(self.head, head)
        self.tail = min(self.tail, tail)

    def note(self, change: Change) -> None:
        if not self.repairable:
            return
        self.regions.update([splice[0] for splice in change.splices])
        self.rebound.update(change.rebound)
        self.rebound.difference_update(change.removed)
        # Any location may have come through an alias.
        aliases = any([isinstance(item, Alias) for item in change.removed + change.added])
        if aliases or len(self.regions) + len(self.rebound) > _MOST_NOTES:
            self.repairable = False
            self.regions.clear()
            self.rebound.clear()


class _Stretch:
    """`items[first:end]` of a region, from offset `start` to `stop`, stand where `mark.items[first:old_end]` stood."""

    def __init__(self, mark: RegionMark, items: list[Item], first: int, end: int) -> None:
        self.mark = mark
        self.items = items
        self.first = first
        self.end = end
        self.old_end = end + len(mark.items) - len(items)
        region = mark.region
        base = region_start(region)
        self.start = base + (offset_in_region(items[first]) if first < len(items) else region.width - region.tail)
        self.stop = base + (offset_in_region(items[end]) if end < len(items) else region.width)


def repair_outline(outline: Outline, edits: Edits, source: LocationSource) -> bool:
    """`source` has the new text, in which the unit must start where it did."""
    unit = outline.unit
    if not edits.repairable or outline.borrows_locations or unit.root is not outline.ops[0]:
        return False
    stretch = _find_stretch(outline, edits)
    if stretch is None or stretch.stop - stretch.start > _WIDEST_STRETCH:
        return False
    # An implicit module is located at its split marker, which the first item's text holds.
    if source.later_part and not stretch.start:
        return False
    if _move_sites(outline, stretch, edits, source) > len(outline.ops) + _SPARE_SITES:
        return False
    return _walk_again(outline, stretch, edits.rebound, source)


def _around(region: Region, unit: Unit) -> list[Region]:
    """From the unit's body down to `region`. Empty if that is no longer in the unit."""
    path = [region]
    while (outer := path[-1].parent_region) is not None:
        path.append(outer)
    return path[::-1] if path[-1] is unit.body else []


def _find_stretch(outline: Outline, edits: Edits) -> _Stretch | None:
    unit = outline.unit
    low, high = edits.head, unit.body.width - edits.tail
    paths = [path for path in [_around(region, unit) for region in edits.regions] if path]
    if not paths:
        return None
    depth = min([len(path) for path in paths]) - 1
    while depth and not _holds_all(paths, depth, low, high):
        depth -= 1
    region = paths[0][depth]
    mark = outline.region_marks.get(region)
    if mark is None or mark.holder.op is not region.owner:
        return None

    items, old = items_of(region), mark.items
    first = kept = 0
    shorter = min(len(items), len(old))
    while first < shorter and items[first] is old[first]:
        first += 1
    while kept < shorter - first and items[len(items) - 1 - kept] is old[len(old) - 1 - kept]:
        kept += 1
    end = len(items) - kept
    # An item may also have changed within.
    base = region_start(region)
    changed: set[Item | None] = {path[depth + 1].owner for path in paths if len(path) > depth + 1}
    for offset in (low, max(low, high - 1)):
        changed.add(child_at(region, offset - base)[0])
    for item in changed:
        index = len(items) if item is None else items.index(item)
        first, end = min(first, index), max(end, min(index + 1, len(items)))
    return _Stretch(mark, items, first, end)


def _holds_all(paths: list[list[Region]], depth: int, low: int, high: int) -> bool:
    region = paths[0][depth]
    start = region_start(region)
    return start <= low and high <= start + region.width and all([path[depth] is region for path in paths])


def _move_sites(outline: Outline, stretch: _Stretch, edits: Edits, source: LocationSource) -> int:
    """Strike out the sites in the stretch, and move those after it. Returns how many are out by now."""
    old_stop = stretch.stop - outline.unit.body.width + edits.old_length
    old = LocationSource(edits.before.text(0, source.start + old_stop), source.start, source.name)
    old.seek(old_stop)
    old_line, old_column = old.line, old.column
    source.seek(stretch.start)
    first_line, first_column = source.line, source.column
    source.seek(stretch.stop)
    more_lines, more_columns = source.line - old_line, source.column - old_column

    # The layout of the earlier text keeps the earlier columns.
    lines = outline.site_lines = outline.site_lines[:]
    columns = outline.site_columns = outline.site_columns[:]
    struck = 0
    for site in range(len(lines)):
        line = lines[site]
        if line > old_line:
            if more_lines:
                lines[site] = line + more_lines
        elif line == old_line and columns[site] >= old_column:
            lines[site] = line + more_lines
            columns[site] += more_columns
        elif line > first_line or line == NO_LINE or (line == first_line and columns[site] >= first_column):
            lines[site] = NO_LINE
            struck += 1
    return struck


def _place_before(outline: Outline, region: RegionMark, position: int) -> tuple[int, int]:
    """How many ops and marks come before the item that a region had at `position`, or before its end."""
    marks = outline.marks
    for number in range(position, len(region.items)):
        item = region.items[number]
        if isinstance(item, Block):
            return outline.blocks[item].before, marks.index(outline.blocks[item])
        if isinstance(item, Op):
            index = outline.ops.index(item, region.before)
            count = 0
            while count < len(marks) and marks[count].before <= index:
                count += 1
            return index, count
    for count in range(marks.index(region) + 1, len(marks)):
        mark = marks[count]
        if (isinstance(mark, RegionMark) or isinstance(mark, HolderEnd)) and mark.holder is region.holder:  # noqa: SIM101
            return mark.before, count
    raise AssertionError("a region has no end")


def _walk_again(outline: Outline, stretch: _Stretch, rebound: set[Item], source: LocationSource) -> bool:
    region = stretch.mark
    first, first_mark = _place_before(outline, region, stretch.first)
    old_end, old_end_mark = _place_before(outline, region, stretch.old_end)
    region_end = _place_before(outline, region, len(region.items))[0]
    first_use = _count_uses(outline, 0, first)
    old_end_use = first_use + _count_uses(outline, first, old_end)

    # Set aside all that follows the stretch, so that the ordinary walk can append to what precedes it.
    ops, forms, locations = outline.ops[old_end:], outline.uses[old_end:], outline.locations[old_end:]
    sites, ends, ids = outline.sites[old_end:], outline.ends[old_end:], outline.operand_ids[old_end_use:]
    marks = outline.marks[old_end_mark:]
    forward = outline.forward_uses
    later_blocks = _cut_blocks(region, outline.marks[first_mark:old_end_mark], marks)
    later_holders = [holder for holder in region.inner if holder.index >= old_end]
    region.inner = [holder for holder in region.inner if holder.index < first]
    _forget_marks(outline, outline.marks[first_mark:old_end_mark])
    outline.ops = outline.ops[:first]
    outline.sites, outline.ends = outline.sites[:first], outline.ends[:first]
    outline.operand_ids = outline.operand_ids[:first_use]
    del outline.uses[first:], outline.locations[first:], outline.marks[first_mark:]
    outline.forward_uses = {}

    enclosing = _enclosing(outline, region)
    region.holder.first_value = first_value_id(region.region, outline.unit) or 0
    first_value = region.next_value = region.holder.first_value + _values_before(region.region, stretch)
    region.offset = stretch.start
    first_block = max(len(region.blocks) - 1, 0)
    outline.walk_stretch(region, stretch.items[stretch.first : stretch.end], source)
    if outline.borrows_locations:
        return False
    region.items = stretch.items
    last_block = len(region.blocks) - 1
    end = len(outline.ops)
    more_ops, more_uses = end - old_end, len(outline.operand_ids) - old_end_use

    outside = outline.forward_uses
    outline.forward_uses = {use: value for use, value in forward.items() if use < first_use}
    outline.forward_uses.update({use + more_uses: value for use, value in forward.items() if use >= old_end_use})
    outline.ops += ops
    outline.uses += forms
    outline.locations += locations
    outline.sites = extend(outline.sites, sites)
    outline.operand_ids = extend(outline.operand_ids, ids)
    outline.marks += marks
    for index in ends:
        outline.ends = append(outline.ends, index + more_ops)
    for holder in enclosing:
        outline.ends[holder.index] += more_ops
    _shift_marks(marks, more_ops)
    region.inner += later_holders
    region.blocks += later_blocks
    _count_blocks(outline, region, first_block, last_block, region_end + more_ops)

    more_values = region.region.value_count - region.value_count
    region.value_count = region.region.value_count
    values = [value for item in stretch.items[stretch.first : stretch.end] for value in values_of(item)]
    new_ids = {value: first_value + number for number, value in enumerate(values)}
    for low, high in ((region.before, first), (end, region_end + more_ops)):
        _renumber_values(outline, low, high, first_value, new_ids, more_values)
    return _recount(outline, first, end, outside, rebound)


def _count_uses(outline: Outline, first: int, end: int) -> int:
    uses = outline.uses
    count = 0
    for index in range(first, end):
        count += uses[index].operand_count
    return count


def _cut_blocks(region: RegionMark, dropped: list[Mark], later: list[Mark]) -> list[BlockMark]:
    """Leave a region the blocks that start before the stretch, and return those that start after it."""
    holder = region.holder
    after: list[BlockMark] = []
    for mark in later:
        if isinstance(mark, BlockMark) and mark.holder is holder:
            after.append(mark)
        elif isinstance(mark, RegionMark) and mark.holder is holder:
            break
    inside = sum([isinstance(mark, BlockMark) and mark.holder is holder for mark in dropped])
    del region.blocks[len(region.blocks) - len(after) - inside :]
    return after


def _forget_marks(outline: Outline, marks: list[Mark]) -> None:
    for mark in marks:
        if isinstance(mark, BlockMark):
            del outline.blocks[mark.block]
        elif isinstance(mark, RegionMark):
            del outline.region_marks[mark.region]
        elif isinstance(mark, Holder):
            del outline.regions[mark]


def _enclosing(outline: Outline, mark: RegionMark) -> list[Holder]:
    """The ops around a region, whose offsets earlier repairs may have left behind."""
    holders: list[Holder] = []
    for region in _around(mark.region, outline.unit):
        around = outline.region_marks.get(region)
        if around is not None:
            around.holder.start = item_start(around.holder.op)
            holders.append(around.holder)
    return holders


def _values_before(region: Region, stretch: _Stretch) -> int:
    count = 0
    left = stretch.first
    for run in region.runs:
        if left < len(run.items):
            return count + sum([len(values_of(item)) for item in run.items[:left]])
        count += run.value_count
        left -= len(run.items)
    return count


def _shift_marks(marks: list[Mark], more_ops: int) -> None:
    for mark in marks:
        mark.before += more_ops
        if isinstance(mark, Holder):
            mark.index += more_ops


def _count_blocks(outline: Outline, region: RegionMark, first: int, last: int, region_end: int) -> None:
    """Number the blocks from `first` on, and count the ops of those up to `last`."""
    blocks = region.blocks
    for number in range(first, len(blocks)):
        block = blocks[number]
        block.number = number
        if number <= last:
            end = blocks[number + 1].before if number + 1 < len(blocks) else region_end
            index = block.before
            block.op_count = 0
            while index < end:
                block.op_count += 1
                index = outline.ends[index]


def _renumber_values(outline: Outline, first: int, end: int, lowest: int, new_ids: dict[Value, int], more: int) -> None:
    """For the uses by some ops outside the stretch, whose values start at `lowest` and are now `more` in number.

    An isolated op numbers its own values from 0, so those stay.
    """
    lowest_after = lowest + len(new_ids) - more
    ids, uses = outline.operand_ids, outline.uses
    isolated = {holder.index for holder in outline.regions if holder.isolated}
    use = _count_uses(outline, 0, first)
    index = first
    while index < end:
        for position in range(uses[index].operand_count):
            number = ids[use]
            if number >= lowest_after:
                ids[use] = number + more
            elif number >= lowest:
                # An op that now uses a value from elsewhere was rebound, and is looked at later.
                ids[use] = new_ids.get(outline.ops[index].operands[position], 0)
            use += 1
        index += 1
        after = outline.ends[index - 1]
        if after > index and index - 1 in isolated:
            use += _count_uses(outline, index, after)
            index = after


def _recount(outline: Outline, first: int, end: int, outside: dict[int, Value], rebound: set[Item]) -> bool:
    """Number the forms in order of first use, and look up the values that the walk did not meet."""
    for form in outline.forms.values():
        form.count = 0
    outline.forms = {}
    ops, uses = outline.ops, outline.uses
    use = 0
    for index in range(len(uses)):
        form = uses[index]
        if not form.count:
            form.number = len(outline.forms)
            outline.forms[form.form] = form
        form.count += 1
        walked = first <= index < end
        if walked or (rebound and ops[index] in rebound):
            op = ops[index]
            if op.form is not form.form:
                return False
            for position, value in enumerate(op.operands):
                if (not walked or use + position in outside) and not _look_up(outline, op, use + position, value):
                    return False
        use += form.operand_count

    outline.disordered = set(outline.forward_uses.values())
    for holder in outline.regions:
        if holder.isolated != restarts_numbering(holder.op):
            return False
        if not holder.isolated:
            outline.disordered.update(holder.op.operands)
    return True


def _look_up(outline: Outline, user: Op, use: int, value: Value) -> bool:
    number = value_id(value, outline.unit)
    owner, region = value.owner, value.region
    beside = None if region is None else ancestor_in(region, user)
    if number is None or owner is None or beside is None:
        return False
    outline.operand_ids[use] = number
    if precedes(owner, beside):
        outline.forward_uses.pop(use, None)
    else:
        outline.forward_uses[use] = value
    return True
