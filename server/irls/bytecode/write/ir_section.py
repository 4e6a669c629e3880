"""The last pass of the writer: the IR section, and the size of each op in it."""

from irls.bytecode import versions
from irls.bytecode.layout import ATTRIBUTES, OP_NAMES, RECORDS, STRINGS, TABLE_MASK, TYPES, ByteLayout, OpShape, node
from irls.bytecode.refusal import Refusal
from irls.bytecode.varint import BYTES, flagged, varint
from irls.bytecode.write.op_plans import OpPlan, Planner
from irls.bytecode.write.outline import BlockMark, Holder, HolderEnd, Mark, Outline, RegionMark
from irls.bytecode.write.pools import Pools
from irls.bytecode.write.sink import Chunk, Sink
from irls.bytecode.write.table_sections import EntrySections, entry_node
from irls.bytecode.write.tables import Tables
from irls.bytecode.write.use_order import use_order_bytes
from irls.ir.core import Op, Value
from irls.ir.findings import Place
from irls.ir.origin import UseOrder
from irls.ir.terms.locations import UNKNOWN_LOCATION


class FormBytes:
    """The bytes that all ops of one form share: those before the mask, and those after the location."""

    def __init__(self, name: bytes, mask: int, middle: bytes, shape: OpShape) -> None:
        self.name = name
        self.mask = mask
        self.middle = middle
        self.shape = shape


def template(plan: OpPlan, tables: Tables, entries: EntrySections, pools: Pools, layout: ByteLayout) -> FormBytes:
    """Call it in the order of the ops, which is that of their records."""
    form = plan.use.form
    name = tables.op_names.indices[plan.name]
    nodes = [node(OP_NAMES, name), *[entry_node(entry) for entry in plan.entries()]]
    mask = 0
    middle: list[bytes] = []
    record = -1
    if plan.dictionary is not None:
        mask |= versions.HAS_ATTRIBUTES
        middle.append(varint(plan.dictionary.index()))
    if plan.record is not None:
        mask |= versions.HAS_PROPERTIES
        pieces: list[Chunk] = []
        children: list[int] = []
        entries.resolve(plan.record, pieces, children)
        record = pools.record(b"".join(pieces), plan.use.count)
        layout.tables[RECORDS].children[record] = [child for child in children if child & TABLE_MASK == STRINGS]
        nodes.append(node(RECORDS, record))
        middle.append(varint(record))
    if plan.results:
        mask |= versions.HAS_RESULTS
        middle.append(varint(len(plan.results)))
        middle += [varint(result.index()) for result in plan.results]
    shape = OpShape(form.name.name, nodes, record)
    shape.name_symbol(form.get("sym_name"))
    return FormBytes(varint(name), mask, b"".join(middle), shape)


class IRSection:
    def __init__(
        self,
        outline: Outline,
        planner: Planner,
        tables: Tables,
        templates: list[FormBytes],
        orders: dict[Value, UseOrder],
        layout: ByteLayout,
    ) -> None:
        self.sink = Sink()
        self._outline = outline
        self._planner = planner
        self._tables = tables
        self._templates = templates
        self._orders = orders
        self._layout = layout
        unknown = tables.entries.get(UNKNOWN_LOCATION)
        self._unknown = -1 if unknown is None else unknown.serial
        self._next_op = 0
        self._next_operand = 0
        self._next_mark = 0
        # Bytes wait here to be joined in bulk. `_size` includes them.
        self._pieces: list[bytes] = []
        self._size = 0
        self._own: list[int] = []
        self._locations: list[int] = []
        # For each op that is open: its start, its gap and where that ends, and the bytes of its ops so far.
        self._open: list[tuple[int, int, int, int]] = []
        self._nested = 0
        self._totals: dict[int, int] = {}
        self._put(flagged(1, False))

    def advance(self, budget: int) -> bool:
        """Write about `budget` more ops. Returns whether any are left."""
        marks = self._outline.marks
        count = len(self._outline.ops)
        while budget > 0:
            budget -= 1
            if self._next_mark < len(marks) and marks[self._next_mark].before == self._next_op:
                self._write_mark(marks[self._next_mark])
                self._next_mark += 1
            elif self._next_op < count:
                self._write_op(self._next_op)
                self._next_op += 1
            else:
                break
        self._flush()
        layout = self._layout
        layout.ends.fromlist(self._outline.ends[len(layout.ends) : self._next_op])
        layout.own.fromlist(self._own[len(layout.own) :])
        layout.locations.fromlist(self._locations)
        self._locations = []
        return self._next_op < count or self._next_mark < len(marks)

    def finish(self) -> None:
        layout = self._layout
        layout.ops = self._outline.ops
        layout.totals = layout.own[:]
        for index, total in self._totals.items():
            layout.own[index] = self._own[index]
            layout.totals[index] = total

    def _put(self, data: bytes) -> None:
        self._pieces.append(data)
        self._size += len(data)

    def _flush(self) -> None:
        self.sink.write(b"".join(self._pieces))
        self._pieces = []

    def _write_op(self, index: int) -> None:
        outline = self._outline
        op = outline.ops[index]
        shared = self._templates[outline.uses[index].number]
        start = self._size
        orders = use_order_bytes(op.results, self._orders) if self._orders else b""
        operands = len(op.operands)
        mask = shared.mask
        if operands:
            mask += versions.HAS_OPERANDS
        if op.successors:
            mask += versions.HAS_SUCCESSORS
        if op.regions:
            mask += versions.HAS_REGIONS
        if orders:
            mask += versions.HAS_USE_ORDERS
        location = self._tables.attributes.indices[self._planner.locations[index]]
        self._put(shared.name)
        self._put(BYTES[mask])
        self._put(varint(location))
        self._put(shared.middle)
        if operands:
            self._put(varint(operands))
            for position in range(self._next_operand, self._next_operand + operands):
                self._put(varint(outline.operand_ids[position]))
            self._next_operand += operands
        if op.successors:
            self._write_successors(op)
        if orders:
            self._put(orders)
        self._own.append(self._size - start)
        self._nested += self._size - start
        self._locations.append(location)
        self._layout.shapes.append(shared.shape)

    def _write_successors(self, op: Op) -> None:
        self._put(varint(len(op.successors)))
        for successor in op.successors:
            mark = self._outline.blocks.get(successor)
            if mark is None:
                raise Refusal(f"`{successor.label}` is not defined", Place(op, successor.label))
            self._put(varint(mark.number))

    def _write_mark(self, mark: Mark) -> None:
        if isinstance(mark, BlockMark):
            self._write_block(mark)
        elif isinstance(mark, RegionMark):
            self._put(varint(len(mark.blocks)))
            if mark.blocks:
                self._put(varint(mark.region.value_count))
        elif isinstance(mark, Holder):
            self._open_op(mark)
        elif isinstance(mark, HolderEnd):
            self._close_op(mark.holder)

    def _open_op(self, holder: Holder) -> None:
        head = self._own[holder.index]
        start = self._size - head
        self._put(flagged(len(holder.op.regions), holder.isolated))
        gap = -1
        if holder.isolated and self._layout.version >= versions.NESTED_SECTIONS:
            self._flush()
            gap = self.sink.reserve()
        self._open.append((start, gap, self._size, self._nested - head))
        self._nested = 0

    def _close_op(self, holder: Holder) -> None:
        start, gap, body, earlier = self._open.pop()
        if gap >= 0:
            header = BYTES[versions.IR_SECTION] + varint(self._size - body)
            self.sink.fill(gap, header)
            self._size += len(header)
        total = self._totals[holder.index] = self._size - start
        self._own[holder.index] = total - self._nested
        self._nested = earlier + total

    def _write_block(self, mark: BlockMark) -> None:
        arguments = mark.block.arguments
        self._put(flagged(mark.op_count, bool(arguments)))
        if not arguments:
            return
        version = self._layout.version
        nodes = self._layout.argument_nodes.setdefault(mark.holder.index, [])
        self._put(varint(len(arguments)))
        for type_serial, location_serial in self._planner.arguments[mark]:
            type_ = self._tables.types.indices[type_serial]
            location = self._tables.attributes.indices[location_serial]
            nodes.append(node(TYPES, type_))
            nodes.append(node(ATTRIBUTES, location))
            if version < versions.SHORT_ARGUMENTS:
                self._put(varint(type_) + varint(location))
            elif location_serial == self._unknown:
                self._put(flagged(type_, False))
            else:
                self._put(flagged(type_, True) + varint(location))
        if version >= versions.USE_ORDERS:
            orders = use_order_bytes(arguments, self._orders) if self._orders else b""
            self._put(BYTES[versions.HAS_USE_ORDERS if orders else 0] + orders)
