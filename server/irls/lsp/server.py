"""The pygls server: the way to declare handlers, and the work that goes on between messages."""

import logging
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import reduce
from inspect import isgenerator
from pathlib import Path
from typing import Any, BinaryIO, Final, TypeVar, cast

from lsprotocol import types
from pygls import exceptions as rpc
from pygls.io_ import run
from pygls.lsp.server import LanguageServer

from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.lsp.enumerations import FIRST_COMPLETION_KINDS, FIRST_SYMBOL_KINDS, send_instead
from irls.lsp.files import OpenFile
from irls.lsp.memory import Memory
from irls.lsp.protocol import Protocol
from irls.lsp.scheduler import Scheduler, Task
from irls.lsp.streams import Input, Output

F = TypeVar("F", bound=Callable[..., Any])

log: Final = logging.getLogger(__name__)

# Seconds between looks at what sends no message: the client's process, settings files, the heap.
_TICK: Final = 1.0
# So long without work is no gap between two messages that belong together.
_PAUSE: Final = 0.3
_WIND_UP: Final = 1.0
_SYMBOL_LISTS: Final = ("text_document.document_symbol", "workspace.symbol")


@dataclass(frozen=True)
class _Request:
    method: str
    on_file: bool = False
    background: bool = False
    # It reads no IR, so no edit concerns it.
    is_lasting: bool = False


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self, version: str) -> None:
        super().__init__("irls", version, protocol_cls=Protocol)
        # pygls logs each refused or outdated request with a traceback. Real faults reach `report_server_error`.
        logging.getLogger("pygls").setLevel(logging.CRITICAL)
        self.scheduler = Scheduler()
        self.memory = Memory()
        self.files: dict[str, OpenFile] = {}
        self.roots: list[Path] = []
        self.encoding = "utf-16"
        # Whether hovers may be Markdown.
        self.markdown = False
        self.on_initialize: list[Callable[[types.InitializeParams], None]] = []
        self.on_tick: list[Callable[[], None]] = []
        # Each is called once, when that is unlikely to delay an answer.
        self.in_a_pause: list[Callable[[], object]] = []
        self.on_close: list[Callable[[OpenFile], None]] = []
        # Called for a document on which some handler failed.
        self.on_fault: list[Callable[[OpenFile], None]] = []

        self._answering: dict[Future[object], Task] = {}
        self._due: list[Callable[[], None]] = []
        self._stop = threading.Event()
        self._last_tick = self._last_work = time.monotonic()
        self.feature(types.INITIALIZE)(lambda params: self._initialize(params))
        self.feature(types.SHUTDOWN)(lambda _: self._wind_up())

    def request(
        self,
        method: str,
        options: object = None,
        params: type | None = None,
        background: bool = False,
    ) -> Callable[[F], F]:
        """Declare `handler(file, params)`, which finds `file.document` parsed and returns a result or a `Job`.

        An edit restarts it, with the positions in `params` moved along. The argument `params` is
        the class of the parameters, for a method that LSP does not define. An `InputError` is a refusal.
        A `background` request runs only while there is nothing else to do.
        """
        return self._declare(_Request(method, True, background), options, params)

    def workspace_request(self, method: str, options: object = None, params: type | None = None) -> Callable[[F], F]:
        """Declare `handler(params)`, as for `request`. Any edit restarts it."""
        return self._declare(_Request(method), options, params)

    def file_command(self, name: str, params: type) -> Callable[[F], F]:
        """Declare `handler(file, params)`, as for `request`, for a `workspace/executeCommand` with one argument."""
        return self._declare_command(_Request(name, on_file=True), params)

    def lasting_command(self, name: str, params: type) -> Callable[[F], F]:
        """Declare `handler(params)` for such a command. No edit ends or restarts it, so it must not read the IR."""
        return self._declare_command(_Request(name, is_lasting=True), params)

    def _declare_command(self, request: _Request, params: type) -> Callable[[F], F]:
        def declare(handler: F) -> F:
            def execute(argument: Any) -> Future[object]:
                return self._start(request, handler, argument)

            # pygls checks and converts an argument by its annotation.
            execute.__annotations__["argument"] = params
            self.command(request.method)(execute)
            return handler

        return declare

    def notification(self, method: str, handler: Callable[[Any], None]) -> None:
        # pygls marks a handler with attributes, which a bound method cannot take.
        self.feature(method)(lambda params: handler(params))

    def _declare(self, request: _Request, options: object, params_type: type | None) -> Callable[[F], F]:
        def declare(handler: F) -> F:
            if params_type is not None:
                self.protocol.define_request(request.method, params_type)
            self.feature(request.method, options)(lambda params: self._start(request, handler, params))
            return handler

        return declare

    def supports(self, capability: str) -> bool:
        """Whether the client has a capability such as `workspace.configuration`."""
        return bool(self.capability(capability))

    def capability(self, path: str) -> Any:
        """None if the client left out any part of the dotted `path`."""
        return reduce(
            lambda found, name: getattr(found, name, None), path.split("."), cast(Any, self.client_capabilities)
        )

    def show(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        log.warning("%s", message)
        self.window_show_message(types.ShowMessageParams(kind, f"irls: {message}"))

    def serve(self, source: BinaryIO, sink: BinaryIO) -> int:
        """Run until the client is gone, and return the exit status. On `exit`, pygls raises `SystemExit`."""
        self.protocol.set_writer(Output(sink, self._stop), include_headers=False)
        # `start_io` would pass each line of a message between threads, which is slow beside a running job.
        run(self._stop, Input(source, self._work, self._stop), self.protocol, error_handler=self.report_server_error)
        return 0 if self.protocol.is_shut_down else 1

    def report_server_error(self, error: Exception, source: type[Exception]) -> None:
        """To the log, where pygls would open a popup."""
        if source is rpc.JsonRpcException and isinstance(error, ValueError | RecursionError):
            self.protocol.refuse(None, rpc.JsonRpcParseError(f"the message is not JSON: {error}"))
        elif source is not rpc.FeatureRequestError or getattr(error, "data", None):
            log.exception("internal error")

    def guarded(self, action: Callable[[Any], None], argument: object) -> None:
        try:
            action(argument)
        except Exception:
            log.exception("internal error")

    def soon(self, action: Callable[[], None]) -> None:
        """Run `action` between two slices of work, where it may end any job."""
        self._due.append(action)

    def _work(self) -> float:
        """Do one slice of whatever is due, and say how long the server may then wait for input."""
        now = time.monotonic()
        if now - self._last_tick >= _TICK:
            self._last_tick = now
            self.guarded(self._tick, now - self._last_work)
        if self.scheduler.run_next():
            self._last_work = time.monotonic()
        while self._due:
            self.guarded(lambda action: action(), self._due.pop(0))
        if self.in_a_pause and self.files and time.monotonic() - self._last_work >= _PAUSE:
            self.guarded(lambda action: action(), self.in_a_pause.pop())
        wait = self.scheduler.wait_time(_PAUSE if self.in_a_pause and self.files else _TICK)
        if wait > 0:
            self.memory.between_tasks()
        return wait

    def _tick(self, idle: float) -> None:
        if self.process_id is not None and not _is_alive(self.process_id):
            self._stop.set()
        if idle >= _TICK:
            self.memory.idle(idle)
        for action in self.on_tick:
            action()

    def _start(self, request: _Request, handler: Callable[..., Any], params: Any) -> Future[object]:
        """Put a request on the scheduler. A quick one is answered before this returns."""
        file = self.file_of(params) if request.on_file else None
        reply: Future[object] = Future()

        def answer() -> Job[None]:
            if file is None:
                result = handler(params)
            else:
                if self.files.get(file.uri) is not file:
                    raise rpc.JsonRpcContentModified("the document was closed")
                yield from file.looked_at(params)
                result = handler(file, params)
            if isgenerator(result):
                result = yield from result
            reply.set_result(result)

        def fail(error: Exception) -> None:
            reply.set_exception(self._refusal(request.method, file, error))

        task = Task(answer, fail, request if request.is_lasting else file, background=request.background)
        if file is not None:
            file.anchors.hold(params)
            reply.add_done_callback(lambda _: file.anchors.release(params))
        if request.method in (self.capability("general.stale_request_support.retry_on_content_modified") or ()):
            task.on_edit = lambda: fail(rpc.JsonRpcContentModified("the document changed"))
        # Through a table, because a cycle would keep the result until the collector next runs.
        self._answering[reply] = self.scheduler.add(task)
        reply.add_done_callback(self._drop_task)
        if not request.background:
            self.scheduler.run(task)
            self._last_work = time.monotonic()
        return reply

    def _drop_task(self, reply: Future[object]) -> None:
        self.scheduler.remove(self._answering.pop(reply))

    def file_of(self, params: Any) -> OpenFile:
        uri = (getattr(params, "text_document", None) or getattr(params, "item", params)).uri
        if uri not in self.files:
            raise _failure(f"the document {uri} is not open")
        return self.files[uri]

    def _refusal(self, method: str, file: OpenFile | None, error: Exception) -> rpc.JsonRpcException:
        if isinstance(error, rpc.JsonRpcException):
            return error
        if isinstance(error, InputError):
            return _failure(str(error))
        log.error("internal error in %s", method, exc_info=error)
        if file is not None:
            for action in self.on_fault:
                self.guarded(action, file)
        return rpc.JsonRpcInternalError(f"internal error in irls: {type(error).__name__}")

    def _initialize(self, params: types.InitializeParams) -> None:
        self.encoding = types.PositionEncodingKind(self.workspace.position_encoding).value
        formats = self.capability("text_document.hover.content_format") or ()
        known = [kind for kind in formats if kind in list(types.MarkupKind)]
        self.markdown = known[:1] == [types.MarkupKind.Markdown]
        if not all(self.supports(f"{of}.symbol_kind.value_set") for of in _SYMBOL_LISTS):
            send_instead(self.protocol.converter, FIRST_SYMBOL_KINDS)
        if not self.supports("text_document.completion.completion_item_kind.value_set"):
            send_instead(self.protocol.converter, FIRST_COMPLETION_KINDS)
        # A client in another container or on another machine has a number that means nothing here.
        if self.process_id is not None and (self.process_id <= 0 or not _is_alive(self.process_id)):
            self.process_id = None
        for action in self.on_initialize:
            action(params)

    def _wind_up(self) -> None:
        """A script may send all of its messages at once. pygls then cancels the requests that are left."""
        self.scheduler.wind_up(_WIND_UP)
        self.on_tick.clear()
        self.protocol.is_shut_down = True


def _failure(message: str) -> rpc.JsonRpcException:
    return rpc.JsonRpcException(message, types.LSPErrorCodes.RequestFailed.value)


def _is_alive(process: int) -> bool:
    # On Windows this signal would not be harmless. There, the end of the input has to do.
    if os.name != "posix":
        return True
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return True
