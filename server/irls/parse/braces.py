"""Where regions end when braces do not balance: indentation decides, for as many braces as are off."""

from irls.specs.op_parser import OpParser


class BraceRepair:
    def __init__(self, missing: int = 0, extra: int = 0) -> None:
        self.missing = missing
        self.extra = extra

    def lacks_brace(self, p: OpParser, indent: int) -> bool:
        """Whether the next token lies outside a region whose op is indented by `indent`."""
        if self.missing <= 0 or not p.on_new_line():
            return False
        column = indentation(p.text, p.pos)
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
    line = text[max(position - 1000, 0) : position]
    line = line[max(line.rfind("\n"), line.rfind("\r")) + 1 :]
    return len(line[: len(line) - len(line.lstrip(" \t"))].expandtabs(4))
