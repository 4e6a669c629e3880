"""The IR of one dump as *plain* lines: as printed, but without locations and comments, and with aliases spelt out.

MLIR prints a module with aliases and a function alone without. Their plain lines differ only in indentation and names.
"""

import re
from bisect import bisect_right
from typing import Final

from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.base.patterns import regex
from irls.passes.counting import RunningCounts
from irls.passes.headers import COLOUR_CODE
from irls.passes.noise import Sifted, sift
from irls.passes.pretty_locations import has_pretty_locations, is_pretty_alias, pretty_locations
from irls.passes.printed_ops import PrintedOp, find_ops
from irls.passes.spelling import AliasTable, digest, split_location, without_locations_and_comments
from irls.specs.registry import Registry

_TOP_LEVEL_END: Final = regex(r"[ \t]*+\n\n\n")
_BLOB: Final = regex(r'"0x[0-9A-Fa-f]{64,}+"')
_FULL_MODULE_NAME: Final = regex(r"^( *+)builtin\.module\b", re.MULTILINE)
_SLICE_LENGTH: Final = 2**15


class PrintedIR:
    """`lines` are the plain lines, and `written` the same ones as the dump has them."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.written: list[str] = []
        # For each, its line in the text.
        self.numbers: list[int] | range = []
        self.ops: list[PrintedOp] = []
        self.counts = RunningCounts([], [], [])
        self.cut_off = False
        # MLIR printed it as an op that has no parent.
        self.is_top_level = False
        # The text that belongs before and after the op: aliases and metadata.
        self.prologue = ""
        self.epilogue = ""
        # The lines of the metadata, with a digest for each blob.
        self.resources: list[str] = []
        self.aliases = AliasTable([])
        self.pretty: dict[int, str] = {}

    def location(self, line: int) -> str:
        """The location that ends a line, for comparing with others. Empty if there is none, or it is unknown."""
        found = self.pretty.get(self.numbers[line]) or split_location(self.written[line])[1]
        found = found and self.aliases.location(" ".join(found.split()))
        return "" if found in ("unknown", "[unknown]") else found

    def line_at(self, number: int) -> int | None:
        """The plain line for a line of the text."""
        index = bisect_right(self.numbers, number) - 1
        return index if index >= 0 and self.numbers[index] == number else None


def read_printed(text: str, registry: Registry, is_dump: bool = True) -> Job[PrintedIR]:
    """Of a dump only the first op is taken, since the program's own output may follow."""
    if "\x1b" in text:
        text = COLOUR_CODE.sub("", text)
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    ir, sifted = PrintedIR(), sift(text, is_dump)
    ir.cut_off = not sifted.ops or (sifted.cut_off and (len(sifted.ops) == 1 or not is_dump))
    if not sifted.ops:
        return ir
    op = Span(sifted.ops[0].start, sifted.ops[0 if is_dump else -1].end)
    first_line = text.count("\n", 0, op.start)
    pretty = pretty_locations(text, op) if has_pretty_locations(text, op) else []
    _read_surroundings(ir, text, sifted, op, bool(pretty))
    yield

    cuts = sorted([*pretty, *[span for span in sifted.noise if op.start < span.start < op.end]])
    body = _without(text, op, cuts)
    line, at = first_line, op.start
    for span in pretty:
        line, at = line + text.count("\n", at, span.start), span.start
        ir.pretty[line] = text[span.start : span.end] if text[span.end : span.end + 1] in "\n" else ""
    ir.written = body.split("\n")
    at = 0
    while at <= len(body):
        end = body.find("\n", at + _SLICE_LENGTH)
        piece = body[at:] if end < 0 else body[at:end]
        plain = ir.aliases.expand(without_locations_and_comments(piece))
        # An op leaves out the dialect that its parent implies.
        ir.lines += (_FULL_MODULE_NAME.sub(r"\1module", plain) if "builtin.module" in plain else plain).split("\n")
        at += len(piece) + 1
        yield
    ir.numbers = range(first_line, first_line + len(ir.lines))
    if not all(map(str.strip, ir.lines)):
        kept = [index for index, plain in enumerate(ir.lines) if plain.strip()]
        ir.lines, ir.written = [ir.lines[index] for index in kept], [ir.written[index] for index in kept]
        ir.numbers = [first_line + index for index in kept]
    elif ir.lines == ir.written:
        ir.written = ir.lines
    ir.ops = yield from find_ops(ir.lines, registry)
    ir.cut_off |= not ir.ops
    return ir


def _read_surroundings(ir: PrintedIR, text: str, sifted: Sifted, op: Span, is_pretty: bool) -> None:
    before = [span for span in sifted.aliases if span.start < op.start]
    after, end = [], op.end
    for span in sifted.aliases[len(before) :]:
        # After a blank line they are those of the program's output.
        if span.start > end + 1:
            break
        after.append(span)
        end = max(span.end, end)
    following = next((span.start for span in sifted.ops if span.start > op.end), len(text))
    metadata = [span for span in sifted.metadata if op.end <= span.start < following][:1]
    ir.is_top_level = bool(before or after or metadata or _TOP_LEVEL_END.match(text, end))

    leading, trailing = ([text[span.start : span.end] for span in spans] for spans in (before, after))
    ir.aliases = AliasTable([re.sub(r"\s*\n\s*", " ", line) if "\n" in line else line for line in leading + trailing])
    ir.prologue, ir.epilogue = (
        "".join(f"{line}\n" for line in lines if not (is_pretty and is_pretty_alias(line)))
        for lines in (leading, trailing)
    )
    for span in metadata:
        block = text[span.start : span.end]
        ir.epilogue += f"\n{block}\n"
        if "dialect_resources" in block:
            ir.resources = _BLOB.sub(lambda blob: digest(blob.group().upper()), block).split("\n")


def _without(text: str, op: Span, cuts: list[Span]) -> str:
    """The op's text. What is cut leaves its line breaks."""
    pieces, at = [], op.start
    for span in cuts:
        pieces += [text[at : span.start], "\n" * text.count("\n", span.start, span.end)]
        at = span.end
    return "".join([*pieces, text[at : op.end]])
