"""`textDocument/hover`, and `irls/inspect`, which gives the facts behind it."""

from dataclasses import asdict
from typing import Final

from lsprotocol import types

from irls.analysis.numbering import value_id
from irls.base.job import Job
from irls.ide.cursor import Cursor, cursor_at
from irls.ide.hover.hover import MEASURING, hover, shows_size
from irls.ide.hover.inspect import inspect
from irls.ide.render import Style
from irls.ir.terms.types import UNKNOWN_TYPE
from irls.lsp.files import OpenFile
from irls.lsp.pass_log import blame_text
from irls.lsp.scheduler import within
from irls.lsp.server import Server
from irls.workspace.sizes import Measured

# How long a hover waits for the layout before it answers without, in seconds.
_PATIENCE: Final = 1.0
_NUMBERED_OTHERWISE: Final = "Isolation and value numbers are those that MLIR 22 would write; this file's differ."


def _needs_tool(file: OpenFile, cursor: Cursor) -> bool:
    """Whether there is a tool, and a value whose number or type irls cannot give at once."""
    if file.judge is None or cursor.token is None or cursor.token.kind != "value":
        return False
    unit, value = cursor.part.unit, cursor.value
    return value is None or value.type is UNKNOWN_TYPE or value_id(value, unit) is None


def register(server: Server) -> None:
    @server.request(types.TEXT_DOCUMENT_HOVER)
    def on_hover(file: OpenFile, params: types.HoverParams) -> Job[types.Hover | None]:
        offset = file.offset(params.position)
        cursor = cursor_at(file.document, offset)
        sizes: Measured | str = file.sizes_known(cursor.part) or MEASURING
        # Only the bytecode itself can tell whether its value numbers are the usual ones.
        if shows_size(cursor) or file.read_only or _needs_tool(file, cursor):
            sizes = (yield from within(_PATIENCE, file.sizes_unless_broken(offset))) or MEASURING
            # Settling may have replaced the IR.
            yield from file.parsed()
            cursor = cursor_at(file.document, offset)
            if sizes == MEASURING:
                file.sizes_if_ready(cursor.part)
        found = yield from hover(file.document, cursor, sizes, file.names, Style(server.markdown))
        if found is None:
            return None
        kind = types.MarkupKind.Markdown if server.markdown else types.MarkupKind.PlainText
        text = f"{found.text}\n\n{_NUMBERED_OTHERWISE}" if file.numbered_otherwise else found.text
        if blame := (yield from blame_text(file, cursor, Style(server.markdown))):
            text += f"\n\n{blame}"
        return types.Hover(types.MarkupContent(kind, text), file.range(found.span))

    @server.request("irls/inspect", params=types.TextDocumentPositionParams)
    def on_inspect(file: OpenFile, params: types.TextDocumentPositionParams) -> Job[object]:
        offset = file.offset(params.position)
        sizes = yield from file.sizes_at(offset)
        return asdict((yield from inspect(file.document, cursor_at(file.document, offset), sizes, file.names)))
