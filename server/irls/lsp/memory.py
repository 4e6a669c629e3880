"""When the cyclic collector runs.

Left to itself it would rescan a large IR again and again, and pause an answer to do so. So it
is off, and runs in pauses on what is not frozen. What bulk work leaves is frozen unscanned.
"""

import contextlib
import gc
import sys
from typing import Final

# In objects made and not yet freed since the last collection.
_WORTH_COLLECTING: Final = 5_000
_BULK: Final = 30_000
# A scan of everything takes about half a second on a large model, so it waits for a real pause.
_LONG_IDLE: Final = 5.0
# How far the heap may grow before frozen objects are scanned too: when idle, and at any time.
_IDLE_GROWTH: Final = 1.3
_URGENT_GROWTH: Final = 2.5


class Memory:
    def __init__(self) -> None:
        gc.disable()
        self._closed = False
        self.opened()

    def opened(self) -> None:
        """A document was parsed, so the heap's present size is no sign of garbage."""
        gc.freeze()
        self._blocks = sys.getallocatedblocks()

    def closed(self) -> None:
        self._closed = True

    def between_tasks(self) -> None:
        """The next keystroke may be a millisecond away, so this scans nothing unless the heap is out of hand."""
        if gc.get_count()[0] >= _BULK:
            gc.freeze()
            if sys.getallocatedblocks() > _URGENT_GROWTH * self._blocks:
                self._collect_all()

    def idle(self, seconds: float) -> None:
        grown = seconds >= _LONG_IDLE and sys.getallocatedblocks() > _IDLE_GROWTH * self._blocks
        if self._closed or grown:
            self._collect_all()
        elif gc.get_count()[0] >= _WORTH_COLLECTING:
            gc.collect()
            gc.freeze()

    def _collect_all(self) -> None:
        self._closed = False
        gc.unfreeze()
        gc.collect()
        self.opened()
        if sys.platform == "linux":
            import ctypes

            # glibc keeps freed pages in the middle of its heap until asked. Other C libraries lack the call.
            with contextlib.suppress(AttributeError, OSError):
                ctypes.CDLL(None).malloc_trim(0)
