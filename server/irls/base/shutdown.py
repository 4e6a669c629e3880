"""What must happen before the process ends. irls leaves through `os._exit`, which skips `atexit`."""

import os
from collections.abc import Callable
from typing import Final, NoReturn

BEFORE_EXIT: Final[list[Callable[[], None]]] = []


def leave(status: int) -> NoReturn:
    try:
        for action in BEFORE_EXIT:
            action()
    finally:
        os._exit(status)
