"""When the cyclic collector runs.

Left to itself it would rescan a large IR again and again, and pause an answer to do so. So it
is off, and runs between tasks on what is not frozen. What bulk work leaves is frozen unscanned.
"""

import contextlib
import gc
import sys
import time
from typing import Final

from irls.ir.terms import drop_unused_terms

# In objects made and not yet freed since the last collection.
_WORTH_COLLECTING: Final = 5_000
_BULK: Final = 30_000
_LONG_PAUSE: Final = 0.004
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
        young = gc.get_count()[0]
        if young < _WORTH_COLLECTING:
            return
        started = time.monotonic()
        if young < _BULK:
            gc.collect()
        if young >= _BULK or time.monotonic() - started > _LONG_PAUSE:
            gc.freeze()
            if sys.getallocatedblocks() > _URGENT_GROWTH * self._blocks:
                self._collect_all()

    def idle(self) -> None:
        if self._closed or sys.getallocatedblocks() > _IDLE_GROWTH * self._blocks:
            self._collect_all()

    def _collect_all(self) -> None:
        self._closed = False
        gc.unfreeze()
        gc.collect()
        drop_unused_terms()
        self.opened()
        if sys.platform == "linux":
            import ctypes

            # glibc keeps freed pages in the middle of its heap until asked. Other C libraries lack the call.
            with contextlib.suppress(AttributeError, OSError):
                ctypes.CDLL(None).malloc_trim(0)
