"""What would make a file smaller, each with the bytes that it was measured to concern."""

from dataclasses import dataclass
from typing import Final

from irls.base.patterns import regex
from irls.bytecode.layout import ATTRIBUTES, TABLE_BITS, TABLE_MASK, TYPES, ByteLayout, node
from irls.bytecode.report.blobs import SAMPLE, digest
from irls.bytecode.report.labels import label
from irls.bytecode.report.views import Report
from irls.ir.terms.attributes import string_bytes
from irls.printer.terms import term_text

_SMALLEST_TEXT: Final = 512
_LONGEST_MEASURED_TEXT: Final = 1 << 26
_NAMED: Final = 3
_BRACKET: Final = regex(rb'"(?:[^"\\]|\\.)*+"|->|>=|[<>]')
# What a reference to a part that is stored once would take.
_REFERENCE: Final = 2


@dataclass(frozen=True)
class Advice:
    code: str
    size: int
    message: str


def advise(report: Report, stripped_total: int | None) -> list[Advice]:
    """Most bytes first. `stripped_total` is the length of the file written without locations, if it was."""
    layout = report.layout
    found = [*_locations(report, stripped_total), *_equal_blobs(report), *_padding(layout), *_text_entries(report)]
    return sorted(found, key=_size, reverse=True)


def _size(advice: Advice) -> int:
    return advice.size


def _share(size: int, layout: ByteLayout) -> str:
    return f"{size:,} B ({size / layout.total:.1%})"


def _locations(report: Report, stripped_total: int | None) -> list[Advice]:
    layout = report.layout
    if stripped_total is not None:
        size = layout.total - stripped_total
        message = f"`irls encode --strip-locations` saves {_share(size, layout)}"
    else:
        size = sum(report.location_bytes())
        message = f"locations take {_share(size, layout)}, besides the references to them; see `--strip-locations`"
    return [Advice("strip-locations", size, message)] if size * 100 >= layout.total and size > 2 else []


def _equal_blobs(report: Report) -> list[Advice]:
    layout = report.layout
    by_length: dict[int, list[tuple[int, bytes | memoryview]]] = {}
    for row, data, _ in report.blobs().values():
        by_length.setdefault(len(data), []).append((row, data))
    groups = [group for group in by_length.values() if len(group) > 1]
    for limit in (SAMPLE, None):
        by_digest: dict[tuple[int, bytes], list[tuple[int, bytes | memoryview]]] = {}
        for group in groups:
            for row, data in group:
                by_digest.setdefault((len(data), digest(data, limit)), []).append((row, data))
        groups = [group for group in by_digest.values() if len(group) > 1]
    advice: list[Advice] = []
    for group in groups:
        size = len(group[0][1]) * (len(group) - 1)
        names = ", ".join([label(layout, row) for row, _ in group[:_NAMED]])
        more = f" and {len(group) - _NAMED:,} more" if len(group) > _NAMED else ""
        message = f"equal blobs: {names}{more} hold the same bytes; keeping one saves {_share(size, layout)} of data"
        advice.append(Advice("equal-blobs", size, message))
    return advice


def _padding(layout: ByteLayout) -> list[Advice]:
    size = sum([section.padding for section in layout.sections])
    size += sum([resource.padding for resource in layout.resources])
    if size < 16 or size * 1000 < layout.total:
        return []
    message = f"padding that aligns resources takes {_share(size, layout)}; a smaller alignment needs less"
    return [Advice("padding", size, message)]


def _text_entries(report: Report) -> list[Advice]:
    layout = report.layout
    advice: list[Advice] = []
    for table in (ATTRIBUTES, TYPES):
        for index in sorted(layout.tables[table].textual):
            size = report.sizes[table][index]
            if size < _SMALLEST_TEXT or size * 100 < layout.total:
                continue
            row = node(table, index)
            message = f"`{label(layout, row)}` has no binary encoding and is stored as {_share(size, layout)} of text"
            once = _size_without_repeats(_text(layout, row)) if size <= _LONGEST_MEASURED_TEXT else size
            if once * 2 <= size:
                message += f"; its aliases are expanded, and with each part stored once it would take {once:,} B"
                size -= once
            advice.append(Advice("text-fallback", size, message))
    return advice


def _text(layout: ByteLayout, row: int) -> bytes:
    if row in layout.unread:
        return bytes(layout.unread[row][:-1])
    term = layout.term_at(row & TABLE_MASK, row >> TABLE_BITS)
    return b"" if term is None else string_bytes(term_text(term))


def _size_without_repeats(text: bytes) -> int:
    """Its length if each distinct `<...>` were stored once and referred to."""
    known: dict[tuple[bytes | int, ...], int] = {}
    stack: list[list[bytes | int]] = [[]]
    done = 0
    for found in _BRACKET.finditer(text):
        bracket = found.group()
        if bracket == b"<":
            stack[-1].append(text[done : found.start()])
            stack.append([])
            done = found.start()
        elif bracket == b">" and len(stack) > 1:
            parts = (*stack.pop(), text[done : found.end()])
            stack[-1].append(known.setdefault(parts, len(known)))
            done = found.end()
    stack[-1].append(text[done:])
    pieces = [part for parts in known for part in parts] + [part for level in stack for part in level]
    return sum([_REFERENCE if isinstance(piece, int) else len(piece) for piece in pieces])
