"""JSON-RPC with the client, in lsprotocol's types.

A thread only reads and decodes messages. Everything else, replies included, happens on the
main thread, which takes them from a queue between slices of work.
"""

import itertools
import json
import logging
import queue
import threading
from collections.abc import Callable
from typing import Any, BinaryIO, Final, TypeVar

from lsprotocol import converters
from pygls.exceptions import JsonRpcException, JsonRpcInternalError, JsonRpcInvalidParams, JsonRpcParseError

T = TypeVar("T")
MessageId = int | str

log: Final = logging.getLogger(__name__)


class ClientGoneError(BaseException):
    """The client closed its end. It is no `Exception`, so that no handler mistakes it for a bug."""


class Connection:
    def __init__(self, reader: BinaryIO, writer: BinaryIO) -> None:
        self._writer = writer
        self._converter = converters.get_converter()
        self._inbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._ids = itertools.count(1)
        self._callbacks: dict[MessageId, Callable[[Any], None]] = {}
        threading.Thread(target=self._read, args=(reader,), daemon=True).start()

    def _read(self, reader: BinaryIO) -> None:
        """pygls's own loop keeps the last message, twice over, until the next: 400 MB after opening 200 MB of text."""
        length = None
        try:
            while header := reader.readline():
                name, _, value = header.partition(b":")
                if name.lower() == b"content-length" and value.strip().isdigit():
                    length = int(value)
                elif length is not None and not header.strip():
                    try:
                        self._inbox.put(json.loads(reader.read(length).decode()))
                    except (ValueError, RecursionError) as error:
                        self._inbox.put(JsonRpcParseError(f"the message is not JSON: {error}"))
                    length = None
        except Exception:
            log.exception("cannot read from the client")
        self._inbox.put(ClientGoneError())

    def has_input(self) -> bool:
        return not self._inbox.empty()

    def receive(self, timeout: float) -> list[object]:
        """The next message, if one comes in time: any JSON value, or the error for text that was none."""
        try:
            message = self._inbox.get(timeout=timeout)
        except queue.Empty:
            return []
        if isinstance(message, ClientGoneError):
            raise message
        return [message]

    def structure(self, params: object, kind: type[T]) -> T:
        try:
            return self._converter.structure(params, kind)
        except Exception as error:
            raise JsonRpcInvalidParams(f"the parameters are not valid {kind.__name__}") from error

    def reply(self, id: MessageId, result: object) -> None:
        try:
            body = self.encode({"id": id, "result": result})
        except Exception as error:
            log.exception("cannot serialise a result")
            self.fail(id, JsonRpcInternalError(f"the result cannot be serialised: {type(error).__name__}"))
        else:
            self._write(body)

    def fail(self, id: MessageId | None, error: JsonRpcException) -> None:
        self._write(self.encode({"id": id, "error": {"code": error.code, "message": error.message}}))

    def notify(self, method: str, params: object) -> None:
        self._write(self.encode({"method": method, "params": params}))

    def request(self, method: str, params: object = None, callback: Callable[[Any], None] | None = None) -> None:
        """`callback` gets the result as plain JSON, and is not called if the client refuses."""
        id = next(self._ids)
        if callback is not None:
            self._callbacks[id] = callback
        self._write(self.encode({"id": id, "method": method} | ({} if params is None else {"params": params})))

    def take_response(self, id: MessageId, response: dict[str, Any]) -> None:
        callback = self._callbacks.pop(id, None)
        if callback is not None and "error" not in response:
            callback(response.get("result"))

    def encode(self, message: dict[str, object]) -> bytes:
        whole = {"jsonrpc": "2.0", **message}
        return json.dumps(whole, default=self._converter.unstructure, separators=(",", ":"), allow_nan=False).encode()

    def _write(self, body: bytes) -> None:
        try:
            self._writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
            self._writer.flush()
        except OSError:
            raise ClientGoneError from None
