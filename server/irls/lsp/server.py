"""The message loop, and the way to declare handlers. Every request gets exactly one reply."""

import logging
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from inspect import isgenerator
from pathlib import Path
from typing import Any, Final, TypeVar

from lsprotocol import types
from pygls import exceptions as rpc
from pygls.capabilities import ServerCapabilitiesBuilder
from pygls.lsp._capabilities import get_capability

from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.dialects.registry import Registry
from irls.lsp.connection import ClientGoneError, Connection, MessageId
from irls.lsp.files import OpenFile
from irls.lsp.memory import Memory
from irls.lsp.scheduler import Scheduler, Task

F = TypeVar("F", bound=Callable[..., Any])

log: Final = logging.getLogger(__name__)

# Seconds between looks at what sends no message: the client's process, settings files, the heap.
_TICK: Final = 1.0
_WIND_UP: Final = 1.0


@dataclass(frozen=True)
class _Handler:
    params: Any
    on_file: bool = False
    outlives_edits: bool = True
    background: bool = False
    function: Any = None


class Server:
    def __init__(self, connection: Connection, version: str) -> None:
        self.connection = connection
        self.scheduler = Scheduler()
        self.memory = Memory(self._forget)
        self.files: dict[str, OpenFile] = {}
        self.roots: list[Path] = []
        self.client = types.ClientCapabilities()
        self.encoding = "utf-16"
        # Whether hovers may be Markdown.
        self.markdown = False
        self.on_initialize: list[Callable[[types.InitializeParams], None]] = []
        self.on_tick: list[Callable[[], None]] = []
        # Called for a document on which some handler failed.
        self.on_fault: list[Callable[[OpenFile], None]] = []

        # The registries of the documents closed since the last full collection.
        self.registries: set[Registry] = set()

        self._version = version
        self._requests: dict[str, _Handler] = {}
        self._notifications: dict[str, _Handler] = {}
        self._options: dict[str, Any] = {}
        self._pending: dict[MessageId, Task] = {}
        self._initialized = False
        self._shut_down = False
        self._status: int | None = None
        self._client_process: int | None = None

    def request(
        self,
        method: str,
        options: object = None,
        params: type | None = None,
        outlives_edits: bool = False,
        background: bool = False,
    ) -> Callable[[F], F]:
        """Declare `handler(file, params)`, which finds `file.document` parsed and returns a result or a `Job`.

        An edit ends the request with ContentModified, or restarts it if it `outlives_edits`. `params` is
        the class of the parameters, for a method that LSP does not define. An `InputError` is a refusal.
        A `background` request runs only while there is nothing else to do.
        """
        return self._declare(self._requests, method, options, _Handler(params, True, outlives_edits, background))

    def workspace_request(self, method: str, options: object = None, params: type | None = None) -> Callable[[F], F]:
        """Declare `handler(params)`, as for `request`. Any edit restarts it."""
        return self._declare(self._requests, method, options, _Handler(params))

    def notification(self, method: str, options: object = None) -> Callable[[F], F]:
        return self._declare(self._notifications, method, options, _Handler(None))

    def _declare(self, table: dict[str, _Handler], method: str, options: object, how: _Handler) -> Callable[[F], F]:
        def declare(function: F) -> F:
            table[method] = replace(how, function=function, params=how.params or types.METHOD_TO_TYPES[method][2])
            if options is not None:
                self._options[method] = options
            return function

        return declare

    def supports(self, capability: str) -> bool:
        """Whether the client has a capability such as `workspace.configuration`."""
        return bool(get_capability(self.client, capability))

    def show(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        log.warning("%s", message)
        self.connection.notify(types.WINDOW_SHOW_MESSAGE, types.ShowMessageParams(kind, f"irls: {message}"))

    def serve(self) -> int:
        """Run until the client says to exit or is gone, and return the exit status."""
        last_tick = last_work = time.monotonic()
        try:
            while self._status is None:
                wait = self.scheduler.wait_time(_TICK)
                if wait > 0 and not self.connection.has_input():
                    self.memory.between_tasks()
                messages = self.connection.receive(wait)
                if messages:
                    self.guarded(self._dispatch, messages.pop())
                    wait = 0
                else:
                    self.scheduler.run_next()
                now = time.monotonic()
                last_work = last_work if wait else now
                if now - last_tick >= _TICK:
                    last_tick = now
                    self.guarded(self._tick, now - last_work)
        except ClientGoneError:
            return 0 if self._shut_down else 1
        return self._status

    def guarded(self, action: Callable[[Any], None], argument: object) -> None:
        try:
            action(argument)
        except Exception:
            log.exception("internal error")

    def _tick(self, idle: float) -> None:
        if self._client_process is not None and not _is_alive(self._client_process):
            raise ClientGoneError
        if idle >= _TICK:
            self.memory.idle(idle)
        for action in self.on_tick:
            action()

    def _forget(self) -> None:
        for registry in self.registries | {file.document.registry for file in self.files.values()}:
            registry.forget_forms()
        self.registries.clear()

    def _dispatch(self, message: object) -> None:
        if isinstance(message, rpc.JsonRpcException):
            self.connection.fail(None, message)
            return
        fields: dict[str, Any] = message if isinstance(message, dict) else {}
        id, method = fields.get("id"), fields.get("method")
        id = id if isinstance(id, int | str) else None
        if method is None and ("result" in fields or "error" in fields):
            if id is not None:
                self.connection.take_response(id, fields)
        elif not isinstance(method, str) or fields.get("jsonrpc") != "2.0" or (id is None and "id" in fields):
            self.connection.fail(id, rpc.JsonRpcInvalidRequest("the message is not a JSON-RPC 2.0 request"))
        elif id is None:
            self._take_notification(method, fields.get("params"))
        else:
            try:
                self._take_request(id, method, fields.get("params"))
            except Exception as error:
                self._fail(id, method, None, error)

    def _take_notification(self, method: str, params: Any) -> None:
        handler = self._notifications.get(method)
        try:
            if method == types.EXIT:
                self._status = 0 if self._shut_down else 1
            elif method == types.CANCEL_REQUEST:
                self._cancel(self.connection.structure(params, types.CancelParams).id)
            elif handler is not None and self._initialized and not self._shut_down:
                handler.function(self.connection.structure(params or {}, handler.params))
        except rpc.JsonRpcInvalidParams as error:
            log.warning("ignored %s: %s", method, error.message)

    def _cancel(self, id: MessageId) -> None:
        task = self._pending.pop(id, None)
        if task is not None:
            self.scheduler.remove(task)
            self.connection.fail(id, rpc.JsonRpcRequestCancelled("the request was cancelled"))

    def _take_request(self, id: MessageId, method: str, params: object) -> None:
        if self._shut_down:
            raise rpc.JsonRpcInvalidRequest("the server is shut down")
        if method == types.INITIALIZE:
            if self._initialized:
                raise rpc.JsonRpcInvalidRequest("the server is initialized already")
            self.connection.reply(id, self._initialize(self.connection.structure(params, types.InitializeParams)))
        elif not self._initialized:
            raise rpc.JsonRpcServerNotInitialized("the first request must be `initialize`")
        elif id in self._pending:
            raise rpc.JsonRpcInvalidRequest("a request with this id is still open")
        elif method == types.SHUTDOWN:
            # A script may send all of its messages at once.
            self.scheduler.wind_up(_WIND_UP)
            for other in list(self._pending):
                self._cancel(other)
            self.on_tick.clear()
            self._shut_down = True
            self.connection.reply(id, None)
        elif (handler := self._requests.get(method)) is None:
            raise rpc.JsonRpcMethodNotFound(f"irls has no method `{method}`")
        else:
            self._start(id, method, handler, self.connection.structure(params, handler.params))

    def _start(self, id: MessageId, method: str, handler: _Handler, params: Any) -> None:
        file = None
        if handler.on_file:
            uri = (getattr(params, "text_document", None) or getattr(params, "item", params)).uri
            file = self.files.get(uri)
            if file is None:
                raise InputError(f"the document {uri} is not open")

        def answer() -> Job[None]:
            if file is None:
                result = handler.function(params)
            else:
                if self.files.get(file.uri) is not file:
                    raise rpc.JsonRpcContentModified("the document was closed")
                yield from file.parsed()
                result = handler.function(file, params)
            if isgenerator(result):
                result = yield from result
            del self._pending[id]
            self.connection.reply(id, result)

        def outdated() -> None:
            self._fail(id, method, file, rpc.JsonRpcContentModified("the document changed"))

        task = Task(answer, lambda error: self._fail(id, method, file, error), file, background=handler.background)
        task.on_edit = None if handler.outlives_edits else outdated
        self._pending[id] = self.scheduler.add(task)
        if not handler.background:
            self.scheduler.run(task)

    def _fail(self, id: MessageId, method: str, file: OpenFile | None, error: Exception) -> None:
        if not isinstance(error, rpc.JsonRpcInvalidRequest):
            self._pending.pop(id, None)
        if isinstance(error, rpc.JsonRpcException):
            self.connection.fail(id, error)
        elif isinstance(error, InputError):
            self.connection.fail(id, rpc.JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed.value))
        else:
            log.error("internal error in %s", method, exc_info=error)
            self.connection.fail(id, rpc.JsonRpcInternalError(f"internal error in irls: {type(error).__name__}"))
            if file is not None:
                for action in self.on_fault:
                    action(file)

    def _initialize(self, params: types.InitializeParams) -> types.InitializeResult:
        self.client = params.capabilities
        encoding = types.PositionEncodingKind(ServerCapabilitiesBuilder.choose_position_encoding(self.client))
        self.encoding = encoding.value
        formats = get_capability(self.client, "text_document.hover.content_format")
        self.markdown = bool(formats) and next(iter(formats or ())) == types.MarkupKind.Markdown
        # A client in another container or on another machine has a number that means nothing here.
        if params.process_id is not None and params.process_id > 0 and _is_alive(params.process_id):
            self._client_process = params.process_id
        for action in self.on_initialize:
            action(params)
        methods = {*self._requests, *self._notifications}
        sync = types.TextDocumentSyncKind.Incremental
        builder: Any = ServerCapabilitiesBuilder(self.client, methods, self._options, [], sync, None, encoding)
        capabilities = builder.build()
        capabilities.execute_command_provider = None
        self._initialized = True
        return types.InitializeResult(capabilities, types.ServerInfo("irls", self._version))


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
