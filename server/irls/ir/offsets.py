"""Between items and offsets, which count from the start of their unit."""

from irls.ir.core import NO_TEXT, Block, Item, Op, Region


def written_regions(item: Item) -> list[Region]:
    """The regions that have text, in the order of the text."""
    if not isinstance(item, Op) or not item.regions:
        return []
    return sorted([region for region in item.regions if region.at != NO_TEXT], key=_at)


def _at(region: Region) -> int:
    return region.at


def offset_in_region(item: Item) -> int:
    run = item.run
    if run is None:
        return 0
    offset = 0
    runs = run.region.runs
    for index in range(run.index):
        offset += runs[index].width
    for other in run.items:
        if other is item:
            break
        offset += other.width
    return offset


def offset_in_owner(region: Region) -> int:
    if region.owner is None or region.at == NO_TEXT:
        return 0
    return region.at + sum([other.width for other in region.owner.regions if 0 <= other.at < region.at])


def item_start(item: Item) -> int:
    """Where the item's leading trivia starts."""
    offset = 0
    current: Item | None = item
    while current is not None and current.run is not None:
        region = current.run.region
        offset += offset_in_region(current) + offset_in_owner(region)
        current = region.owner
    return offset


def region_start(region: Region) -> int:
    return 0 if region.owner is None else item_start(region.owner) + offset_in_owner(region)


def spread(item: Item, at: int) -> int:
    """Turn an offset into the item's own text into one from the item's start."""
    if not isinstance(item, Op):
        return at
    return at + sum([region.width for region in item.regions if 0 <= region.at <= at])


def own_pieces(item: Item) -> list[tuple[int, int]]:
    """The ranges, from the item's start, that make up its own text."""
    pieces: list[tuple[int, int]] = []
    start = skipped = 0
    for region in written_regions(item):
        pieces.append((start, region.at + skipped))
        skipped += region.width
        start = region.at + skipped
    pieces.append((start, item.width))
    return pieces


def with_text(item: Item) -> Item:
    """The item itself, or its nearest parent that has text."""
    while item.at == NO_TEXT:
        region = item.region if isinstance(item, Block) else item.parent_region
        if region is None or region.owner is None:
            break
        item = region.owner
    return item


def child_at(region: Region, offset: int) -> tuple[Item | None, int]:
    """The item that holds `offset` from the region's start, and where it starts. None in the tail."""
    start = 0
    for run in region.runs:
        if offset < start + run.width:
            for item in run.items:
                if offset < start + item.width:
                    return item, start
                start += item.width
        start += run.width
    return None, start


def item_at(root: Region, offset: int) -> tuple[Item | None, int]:
    """The innermost item whose text, leading trivia included, holds `offset`, and where it starts."""
    found: Item | None = None
    found_start = base = 0
    region: Region | None = root
    while region is not None:
        item, start = child_at(region, offset - base)
        if item is None:
            break
        found, found_start = item, base + start
        region = None
        for inner in written_regions(item):
            base = found_start + offset_in_owner(inner)
            if base <= offset < base + inner.width:
                region = inner
                break
    return found, found_start
