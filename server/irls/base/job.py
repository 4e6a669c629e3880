"""Long work as generators that yield about every millisecond, so that a caller can pause or drop it.

A job that cannot go on yields what it waits for. It may be resumed early, so it yields that in a loop.
"""

import gc
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeAlias, TypeVar, cast

T = TypeVar("T")


class Wait(Protocol):
    """Something that happens outside the thread, such as the end of a child process."""

    def ready(self) -> bool: ...

    def block(self) -> None: ...


# It yields a `Wait` or None. With that union here, mypy would refuse a bare `yield`.
Job: TypeAlias = Generator[Any, None, T]


@contextmanager
def collector_paused() -> Iterator[None]:
    """Keep the cyclic collector from rescanning IR that is still being built."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def finish(job: Job[T]) -> T:
    """Run `job` to its end and return its result."""
    with collector_paused():
        try:
            while True:
                awaited: Wait | None = next(job)
                if awaited is not None:
                    awaited.block()
        except StopIteration as stop:
            return cast(T, stop.value)
