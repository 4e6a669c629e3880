"""The locations that MLIR's parser gives to ops and arguments whose text has no `loc(...)`.

The IR does not store them, so that a new line moves nothing. Lines and columns count from 1,
columns count UTF-8 bytes, and only LF ends a line.
"""

from typing import Final

from irls.base.patterns import regex
from irls.ir.core import NO_TEXT, Block, Item, Op
from irls.ir.offsets import item_start, spread, with_text
from irls.ir.terms.attributes import string_bytes
from irls.ir.terms.locations import FileLocation, Location, OperandLocation, file_location
from irls.ir.type_id import token

_LOCATED_AFTER_NAME: Final = token("LocatedAfterName")
_NAME: Final = regex(r"[\w.$]++(?:\s++|//[^\r\n]*+)*+")
_SPLIT_MARKER: Final = "// -----"


class LocationSource:
    """`text` is the whole document, `start` is where the unit starts in it, and `name` is the file's."""

    def __init__(self, text: str, start: int, name: str) -> None:
        self.text = text
        self.start = start
        self.name = name
        # A byte order mark takes no column.
        first = 1 if text.startswith("\ufeff") else 0
        # Whether the unit follows another, and so starts with a split marker.
        self.later_part = start > first
        # The result of the last `seek`.
        self.line = 1
        self.column = 1
        # A move from here costs only the text in between.
        self._offset = self._first = first
        self._line = 1
        self._column = 1
        self._ascii = text.isascii()

    def seek(self, offset: int) -> None:
        """Set `line` and `column` to those of an offset from the unit's start.

        `NO_TEXT` is the implicit module's position: 0:0, or in a later part the end of its split marker.
        """
        if offset != NO_TEXT:
            self._move(self.start + offset)
        elif self.later_part:
            self._move(self.start + len(_SPLIT_MARKER))
        else:
            self.line = self.column = 0
            return
        self.line = self._line
        self.column = self._column

    def _move(self, target: int) -> None:
        text = self.text
        origin = self._offset
        if target < origin:
            self._line -= text.count("\n", target, origin)
            self._column = 1
            origin = max(text.rfind("\n", 0, target) + 1, self._first)
        else:
            newline = text.rfind("\n", origin, target)
            if newline >= 0:
                self._line += text.count("\n", origin, newline) + 1
                self._column = 1
                origin = newline + 1
        self._column += target - origin if self._ascii else len(string_bytes(text[origin:target]))
        self._offset = target

    def at(self, offset: int) -> FileLocation:
        self.seek(offset)
        return file_location(self.name, (self.line, self.column))

    def op_offset(self, op: Op, offset: int) -> int:
        """Where an op whose name is at `offset` is located. A few syntaxes with regions move it a token on."""
        if not op.regions or offset == NO_TEXT or not op.has(_LOCATED_AFTER_NAME):
            return offset
        found = _NAME.match(self.text, self.start + offset)
        return offset if found is None else found.end() - self.start

    def of_op(self, op: Op) -> Location:
        """The op's own location, which may be a `LocationAlias`, or else its implicit one."""
        return op.location or self.at(self._name_offset(op))

    def of_argument(self, block: Block, index: int) -> Location:
        """As `of_op`, for an argument."""
        given = block.argument_locations[index]
        owner = None if block.region is None else block.region.owner
        if isinstance(given, OperandLocation) and owner is not None:
            # What defines an operand has text, so this recurses once.
            operand = owner.operands[given.index]
            if isinstance(operand.owner, Block):
                return self.of_argument(operand.owner, operand.index)
            return self.of_op(operand.owner or owner)
        if given is not None:
            return given
        at = block.argument_ats[index]
        if at == NO_TEXT:
            return self.at(self._name_offset(owner or block))
        holder = with_text(block)
        return self.at(item_start(holder) + spread(holder, at))

    def _name_offset(self, item: Item) -> int:
        holder = with_text(item)
        offset = NO_TEXT if holder.at == NO_TEXT else item_start(holder) + holder.at
        return self.op_offset(holder, offset) if isinstance(holder, Op) else offset
