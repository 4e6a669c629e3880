"""Long work as generators that yield about every millisecond, so that a caller can pause or drop it."""

import gc
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import TypeAlias, TypeVar, cast

T = TypeVar("T")
Job: TypeAlias = Generator[None, None, T]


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
                next(job)
        except StopIteration as stop:
            return cast(T, stop.value)
