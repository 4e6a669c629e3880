"""One piece of work per input, spread over processes when that pays.

Workers only compute. The parent writes every output and message, in the order of the inputs,
so a worker that dies leaves nothing half written.
"""

import argparse
import contextlib
import gc
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Final

from irls.base.diagnostic import InputError
from irls.base.shutdown import leave
from irls.cli.arguments import positive
from irls.cli.files import STANDARD
from irls.cli.project import forget_inputs
from irls.cli.report import describe_failure, error_line

# Starting a pool costs about as much as this much input, counting each file as at least `_FILE_COST`.
_POOL_COST: Final = 200_000
_FILE_COST: Final = 5_000
_COLLECT_AFTER: Final = 2_000_000
_GRACE: Final = 0.5
_IS_WINDOWS: Final = os.name == "nt"
# A pool there can wait for no more.
_WINDOWS_WORKERS: Final = 61


class Outcome:
    """What came of one input."""

    def __init__(self) -> None:
        self.failed = False
        self.chunks: list[bytes | bytearray | memoryview] = []
        # Rendered diagnostics, and the same as records for JSON.
        self.report = ""
        self.records: list[dict[str, object]] = []
        # A failure with no place in the text, and its code.
        self.failure = ""
        self.failure_code = "input"
        # Faults in settings and packs, which many inputs share.
        self.problems: list[str] = []

    def fail(self, failure: str, code: str = "input") -> "Outcome":
        self.failed, self.failure, self.failure_code = True, failure, code
        return self


Work = Callable[[str, Outcome], None]


def add_jobs_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-j", "--jobs", type=positive, metavar="N", help="use N processes (default: one per core)")


def run_batch(names: list[str], work: Work, deliver: Callable[[str, Outcome], None], jobs: int | None = None) -> int:
    """Fill an outcome for each input with `work`, which must pickle, and `deliver` it. Returns the exit status."""
    if jobs is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        jobs = cores if sum(map(_cost, names)) > _POOL_COST else 1
    workers = 1 if STANDARD in names else min(jobs, len(names), _WINDOWS_WORKERS if _IS_WINDOWS else jobs)
    outcomes = _in_pool(names, work, workers) if workers > 1 else (_attempt(work, name) for name in names)
    failed = False
    problems: set[str] = set()
    try:
        with _progress(len(names)) as advance:
            for name, outcome in zip(names, outcomes, strict=True):
                for problem in outcome.problems:
                    if problem not in problems:
                        problems.add(problem)
                        error_line(problem, "warning")
                deliver(name, outcome)
                failed |= outcome.failed
                advance()
    finally:
        outcomes.close()
    return int(failed)


def _cost(name: str) -> int:
    try:
        return max(os.path.getsize(name), _FILE_COST)
    except OSError:
        return _FILE_COST


_uncollected = 0


def _attempt(work: Work, name: str) -> Outcome:
    global _uncollected
    if _uncollected > _COLLECT_AFTER:
        _uncollected = 0
        forget_inputs()
        gc.collect()
    _uncollected += _cost(name)
    outcome = Outcome()
    try:
        work(name, outcome)
    except Exception as error:
        code = "input" if isinstance(error, InputError | OSError | MemoryError) else "internal"
        outcome.fail(describe_failure(error), code)
    return outcome


def _attempt_in_worker(work: Work, name: str) -> Outcome:
    outcome = _attempt(work, name)
    # Views of a mapped file cannot be sent.
    outcome.chunks = [b"".join(outcome.chunks)]
    return outcome


def _in_pool(names: list[str], work: Work, workers: int) -> Generator[Outcome, None, None]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # A fork server, the default from Python 3.14 on, removes its folder only in `atexit`, which irls skips.
    context = multiprocessing.get_context("fork" if multiprocessing.get_start_method() == "fork" else "spawn")
    done = 0
    while done < len(names):
        # A lone worker takes one file at a time, so that its death names the file.
        chunk = 1 if workers == 1 else max(1, min(16, len(names) // (8 * workers)))
        pool = ProcessPoolExecutor(workers, context, initializer=_start_worker)
        try:
            for outcome in pool.map(partial(_attempt_in_worker, work), names[done:], chunksize=chunk):
                done += 1
                yield outcome
        except BrokenProcessPool:
            if workers > 1:
                error_line("a worker process died; going on with one file at a time", "warning")
                workers = 1
            else:
                done += 1
                yield Outcome().fail("the process died, perhaps out of memory", "internal")
        except BaseException:
            _stop_workers(pool.shutdown)
            raise
        pool.shutdown()


def _start_worker() -> None:
    import multiprocessing
    import threading

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            leave(1)

    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: leave(1))
    threading.Thread(target=follow_parent, daemon=True).start()


def _stop_workers(shut_down: Callable[[], None]) -> None:
    import multiprocessing
    import threading

    workers = multiprocessing.active_children()
    # First politely, so that each can end the tool that it is running.
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join(_GRACE)
        worker.kill()
    # This frees the pool's semaphores, or Python would warn of a leak. It hangs if a worker died in mid-answer.
    closing = threading.Thread(target=shut_down, daemon=True)
    closing.start()
    closing.join(2 * _GRACE)


@contextlib.contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal, for several files. It lets messages pass above it."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda: None
        return
    import time

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    console = Console(stderr=True, soft_wrap=True)
    # No refresh thread: workers may be forked while the bar is up.
    with Progress(
        *columns, console=console, transient=True, auto_refresh=False, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task("", total=total)
        drawn = 0.0

        def advance() -> None:
            nonlocal drawn
            bar.advance(task)
            if time.monotonic() - drawn > 0.1:
                drawn = time.monotonic()
                bar.refresh()

        yield advance
