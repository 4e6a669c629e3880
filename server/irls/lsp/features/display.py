"""Inlay hints and code lenses."""

from collections.abc import Iterator
from functools import partial

from lsprotocol import types

from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.ide.display import hints
from irls.ide.pieces import gather, whole
from irls.lsp.extensions import SHOW_SIZES
from irls.lsp.files import OpenFile
from irls.lsp.kernels import kernel_lenses
from irls.lsp.lit.offers import lit_lenses
from irls.lsp.pass_log import dump_lenses
from irls.lsp.server import Server

# Measuring less text than this takes less time than the client would to ask again.
_MEASURED_AT_ONCE = 2**16


def register(server: Server) -> None:
    server.request(types.TEXT_DOCUMENT_INLAY_HINT, types.InlayHintOptions(), background=True)(
        partial(inlay_hints, server)
    )
    server.request(types.TEXT_DOCUMENT_CODE_LENS, types.CodeLensOptions(), background=True)(
        partial(code_lenses, server)
    )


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
