"""Jobs whose result several callers want. Any of them may give up, and the next one resumes the work."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from irls.base.diagnostic import InputError
from irls.base.job import Job

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


class SharedWork(Generic[K, T]):
    """An `InputError` is kept like a result, and raised for each caller."""

    def __init__(self) -> None:
        self.results: dict[K, T] = {}
        self._refusals: dict[K, str] = {}
        self._jobs: dict[K, Job[T]] = {}

    def is_done(self, key: K) -> bool:
        return key in self.results or key in self._refusals

    def get(self, key: K, start: Callable[[], Job[T]]) -> Job[T]:
        while not self.is_done(key):
            job = self._jobs.pop(key, None) or start()
            try:
                awaited = next(job)
            except StopIteration as stop:
                self.results[key] = stop.value
            except InputError as refusal:
                self._refusals[key] = str(refusal)
            else:
                self._jobs[key] = job
                del job
                yield awaited
        if key in self._refusals:
            raise InputError(self._refusals[key])
        return self.results[key]

    def abandon(self) -> None:
        """End the unfinished jobs, and with them their child processes."""
        while self._jobs:
            self._jobs.popitem()[1].close()

    def keep(self, wanted: Callable[[K], bool]) -> None:
        self.results = {key: result for key, result in self.results.items() if wanted(key)}
        self._refusals = {key: reason for key, reason in self._refusals.items() if wanted(key)}

    def clear(self) -> None:
        self.abandon()
        self.results.clear()
        self._refusals.clear()
