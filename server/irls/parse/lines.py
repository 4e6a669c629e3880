"""A line of an op's text, split into its names and all the rest, which is the key of its template."""

from typing import Final

from irls.base.patterns import regex
from irls.specs.op_parser import RESULTS_PATTERN
from irls.syntax.scanner import WORD_PATTERN, code_at, skip_trivia, suffix_end, word_end

_LONGEST: Final = 2000
_FOLLOWER: Final = regex(rf'{RESULTS_PATTERN}|([}}^]|"[^"\r\n]*+"\(|{WORD_PATTERN}(?![ ]?[=,(]))')
_RESULT_NUMBER: Final = regex(r"#[1-9][0-9]{0,8}+(?![0-9#])")
# The followers of a line that ends in a location, or in the `{` of a region.
LOCATION: Final = "loc"
REGION: Final = "{"


class Line:
    """From `first` to `end`, and up to `body_end` without its location."""

    def __init__(self, text: str, first: int, body_end: int, end: int, follower: str) -> None:
        self.first = first
        self.body_end = body_end
        self.end = end
        # What comes next, as far as that may decide where the op ends.
        self.follower = follower
        # Whether a name has a result number, which not every place allows.
        self.numbered = False
        self.names: list[str] = []
        self.key = self._split(text)

    def _split(self, text: str) -> str:
        """The key has a line break in place of what follows each sigil."""
        pieces: list[str] = []
        end = self.body_end
        taken = self.first
        value, label = text.find("%", taken, end), text.find("^", taken, end)
        while value >= 0 or label >= 0:
            is_value = label < 0 or 0 <= value < label
            at = value if is_value else label
            stop = suffix_end(text, at + 1)
            if stop > at + 1:
                if is_value and code_at(text, stop) == ord("#") and (number := _RESULT_NUMBER.match(text, stop)):
                    self.numbered = True
                    stop = number.end()
                pieces.append(text[taken : at + 1])
                self.names.append(text[at:stop])
                taken = stop
            if is_value:
                value = text.find("%", stop, end)
            else:
                label = text.find("^", stop, end)
        pieces.append(text[taken:end])
        return "\n".join(pieces)

    def slots(self) -> dict[int, int]:
        """The index of each name, by where it starts."""
        slots: dict[int, int] = {}
        at = self.first
        pieces = self.key.split("\n")
        for slot, name in enumerate(self.names):
            at += len(pieces[slot]) - 1
            slots[at] = slot
            at += len(name)
        return slots

    def equalities(self) -> tuple[int, ...]:
        return tuple([self.names.index(name) for name in self.names])


def line_at(text: str, first: int) -> Line | None:
    """None if the line is long, or if what follows it is not clearly another item."""
    end = text.find("\n", first, first + _LONGEST)
    carriage_return = text.find("\r", first, first + _LONGEST if end < 0 else end)
    if carriage_return >= 0:
        end = carriage_return
    if end <= first:
        return None
    last = ord(text[end - 1])
    if last == ord("{"):
        return Line(text, first, end, end, REGION)
    follower = _follower(text, skip_trivia(text, end))
    if not follower:
        return None
    located = text.rfind(" loc(", first, end) if last == ord(")") else -1
    return Line(text, first, end, end, follower) if located < 0 else Line(text, first, located, end, LOCATION)


def _follower(text: str, start: int) -> str:
    first = code_at(text, start)
    if first == ord("}"):
        return "}"
    if first == ord("%") and _starts_plain_op(text, start):
        return "%"
    end = word_end(text, start)
    if end > start and code_at(text, end) == ord(" ") and code_at(text, end + 1) in (ord("%"), ord("@"), ord("^")):
        return text[start:end]
    found = _FOLLOWER.match(text, start)
    return "" if found is None else found.group(1) or "%"


def _starts_plain_op(text: str, start: int) -> bool:
    """`%name = dialect.op`, the commonest case of `RESULTS_PATTERN`."""
    at = suffix_end(text, start + 1)
    if at == start + 1 or at + 3 >= len(text):
        return False
    if ord(text[at]) != ord(" ") or ord(text[at + 1]) != ord("=") or ord(text[at + 2]) != ord(" "):
        return False
    dot = at + 3
    while ord("a") <= code_at(text, dot) <= ord("z"):
        dot += 1
    return dot > at + 3 and code_at(text, dot) == ord(".") and ord("a") <= code_at(text, dot + 1) <= ord("z")
