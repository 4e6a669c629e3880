"""The requests that LSP does not define, but for `irls/inspect`. docs/protocol.md describes them."""

import base64

import attrs
from lsprotocol import types

from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.ide.render import counted
from irls.lsp.files import OpenFile
from irls.lsp.projects import path_of
from irls.lsp.server import Server
from irls.lsp.sync import Sync
from irls.workspace.document import Document
from irls.workspace.printing import PART_SEPARATOR, print_part
from irls.workspace.sizes import encode_part
from irls.workspace.stored import read_stored


@attrs.frozen
class PartParams:
    text_document: types.TextDocumentIdentifier
    position: types.Position | None = None


def _offset(file: OpenFile, params: PartParams) -> int:
    return 0 if params.position is None else file.offset(params.position)


def register(server: Server, sync: Sync) -> None:
    @server.request("mlir/convertToBytecode", params=types.TextDocumentIdentifier, outlives_edits=True)
    def to_bytecode(file: OpenFile, params: types.TextDocumentIdentifier) -> Job[object]:
        yield from file.settled()
        if len(file.document.parts) == 1:
            encoded = yield from file.encoded(file.document.parts[0])
        else:
            # As for `irls encode`, the markers are only comments.
            whole = Document(file.document.buffer.text(), file.document.registry, split=False)
            yield from whole.settle()
            encoded = yield from encode_part(whole, whole.parts[0], file.options, file.source_name)
        if encoded.warnings:
            more = len(encoded.warnings) - 1
            server.show(encoded.warnings[0].message + (f" (and {counted(more, 'other warning')})" if more else ""))
        return {"output": base64.b64encode(encoded.data).decode()}

    @server.workspace_request("mlir/convertFromBytecode", params=types.TextDocumentIdentifier)
    def from_bytecode(params: types.TextDocumentIdentifier) -> Job[object]:
        path = path_of(params.uri)
        if path is None:
            raise InputError(f"{params.uri} is not a file on disk")
        stored = sync.last_read = yield from read_stored(path, sync.projects.of(path).registry)
        return {"output": stored.text}

    @server.request("irls/genericForm", params=PartParams, outlives_edits=True)
    def generic_form(file: OpenFile, params: PartParams) -> Job[object]:
        yield from file.settled()
        return {"output": PART_SEPARATOR.join(print_part(file.document, part) for part in file.document.parts)}

    @server.request("irls/fileSize", params=PartParams, outlives_edits=True, background=True)
    def file_size(file: OpenFile, params: PartParams) -> Job[object]:
        sizes = yield from file.sizes_at(_offset(file, params))
        return {"size": None, "reason": sizes} if isinstance(sizes, str) else {"size": sizes.total, "reason": None}
