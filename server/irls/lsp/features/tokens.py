"""Semantic tokens, of the types that the client knows."""

from functools import partial

from lsprotocol import types

from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.ide.display.highlighting import ROLES, Colour, Role, colours
from irls.ide.pieces import gather, whole
from irls.lsp.files import OpenFile
from irls.lsp.server import Server

# Sending the tokens of more text than this in one message would hold up the next edit.
COLOURED_LENGTH = 2**21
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
    server.request(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, legend.sent, background=True)(partial(all_tokens, legend))
    server.request(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, legend.sent)(partial(tokens_in_range, legend))


def all_tokens(legend: Legend, file: OpenFile, params: types.SemanticTokensParams) -> Job[types.SemanticTokens | None]:
    if file.document.buffer.length > COLOURED_LENGTH or file.has_unread_dumps:
        return None
    return (yield from _tokens(legend, file, whole(file.document)))


def tokens_in_range(
    legend: Legend, file: OpenFile, params: types.SemanticTokensRangeParams
) -> Job[types.SemanticTokens]:
    return (yield from _tokens(legend, file, file.span(params.range)))


def _tokens(legend: Legend, file: OpenFile, span: Span) -> Job[types.SemanticTokens]:
    found = yield from colours(file.document, span)
    return types.SemanticTokens((yield from gather(found, _TokenEncoder(legend, file).encode)))


class _TokenEncoder:
    """Gives each token's place relative to the one before, as the protocol wants."""

    def __init__(self, legend: Legend, file: OpenFile) -> None:
        self.numbers = legend.numbers
        self.marks_definitions = bool(legend.sent.token_modifiers)
        self.file = file
        self.line = self.column = self.line_start = 0
        self.line_end = -1
        self.is_ascii = True

    def encode(self, colour: Colour) -> tuple[int, ...]:
        if colour.role not in self.numbers:
            return ()
        line = self.line
        if colour.start > self.line_end:
            buffer = self.file.document.buffer
            line = buffer.line_of(colour.start)
            self.line_start, self.line_end = buffer.line_start(line), buffer.line_end(line)
            self.is_ascii = buffer.text(self.line_start, self.line_end).isascii()
        start, end = self._column(colour.start), self._column(colour.end)
        lines, columns = line - self.line, start - self.column if line == self.line else start
        self.line, self.column = line, start
        return (
            lines,
            columns,
            end - start,
            self.numbers[colour.role],
            int(colour.is_definition and self.marks_definitions),
        )

    def _column(self, offset: int) -> int:
        return offset - self.line_start if self.is_ascii else self.file.position(offset).character
