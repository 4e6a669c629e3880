"""Where regions end when braces do not balance: indentation decides, for as many braces as are off."""

from typing import Final

from irls.base.patterns import regex
from irls.specs.op_parser import OpParser

_REACH: Final = 1000
# A line that ends with `{` and starts nothing that belongs at the margin, then the indentation of the next.
_OPENS_INNER_OP: Final = regex(r"(?![}^]|[^\r\n]*?(?:@|module|sym_name))[^\r\n]*\{[ \t]*+[\r\n]\s*+(?<=[ \t])")


class BraceRepair:
    def __init__(self, missing: int = 0, extra: int = 0, lead: str = "") -> None:
        self.missing = missing
        self.extra = extra
        # What stands just before the text that is being read.
        self.lead = lead

    def op_indentation(self, text: str, position: int) -> int:
        """An op that was begun at the margin, between indented lines, counts as indented like them."""
        column = indentation(text, position)
        opening = None if column else _OPENS_INNER_OP.match(text, position, position + _REACH)
        if opening is None:
            return column
        before = (self.lead + text[max(position - _REACH, 0) : position]).rstrip()
        above = indentation(before, len(before))
        return max(above, indentation(text, opening.end())) if above else 0

    def lacks_brace(self, p: OpParser, indent: int) -> bool:
        """Whether the next token lies outside a region whose op is indented by `indent`."""
        if self.missing <= 0 or not p.on_new_line():
            return False
        column = self.op_indentation(p.text, p.pos)
        if column > indent or (column == indent and p.peek() in "}^"):
            return False
        self.missing -= 1
        return True

    def is_deeper(self, p: OpParser, indent: int) -> bool:
        """Whether the next token starts a line inside an op so indented, and some `{` is still unaccounted for."""
        if self.extra <= 0 or not p.on_new_line() or indentation(p.text, p.pos) <= indent:
            return False
        self.extra -= 1
        return True


def indentation(text: str, position: int) -> int:
    """That of the line which holds `position`, as far as it is near."""
    line = text[max(position - _REACH, 0) : position]
    line = line[max(line.rfind("\n"), line.rfind("\r")) + 1 :]
    return len(line[: len(line) - len(line.lstrip(" \t"))].expandtabs(4))
