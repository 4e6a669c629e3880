"""Where the user is typing. The op there is usually half written, so this reads tokens and not its IR."""

import re
from dataclasses import dataclass

from irls.base.diagnostic import Span
from irls.ide.cursor import Token, abridged_tokens, tokens
from irls.ide.search import text_before, text_from
from irls.ir.core import Item, Op, Region
from irls.ir.offsets import child_at, offset_in_owner, written_regions
from irls.ir.runs import last_item, previous_item
from irls.specs.spec import OpSpec
from irls.syntax.scanner import STRING_PATTERN, SUFFIX_PATTERN
from irls.workspace.document import Document
from irls.workspace.parts import Part

_REACH = 4096
_PREFIX = re.compile(r"(?:[%^#!][\w$.-]*|@[\w$.]*|(?<![\w$.])[\w$.]*)\Z")
_REST = re.compile(r"[\w$.]*")
_CODE = re.compile(rf'(?:{STRING_PATTERN}|[^"/]|/(?!/))*+')
_RESULT = rf"%{SUFFIX_PATTERN}(?::[0-9]+)?"
_OP_START = re.compile(rf'[ \t]*+(?P<results>(?:{_RESULT}\s*,\s*)*{_RESULT}\s*=\s*)?"?')
_RESULT_LIST = re.compile(rf"[ \t]*+(?:{_RESULT}\s*,\s*)*")
_OPENERS = {")": "(", "]": "[", "}": "{", ">": "<"}
_CONTINUERS = (",", ":", "->", "=")


@dataclass(frozen=True)
class TypingPlace:
    part: Part
    region: Region
    # The item being typed, or else the last one before the cursor.
    item: Item | None
    # The name under the cursor with its sigil, and the part of it before the cursor.
    span: Span
    prefix: str
    # Whether an op's name may stand here, and whether nothing else can.
    may_start_op: bool
    starts_op: bool
    # The item's tokens before `span`, from its name on, and the indices of the brackets that are still open.
    before: tuple[Token, ...]
    brackets: tuple[int, ...]
    # Whether a name here begins an item, as results, a label or an alias do.
    starts_item: bool
    # At the start of a line: the tokens of the item above, which may go on here.
    above: tuple[Token, ...]

    @property
    def spec(self) -> OpSpec | None:
        name = self.item.form.name if isinstance(self.item, Op) and self.before else None
        return name if isinstance(name, OpSpec) else None

    @property
    def is_generic(self) -> bool:
        return bool(self.before) and self.before[0].text[0] == '"'

    @property
    def bracket(self) -> str:
        return self.before[self.brackets[-1]].text if self.brackets else ""

    def back(self, count: int) -> str:
        """The text of the token that is `count` before the cursor."""
        return self.before[-count].text if count <= len(self.before) else ""

    @property
    def leader(self) -> str:
        """The text of the token before the innermost open bracket."""
        return self.before[self.brackets[-1] - 1].text if self.brackets and self.brackets[-1] else ""


def typing_place(document: Document, offset: int) -> TypingPlace | None:
    """None in a comment, or in a string that is more than a word: an op's name and a case may be in quotes."""
    buffer = document.buffer
    line = text_before(buffer, offset, min(offset - buffer.line_start(buffer.line_of(offset)), _REACH))
    prefix = _matched(_PREFIX.search(line[-256:]))
    span = Span(offset - len(prefix), offset + len(_matched(_REST.match(text_from(buffer, offset, 256)))))
    lead = line[: len(line) - len(prefix)]
    part = document.part_at(offset)
    region, item, region_start = _position(document, part, span.start)
    in_region = lead[max(region_start - (offset - len(line)), 0) :]
    opening = _OP_START.fullmatch(in_region)
    if opening is None and len(line) < _REACH and (code := _matched(_CODE.match(line))) != line:
        if f'{code}"' != lead:
            return None
        span, prefix = Span(span.start - 1, span.end + (text_from(buffer, span.end, 1) == '"')), f'"{prefix}'

    read = [] if item is None else abridged_tokens(document, item, document.start_of(item), span.start)
    before = [token for token in read if token.kind != "comment" and item is not None and token.at >= item.at]
    brackets = _open_brackets(before)
    # The line before may be as unfinished as this one.
    starts_op = opening is not None and (not _continues(before) or (bool(opening["results"]) and not brackets))
    # Until they have an op, results are taken for a part of the item above.
    earlier = [token for token in before if token.start < span.start - len(in_region)]
    starts_item = _RESULT_LIST.fullmatch(in_region) is not None and not _continues(earlier)
    above = tuple(before) if starts_op and starts_item else ()
    if starts_op:
        before, brackets = [], []
    return TypingPlace(
        part,
        region,
        item,
        span,
        prefix,
        opening is not None,
        starts_op,
        tuple(before),
        tuple(brackets),
        starts_item,
        above,
    )


def _continues(read: list[Token]) -> bool:
    """Whether the item that has these tokens so far cannot end here."""
    return bool(read) and (bool(_open_brackets(read)) or (read[-1].text in _CONTINUERS and read[0].kind != "block"))


def _matched(found: re.Match[str] | None) -> str:
    return "" if found is None else found.group()


def _position(document: Document, part: Part, offset: int) -> tuple[Region, Item | None, int]:
    """The innermost region around `offset`, its last item that begins before there, and where the region starts."""
    region, base = part.unit.body, part.start
    while True:
        item, start = child_at(region, max(offset - base - 1, 0))
        if item is None:
            return region, _written(last_item(region)), base
        for inner in () if _holds_no_ops(item) else written_regions(item):
            inner_base = base + start + offset_in_owner(inner)
            # A half-written op gets the deeper lines below it as a region, which has no brace.
            is_below = text_before(document.buffer, inner_base, 1) == "{" or not _on_one_line(
                document, inner_base, offset
            )
            if inner_base <= offset <= inner_base + inner.width and is_below:
                region, base = inner, inner_base
                break
        else:
            begun = offset > base + start + item.at >= base + start or any(
                token.kind != "comment" for token in tokens(document, item, base + start, offset)
            )
            return region, item if begun else _written(previous_item(item)), base


def _on_one_line(document: Document, first: int, second: int) -> bool:
    return document.buffer.line_of(first) == document.buffer.line_of(second)


def _holds_no_ops(item: Item) -> bool:
    """Braces in a half-written op are taken for a region, but in one that has none they start a dictionary."""
    return isinstance(item, Op) and isinstance(item.form.name, OpSpec) and not item.form.name.regions


def _written(item: Item | None) -> Item | None:
    while item is not None and not item.width:
        item = previous_item(item)
    return item


def _open_brackets(read: list[Token]) -> list[int]:
    pending: list[int] = []
    for index, token in enumerate(read):
        if token.text in _OPENERS.values():
            pending.append(index)
        elif pending and _OPENERS.get(token.text) == read[pending[-1]].text:
            pending.pop()
        elif token.text == ")" and len(pending) > 1 and read[pending[-1]].text == "<":
            # That `<` was a comparison in an integer set.
            del pending[-2:]
    return pending
