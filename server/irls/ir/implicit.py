"""The locations that MLIR's parser gives to ops and arguments whose text has no `loc(...)`.

The IR does not store them, so that a new line moves nothing. Lines and columns count from 1,
columns count UTF-8 bytes, and only LF ends a line.
"""

from irls.ir.attributes import string_bytes
from irls.ir.core import NO_TEXT, Block, Item, Op
from irls.ir.locations import FileLocation, Location, file_location
from irls.ir.offsets import item_start, spread, with_text


class LocationSource:
    """`text` is the whole document, `start` is where the unit starts in it, and `name` is the file's."""

    def __init__(self, text: str, start: int, name: str) -> None:
        self.text = text
        self.start = start
        self.name = name
        # The position that `seek` last moved to. A move costs only the text in between.
        self.line = 1
        self.column = 1
        self._offset = 0
        self._ascii = text.isascii()

    def seek(self, offset: int) -> None:
        """Set `line` and `column` to those of an offset from the unit's start."""
        text = self.text
        target = self.start + offset
        origin = self._offset
        if target < origin:
            self.line -= text.count("\n", target, origin)
            self.column = 1
            origin = text.rfind("\n", 0, target) + 1
        else:
            newline = text.rfind("\n", origin, target)
            if newline >= 0:
                self.line += text.count("\n", origin, newline) + 1
                self.column = 1
                origin = newline + 1
        self.column += target - origin if self._ascii else len(string_bytes(text[origin:target]))
        self._offset = target

    def at(self, offset: int) -> FileLocation:
        """The location of an offset from the unit's start. `NO_TEXT` is that of the implicit module."""
        if offset == NO_TEXT:
            return file_location(self.name, (0, 0))
        self.seek(offset)
        return file_location(self.name, (self.line, self.column))

    def of_op(self, op: Op) -> Location:
        """The op's own location, which may be a `LocationAlias`, or else its implicit one."""
        return op.location or self.at(_name_offset(op))

    def of_argument(self, block: Block, index: int) -> Location:
        """As `of_op`, for an argument."""
        given = block.argument_locations[index]
        if given is not None:
            return given
        at = block.argument_ats[index]
        if at == NO_TEXT:
            return self.at(_name_offset(block if block.region is None else block.region.owner or block))
        holder = with_text(block)
        return self.at(item_start(holder) + spread(holder, at))


def _name_offset(item: Item) -> int:
    holder = with_text(item)
    return NO_TEXT if holder.at == NO_TEXT else item_start(holder) + holder.at
