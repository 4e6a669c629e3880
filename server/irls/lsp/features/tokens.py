"""Semantic tokens, of the types that the client knows. After an edit, only the lines that it touched are read again."""

import itertools
from array import array
from collections.abc import Iterable
from functools import partial
from typing import TypeAlias
from weakref import WeakKeyDictionary

from lsprotocol import types

from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.ide.display.highlighting import ROLES, Colour, Role, colours
from irls.lit.filecheck import directive_pattern
from irls.lsp.files import OpenFile
from irls.lsp.server import Server
from irls.workspace.document import Document
from irls.workspace.line_cache import LineCache

Numbers: TypeAlias = "array[int]"

# Sending the tokens of more text than this in one message would hold up the next edit.
COLOURED_LENGTH = 2**21
# The numbers that one token takes.
_TOKEN = 5
_NO_TOKENS = array("I")
_DECLARATION = "declaration"
# `label` is newer than LSP 3.17.
_STAND_INS = {"label": "namespace"}
_STANDARD = [_STAND_INS.get(role, role) for role in ROLES]


class Legend:
    def __init__(self) -> None:
        # pygls reads this after `agree`, as it answers `initialize`.
        self.sent = types.SemanticTokensLegend([], [])
        # A role that is missing gets no tokens.
        self.numbers: dict[Role, int] = {}

    def agree(self, client: types.SemanticTokensClientCapabilities | None) -> None:
        known = (client and client.token_types) or _STANDARD
        names = {role: role if role in known else _STAND_INS.get(role, role) for role in ROLES}
        self.sent.token_types = [name for name in names.values() if name in known]
        self.sent.token_modifiers = [_DECLARATION] if client is None or _DECLARATION in client.token_modifiers else []
        self.numbers = {role: self.sent.token_types.index(name) for role, name in names.items() if name in known}


def register(server: Server) -> None:
    legend = Legend()
    server.on_initialize.append(lambda _: legend.agree(server.capability("text_document.semantic_tokens")))
    for method in (types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL_DELTA):
        server.request(method, legend.sent, background=True)(partial(all_tokens, legend))
    server.request(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, legend.sent)(partial(tokens_in_range, legend))


class _Sent:
    """A document's tokens: by line, and as the client last got them."""

    def __init__(self, document: Document) -> None:
        self.lines: LineCache[Numbers] = LineCache(document.buffer)
        self.directive = directive_pattern(document.buffer)
        self.result_id = ""
        self.data = array("I")
        document.line_caches.append(self.lines)


_SENT: WeakKeyDictionary[Document, _Sent] = WeakKeyDictionary()
_result_ids = itertools.count(1)


def all_tokens(
    legend: Legend, file: OpenFile, params: types.SemanticTokensParams | types.SemanticTokensDeltaParams
) -> Job[types.SemanticTokens | types.SemanticTokensDelta | None]:
    document, buffer = file.document, file.document.buffer
    if buffer.length > COLOURED_LENGTH or file.has_unread_dumps:
        return None
    sent = _SENT[document] = _SENT.get(document) or _Sent(document)
    if sent.directive != (directive := directive_pattern(buffer)):
        sent.directive = directive
        sent.lines.clear(buffer)
    rows = sent.lines.rows
    for lines in sent.lines.missing(buffer, document.parts):
        found = yield from _by_line(legend, file, Span(buffer.line_start(lines.start), buffer.line_start(lines.stop)))
        rows[lines.start : lines.stop] = [found.get(line, _NO_TOKENS) for line in lines]

    before, sent.data = sent.data, _joined(enumerate(rows))
    is_delta = isinstance(params, types.SemanticTokensDeltaParams) and params.previous_result_id == sent.result_id
    sent.result_id = str(next(_result_ids))
    if is_delta:
        return types.SemanticTokensDelta(_edits(before, sent.data), sent.result_id)
    return types.SemanticTokens(sent.data.tolist(), sent.result_id)


def tokens_in_range(
    legend: Legend, file: OpenFile, params: types.SemanticTokensRangeParams
) -> Job[types.SemanticTokens]:
    found = yield from _by_line(legend, file, file.span(params.range))
    return types.SemanticTokens(_joined(found.items()).tolist())


def _by_line(legend: Legend, file: OpenFile, span: Span) -> Job[dict[int, Numbers]]:
    encoder = _TokenEncoder(legend, file)
    for count, colour in enumerate((yield from colours(file.document, span))):
        encoder.add(colour)
        if count % 512 == 511:
            yield
    return encoder.rows


def _joined(rows: "Iterable[tuple[int, Numbers | None]]") -> Numbers:
    data, previous = array("I"), 0
    for line, row in rows:
        if row:
            data.append(line - previous)
            data += row
            previous = line
    return data


def _edits(old: Numbers, new: Numbers) -> list[types.SemanticTokensEdit]:
    """One edit of whole tokens, for all that lies between what the two start and end with."""
    start = _shared_length(old, new)
    end = _shared_length(old[start:][::-1], new[start:][::-1])
    if start + end == len(old) == len(new):
        return []
    return [types.SemanticTokensEdit(start, len(old) - start - end, new[start : len(new) - end].tolist())]


def _shared_length(first: Numbers, second: Numbers) -> int:
    length, most = 0, min(len(first), len(second))
    for step in (_TOKEN * 256, _TOKEN):
        while length + step <= most and first[length : length + step] == second[length : length + step]:
            length += step
    return length


class _TokenEncoder:
    """Gives each token's place relative to the one before, as the protocol wants.

    A line's row lacks its first number, the distance from the line before, so that it holds wherever the line moves.
    """

    def __init__(self, legend: Legend, file: OpenFile) -> None:
        self.numbers = legend.numbers
        self.marks_definitions = bool(legend.sent.token_modifiers)
        self.file = file
        self.rows: dict[int, Numbers] = {}
        self.row = _NO_TOKENS
        self.column = self.line_start = 0
        self.line_end = -1
        self.is_ascii = True

    def add(self, colour: Colour) -> None:
        if colour.role not in self.numbers:
            return
        if colour.start > self.line_end:
            buffer = self.file.document.buffer
            line = buffer.line_of(colour.start)
            self.line_start, self.line_end = buffer.line_start(line), buffer.line_end(line)
            self.is_ascii = buffer.text(self.line_start, self.line_end).isascii()
            self.row = self.rows[line] = array("I")
            self.column = 0
        else:
            self.row.append(0)
        start, end = self._column(colour.start), self._column(colour.end)
        modifiers = int(colour.is_definition and self.marks_definitions)
        self.row.extend((start - self.column, end - start, self.numbers[colour.role], modifiers))
        self.column = start

    def _column(self, offset: int) -> int:
        return offset - self.line_start if self.is_ascii else self.file.position(offset).character
