"""The last pass of the writer: the IR section, and the size of each op in it."""

from array import array

from librt.strings import BytesWriter
from librt.vecs import append, vec
from mypy_extensions import i64

from irls.bytecode import versions
from irls.bytecode.layout import ATTRIBUTES, OP_NAMES, RECORDS, STRINGS, TABLE_MASK, TYPES, ByteLayout, OpShape, node
from irls.bytecode.refusal import Refusal
from irls.bytecode.varint import BYTES, append_varint, varint, varint_width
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
        self.size = len(name) + 1 + len(middle)


def template(plan: OpPlan, tables: Tables, entries: EntrySections, pools: Pools, layout: ByteLayout) -> FormBytes:
    """Call it in the order of the ops, which is that of their records."""
    form = plan.use.form
    name = tables.op_names.tally.indices[plan.name]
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


def _as_array(numbers: vec[i64]) -> "array[int]":
    return array("q", bytes(memoryview(numbers)))


class IRSection:
    def __init__(
        self,
        outline: Outline,
        planner: Planner,
        tables: Tables,
        templates: list[FormBytes],
        orders: dict[Value, UseOrder],
        layout: ByteLayout,
        with_bytes: bool,
    ) -> None:
        self.sink = Sink()
        self._with_bytes = with_bytes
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
        # Bytes wait here for `sink`. `_size` includes them.
        self._output = BytesWriter()
        self._ordered = {value.owner for value in orders}
        self._size = 0
        self._own = layout.own
        self._locations = vec[i64](capacity=len(outline.ops))
        # For each op that is open: its start, its gap and where that ends, and the bytes of its ops so far.
        self._open: list[tuple[int, int, int, int]] = []
        self._nested = 0
        self._totals: dict[int, int] = {}
        self._flagged(1, False)

    def advance(self, budget: int) -> bool:
        """Write about `budget` more ops. Returns whether any are left."""
        marks = self._outline.marks
        count = len(self._outline.ops)
        while budget > 0:
            stop = marks[self._next_mark].before if self._next_mark < len(marks) else count
            if self._next_op < stop:
                stop = min(stop, self._next_op + budget)
                budget -= stop - self._next_op
                self._write_ops(stop)
            elif self._next_mark < len(marks):
                self._write_mark(marks[self._next_mark])
                self._next_mark += 1
                budget -= 1
            else:
                break
        self._flush()
        return self._next_op < count or self._next_mark < len(marks)

    def finish(self) -> None:
        layout = self._layout
        layout.ops = self._outline.ops
        layout.ends = _as_array(self._outline.ends)
        layout.locations = _as_array(self._locations)
        layout.totals = layout.own.copy()
        for index, total in self._totals.items():
            layout.totals[index] = total

    def _put(self, data: bytes) -> None:
        self._size += len(data)
        if self._with_bytes:
            self._output.write(data)

    def _number(self, value: int) -> None:
        self._size += varint_width(value)
        if self._with_bytes:
            append_varint(self._output, value)

    def _flagged(self, value: int, flag: bool) -> None:
        self._number(value * 2 + 1 if flag else value * 2)

    def _flush(self) -> None:
        if self._with_bytes:
            self.sink.write(self._output.getvalue())
            self._output.truncate(0)
        else:
            self.sink.skip(self._size - self.sink.size())

    def _write_ops(self, end: int) -> None:
        outline = self._outline
        ops, uses, ids = outline.ops, outline.uses, outline.operand_ids
        indices, serials = self._tables.attributes.tally.indices, self._planner.locations
        shapes = self._layout.shapes
        any_orders = len(self._ordered) > 0
        first = self._size
        for index in range(self._next_op, end):
            use = uses[index]
            shared = self._templates[use.number]
            start = self._size
            ordered = any_orders and ops[index] in self._ordered
            location = indices[serials[index]]
            self._size += shared.size + varint_width(location)
            if self._with_bytes:
                self._write_head(ops[index], shared, location, ordered)
            if use.operand_count:
                self._number(use.operand_count)
                for position in range(self._next_operand, self._next_operand + use.operand_count):
                    self._number(ids[position])
                self._next_operand += use.operand_count
            if use.branches:
                self._write_successors(ops[index])
            if ordered:
                self._put(use_order_bytes(ops[index].results, self._orders))
            self._own.append(self._size - start)
            self._locations = append(self._locations, location)
            shapes.append(shared.shape)
        self._nested += self._size - first
        self._next_op = end

    def _write_head(self, op: Op, shared: FormBytes, location: int, has_orders: bool) -> None:
        mask = shared.mask
        if len(op.operands):
            mask += versions.HAS_OPERANDS
        if len(op.successors):
            mask += versions.HAS_SUCCESSORS
        if len(op.regions):
            mask += versions.HAS_REGIONS
        if has_orders:
            mask += versions.HAS_USE_ORDERS
        output = self._output
        output.write(shared.name)
        output.append(mask)
        append_varint(output, location)
        output.write(shared.middle)

    def _write_successors(self, op: Op) -> None:
        if len(op.successors):
            self._number(len(op.successors))
        for successor in op.successors:
            mark = self._outline.blocks.get(successor)
            if mark is None:
                raise Refusal(f"`{successor.label}` is not defined", Place(op, successor.label))
            self._number(mark.number)

    def _write_mark(self, mark: Mark) -> None:
        if isinstance(mark, BlockMark):
            self._write_block(mark)
        elif isinstance(mark, RegionMark):
            self._number(len(mark.blocks))
            if mark.blocks:
                self._number(mark.region.value_count)
        elif isinstance(mark, Holder):
            self._open_op(mark)
        elif isinstance(mark, HolderEnd):
            self._close_op(mark.holder)

    def _open_op(self, holder: Holder) -> None:
        head = self._own[holder.index]
        start = self._size - head
        self._flagged(len(holder.op.regions), holder.isolated)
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
        self._flagged(mark.op_count, bool(arguments))
        if not arguments:
            return
        version = self._layout.version
        nodes = self._layout.argument_nodes.get(mark.holder.index)
        if nodes is None:
            nodes = self._layout.argument_nodes[mark.holder.index] = []
        self._number(len(arguments))
        serials = self._planner.arguments[mark]
        for position in range(0, len(serials), 2):
            type_, location_serial = self._tables.types.tally.indices[serials[position]], serials[position + 1]
            location = self._tables.attributes.tally.indices[location_serial]
            nodes.append(node(TYPES, type_))
            nodes.append(node(ATTRIBUTES, location))
            if version < versions.SHORT_ARGUMENTS:
                self._number(type_)
                self._number(location)
            elif location_serial == self._unknown:
                self._flagged(type_, False)
            else:
                self._flagged(type_, True)
                self._number(location)
        if version >= versions.USE_ORDERS:
            if mark.block in self._ordered:
                self._put(BYTES[versions.HAS_USE_ORDERS] + use_order_bytes(arguments, self._orders))
            else:
                self._put(BYTES[0])
