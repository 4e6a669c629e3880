"""Builds ops, blocks and values as `scan` walks the IR section."""

from typing import cast

from irls.bytecode import versions
from irls.bytecode.layout import ATTRIBUTES, TYPES
from irls.bytecode.read.container import section_label
from irls.bytecode.read.decoder import Decoder
from irls.bytecode.read.records import FormReader
from irls.bytecode.read.scan import Listener, StoredShape
from irls.bytecode.refusal import DamagedBytecode
from irls.ir.build import count_capture
from irls.ir.core import NO_TEXT, Block, Item, Op, Region, Value
from irls.ir.forms import OpForm
from irls.ir.origin import Origin, UseOrder
from irls.ir.runs import fill
from irls.ir.terms.locations import UNKNOWN_LOCATION, Location
from irls.ir.terms.term import Type
from irls.ir.terms.types import UNKNOWN_TYPE
from irls.ir.unit import Unit


class _OpenRegion:
    def __init__(self, region: Region, blocks: int, first_value: int) -> None:
        self.region = region
        self.blocks = [region.header if position == 0 else Block("", region) for position in range(blocks)]
        self.items: list[Item] = []
        self.next_block = 0
        self.first_value = first_value
        self.next_value = first_value


class IRBuilder(Listener):
    def __init__(self, unit: Unit, origin: Origin, decoder: Decoder, forms: FormReader) -> None:
        self.ops: list[Op] = []
        self._unit = unit
        self._origin = origin
        self._decoder = decoder
        self._forms = forms
        # The values in reach, by ID. They are made when their region opens, so a use may come first.
        self._values: list[Value] = []
        self._regions = [_OpenRegion(unit.body, 1, 0)]
        # Each op whose regions are open, with the values that were in reach around it, and its regions so far.
        self._holders: list[tuple[Op, list[Value], list[Region]]] = []
        self._stored: list[StoredShape] = []
        self._result_types: dict[StoredShape, tuple[Type, ...]] = {}
        self._made: dict[tuple[object, ...], OpForm] = {}
        self._last_forms: dict[StoredShape, OpForm] = {}
        self._latest: tuple[Value, ...] = ()
        self._order_offsets: dict[Value, int] = {}

    def op(self, stored: StoredShape, location: int, operands: list[int], successors: list[int]) -> None:
        current = self._regions[-1]
        # Its own form has to wait for the types of operands that are defined later.
        op = Op(self._unit.top.form)
        op.location = self._location(location, stored.offset)
        if operands:
            op.operands = tuple([self._values[number] for number in operands])
            for operand in op.operands:
                operand.users.append(op)
        if successors:
            op.successors = tuple([current.blocks[number] for number in successors])
            for successor in op.successors:
                successor.users.append(op)
        types = self._result_types.get(stored)
        if types is None:
            types = self._result_types[stored] = self._forms.result_types(stored)
        op.results = self._define(types, op)
        current.items.append(op)
        self.ops.append(op)
        self._stored.append(stored)

    def use_order(self, position: int, order: UseOrder, offset: int) -> None:
        self._origin.use_orders[self._latest[position]] = order
        self._order_offsets[self._latest[position]] = offset

    def open_op(self, isolated: bool) -> None:
        self._holders.append((self.ops[-1], self._values, []))
        if isolated:
            self._origin.isolated.add(self.ops[-1])
            self._values = []

    def open_region(self, blocks: int, values: int) -> None:
        owner, _, regions = self._holders[-1]
        region = Region()
        region.owner = owner
        regions.append(region)
        self._regions.append(_OpenRegion(region, blocks, len(self._values)))
        self._values += [Value("", UNKNOWN_TYPE, None, 0) for _ in range(values)]

    def block(self, types: list[int], locations: list[int]) -> None:
        current = self._regions[-1]
        block = current.blocks[current.next_block]
        current.next_block += 1
        current.items.append(block)
        offset = self._stored[-1].offset if self._stored else 0
        block.arguments = self._define(tuple([cast(Type, self._decoder.term(TYPES, index)) for index in types]), block)
        block.argument_locations = tuple([self._location(index, offset) for index in locations])
        block.argument_ats = (NO_TEXT,) * len(types)

    def close_region(self) -> None:
        closed = self._regions.pop()
        fill(closed.region, closed.items)
        del self._values[closed.first_value :]

    def close_op(self) -> None:
        op, values, regions = self._holders.pop()
        op.regions = tuple(regions)
        self._values = values

    def complete(self, start: int, end: int) -> None:
        """Give some ops their forms and count their captures, once all regions are closed."""
        for index in range(start, min(end, len(self.ops))):
            op = self.ops[index]
            op.form = self._form(op, self._stored[index])
            region = op.parent_region
            for operand in op.operands:
                count_capture(region, operand.region, 1)

    def _form(self, op: Op, stored: StoredShape) -> OpForm:
        form = self._last_forms.get(stored)
        if form is not None and _has_types(op.operands, form.operand_types):
            return form
        types = tuple([operand.type for operand in op.operands])
        key: tuple[object, ...] = (stored, types)
        form = self._made.get(key)
        if form is None:
            form = self._made[key] = self._forms.form(stored, types)
        self._last_forms[stored] = form
        return form

    def check_use_orders(self) -> None:
        for value, order in list(self._origin.use_orders.items()):
            uses = len(value.users)
            if uses < 2:
                # MLIR ignores it.
                del self._origin.use_orders[value]
            elif not _is_permutation(order, uses):
                expected = f"a use-list order that permutes the value's {uses} uses"
                raise DamagedBytecode(section_label(versions.IR_SECTION), self._order_offsets[value], expected)

    def _define(self, types: tuple[Type, ...], owner: Op | Block) -> tuple[Value, ...]:
        current = self._regions[-1]
        first = current.next_value
        current.next_value = first + len(types)
        values = self._latest = tuple(self._values[first : current.next_value])
        for index, value in enumerate(values):
            value.type = types[index]
            value.owner = owner
            value.index = index
        return values

    def _location(self, index: int, offset: int) -> Location:
        term = UNKNOWN_LOCATION if index < 0 else self._decoder.term(ATTRIBUTES, index)
        found = self._decoder.registry.as_location(term)
        if found is None:
            raise DamagedBytecode(section_label(versions.IR_SECTION), offset, f"attribute {index} to be a location")
        return found


def _is_permutation(order: UseOrder, uses: int) -> bool:
    if not order.pairs:
        return sorted(order.numbers) == list(range(uses))
    sources, targets = order.numbers[::2], order.numbers[1::2]
    return sorted(sources) == sorted(set(targets)) and max(order.numbers, default=0) < uses


def _has_types(values: tuple[Value, ...], types: tuple[Type, ...]) -> bool:
    return len(values) == len(types) and all(values[index].type is types[index] for index in range(len(types)))
