"""MLIR's tokens, read on demand from a string.

`pos` is always at the start of the next token, and `end` just after the last one taken.
`accept...` and `optional_...` take a token if it is there; the rest raise `ParseError` if it is not.
"""

from typing import Final

from irls.base import limits
from irls.base.diagnostic import ParseError
from irls.base.patterns import regex

COMMENT_PATTERN: Final = r"//[^\r\n]*+"
TRIVIA_PATTERN: Final = rf"(?:[ \t\r\n\0]++|{COMMENT_PATTERN})*+"
# What follows `%`, `^`, `#` or `!`.
SUFFIX_PATTERN: Final = r"(?:[0-9]++|[A-Za-z$._-][A-Za-z0-9$._-]*+)"
# `%name` or `%name#1`. The `#` is escaped so that it also fits a verbose pattern.
USE_PATTERN: Final = rf"%{SUFFIX_PATTERN}(?:\#[0-9]{{1,9}}+)?"
WORD_PATTERN: Final = r"[A-Za-z_][A-Za-z0-9_$.]*+"
STRING_PATTERN: Final = r'"(?:[^"\\\n\r\v\f]++|\\.)*+"'

# What a parser may seek, beside keywords.
A_VALUE: Final = "<value>"
# Noted just after the name, which is then a definition.
A_NEW_NAME: Final = "<new name>"
A_TYPE: Final = "<type>"
AN_ATTRIBUTE: Final = "<attribute>"

TRIVIA: Final = regex(TRIVIA_PATTERN)
WORD: Final = regex(WORD_PATTERN)
STRING: Final = regex(STRING_PATTERN)
_INTEGER: Final = regex(rf"(-?){TRIVIA_PATTERN}(?:0x([0-9a-fA-F]++)|([0-9]++)(?!\.))")
_ESCAPE: Final = regex(rb'\\([0-9a-fA-F]{2}|["\\nt]|)')
_ANY_TOKEN: Final = regex(r"[%^#!@]?[A-Za-z0-9_$.]{1,40}|->|[^\n]|")
_SHORT_TOKEN: Final = 64
_LINE_FEED: Final = 10
_SPACE: Final = 32
_SLASH: Final = 47
# The kinds of ASCII characters in names.
_LETTER: Final = 1
_DIGIT: Final = 2
_MARK: Final = 4
_DASH: Final = 8
_KINDS: Final = bytes(
    [
        _LETTER * (c.isalpha() or c == "_") + _DIGIT * c.isdigit() + _MARK * (c in "$.") + _DASH * (c == "-")
        for c in map(chr, range(128))
    ]
)
_SIMPLE_ESCAPES: Final = {b'"': b'"', b"\\": b"\\", b"n": b"\n", b"t": b"\t"}


# Compiled, `ord(text[pos])` is a plain read, and a loop over a token costs far less than calling a pattern.


def code_at(text: str, pos: int) -> int:
    """The character at `pos`, or -1 at the end of the text."""
    return ord(text[pos]) if pos < len(text) else -1


def skip_trivia(text: str, pos: int) -> int:
    size = len(text)
    most = min(size, pos + _SHORT_TOKEN)
    while pos < most:
        code = ord(text[pos])
        if code > _SLASH:
            return pos
        if code != _SPACE and code != _LINE_FEED:
            if code > _SPACE and code != _SLASH:
                return pos
            break
        pos += 1
    found = TRIVIA.match(text, pos) if pos < size else None
    return pos if found is None else found.end()


def _run_end(text: str, pos: int, kinds: int) -> int:
    size = len(text)
    while pos < size:
        code = ord(text[pos])
        if code > 127 or not _KINDS[code] & kinds:
            break
        pos += 1
    return pos


def digits_end(text: str, pos: int) -> int:
    return _run_end(text, pos, _DIGIT)


def suffix_end(text: str, pos: int) -> int:
    """Where `SUFFIX_PATTERN` ends, or `pos` if it does not match there."""
    end = digits_end(text, pos)
    return end if end > pos else _run_end(text, pos, _LETTER | _DIGIT | _MARK | _DASH)


def word_end(text: str, pos: int) -> int:
    """Likewise for `WORD_PATTERN`."""
    end = _run_end(text, pos, _LETTER)
    return _run_end(text, end, _LETTER | _DIGIT | _MARK) if end > pos else pos


def unescape(literal: str, start: int = 0) -> str:
    """The value of a string literal, given with its quotes, that begins at `start`."""
    body = literal[1:-1]
    if "\\" not in body:
        return body
    pieces = _ESCAPE.split(body.encode("utf-8", "surrogateescape"))
    for index in range(1, len(pieces), 2):
        escape = pieces[index]
        if not escape:
            raise ParseError("unknown escape in string literal", start, start + len(literal))
        pieces[index] = _SIMPLE_ESCAPES.get(escape) or bytes([int(escape, 16)])
    return b"".join(pieces).decode("utf-8", "surrogateescape")


class Scanner:
    def __init__(self, text: str, pos: int = 0) -> None:
        self.text = text
        self.end = pos
        self.pos = skip_trivia(text, pos)
        # If set, it gets all that is looked for at the end of the text, for completion. A case maps to its enum's name.
        self.sought: dict[str, str] | None = None
        # The file of the last plain location, which the next is likely to name too.
        self.last_file = ""

    def seek(self, what: str, enum: str = "") -> None:
        if self.sought is not None and self.pos == len(self.text):
            self.sought.setdefault(what, enum)

    def advance_to(self, end: int) -> None:
        """Take everything before `end`. Going back to an earlier `end` undoes what was taken since."""
        self.end = end
        self.pos = skip_trivia(self.text, end)

    def peek(self) -> str:
        """The first character of the next token, or "" at the end of the text."""
        return self.text[self.pos] if self.pos < len(self.text) else ""

    def on_new_line(self) -> bool:
        """Whether a line ends between the last token and the next."""
        if self.end < self.pos and ord(self.text[self.end]) == _LINE_FEED:
            return True
        gap = self.text[self.end : self.pos]
        return "\n" in gap or "\r" in gap

    def at(self, punctuation: str) -> bool:
        pos = self.pos
        text = self.text
        if pos >= len(text) or ord(text[pos]) != ord(punctuation[0]):
            return False
        if len(punctuation) > 1:
            return text[pos : pos + len(punctuation)] == punctuation
        # `{-#` and `->` are tokens of their own.
        if punctuation == "{":
            return code_at(text, pos + 1) != ord("-") or code_at(text, pos + 2) != ord("#")
        return punctuation != "-" or code_at(text, pos + 1) != ord(">")

    def accept(self, punctuation: str) -> bool:
        if not self.at(punctuation):
            return False
        self.advance_to(self.pos + len(punctuation))
        return True

    def expect(self, punctuation: str) -> None:
        if not self.accept(punctuation):
            raise self.expected(f"`{punctuation}`")

    def peek_keyword(self) -> str:
        return self.text[self.pos : word_end(self.text, self.pos)]

    def at_keyword(self, word: str) -> bool:
        if self.sought is not None:
            self.seek(word)
        text = self.text
        end = self.pos + len(word)
        if word and code_at(text, self.pos) != ord(word[0]):
            return False
        return text[self.pos : end] == word and _run_end(text, end, _LETTER | _DIGIT | _MARK) == end

    def accept_keyword(self, word: str) -> bool:
        if not self.at_keyword(word):
            return False
        self.advance_to(self.pos + len(word))
        return True

    def expect_keyword(self, word: str) -> None:
        if not self.accept_keyword(word):
            raise self.expected(f"`{word}`")

    def keyword(self) -> str:
        word = self.peek_keyword()
        if not word:
            raise self.expected("a keyword")
        self.advance_to(self.pos + len(word))
        return word

    def optional_string(self) -> str | None:
        if self.peek() != '"':
            return None
        start = self.pos
        found = STRING.match(self.text, start)
        if found is None:
            raise ParseError("this string has no closing quote", start, start + 1)
        self.advance_to(found.end())
        return unescape(found.group(), start)

    def string(self) -> str:
        value = self.optional_string()
        if value is None:
            raise self.expected("a string")
        return value

    def keyword_or_string(self) -> str:
        return self.string() if self.peek() == '"' else self.keyword()

    def optional_integer(self) -> int | None:
        found = _INTEGER.match(self.text, self.pos)
        if found is None:
            return None
        sign, hexadecimal, decimal = found.groups()
        if len(hexadecimal or decimal) > limits.INTEGER_DIGITS:
            message = f"this integer passes the limit of {limits.INTEGER_DIGITS:,} digits"
            raise ParseError(message, self.pos, found.end(), "limit")
        self.advance_to(found.end())
        value = int(hexadecimal, 16) if hexadecimal else int(decimal)
        return -value if sign else value

    def integer(self) -> int:
        value = self.optional_integer()
        if value is None:
            raise self.expected("an integer")
        return value

    def optional_symbol_name(self) -> str | None:
        """`@name` or `@"name"`, without the sigil."""
        if self.peek() != "@":
            return None
        self.pos += 1
        if self.peek() != '"' and not self.peek_keyword():
            raise ParseError("expected a symbol's name after `@`", self.pos - 1, self.pos)
        return self.keyword_or_string()

    def symbol_name(self) -> str:
        name = self.optional_symbol_name()
        if name is None:
            raise self.expected("a symbol such as `@name`")
        return name

    def more(self, closer: str, first: bool) -> bool:
        """Step through a comma-separated list: `while p.more("]", not items): items.append(...)`."""
        if self.accept(closer):
            return False
        if not first and not self.accept(","):
            raise self.expected(f"`,` or `{closer}`")
        return True

    def error(self, message: str, start: int = -1, code: str = "syntax") -> ParseError:
        """An error about what was taken since `start`, or else about the next token."""
        if start >= 0:
            return ParseError(message, start, max(start, self.end), code)
        return ParseError(message, self.pos, self.pos + len(self._next_token()), code)

    def expected(self, what: str) -> ParseError:
        if self.at("\x1b["):
            return self.error("this is a terminal's colour code; save the text without colours")
        # What is missing at the end of a line belongs to that line, not to the op on the next.
        if self.on_new_line() or self.pos == len(self.text):
            return ParseError(f"expected {what}", max(self.end - 1, 0), self.end)
        return self.error(f"expected {what}, but found `{self._next_token()}`")

    def _next_token(self) -> str:
        found = _ANY_TOKEN.match(self.text, self.pos)
        return "" if found is None else found.group()
