"""Telling IR from the noise around it: diagnostics, stack traces, reports and a build system's lines.

MLIR indents all that is inside an op, so only the lines that start in the first column need a look.
"""

from dataclasses import dataclass, field
from typing import Final

from irls.base.diagnostic import Span
from irls.base.patterns import regex
from irls.syntax.scanner import STRING_PATTERN

# Stands for a colour code where offsets must not move.
FILLER: Final = "\0"

_TOOL_OUTPUT: Final = regex(
    r'\x1b\[|(?:loc\(.*\)|(?![\s%])(?:(?!//)[^"])*[0-9>]): (?:fatal )?(?:error|warning|remark): '
    r"|(?:[\w.+-]++: )?(?:error|warning): |[\w./+-]++: .*Assertion .* failed|Assertion failed|Stack dump:|LLVM ERROR"
    rf'|(?:{STRING_PATTERN}|(?!//)[^"])*?<<(?:UNKNOWN SSA VALUE|NULL [A-Z]++)>>'
)
_OUTER_LINE: Final = regex(r"\n(?!\0*+[ \t])")
_LINE: Final = regex(r"[^\r\n]*+")
_OP: Final = regex(
    r'%\S++ =|%\S++, |"[^"\s]++"\(|module(?:$| [@{]| attributes)|func [@p]|[a-z_]\w*+(?:\.\w++)++(?:$|[\s(<{])'
)
_ALIAS: Final = regex(r"[#!][\w$.-]++ =")
_INSIDE_OP: Final = regex(r"[\^})\]%]|(?:return|call|yield)\b|(?:else|case|default)\b.*\{$")
_OPENS: Final = regex(r"\{\s*+(?://.*)?$")
# Under the source line that a diagnostic quotes.
_CARET: Final = regex(r"\r?\n[\0 \t]*+~*+\^~*+[\0\r]*+(?:\n|\Z)")
_STRING: Final = regex(STRING_PATTERN)


@dataclass
class Sifted:
    """Where the pieces of a text are. Whatever is in none of them is blank, a comment, or a slip in the IR."""

    ops: list[Span] = field(default_factory=list)
    aliases: list[Span] = field(default_factory=list)
    metadata: list[Span] = field(default_factory=list)
    noise: list[Span] = field(default_factory=list)
    # The IR stops in the middle of an op or of its metadata.
    cut_off: bool = False


def is_tool_output(line: str) -> bool:
    """Whether only a program would have written this line, so that a file with it is a pasted log."""
    return _TOOL_OUTPUT.match(line) is not None


def sift(text: str, is_dump: bool) -> Sifted:
    """A dump holds one op, so what looks like IR after the noise that follows it is noise too."""
    return _Sifter(text, is_dump).run()


class _Sifter:
    def __init__(self, text: str, is_dump: bool) -> None:
        self.text = text
        self.is_dump = is_dump
        self.found = Sifted()
        # The regions that are open, and the lines in them that are no IR.
        self.depth = 0
        self.strays: list[Span] = []
        self.in_metadata = False
        self.in_noise = False
        # The op that a note prints is part of the note.
        self.in_note = False

    def run(self) -> Sifted:
        text, found = self.text, self.found
        starts = [0, *[line.end() for line in _OUTER_LINE.finditer(text)]]
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
            head_end = start + len(_head(text, start))
            head = text[start:head_end].replace(FILLER, "").rstrip()
            while end > head_end and text[end - 1] in " \t\r\n":
                end -= 1
            if self.in_metadata:
                found.metadata[-1] = Span(found.metadata[-1].start, end if head else found.metadata[-1].end)
                self.in_metadata = "#-}" not in text[max(end - 8, start) : end] and not head.startswith("#-}")
            elif self.depth:
                self._inside(head, start, head_end, end)
            else:
                self._outside(head, start, head_end, end)
        if found.ops and (self.depth or self._is_unfinished(found.ops[-1])):
            self._end_unclosed()
        found.cut_off |= self.in_metadata
        found.noise.sort()
        return found

    def _outside(self, head: str, start: int, head_end: int, end: int) -> None:
        found = self.found
        if self.in_note and (_OP.match(head) or head.startswith(("^", "}"))):
            self.in_note = head.startswith("^") or _OPENS.search(head) is not None
            self._add_noise(start, end)
        elif not head or head.startswith("//"):
            if self.in_noise and end > head_end:
                self._add_noise(start, end)
        elif _CARET.match(self.text, head_end):
            self._add_noise(start, end)
        elif head.startswith("{-#"):
            found.metadata.append(Span(start, end))
            self.in_metadata, self.in_noise = not self.text.endswith("#-}", start, end), False
        elif self.in_noise and self.is_dump and found.ops:
            self._add_noise(start, end)
        elif _ALIAS.match(head):
            found.aliases.append(Span(start, end))
            self.in_noise = False
        elif _OP.match(head):
            found.ops.append(Span(start, end))
            self.in_noise = False
            self.depth = int(_OPENS.search(head) is not None or self._excess(start, end, "{}") > 0)
        elif head[0] in "})]" and found.ops and not self.in_noise:
            found.ops[-1] = Span(found.ops[-1].start, end)
            self.depth = int(_OPENS.search(head) is not None)
        else:
            self._add_noise(start, end)
            self.in_note = head.endswith("see current operation:") or ("operation: " in head and head.endswith("{"))

    def _inside(self, head: str, start: int, head_end: int, end: int) -> None:
        found = self.found
        caret = _CARET.match(self.text, head_end)
        if head and not head.startswith("//") and (caret or not (_INSIDE_OP.match(head) or _OP.match(head))):
            caret = caret or _CARET.match(self.text, head_end + 1 + len(_head(self.text, head_end + 1)))
            self.strays.append(Span(start, min(caret.end(), end) if caret else head_end))
        elif head or end > head_end:
            found.ops[-1] = Span(found.ops[-1].start, end)
            self.depth += (_OPENS.search(head) is not None) - head.startswith("}")
            if not self.depth:
                found.noise += self.strays
                self.strays = []

    def _add_noise(self, start: int, end: int) -> None:
        noise = self.found.noise
        noise.append(Span(noise.pop().start if self.in_noise else start, end))
        self.in_noise = True

    def _excess(self, start: int, end: int, brackets: str) -> int:
        text = _STRING.sub("", self.text[start:end])
        return text.count(brackets[0]) - text.count(brackets[1])

    def _is_unfinished(self, op: Span) -> bool:
        return self.text.find("\n", op.start, op.end) < 0 and self._excess(op.start, op.end, "()") > 0

    def _end_unclosed(self) -> None:
        found, op = self.found, self.found.ops[-1]
        if self.depth and not self.strays and not self._excess(op.start, op.end, "{}"):
            return
        found.cut_off = True
        if self.strays:
            first = self.strays[0].start
            found.ops[-1] = Span(op.start, len(self.text[:first].rstrip()))
            found.noise.append(Span(first, len(self.text.rstrip())))


def _head(text: str, start: int) -> str:
    found = _LINE.match(text, start)
    return found.group() if found else ""
