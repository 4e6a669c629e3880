"""The action and the lens that open a Pallas kernel.

It is written to a scratch file that lasts as long as the server, and the client opens that as any bytecode file.
"""

import hashlib
from typing import Final

from lsprotocol import types

from irls.base.diagnostic import InputError, Span
from irls.base.job import Job
from irls.base.wording import reason_of
from irls.bytecode.kernels import Kernel, kernel_of, kernel_under
from irls.ide.search import search
from irls.ir.core import Item, Op
from irls.ir.unit import Alias
from irls.lsp.files import OpenFile
from irls.lsp.scratch import scratch_folder
from irls.lsp.server import Server

_COMMAND: Final = "irls.openKernel"
_TITLE: Final = "Open the Pallas kernel"
# How a kernel starts in the text, as base64 and as it is.
_SPELLINGS: Final = ("TUzvU", '"ML\\EFR')


def _kernel_in(item: Item | None) -> Kernel | None:
    if isinstance(item, Alias) and item.value is not None:
        return kernel_under(item.value)
    return kernel_of(item.form) if isinstance(item, Op) else None


def _kernel_at(file: OpenFile, position: types.Position) -> Kernel | None:
    return _kernel_in(file.document.item_at(file.offset(position))[1])


def _command(file: OpenFile, position: types.Position) -> types.Command:
    place = types.TextDocumentPositionParams(types.TextDocumentIdentifier(file.uri), position)
    return types.Command(_TITLE, _COMMAND, arguments=[place])


def kernel_actions(file: OpenFile, position: types.Position) -> list[types.CodeAction]:
    """The document must be parsed."""
    return [types.CodeAction(_TITLE, command=_command(file, position))] if _kernel_at(file, position) else []


def kernel_lenses(file: OpenFile) -> Job[list[types.CodeLens]]:
    """VS Code offers no actions in a read-only text, such as that of a bytecode file."""
    lenses: list[types.CodeLens] = []
    document = file.document
    for spelling in _SPELLINGS:
        for offset in (yield from search(document.buffer, spelling, Span(0, document.buffer.length))):
            if _kernel_in(document.item_at(offset)[1]):
                place = file.range(Span(offset, offset))
                lenses.append(types.CodeLens(place, _command(file, place.start)))
            yield
    return lenses


def register(server: Server) -> None:
    @server.file_command(_COMMAND, types.TextDocumentPositionParams)
    def open_kernel(file: OpenFile, params: types.TextDocumentPositionParams) -> Job[None]:
        yield from file.parsed()
        kernel = _kernel_at(file, params.position)
        if kernel is None:
            raise InputError("there is no Pallas kernel at this position")
        try:
            path = scratch_folder() / f"kernel-{hashlib.sha256(kernel.data).hexdigest()[:12]}.mlirbc"
            if not path.exists():
                path.write_bytes(kernel.data)
        except OSError as error:
            raise InputError(f"cannot write the kernel to a scratch file: {reason_of(error)}") from None
        if server.supports("window.show_document.support"):
            server.window_show_document(types.ShowDocumentParams(path.as_uri(), take_focus=True))
        else:
            server.show(f"the kernel is in {path}", types.MessageType.Info)
