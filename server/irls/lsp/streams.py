"""The two ends of the connection, as pygls's message loop wants them.

That loop runs on the one thread that touches the IR. So the time that it would spend waiting
for input is when all other work gets done. A second thread only moves bytes into a queue.
"""

import contextlib
import io
import os
import queue
import re
import threading
from collections.abc import Callable
from typing import Any, BinaryIO, Final

_CHUNK: Final = 2**16
_LARGE_MESSAGE: Final = 2**20
_HEADER: Final = b"Content-Length: %d\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n"
_NOTHING: Final = b'{"jsonrpc": "2.0", "method": "$/nothing"}'
# In JSON: a backslash, a surrogate pair, or the lone surrogate that stands for a byte that was not UTF-8.
_ESCAPE: Final = re.compile(rb"\\\\|\\ud[89ab]..\\ud...|\\udc(..)")


class _Arrivals(io.RawIOBase):
    def __init__(self, source: BinaryIO, work: Callable[[], float], stop: threading.Event) -> None:
        self._work = work
        self._stop = stop
        self._chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._chunk = io.BytesIO()
        threading.Thread(target=self._fetch, args=(source,), daemon=True).start()

    def _fetch(self, source: BinaryIO) -> None:
        with contextlib.suppress(OSError):
            while chunk := os.read(source.fileno(), _CHUNK):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (count := self._chunk.readinto(buffer)) and not self._stop.is_set():
            with contextlib.suppress(queue.Empty):
                chunk = self._chunks.get(timeout=self._work() if self._chunks.empty() else None)
                self._chunk = io.BytesIO(chunk)
                if not chunk:
                    self._stop.set()
        return count


class Input:
    def __init__(self, source: BinaryIO, work: Callable[[], float], stop: threading.Event) -> None:
        """While no input waits, `work` does a slice of work and says in how many seconds there will be more."""
        self._stream = io.BufferedReader(_Arrivals(source, work, stop), _CHUNK)
        self._inserted = io.BytesIO()

    def readline(self) -> bytes:
        return self._inserted.readline() or self._stream.readline()

    def read(self, n: int) -> Any:
        """A body, as text. Neovim sends a buffer's bytes even if they are not UTF-8, which pygls would refuse."""
        body = self._inserted.read(n) or self._stream.read(n)
        # pygls keeps a message, both raw and decoded, until the next: 400 MB after opening 200 MB of text.
        if n >= _LARGE_MESSAGE:
            self._inserted = io.BytesIO(_HEADER % len(_NOTHING) + _NOTHING)
        return body.decode("utf-8", "surrogateescape")


class Output:
    """Puts the header before each body. Stops the server once the client no longer reads."""

    def __init__(self, sink: BinaryIO, stop: threading.Event) -> None:
        self._sink = sink
        self._stop = stop
        self.messages = 0

    def write(self, data: bytes) -> None:
        self.messages += 1
        if b"\\udc" in data:
            # Neovim refuses a lone surrogate, so spell the byte as MLIR does.
            data = _ESCAPE.sub(_as_mlir_escape, data)
        try:
            self._sink.write(_HEADER % len(data) + data)
            self._sink.flush()
        except OSError:
            self._stop.set()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._sink.close()


def _as_mlir_escape(found: re.Match[bytes]) -> bytes:
    return found[0] if found[1] is None else rb"\\" + found[1].upper()
