"""The first pass of the writer: the IR as flat lists in pre-order, with value IDs and source positions."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from irls.analysis.isolation import restarts_numbering
from irls.bytecode.refusal import Refusal
from irls.ir.core import NO_TEXT, Block, Item, Op, Region, Value
from irls.ir.findings import Place
from irls.ir.forms import OpForm
from irls.ir.implicit import LocationSource
from irls.ir.offsets import item_start, offset_in_owner, spread
from irls.ir.runs import items_of
from irls.ir.terms.locations import UNKNOWN_LOCATION, Location, LocationAlias, OperandLocation
from irls.ir.unit import Unit

NO_SITE: Final = -1
# The line of a site that an edit removed.
NO_LINE: Final = -1


class FormUse:
    """One `OpForm` in this file. Later passes work out its references and bytes once."""

    def __init__(self, form: OpForm, number: int, operand_count: int) -> None:
        self.form = form
        self.number = number
        self.operand_count = operand_count
        self.count = 0
        # Whether some of its ops may have successors.
        self.branches = False


class Mark:
    """A point between ops where the structure changes. It comes just before the op at index `before`.

    Marks form no cycles, so that they are freed without the collector.
    """

    def __init__(self, before: int) -> None:
        self.before = before


class Holder(Mark):
    """The start of an op's regions."""

    def __init__(self, index: int, op: Op, start: int, outer: "Holder | None") -> None:
        super().__init__(index + 1)
        self.index = index
        self.op = op
        self.isolated = restarts_numbering(op)
        self.start = start
        self.first_value = 0
        self.first_result = 0
        # For an op without text, the nearest one around it that has some.
        self.anchor: Holder | None = None if outer is None or op.at != NO_TEXT else outer.anchor or outer
        self.site = NO_SITE
        # By offset in the op's own text, where a syntax may name an argument once for several regions.
        self.argument_sites: dict[int, int] = {}


class HolderEnd(Mark):
    def __init__(self, before: int, holder: Holder) -> None:
        super().__init__(before)
        self.holder = holder


class BlockMark(Mark):
    def __init__(self, before: int, block: Block, number: int, holder: Holder) -> None:
        super().__init__(before)
        self.block = block
        self.number = number
        self.holder = holder
        self.op_count = 0
        # Per argument: its `Location`, or the number of its site.
        self.locations: list[object] = []


class RegionMark(Mark):
    def __init__(self, before: int, region: Region, holder: Holder) -> None:
        super().__init__(before)
        self.region = region
        self.holder = holder
        self.blocks: list[BlockMark] = []
        self.inner: list[Holder] = []
        self.items = items_of(region)
        self.value_count = region.value_count
        # How far the walk has come.
        self.position = 0
        self.offset = holder.start + offset_in_owner(region)
        self.next_value = holder.first_value


class Outline:
    """A *site* is a position in the text that serves as an implicit location."""

    def __init__(self, unit: Unit, source: LocationSource | None, strip_locations: bool) -> None:
        self.unit = unit
        self.ops: list[Op] = []
        self.uses: list[FormUse] = []
        # Per op: its location, or else its site.
        self.locations: list[Location | None] = []
        self.sites = vec[i64]()
        self.ends = vec[i64]()
        # The IDs of all operands, op after op. A use is known by its position here.
        self.operand_ids = vec[i64]()
        self.forward_uses: dict[int, Value] = {}
        # The values whose uses MLIR's parser may leave in an order other than the default.
        self.disordered: set[Value] = set()
        self.blocks: dict[Block, BlockMark] = {}
        self.marks: list[Mark] = []
        self.regions: dict[Holder, list[RegionMark]] = {}
        self.region_marks: dict[Region, RegionMark] = {}
        self.forms: dict[OpForm, FormUse] = {}
        self.site_lines = vec[i64]()
        self.site_columns = vec[i64]()
        # Whether some block argument has the location of another value.
        self.borrows_locations = False

        self._source = source
        self._strip = strip_locations
        self._value_ids: dict[Value, int] = {}
        self._op_indices: dict[Op, int] = {}
        self._aliases: dict[Location, Location] = {}
        self._stack: list[RegionMark] = []
        root = unit.root
        self.root = self._add_op(root, item_start(root), None)

    def advance(self, budget: int) -> bool:
        """Walk about `budget` items further. Returns whether any are left."""
        while self._stack and budget > 0:
            mark = self._stack[-1]
            if mark.position == len(mark.items):
                self._stack.pop()
                self._next_region(mark.holder)
            else:
                item = mark.items[mark.position]
                mark.position += 1
                self._add_item(item, mark)
            budget -= 1
        return bool(self._stack)

    def finish(self) -> None:
        for position, value in self.forward_uses.items():
            if value not in self._value_ids:
                raise Refusal(f"`{value.name}` is not defined", Place(value.users[0], value.name))
            self.operand_ids[position] = self._value_ids[value]
            self.disordered.add(value)
        self._end_walk()

    def walk_stretch(self, mark: RegionMark, items: list[Item], source: LocationSource) -> None:
        """For a repair: append some items of a region. Uses of values from elsewhere are left in `forward_uses`."""
        self._source = source
        for item in items:
            self._add_item(item, mark)
            while self.advance(1):
                pass
        self._end_walk()

    def _end_walk(self) -> None:
        self._source = None
        self._value_ids = {}
        self._op_indices = {}
        self._aliases = {}

    def _add_item(self, item: Item, mark: RegionMark) -> None:
        start = mark.offset
        mark.offset = start + item.width
        if isinstance(item, Op):
            mark.blocks[-1].op_count += 1
            self._add_op(item, start, mark)
        elif isinstance(item, Block):
            self._add_block(item, start, mark)

    def _add_op(self, op: Op, start: int, mark: RegionMark | None) -> Holder | None:
        index = len(self.ops)
        self.ops.append(op)
        self.ends = append(self.ends, index + 1)
        use = self.forms.get(op.form)
        if use is None:
            use = self.forms[op.form] = FormUse(op.form, len(self.forms), len(op.operands))
        use.count += 1
        if len(op.successors):
            use.branches = True
        self.uses.append(use)

        value_ids = self._value_ids
        for operand in op.operands:
            known = value_ids.get(operand)
            if known is None:
                self.forward_uses[len(self.operand_ids)] = operand
                self.operand_ids = append(self.operand_ids, 0)
            else:
                self.operand_ids = append(self.operand_ids, known)
        first_result = 0
        if mark is not None:
            first_result = mark.next_value
            mark.next_value = first_result + len(op.results)

        location = self._given(op.location, op)
        site = NO_SITE
        self.locations.append(location)
        if location is not None:
            self.sites = append(self.sites, NO_SITE)
        elif op.at == NO_TEXT and mark is not None:
            self.sites = append(self.sites, self._anchor_site(mark.holder))
        else:
            site = self._op_site(op, start)
            self.sites = append(self.sites, site)

        if not op.regions:
            self._define(op.results, first_result)
            return None
        holder = Holder(index, op, start, None if mark is None else mark.holder)
        holder.site = site
        holder.first_result = first_result
        if mark is not None:
            mark.inner.append(holder)
            if not holder.isolated:
                holder.first_value = mark.holder.first_value + mark.region.value_count
                # The parser creates an op after its regions, so after the uses in them.
                self.disordered.update(op.operands)
        self.marks.append(holder)
        self.regions[holder] = []
        self._next_region(holder)
        return holder

    def _next_region(self, holder: Holder) -> None:
        op = holder.op
        count = len(self.ops)
        begun = self.regions[holder]
        if len(begun) < len(op.regions):
            mark = RegionMark(count, op.regions[len(begun)], holder)
            begun.append(mark)
            self.region_marks[mark.region] = mark
            self.marks.append(mark)
            self._stack.append(mark)
        else:
            self.ends[holder.index] = count
            self.marks.append(HolderEnd(count, holder))
            self._define(op.results, holder.first_result)

    def _add_block(self, block: Block, start: int, mark: RegionMark) -> None:
        holder = mark.holder
        added = BlockMark(len(self.ops), block, len(mark.blocks), holder)
        self.blocks[block] = added
        mark.blocks.append(added)
        self.marks.append(added)
        self._define(block.arguments, mark.next_value)
        mark.next_value += len(block.arguments)
        for position in range(len(block.arguments)):
            location = self._given(block.argument_locations[position], block)
            at = block.argument_ats[position]
            if isinstance(location, OperandLocation):
                added.locations.append(self._location_of(holder.op.operands[location.index], holder.op))
            elif location is not None:
                added.locations.append(location)
            elif at == NO_TEXT:
                added.locations.append(self._anchor_site(holder))
            elif block.at == NO_TEXT:
                if at not in holder.argument_sites:
                    holder.argument_sites[at] = self._new_site(holder.start + spread(holder.op, at))
                added.locations.append(holder.argument_sites[at])
            else:
                added.locations.append(self._new_site(start + at))

    def _define(self, values: tuple[Value, ...], first: int) -> None:
        for value in values:
            self._value_ids[value] = first
            first += 1

    def _given(self, location: Location | None, item: Item) -> Location | None:
        """The location to write, or None if it is an implicit one."""
        if self._strip:
            return UNKNOWN_LOCATION
        if location is None:
            return UNKNOWN_LOCATION if self._source is None else None
        if not isinstance(location, LocationAlias):
            return location
        resolved = self._aliases.get(location) or self.unit.resolve(location)
        if resolved is None:
            raise Refusal(f"`{location.name}` does not name a location", Place(item, location.name))
        self._aliases[location] = resolved
        return resolved

    def _location_of(self, value: Value, user: Op) -> object:
        owner = value.owner
        self.borrows_locations = True
        if owner is None or value not in self._value_ids:
            raise Refusal(f"`{user.name}` takes a location from `{value.name}`, which is defined later", Place(user))
        if isinstance(owner, Block):
            return self.blocks[owner].locations[value.index]
        for index in range(len(self._op_indices), len(self.ops)):
            self._op_indices[self.ops[index]] = index
        index = self._op_indices[owner]
        return self.locations[index] or self.sites[index]

    def _anchor_site(self, holder: Holder) -> int:
        anchor = holder.anchor or holder
        if anchor.site == NO_SITE:
            anchor.site = self._op_site(anchor.op, anchor.start)
        return anchor.site

    def _op_site(self, op: Op, start: int) -> int:
        assert self._source is not None
        return self._new_site(NO_TEXT if op.at == NO_TEXT else self._source.op_offset(op, start + op.at))

    def _new_site(self, offset: int) -> int:
        source = self._source
        assert source is not None
        source.seek(offset)
        self.site_lines = append(self.site_lines, source.line)
        self.site_columns = append(self.site_columns, source.column)
        return len(self.site_lines) - 1
