"""A line of an op's text, split into its names and all the rest, which is the key of its template."""

from typing import Final

from irls.base.patterns import regex
from irls.specs.op_parser import RESULTS_PATTERN
from irls.syntax.scanner import WORD_PATTERN, code_at, digits_end, skip_trivia, suffix_end, word_end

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
        # Set by `loosen`: its first symbol or integer, where that starts in `key`, and the key without it.
        self.literal = ""
        self._literal_at = 0
        self.loose_key = ""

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

    def loosen(self) -> bool:
        """Whether it has a symbol or a decimal integer that stands by itself."""
        if self.literal:
            return True
        key = self.key
        previous = 0
        for at in range(len(key)):
            code = ord(key[at])
            if code == ord("@"):
                return self._cut(at + 1, word_end(key, at + 1))
            if ord("0") <= code <= ord("9") and (previous == ord(" ") or previous == ord("(")):
                end = digits_end(key, at)
                return key[end : end + 1] in " ,)" and self._cut(at, end)
            previous = code
        return False

    def _cut(self, start: int, end: int) -> bool:
        if start < end:
            self.literal, self._literal_at = self.key[start:end], start
            self.loose_key = f"{self.key[:start]}\r\r{self.key[end:]}"
        return start < end

    def literal_start(self) -> int:
        """Where the token of `literal` starts in the text."""
        names = self.names[: self.key.count("\n", 0, self._literal_at)]
        sigil = 0 if self.literal.isdigit() else 1
        return self.first + self._literal_at - sigil + sum([len(name) - len("%\n") for name in names])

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
    """`%name = dialect.op` or `%name = call`, the commonest cases of `RESULTS_PATTERN`."""
    at = suffix_end(text, start + 1)
    if at == start + 1 or at + 3 >= len(text):
        return False
    if ord(text[at]) != ord(" ") or ord(text[at + 1]) != ord("=") or ord(text[at + 2]) != ord(" "):
        return False
    dot = at + 3
    while ord("a") <= code_at(text, dot) <= ord("z"):
        dot += 1
    if dot == at + len(" = call") and code_at(text, dot) == ord(" "):
        return text[at + 3 : dot] == "call"
    return dot > at + 3 and code_at(text, dot) == ord(".") and ord("a") <= code_at(text, dot + 1) <= ord("z")
