"""The work on an open document that no request waits for: diagnostics, rebuilding, and sizes for hints."""

import contextlib
import itertools
import logging
import time
from functools import partial
from typing import Final

from lsprotocol import types

from irls.analysis.printed_names import PrintedNames
from irls.base.diagnostic import Diagnostic, InputError, Span
from irls.base.job import Job
from irls.ide.diagnostics.diagnostics import diagnostics
from irls.ide.open_log import is_log, open_log
from irls.lsp.files import OpenFile
from irls.lsp.scheduler import Task, within
from irls.lsp.server import Server
from irls.lsp.tools import Tools
from irls.workspace.document import Document

log: Final = logging.getLogger(__name__)

# In seconds: the pause in typing after which a provisional document is parsed again, or sizes
# are measured for hints; and how long a parse may take before the client shows progress.
_SETTLE_DELAY: Final = 0.3
_MEASURE_DELAY: Final = 0.15
_PROGRESS_DELAY: Final = 0.3
# The pause after which the tool runs.
_TOOL_DELAY: Final = 0.35
# How long the first diagnostics of a file with errors wait for it.
_FIRST_VERDICT: Final = 2.0
_REFRESHES: Final = {
    "workspace.inlay_hint.refresh_support": types.WORKSPACE_INLAY_HINT_REFRESH,
    "workspace.code_lens.refresh_support": types.WORKSPACE_CODE_LENS_REFRESH,
}
_tokens: Final = itertools.count(1)


def refresh_hints(server: Server) -> None:
    for capability, method in _REFRESHES.items():
        if server.supports(capability):
            server.protocol.send_request(method)


class Upkeep:
    def __init__(self, server: Server, file: OpenFile, tools: Tools) -> None:
        self._server = server
        self._tools = tools
        self._judging: Task | None = None
        self._showing_log: Task | None = None
        self._file = file
        self._checking: Task | None = None
        self._measuring: Task | None = None
        self._progress = Progress(server, f"Reading {file.source_name}")
        self._published: tuple[int, list[Diagnostic]] | None = None
        self._rebuilt_version: int | None = None
        self._fresh = True
        file.on_wanted = self._measure_later
        file.on_verdict = self._publish_again
        file.on_read = lambda: server.soon(self._show_log_later)
        file.on_new_ir = server.scheduler.restart

    def restart(self, text_changed: bool = True) -> None:
        """Drop all work on the document, and check it as it now is."""
        self._drop_work(text_changed)
        self._checking = self._server.scheduler.add(Task(self._check, self._failed, self._file))

    def rebuild(self) -> bool:
        """Parse the text again after an internal error, unless that was tried for this version."""
        if self._rebuilt_version == self._file.version:
            return False
        self._rebuilt_version = self._file.version
        document = self._file.document
        self.replace(Document(document.buffer.text(), document.registry))
        return True

    def replace(self, document: Document) -> None:
        """Start again from a document that shares nothing with the old one."""
        self.restart(text_changed=False)
        self._free_later(self._file.document)
        self._file.take(document)
        self._file.names = PrintedNames()

    def close(self) -> None:
        self._drop_work(text_changed=True)
        self._progress.end()
        self._checking = self._measuring = self._judging = self._showing_log = None
        self._file.detach()
        # One slice frees a small file. A client that goes from file to file leaves no time for background work.
        self._server.scheduler.run(self._free_later(self._file.document))

    def _drop_work(self, text_changed: bool) -> None:
        scheduler = self._server.scheduler
        scheduler.remove(self._checking)
        scheduler.remove(self._measuring)
        scheduler.remove(self._judging)
        scheduler.remove(self._showing_log)
        # Even equal diagnostics are sent again: clients take them as the sign that sizes may have changed.
        self._published = None
        if text_changed:
            scheduler.edited(self._file)
        else:
            scheduler.restart(self._file)
        self._file.drop_work()

    def _free_later(self, document: Document) -> Task:
        def free() -> Job[None]:
            yield from document.close()
            self._server.memory.closed()

        return self._server.scheduler.add(Task(free, self._log, document, background=True))

    def _check(self) -> Job[None]:
        file = self._file
        slow_after = time.monotonic() + _PROGRESS_DELAY
        for _ in file.checked():
            if time.monotonic() > slow_after:
                self._progress.begin()
            yield
        found = diagnostics(file.document, file.judge, file.settings.ignore)
        if self._fresh and file.judge is not None and any(one.severity == "error" for one in found):
            # The tool is likely to overrule them, and errors that come and go are worse than late ones.
            yield from within(_FIRST_VERDICT, self._ask_tool())
            found = diagnostics(file.document, file.judge, file.settings.ignore)
        # An empty list promises a clean file, which a provisional reading cannot.
        if found or not file.provisional:
            self._publish(found)
        self._progress.end()
        if is_log(file.document):
            self._show_log_later(refresh=False)
        if file.judge is not None:
            task = Task(self._judge, self._log, file, background=True)
            self._judging = self._server.scheduler.add(task, 0 if self._fresh else _TOOL_DELAY)
        if self._fresh:
            self._fresh = False
            self._tools.offer(file, {diagnostic.code for diagnostic in found})
            self._server.memory.opened()
        if not file.document.settled:
            task = Task(partial(self._settle, file.provisional), self._failed, file, background=True)
            self._checking = self._server.scheduler.add(task, _SETTLE_DELAY if found and file.provisional else 0)

    def _show_log_later(self, refresh: bool = True) -> None:
        """The history of a log, and each dump that is parsed, may add diagnostics, hints and lenses."""

        def show() -> Job[None]:
            file, slow_after = self._file, time.monotonic() + _PROGRESS_DELAY
            yield from file.checked()
            try:
                for _ in open_log(file.document).history() if is_log(file.document) else ():
                    if time.monotonic() > slow_after:
                        self._progress.begin()
                    yield
            finally:
                self._progress.end()
            self._publish_again()
            if refresh:
                refresh_hints(self._server)

        if self._server.files.get(self._file.uri) is self._file:
            self._server.scheduler.remove(self._showing_log)
            self._showing_log = self._server.scheduler.add(Task(show, self._log, self._file, background=True))

    def _settle(self, provisional: bool) -> Job[None]:
        yield from self._file.settled()
        if provisional:
            self._publish_again()

    def _ask_tool(self) -> Job[None]:
        file = self._file
        with contextlib.suppress(InputError):
            for part in file.document.parts:
                if file.judge is not None and part.dump is None and not part.in_log:
                    yield from file.judge.verdict(file.document, part)

    def _judge(self) -> Job[None]:
        yield from self._file.settled()
        yield from self._ask_tool()
        self._publish_again()

    def _publish_again(self) -> None:
        self._publish(diagnostics(self._file.document, self._file.judge, self._file.settings.ignore))

    def _publish(self, found: list[Diagnostic]) -> None:
        file = self._file
        if self._published != (file.version, found):
            self._published = file.version, found
            failures = [failure for failure in file.test_failures if failure.code not in file.settings.ignore]
            shown = [*map(file.lsp_diagnostic, found), *failures]
            params = types.PublishDiagnosticsParams(file.uri, shown, file.version)
            self._server.text_document_publish_diagnostics(params)

    def _measure_later(self, file: OpenFile) -> None:
        if not self._server.scheduler.holds(self._measuring):
            task = Task(self._measure, self._log, file, background=True)
            delay = _MEASURE_DELAY if file.judge is None else _TOOL_DELAY
            self._measuring = self._server.scheduler.add(task, delay + min(file.measuring_time, 2.0))

    def _measure(self) -> Job[None]:
        file = self._file
        yield from file.settled()
        while file.wanted:
            part = next(iter(file.wanted))
            if part in file.document.parts:
                with contextlib.suppress(InputError):
                    yield from file.measured(part)
            file.wanted.pop(part, None)
            yield
        refresh_hints(self._server)

    def _log(self, error: Exception) -> None:
        log.error("internal error on %s", self._file.uri, exc_info=error)

    def _failed(self, error: Exception) -> None:
        self._log(error)
        self._progress.end()
        if not self.rebuild():
            message = f"irls cannot check this text because of an internal error ({type(error).__name__}); see its log"
            self._publish([Diagnostic("internal", Span(0, 0), message, "warning")])


class Progress:
    """A spinner in the client. Its token may be used only once the client has accepted it."""

    def __init__(self, server: Server, title: str, cancellable: bool = False) -> None:
        self._server = server
        self._cancellable = cancellable or None
        self._title = title
        self._token: str | None = None
        self._shown = False

    def begin(self) -> None:
        if self._token is None and self._server.supports("window.work_done_progress"):
            token = self._token = f"irls/{next(_tokens)}"
            self._server.work_done_progress.create(token, lambda _: self._show(token))

    @property
    def is_cancelled(self) -> bool:
        answer = self._server.work_done_progress.tokens.get(self._token or "")
        return answer is not None and answer.cancelled()

    def _show(self, token: str) -> None:
        self._server.work_done_progress.begin(
            token, types.WorkDoneProgressBegin(self._title, cancellable=self._cancellable)
        )
        if token == self._token:
            self._shown = True
        else:
            self._server.work_done_progress.end(token, types.WorkDoneProgressEnd())

    def end(self) -> None:
        if self._token is not None and self._shown:
            self._server.work_done_progress.end(self._token, types.WorkDoneProgressEnd())
        self._token, self._shown = None, False
