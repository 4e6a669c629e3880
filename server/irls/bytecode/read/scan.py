"""Walks the IR section, checking it and filling in the layout. A `Listener` may build IR as it goes."""

from array import array

from irls.base import limits
from irls.bytecode import versions
from irls.bytecode.layout import ATTRIBUTES, OP_NAMES, RECORDS, TYPES, OpShape, node
from irls.bytecode.read.container import BytecodeFile, read_alignment
from irls.bytecode.read.cursor import NO_TABLE
from irls.bytecode.refusal import Refusal
from irls.ir.origin import UseOrder


class StoredShape:
    """The table indices behind an `OpShape`. `dictionary` is -1 if there is none."""

    def __init__(self, shape: OpShape, name: int, dictionary: int, results: list[int], offset: int) -> None:
        self.shape = shape
        self.name = name
        self.dictionary = dictionary
        self.results = results
        # Where its first op starts in the file.
        self.offset = offset
        self.count = 0


class Listener:
    """Hears of each part of the IR in file order. Locations are attribute indices, or -1 for unknown."""

    def op(self, stored: StoredShape, location: int, operands: list[int], successors: list[int]) -> None:
        pass

    def use_order(self, position: int, order: UseOrder, offset: int) -> None:
        """For a result of the last op or an argument of the last block, whichever came later."""

    def open_op(self, isolated: bool) -> None:
        """The last op has regions."""

    def open_region(self, blocks: int, values: int) -> None:
        pass

    def block(self, types: list[int], locations: list[int]) -> None:
        pass

    def close_region(self) -> None:
        pass

    def close_op(self) -> None:
        pass


class _Frame:
    """An op whose regions are being read."""

    def __init__(self, index: int, start: int, regions: int, first_value: int, outer_end: int) -> None:
        self.index = index
        self.start = start
        self.regions_left = regions
        self.first_value = first_value
        # The cursor's end before the op's nested section, or -1 if it has none.
        self.outer_end = outer_end
        self.nested_bytes = 0
        self.in_region = False
        self.blocks = 0
        self.blocks_left = 0
        self.ops_left = 0
        self.values_left = 0
        self.value_limit = first_value


class IrScanner:
    def __init__(self, file: BytecodeFile, listener: Listener | None) -> None:
        self.stored: dict[bytes, StoredShape] = {}
        # Where each op starts in the file.
        self.starts: list[int] = []
        self._file = file
        self._layout = file.layout
        self._version = file.layout.version
        self._listener = listener
        self._cursor = file.section(versions.IR_SECTION)
        self._attribute_count = len(file.entry_starts[ATTRIBUTES]) - 1
        self._type_count = len(file.entry_starts[TYPES]) - 1
        # Each block and value takes a byte of its own, which bounds what all the regions together may claim.
        self._unclaimed = self._cursor.end
        self._own: list[int] = []
        self._locations: list[int] = []
        self._closed: list[tuple[int, int, int]] = []
        top = _Frame(-1, 0, 0, 0, -1)
        top.blocks = top.blocks_left = 1
        self._stack = [top]

    def advance(self, budget: int) -> bool:
        """Read about `budget` more ops. Returns whether any are left."""
        while self._stack and budget > 0:
            budget -= 1
            frame = self._stack[-1]
            if frame.ops_left:
                frame.ops_left -= 1
                self._read_op(frame)
            elif frame.blocks_left:
                frame.blocks_left -= 1
                self._read_block(frame)
            elif frame.in_region:
                self._close_region(frame)
            elif frame.regions_left:
                frame.regions_left -= 1
                self._open_region(frame)
            else:
                self._close_op(self._stack.pop())
        return bool(self._stack)

    def _read_op(self, frame: _Frame) -> None:
        cursor = self._cursor
        start = cursor.at
        name = cursor.index("op name", len(self._file.op_names), OP_NAMES)
        mask = cursor.byte("op mask")
        if mask >= (0x80 if self._version >= versions.PROPERTIES else 0x40):
            raise cursor.damaged(f"an op mask of format version {self._version}, but it is {mask:#04x}")
        head = cursor.at
        location = cursor.index("location", self._attribute_count, ATTRIBUTES)
        stored = self._read_shape(name, mask, start, head)
        self._define(frame, len(stored.results))
        operands: list[int] = []
        if mask & versions.HAS_OPERANDS:
            for _ in range(cursor.count("operand count")):
                operands.append(cursor.index("operand value", frame.value_limit, NO_TABLE))
        successors: list[int] = []
        if mask & versions.HAS_SUCCESSORS:
            for _ in range(cursor.count("successor count")):
                successors.append(cursor.index("successor block", frame.blocks, NO_TABLE))
        if self._listener is not None:
            self._listener.op(stored, location, operands, successors)
        if mask & versions.HAS_USE_ORDERS and self._version >= versions.USE_ORDERS:
            self._read_use_orders(len(stored.results))

        self._layout.shapes.append(stored.shape)
        self._locations.append(location)
        self.starts.append(cursor.base + start)
        self._own.append(cursor.at - start)
        if mask & versions.HAS_REGIONS:
            self._open_op(frame, start)
        else:
            frame.nested_bytes += cursor.at - start

    def _read_shape(self, name: int, mask: int, start: int, head: int) -> StoredShape:
        cursor = self._cursor
        middle = cursor.at
        dictionary = record = -1
        results: list[int] = []
        if mask & versions.HAS_ATTRIBUTES:
            dictionary = cursor.index("attribute dictionary", self._attribute_count, ATTRIBUTES)
        if mask & versions.HAS_PROPERTIES:
            record = cursor.index("properties record", len(self._layout.records), RECORDS)
        if mask & versions.HAS_RESULTS:
            for _ in range(cursor.count("result count")):
                results.append(cursor.index("result type", self._type_count, TYPES))
        key = cursor.data[start:head] + cursor.data[middle : cursor.at]
        stored = self.stored.get(key)
        if stored is None:
            nodes = [node(OP_NAMES, name), *[node(TYPES, result) for result in results]]
            if dictionary >= 0:
                nodes.append(node(ATTRIBUTES, dictionary))
            if record >= 0:
                nodes.append(node(RECORDS, record))
            shape = OpShape(self._file.op_names[name].name, nodes, record)
            stored = self.stored[key] = StoredShape(shape, name, dictionary, results, cursor.base + start)
        stored.count += 1
        return stored

    def _define(self, frame: _Frame, count: int) -> None:
        if count > frame.values_left:
            raise self._cursor.damaged("no more values than the region says that it has")
        frame.values_left -= count

    def _read_use_orders(self, values: int) -> None:
        cursor = self._cursor
        for _ in range(cursor.count("count of use-list orders") if values > 1 else 1):
            position = cursor.index("position of the value", values, NO_TABLE) if values > 1 else 0
            count = cursor.checked_count(cursor.flagged("use-list length", "in pairs"), "use-list length")
            pairs = cursor.flag
            offset = cursor.base + cursor.mark
            if not values:
                raise cursor.damaged("no use-list order, as there is no value")
            order = UseOrder(pairs, tuple([cursor.number("use position") for _ in range(count)]))
            if self._listener is not None:
                self._listener.use_order(position, order, offset)

    def _open_op(self, outer: _Frame, start: int) -> None:
        cursor = self._cursor
        regions = cursor.checked_count(cursor.flagged("region count", "isolated"), "region count")
        isolated = cursor.flag
        outer_end = -1
        if isolated and regions and self._version >= versions.NESTED_SECTIONS:
            outer_end = cursor.end
            self._enter_section()
        if len(self._stack) > limits.REGION_DEPTH:
            raise Refusal(f"regions nest deeper than the limit of {limits.REGION_DEPTH:,}")
        first_value = 0 if isolated else outer.value_limit
        self._stack.append(_Frame(len(self._own) - 1, start, regions, first_value, outer_end))
        if self._listener is not None:
            self._listener.open_op(isolated)

    def _enter_section(self) -> None:
        cursor = self._cursor
        code = cursor.byte("section ID")
        if code & ~versions.ALIGNED_SECTION != versions.IR_SECTION:
            raise cursor.damaged(f"the regions of an isolated op, in a section with ID 4, but the ID is {code}")
        length = cursor.number("section length")
        if code & versions.ALIGNED_SECTION:
            alignment = read_alignment(cursor)
            cursor.take((self._file.extent.start - cursor.base - cursor.at) % alignment, "padding")
        cursor.end = cursor.at + cursor.checked_count(length, "section length")

    def _open_region(self, frame: _Frame) -> None:
        frame.blocks = frame.blocks_left = self._claim("block count")
        frame.values_left = self._claim("value count") if frame.blocks else 0
        frame.value_limit = frame.first_value + frame.values_left
        frame.in_region = True
        if self._listener is not None:
            self._listener.open_region(frame.blocks, frame.values_left)

    def _claim(self, what: str) -> int:
        count = self._cursor.count(what)
        if count > self._unclaimed:
            raise self._cursor.damaged(f"the {what} to fit the section beside the other regions, but it is {count}")
        self._unclaimed -= count
        return count

    def _close_region(self, frame: _Frame) -> None:
        if frame.values_left:
            self._cursor.mark = self._cursor.at
            raise self._cursor.damaged(f"{frame.values_left} more values in the region that ends here")
        frame.in_region = False
        if self._listener is not None:
            self._listener.close_region()

    def _read_block(self, frame: _Frame) -> None:
        cursor = self._cursor
        frame.ops_left = cursor.checked_count(cursor.flagged("op count", "has arguments"), "op count")
        has_arguments = cursor.flag
        types: list[int] = []
        locations: list[int] = []
        for _ in range(cursor.count("argument count") if has_arguments else 0):
            self._define(frame, 1)
            short = self._version >= versions.SHORT_ARGUMENTS
            type_ = cursor.flagged("argument type", "has a location") if short else cursor.number("argument type")
            types.append(cursor.checked_index(type_, "argument type", self._type_count, TYPES))
            located = cursor.flag or not short
            locations.append(cursor.index("argument location", self._attribute_count, ATTRIBUTES) if located else -1)
        if types:
            nodes = self._layout.argument_nodes.setdefault(frame.index, [])
            nodes += [node(TYPES, index) for index in types]
            nodes += [node(ATTRIBUTES, index) for index in locations if index >= 0]
        if self._listener is not None:
            self._listener.block(types, locations)
        if has_arguments and self._version >= versions.USE_ORDERS and cursor.byte("marker for use-list orders"):
            self._read_use_orders(len(types))

    def _close_op(self, frame: _Frame) -> None:
        cursor = self._cursor
        if not self._stack:
            cursor.expect_end("IR")
            self._fill_layout()
            return
        if frame.outer_end >= 0:
            cursor.expect_end("op's regions")
            cursor.end = frame.outer_end
        total = cursor.at - frame.start
        self._own[frame.index] = total - frame.nested_bytes
        self._closed.append((frame.index, total, len(self._own)))
        self._stack[-1].nested_bytes += total
        if self._listener is not None:
            self._listener.close_op()

    def _fill_layout(self) -> None:
        layout = self._layout
        layout.own = self._own
        layout.totals = layout.own[:]
        layout.locations = array("I", self._locations)
        layout.ends = array("I", range(1, len(self._own) + 1))
        for index, total, end in self._closed:
            layout.totals[index] = total
            layout.ends[index] = end
