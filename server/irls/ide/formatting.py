"""Formatting that changes only the blanks within lines.

No line is added, joined or split, so `expected-error @+1` and the like keep their meaning. A line
that continues an op keeps its offset from the op's first line, since people align those by hand.
"""

import re
from collections.abc import Iterator

from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.ide.edits import Edit
from irls.ide.pieces import Piece, gather, pieces_in, whole
from irls.ir.core import Block
from irls.ir.unit import Junk
from irls.lit.filecheck import directive_pattern
from irls.syntax.scanner import COMMENT_PATTERN, STRING_PATTERN, SUFFIX_PATTERN, skip_trivia
from irls.workspace.document import Document

INDENT = 2
_TOKEN = re.compile(
    rf"{COMMENT_PATTERN}|{STRING_PATTERN}|\{{-#|#-\}}|[%^#!]{SUFFIX_PATTERN}|[\w$.]++|->|::|[<>=]=|[^ \t\r\n]"
)
_BODY_TOKEN = re.compile(rf"{STRING_PATTERN}|->|[<>]")
_LINE = re.compile(r"([ \t]*+)([^\r\n]*+)(\r\n?|\n|\Z)")
# Without any of these a piece is formatted already, as nearly all compiler output is.
_UNTIDY = re.compile(r"[\t\r\n]| [ ,)\]>]|[(\[<] |[,=>:](?<![^-]>)[^ ]|[^ ][={](?<!\(\{)|[^ ]->|[^ ]:")
# After another word, a `<` may be an operator in syntax that we do not know.
_BUILTIN = ("tensor", "memref", "vector", "complex", "tuple", "dense", "array", "strided", "affine_map", "affine_set")
_CLOSERS = {")": "(", "]": "[", "}": "{", ">": "<", "#-}": "{-#"}


def format_edits(document: Document, span: Span | None = None) -> Job[list[Edit]]:
    """The edits for the lines that `span` touches, or for the whole document."""
    buffer = document.buffer
    span = span or whole(document)
    first = buffer.line_of(span.start)
    last = buffer.line_of(max(span.start, span.end - 1))
    lines = Span(buffer.line_start(first), buffer.line_end(last))
    formatter = _Formatter(document)
    edits = yield from gather(pieces_in(document, lines), formatter.edits)
    edits = [edit for edit in edits if lines.start <= edit.span.start and edit.span.end <= lines.end]
    if lines.end == buffer.length and buffer.line_text(last).strip():
        edits.append(Edit(Span(lines.end, lines.end), line_ending(document)))
    return edits


def line_ending(document: Document) -> str:
    buffer = document.buffer
    return buffer.text(buffer.line_end(0), buffer.line_start(1)) or "\n"


class _Formatter:
    def __init__(self, document: Document) -> None:
        self.buffer = document.buffer
        self.directive = directive_pattern(document.buffer)
        # Where braces do not balance, indentation is the only record of what was meant.
        self.unbalanced = {
            part
            for part in document.parts
            if not part.is_mlir or any(error.code == "unbalanced-brace" for error in part.unit.syntax_errors.values())
        }

    def edits(self, piece: Piece) -> list[Edit]:
        if isinstance(piece.item, Junk) or piece.part in self.unbalanced or not piece.part.mask.is_clear:
            return []
        text = self.buffer.text(piece.start, piece.end)
        first = skip_trivia(text, 0)
        indent = INDENT * max(piece.depth - isinstance(piece.item, Block), 0)
        starts_line = self.buffer.text(piece.start - 1, piece.start) in "\r\n\ufeff"
        gaps = list(self._trivia_gaps(piece, text[:first], indent, starts_line))
        if piece.item is not None and piece.item not in piece.part.unit.syntax_errors and _UNTIDY.search(text, first):
            line_start = max(text.rfind("\n", 0, first), text.rfind("\r", 0, first)) + 1
            old_indent = _width(text[line_start:first]) if line_start or starts_line else None
            gaps += _token_gaps(text, first, old_indent, indent)
        return [Edit(Span(piece.start + a, piece.start + b), new) for a, b, new in gaps if text[a:b] != new]

    def _trivia_gaps(self, piece: Piece, trivia: str, indent: int, starts_line: bool) -> Iterator[tuple[int, int, str]]:
        comment_indent = INDENT * (piece.depth + (not piece.is_first))
        for line in _LINE.finditer(trivia):
            blanks, comment, ending = line.groups()
            if comment:
                if not starts_line:
                    # Any blanks before a split marker belong to the part before.
                    yield *line.span(1), blanks or ("" if piece.start == piece.part.start else " ")
                elif blanks and not self.directive.match(comment):
                    # A comment in the first column, or a check, is where its author aligned it.
                    yield *line.span(1), " " * comment_indent
                yield line.start(2) + len(comment.rstrip(" \t")), line.end(2), ""
            elif ending or piece.item is None:
                yield *line.span(1), "" if ending or piece.end == self.buffer.length else blanks
            elif starts_line:
                yield *line.span(1), " " * indent
            elif blanks:
                yield *line.span(1), " "
            if not ending:
                return
            starts_line = True


def _width(blanks: str) -> int:
    return len(blanks.expandtabs(INDENT))


def _tokens(text: str, pos: int) -> Iterator[tuple[int, int]]:
    """The body of a dialect's type or attribute is one token: MLIR may keep its text as it is."""
    while found := _TOKEN.search(text, pos):
        pos = found.end()
        if text[found.start()] in "!#" and text.startswith("<", pos):
            depth = 0
            for inner in _BODY_TOKEN.finditer(text, pos):
                depth += {"<": 1, ">": -1}.get(inner.group(), 0)
                if depth == 0:
                    pos = inner.end()
                    break
            else:
                pos = len(text)
        yield found.start(), pos


def _token_gaps(text: str, first: int, old_indent: int | None, indent: int) -> Iterator[tuple[int, int, str]]:
    spans = list(_tokens(text, first))
    words = [text[start:end] for start, end in spans]
    brackets = [""]
    for index in range(1, len(spans)):
        left, right = words[index - 1], words[index]
        if left in _CLOSERS.values():
            brackets.append(left)
        elif _CLOSERS.get(left) == brackets[-1]:
            brackets.pop()
        start, end = spans[index - 1][1], spans[index][0]
        gap = text[start:end]
        if "\n" not in gap and "\r" not in gap:
            yield start, end, _spacing(words, index, gap, brackets[-1])
            continue
        if left.startswith("//"):
            yield start - len(left) + len(left.rstrip(" \t")), start, ""
        for line in _LINE.finditer(text, start, end):
            if line[3]:
                yield *line.span(1), ""
                continue
            if old_indent is not None and not (right.startswith("//") and not line[1]):
                least = 0 if right in _CLOSERS or right == "{" else INDENT
                offset = _width(line[1]) - old_indent
                yield *line.span(1), " " * (indent + (offset if offset > 0 else least))
            break


def _spacing(words: list[str], index: int, gap: str, bracket: str) -> str:
    """What stands between two tokens on one line, `words[index]` being the second."""
    left, right = words[index - 1], words[index]
    if right.startswith("//"):
        return gap or " "
    if right in (",", ")", "]") or left in ("(", "["):
        return ""
    if (left == "<" and words[index - 2] in _BUILTIN) or (right == ">" and bracket == "<" and left[0] not in "%-"):
        return ""
    if left == "," and bracket == "<" and not gap and right.isidentifier():
        # MLIR prints some sets of flags so, as in `fastmath<nnan,nsz>`.
        return ""
    if left in (",", "->") or right == "->":
        return " "
    if (left == "=" and _is_binding(words, index - 1)) or (right == "=" and _is_binding(words, index)):
        return " "
    if left == ":" and not right[0].isdigit():
        return " "
    if right == ":" and bracket == "(" and _passes_to_block(words, index):
        return " "
    if right == ":" and bracket in ("", "{") and _starts_signature(words, index):
        return " "
    if right == "{" and (index == len(words) - 1 or (left == ")" and not bracket)):
        return " "
    return " " if gap else ""


def _passes_to_block(words: list[str], index: int) -> bool:
    """Whether the `:` at `index` is that of a successor's operands, as in `^next(%a, %b : i1, i1)`."""
    before = index - 1
    while before > 0 and (words[before][0] in "%#" or words[before] == ","):
        before -= 1
    return before > 1 and words[before] == "(" and words[before - 1][0] == "^"


def _is_binding(words: list[str], index: int) -> bool:
    """Whether the `=` at `index` follows a value, a group of results, an alias or a dictionary's first key."""
    before = words[max(index - 3, 0) : index]
    if not before:
        return False
    is_group = len(before) == 3 and before[0][0] == "%" and before[1] == ":"
    return before[-1][0] in "%#!" or is_group or before[-2:-1] in (["{"], [","])


def _starts_signature(words: list[str], index: int) -> bool:
    """Whether the `:` at `index` comes before a type, and is no part of a label or a group of results."""
    if words[0][0] == "^" or index + 1 == len(words) or words[index + 1][0].isdigit():
        return False
    left = words[index - 1]
    return left[0] in "%#0123456789" or left in (")", "]", "}", ">")
