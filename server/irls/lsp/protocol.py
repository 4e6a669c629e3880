"""pygls's protocol, with its gaps closed so that every request gets exactly one reply.

pygls has no public hook for an answer that comes later without asyncio, so the last three methods override private
ones. That is why its version is pinned, and `tests/lsp/test_pygls.py` fails if they move.
"""

import json
import logging
from concurrent.futures import Future
from functools import partial
from typing import Any, Final

import attrs
from lsprotocol import types
from lsprotocol.types import TextDocumentContentChangePartial as _Part
from lsprotocol.types import TextDocumentContentChangeWholeDocument as _Whole
from pygls import exceptions as rpc
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from irls.lsp.enumerations import accept_unknown_values
from irls.lsp.streams import Output

log: Final = logging.getLogger(__name__)

# pygls would keep a second copy of each text, and it splits lines at more characters than LSP does.
_REPLACED: Final = (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE)
_LOST: Final = (
    "irls: the editor sent a change that cannot be read, so a file is out of step; close it and open it again"
)


class PlainList(list[dict[str, object]]):
    """A result that is JSON already. Converting a long one would take as long as working it out."""


class Protocol(LanguageServerProtocol):
    """A request's handler may return a `Future`, which is cancelled if the request is."""

    writer: Output

    def __init__(self, server: LanguageServer, converter: Any) -> None:
        super().__init__(server, converter)
        # Set by the server's handler of `shutdown`.
        self.is_shut_down = False
        self.converter = converter
        accept_unknown_values(converter)
        converter.register_structure_hook(_Whole | _Part, self._content_change)
        converter.register_unstructure_hook_func(lambda kind: kind is PlainList, lambda plain: plain)
        self._own_requests: dict[str, type] = {}
        for method in _REPLACED:
            del self.fm.builtin_features[method]

    def _content_change(self, change: dict[str, Any], _: object) -> Any:
        """Some clients write the whole text's change with a range that is null."""
        return self.converter.structure(change, _Whole if change.get("range") is None else _Part)

    def define_request(self, method: str, params: type) -> None:
        """Have the parameters of a method that LSP does not define checked like any others."""
        fields = {name: attrs.field() for name in ("id", "method", "jsonrpc")} | {"params": attrs.field(type=params)}
        self._own_requests[method] = attrs.make_class("Request", fields)

    def get_message_type(self, method: str) -> type[Any] | None:
        return self._own_requests.get(method) or super().get_message_type(method)

    def structure_message(self, data: dict[str, Any]) -> dict[str, Any]:
        """pygls calls this on every object in a message, and drops the message if it raises. So it waits."""
        return data

    def handle_message(self, message: object) -> None:
        fields: dict[str, Any] = message if isinstance(message, dict) else {}
        id, method = fields.get("id"), fields.get("method")
        id = id if isinstance(id, int | str) else None
        if method is None and ("result" in fields or "error" in fields):
            if id is not None:
                super().handle_message(super().structure_message(fields))
        elif not isinstance(method, str) or fields.get("jsonrpc") != "2.0" or (id is None and "id" in fields):
            self.refuse(id, rpc.JsonRpcInvalidRequest("the message is not a JSON-RPC 2.0 request"))
        else:
            try:
                super().handle_message(self._admit(id, method, fields))
            except rpc.JsonRpcException as error:
                if id is not None:
                    self.refuse(id, error)
                elif isinstance(error, rpc.JsonRpcInvalidParams):
                    log.warning("ignored %s: %s", method, error.message)
                    if method == types.TEXT_DOCUMENT_DID_CHANGE:
                        self.notify(types.WINDOW_SHOW_MESSAGE, types.ShowMessageParams(types.MessageType.Error, _LOST))

    def _admit(self, id: int | str | None, method: str, fields: dict[str, Any]) -> Any:
        """The typed message, or an exception that says why it cannot be handled now."""
        initialized = hasattr(self, "server_capabilities")
        if self.is_shut_down and method != types.EXIT:
            raise rpc.JsonRpcInvalidRequest("the server is shut down")
        if initialized and method == types.INITIALIZE:
            raise rpc.JsonRpcInvalidRequest("the server is initialized already")
        if not initialized and method not in (types.INITIALIZE, types.EXIT):
            raise rpc.JsonRpcServerNotInitialized("the first request must be `initialize`")
        if id in self._request_futures:
            raise rpc.JsonRpcInvalidRequest("a request with this id is still open")
        if method != types.CANCEL_REQUEST and method not in self.fm.features and method not in self.fm.builtin_features:
            raise rpc.JsonRpcMethodNotFound.of(method)
        try:
            typed = super().structure_message({"params": None} | fields)
        except rpc.JsonRpcException:
            raise rpc.JsonRpcInvalidParams(f"the parameters are not valid for `{method}`") from None
        if id is not None and not hasattr(typed, "id"):
            raise rpc.JsonRpcMethodNotFound(f"`{method}` is a notification, not a request")
        return typed

    def refuse(self, id: int | str | None, error: rpc.JsonRpcException) -> None:
        # lsprotocol would leave out an id that is null.
        reason = self.converter.unstructure(error.to_response_error())
        self.writer.write(json.dumps({"jsonrpc": self.VERSION, "id": id, "error": reason}).encode())

    def rehearse(self, incoming: list[dict[str, Any]], outgoing: list[object]) -> None:
        """Have the converters for such messages generated now, and not while a user waits."""
        for message in incoming:
            super().structure_message({"jsonrpc": self.VERSION} | message)
        self.converter.unstructure(outgoing)

    def _execute_handler(self, msg_id: int | str, *args: Any, **kwargs: Any) -> None:
        super()._execute_handler(msg_id, *args, **kwargs)
        # pygls never forgets the notifications that it handles itself.
        if msg_id in self._request_futures and self._request_futures[msg_id].done():
            del self._request_futures[msg_id]

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        send = partial(super()._send_handler_result, msg_id=msg_id)
        if not future.cancelled() and future.exception() is None and isinstance(future.result(), Future):
            future = self._request_futures[msg_id] = future.result()
        future.add_done_callback(send)

    def _send_response(self, msg_id: int | str, result: Any = None, error: types.ResponseError | None = None) -> None:
        sent = self.writer.messages
        super()._send_response(msg_id, result, error)
        if self.writer.messages == sent:
            self.refuse(msg_id, rpc.JsonRpcInternalError("the result cannot be serialised"))
