"""Semantic tokens, inlay hints and code lenses."""

from collections.abc import Iterator
from functools import partial

from lsprotocol import types

from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.ide.display import hints
from irls.ide.display.highlighting import ROLES, Colour, colours
from irls.ide.pieces import gather, whole
from irls.lsp.extensions import SHOW_SIZES
from irls.lsp.files import OpenFile
from irls.lsp.kernels import kernel_lenses
from irls.lsp.lit.offers import lit_lenses
from irls.lsp.pass_log import dump_lenses
from irls.lsp.server import Server

LEGEND = types.SemanticTokensLegend(token_types=list(ROLES), token_modifiers=["declaration"])
# Sending the tokens of more text than this in one message would hold up the next edit.
COLOURED_LENGTH = 2**21
# Measuring less text than this takes less time than the client would to ask again.
_MEASURED_AT_ONCE = 2**16
_ROLE_NUMBERS = {role: number for number, role in enumerate(ROLES)}


def register(server: Server) -> None:
    server.request(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND, background=True)(all_tokens)
    server.request(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, LEGEND)(tokens_in_range)
    server.request(types.TEXT_DOCUMENT_INLAY_HINT, types.InlayHintOptions(), background=True)(
        partial(inlay_hints, server)
    )
    server.request(types.TEXT_DOCUMENT_CODE_LENS, types.CodeLensOptions(), background=True)(
        partial(code_lenses, server)
    )


def all_tokens(file: OpenFile, params: types.SemanticTokensParams) -> Job[types.SemanticTokens | None]:
    if file.document.buffer.length > COLOURED_LENGTH or file.has_unread_dumps:
        return None
    return (yield from _tokens(file, whole(file.document)))


def tokens_in_range(file: OpenFile, params: types.SemanticTokensRangeParams) -> Job[types.SemanticTokens]:
    return (yield from _tokens(file, file.span(params.range)))


def _tokens(file: OpenFile, span: Span) -> Job[types.SemanticTokens]:
    found = yield from colours(file.document, span)
    return types.SemanticTokens((yield from gather(found, _TokenEncoder(file).encode)))


class _TokenEncoder:
    """Gives each token's place relative to the one before, as the protocol wants."""

    def __init__(self, file: OpenFile) -> None:
        self.file = file
        self.line = self.column = self.line_start = 0
        self.line_end = -1
        self.is_ascii = True

    def encode(self, colour: Colour) -> tuple[int, int, int, int, int]:
        line = self.line
        if colour.start > self.line_end:
            buffer = self.file.document.buffer
            line = buffer.line_of(colour.start)
            self.line_start, self.line_end = buffer.line_start(line), buffer.line_end(line)
            self.is_ascii = buffer.text(self.line_start, self.line_end).isascii()
        start, end = self._column(colour.start), self._column(colour.end)
        lines, columns = line - self.line, start - self.column if line == self.line else start
        self.line, self.column = line, start
        return lines, columns, end - start, _ROLE_NUMBERS[colour.role], int(colour.is_definition)

    def _column(self, offset: int) -> int:
        return offset - self.line_start if self.is_ascii else self.file.position(offset).character


def _measure(file: OpenFile, span: Span, can_refresh: bool) -> Job[None]:
    """A client that cannot be told to ask again would never see the sizes, so its request waits for them."""
    if not can_refresh or (file.judge is None and file.document.buffer.length < _MEASURED_AT_ONCE):
        parts = [part for part in file.document.parts if part.dump is None or (file.judge is None and part.is_read)]
        for start in [part.start for part in parts if part.start <= span.end and span.start <= part.end]:
            yield from file.sizes_unless_broken(start)


def inlay_hints(server: Server, file: OpenFile, params: types.InlayHintParams) -> Job[list[types.InlayHint]]:
    def convert(hint: hints.Hint) -> Iterator[types.InlayHint]:
        is_type = hint.kind == "type"
        kind = types.InlayHintKind.Type if is_type else None
        yield types.InlayHint(
            file.position(hint.offset), hint.label, kind, tooltip=hint.tooltip, padding_left=not is_type
        )

    has_tool = file.judge is not None
    if file.settings.hint_sizes or has_tool:
        yield from _measure(file, file.span(params.range), server.supports("workspace.inlay_hint.refresh_support"))
    found = yield from hints.inlay_hints(
        file.document, file.span(params.range), file.settings, file.sizes_if_ready, has_tool
    )
    return (yield from gather(found, convert))


def code_lenses(server: Server, file: OpenFile, params: types.CodeLensParams) -> Job[list[types.CodeLens]]:
    def convert(lens: hints.Lens) -> Iterator[types.CodeLens]:
        place = file.range(lens.span)
        argument = types.TextDocumentPositionParams(types.TextDocumentIdentifier(file.uri), place.start)
        yield types.CodeLens(place, types.Command(lens.title, SHOW_SIZES, arguments=[argument]))

    if not file.settings.code_lens:
        return []
    yield from _measure(file, whole(file.document), server.supports("workspace.code_lens.refresh_support"))
    found = yield from hints.code_lenses(file.document, file.sizes_if_ready)
    return (
        lit_lenses(file)
        + (yield from dump_lenses(file))
        + (yield from kernel_lenses(file))
        + (yield from gather(found, convert))
    )
