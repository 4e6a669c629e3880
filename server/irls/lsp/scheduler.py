"""Runs jobs on the one thread that touches the IR, a slice at a time.

The task that has had the least time goes next. So a hover overtakes a long parse, two long
tasks share the thread, and background tasks get what is left. Nothing sleeps between slices:
the interpreter hands the reader thread its lock within `sys.getswitchinterval()`.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Final, TypeVar

from irls.base.job import Job, Wait

T = TypeVar("T")

_SLICE: Final = 0.002
# A task may finish in its first slice even if messages wait, so that quick requests and edits keep their order.
_FIRST_SLICE: Final = 0.010
# How often to look whether what a parked task waits for has happened.
_POLL: Final = 0.003
_PARKED: Final = 0.05


@dataclass(eq=False)
class Task:
    # Makes the job, and makes it again if the task is restarted.
    start: Callable[[], Job[Any]]
    on_error: Callable[[Exception], None]
    # What it reads: the document whose edits end it, or None for all of them.
    owner: object = None
    # Called when an edit ends it. Without this, it starts again on the new text.
    on_edit: Callable[[], None] | None = None
    background: bool = False
    not_before: float = 0.0
    spent: float = 0.0
    job: Job[Any] | None = field(default=None, repr=False)
    # What it is parked on. It is resumed now and then all the same, so that it can give up.
    awaited: Wait | None = None
    parked_until: float = 0.0

    def ready_in(self, now: float) -> float:
        if self.job is not None and self.awaited is not None and now < self.parked_until and not self.awaited.ready():
            return _POLL
        return self.not_before - now


class Scheduler:
    def __init__(self) -> None:
        self._tasks: list[Task] = []
        self._running: Task | None = None

    def add(self, task: Task, delay: float = 0.0) -> Task:
        task.not_before = time.monotonic() + delay
        self._tasks.append(task)
        return task

    def holds(self, task: Task | None) -> bool:
        return task in self._tasks

    def remove(self, task: Task | None) -> None:
        if task is not None and task in self._tasks:
            self._tasks.remove(task)
            task.job = None

    def wind_up(self, seconds: float) -> None:
        """Finish what is not background work, if it is quick, and drop the rest."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and any(not task.background for task in self._tasks):
            if not self.run_next():
                time.sleep(self.wait_time(_POLL))
        self._tasks.clear()

    def edited(self, owner: object) -> None:
        """End or restart the tasks that read `owner`, whose text has changed."""
        for task in self._readers(owner):
            task.job = None
            if task.on_edit is not None:
                self._tasks.remove(task)
                task.on_edit()

    def restart(self, owner: object) -> None:
        """Restart the paused tasks that read `owner`, whose text is the same but whose IR is new."""
        for task in self._readers(owner):
            task.job = None

    def _readers(self, owner: object) -> list[Task]:
        return [task for task in self._tasks if task is not self._running and task.owner in (owner, None)]

    def wait_time(self, longest: float) -> float:
        """How long until some task can run."""
        now = time.monotonic()
        return max(0.0, min([longest, *(task.ready_in(now) for task in self._tasks)]))

    def run_next(self) -> bool:
        """Give a slice to the task whose turn it is, if any is ready."""
        now = time.monotonic()
        ready = [task for task in self._tasks if task.ready_in(now) <= 0]
        if ready:
            self.run(min(ready, key=lambda task: (task.background, task.spent)))
        return bool(ready)

    def run(self, task: Task) -> None:
        """Give `task` one slice."""
        started = time.monotonic()
        deadline = started + (_SLICE if task.spent or task.background else _FIRST_SLICE)
        self._running = task
        try:
            job = task.job = task.job or task.start()
            task.awaited = next(job)
            while task.awaited is None and time.monotonic() < deadline:
                task.awaited = next(job)
            task.parked_until = started + _PARKED
        except StopIteration:
            self.remove(task)
        except Exception as error:
            self.remove(task)
            task.on_error(error)
        finally:
            self._running = None
            task.spent += time.monotonic() - started


def within(seconds: float, job: Job[T]) -> Job[T | None]:
    """The result of `job`, or None if it takes longer."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            awaited = next(job)
        except StopIteration as stop:
            result: T = stop.value
            return result
        yield awaited
    return None
