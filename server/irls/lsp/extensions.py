"""The requests that LSP does not define. docs/protocol.md describes them."""

import base64

from lsprotocol import types

from irls.base.job import Job
from irls.lsp.files import OpenFile
from irls.lsp.projects import Projects
from irls.lsp.server import Server


def register(server: Server, projects: Projects) -> None:
    @server.request("mlir/convertToBytecode", params=types.TextDocumentIdentifier, outlives_edits=True)
    def to_bytecode(file: OpenFile, params: types.TextDocumentIdentifier) -> Job[object]:
        yield from file.settled()
        encoded = yield from file.encoded(file.document.parts[0])
        return {"output": base64.b64encode(encoded.data).decode()}
