"""Keeps the open documents in step with the client's text, and with the settings that apply to them."""

import logging
import re
import time
from typing import Final

from lsprotocol import types

from irls.base.diagnostic import Span
from irls.lsp.files import OpenFile
from irls.lsp.projects import BYTECODE_SCHEME, Projects, path_of
from irls.lsp.scratch import pretended_path
from irls.lsp.server import Server
from irls.lsp.tools import Tools
from irls.lsp.upkeep import Upkeep, refresh_hints
from irls.workspace.document import Document
from irls.workspace.loading import file_stamp
from irls.workspace.stored import StoredFile, holds_bytecode

log: Final = logging.getLogger(__name__)

# In seconds.
_OPENING_TIME: Final = 10.0
# Surrogates, but for those that stand for bytes that are not UTF-8.
_HALF_CHARACTER: Final = re.compile("[\ud800-\udc7f\udd00-\udfff]")


def _as_saved(text: str) -> str:
    """An editor's buffer may hold half of an emoji, which it writes to disk as the replacement character."""
    return text if text.isascii() else _HALF_CHARACTER.sub("\N{REPLACEMENT CHARACTER}", text)


class Sync:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._upkeep: dict[OpenFile, Upkeep] = {}
        self._expected: StoredFile | None = None
        self._expected_until = 0.0
        self.projects = Projects(server, self._reconfigure)
        self.tools = Tools(server, self.check_again)
        server.notification(types.TEXT_DOCUMENT_DID_OPEN, self._open)
        server.notification(types.TEXT_DOCUMENT_DID_CHANGE, self._change)
        server.notification(types.TEXT_DOCUMENT_DID_CLOSE, self._close)
        server.on_fault.append(self._rebuild)
        server.on_tick.append(self._look_around)

    def expect(self, stored: StoredFile) -> None:
        """Keep a bytecode file that was turned into text for a while, since the client is likely to open it."""
        self._expected, self._expected_until = stored, time.monotonic() + _OPENING_TIME
        self._server.memory.opened()

    def _open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        self._forget(item.uri)
        path = pretended_path(path_of(item.uri))
        project = self.projects.of(path)
        document = Document(_as_saved(item.text), project.registry)
        file = OpenFile(item.uri, path, item.version, document, self._server.encoding)
        file.settings = project.settings
        file.root, file.source_name = self.projects.place(item.uri, path)
        file.read_only = path is not None and (item.uri.startswith(BYTECODE_SCHEME) or holds_bytecode(path))
        if file.read_only:
            file.stored, file.stored_stamp, self._expected = self._expected, file_stamp(path), None
        self._server.files[item.uri] = file
        self._upkeep[file] = Upkeep(self._server, file, self.tools)
        self.tools.assign(file)
        self._upkeep[file].restart()

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        file = self._server.files.get(params.text_document.uri)
        if file is None:
            log.warning("ignored a change to %s, which is not open", params.text_document.uri)
            return
        file.version = params.text_document.version
        # Before the edit, so that no paused job sees it.
        self._upkeep[file].restart()
        for change in params.content_changes:
            buffer, inserted = file.document.buffer, _as_saved(change.text)
            span = Span(0, buffer.length)
            if isinstance(change, types.TextDocumentContentChangePartial):
                span = file.span(change.range)
            try:
                with file.anchors.carried(file.document, span, len(inserted)):
                    file.document.edit(span.start, span.end, inserted)
            except Exception:
                log.exception("internal error in an edit of %s", file.uri)
                text = buffer.text(0, span.start) + inserted + buffer.text(span.end)
                self._upkeep[file].replace(Document(text, file.document.registry))

    def _close(self, params: types.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        if self._forget(uri):
            self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def _forget(self, uri: str) -> bool:
        file = self._server.files.pop(uri, None)
        if file is not None:
            self._upkeep.pop(file).close()
            self.tools.forget(file)
            for action in self._server.on_close:
                action(file)
        return file is not None

    def check_again(self, file: OpenFile) -> None:
        self._upkeep[file].restart(text_changed=False)
        refresh_hints(self._server)

    def _rebuild(self, file: OpenFile) -> None:
        if file in self._upkeep:
            self._upkeep[file].rebuild()

    def _reconfigure(self) -> None:
        changed = False
        for file, upkeep in self._upkeep.items():
            project = self.projects.of(file.path)
            before = file.settings, file.source_name
            file.settings = project.settings
            file.root, file.source_name = self.projects.place(file.uri, file.path)
            if project.registry is not file.document.registry:
                upkeep.replace(Document(file.document.buffer.text(), project.registry))
            elif before == (file.settings, file.source_name):
                continue
            else:
                upkeep.restart(text_changed=False)
            changed = True
        self.tools.refresh()
        if changed:
            refresh_hints(self._server)

    def _look_around(self) -> None:
        if self._expected is not None and time.monotonic() > self._expected_until:
            self._expected.registry.forget_terms()
            self._server.memory.closed()
            self._expected = None
        for file, upkeep in self._upkeep.items():
            # Packs load, and so fail, on first use.
            self.projects.report(file.document.registry.problems)
            if file.read_only and file.stored_stamp != (stamp := file_stamp(file.path)):
                file.stored_stamp = stamp
                upkeep.restart(text_changed=False)
