"""Running a test, or one part of it, as a job. Dropping the job ends every process that it started."""

import io
import os
import pickle
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Final

from irls.base import limits
from irls.base.buffer import Buffer
from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.lit.running.failures import Failure, failures_of, on_line
from irls.lit.running.records import Finished, LineRun, RunMode, RunOrder, RunRecord, Setup, Started, Status
from irls.lit.script import read_script
from irls.lit.splitting import only_part, part_holding, part_lines
from irls.toolchain.child import Child, Command, seconds_allowed

_WORKER: Final = (sys.executable, "-P", "-m", "irls.lit.running.worker")


def default_seconds() -> int:
    return seconds_allowed("IRLS_TEST_SECONDS", limits.TEST_SECONDS)


@dataclass(frozen=True)
class Bench:
    """Where a test runs."""

    path: Path
    # The folders of `tool-path` that may be searched, and the project's tool.
    search_path: tuple[Path, ...] = ()
    tool: Path | None = None
    # The `irls.toml` whose folders are left out until it is trusted.
    untrusted: Path | None = None
    seconds: int = field(default_factory=default_seconds)


@dataclass(frozen=True)
class LitResult:
    status: Status
    failures: tuple[Failure, ...] = ()
    # Why it was not run.
    reason: str = ""
    setup: Setup = field(default_factory=lambda: Setup(""))
    lines: tuple[LineRun, ...] = ()

    @property
    def failed(self) -> bool:
        return self.status not in ("PASS", "XFAIL", "UNSUPPORTED")

    @property
    def output(self) -> str:
        """What the FileCheck that failed was given; or else the last one; or else what the last program printed."""
        runs = [run for line in self.lines for run in line.stages][::-1]
        outputs = [failure.output for failure in self.failures]
        outputs += [run.checked.decode(errors="replace") for run in runs] + [run.stdout for run in runs]
        return next(filter(None, outputs), "")

    @property
    def remarks(self) -> list[str]:
        """What a user should know of how it was run."""
        checkers = dict.fromkeys(run.checker for line in self.lines for run in line.stages if run.checker)
        configured = self.setup.configuration and f"configured by {self.setup.configuration}"
        return list(filter(None, [self.reason, configured, *(f"checked by {checker}" for checker in checkers)]))


def run_test(
    bench: Bench, buffer: Buffer, line: int | None = None, mode: RunMode = "check", traced: int = 0
) -> Job[LitResult]:
    """With `line`, only the part that holds it. Raises `InputError` if the text is no test."""
    runs = read_script(buffer).runs
    if not buffer.find_all("RUN:"):
        raise InputError("this file has no RUN line")
    parts = part_lines(buffer)
    is_part = line is not None and len(parts) > 1
    text = only_part(buffer, part_holding(parts, line or 0)) if is_part else buffer.text()
    order = replace(_order(bench, text.removeprefix("\ufeff")), mode=mode, is_part=is_part, line=traced)
    command = Command(_WORKER, bench.seconds, limits.TEST_OUTPUT_BYTES, stdin=pickle.dumps(order))
    ended = yield from Child(command).outcome()

    setup, started, lines = Setup(""), Started(runs[0].line if runs else 0, ()), []
    said = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    finished = Finished("UNRESOLVED", ended.failure or said or f"lit ended with status {ended.status}")
    if ended.failure.startswith("gave no answer"):
        finished = Finished("TIMEOUT", f"it did not end within the time limit of {bench.seconds} s")
    for record in _records(ended.stdout):
        match record:
            case Setup():
                setup = record
            case Started():
                started = record
            case LineRun():
                lines.append(record)
            case Finished():
                finished = record

    failures: list[Failure] = []
    if finished.status == "FAIL":
        failures = failures_of(buffer, setup.source, lines[-1], started.unknown, _where_sought(bench))
    elif finished.status == "XPASS":
        marked = buffer.line_of(buffer.find_all("XFAIL:")[0]) if buffer.find_all("XFAIL:") else started.line
        failures = [on_line(buffer, marked, "run-failed", "the test is expected to fail, but passed")]
    elif finished.status in ("UNRESOLVED", "TIMEOUT"):
        failures = [on_line(buffer, started.line, "run-failed", f"the test could not be finished: {finished.reason}")]
    return LitResult(finished.status, tuple(failures), "" if failures else finished.reason, setup, tuple(lines))


def trace_test(bench: Bench, buffer: Buffer, line: int | None = None, run_line: int = 0) -> Job[str]:
    """The pass log of the first RUN line that has one, from `run_line` on. Raises `InputError` if none has."""
    result = yield from run_test(bench, buffer, line, "trace", run_line)
    if dumps := next((ran.dumps for ran in reversed(result.lines) if ran.dumps), ""):
        return dumps
    cause = result.failures[0].diagnostic.message if result.failures else result.reason
    raise InputError(f"there is no pass log: {cause or 'no RUN line has an `*-opt` program run a pass'}")


def _order(bench: Bench, text: str) -> RunOrder:
    first, last = [str(folder) for folder in bench.search_path], []
    if bench.tool is not None:
        if str(bench.tool.parent) not in os.get_exec_path():
            first.append(str(bench.tool.parent))
        # `mlir-opt-22` is a link into the folder that has `mlir-opt` and `FileCheck`.
        last.append(str(bench.tool.resolve().parent))
    return RunOrder(os.path.abspath(bench.path), text.encode("utf-8", "surrogateescape"), tuple(first), tuple(last))


def _where_sought(bench: Bench) -> str:
    if bench.untrusted is None:
        return "in `tool-path` or on PATH"
    return f"on PATH, and {bench.untrusted} is not used until you trust it: `irls trust {bench.untrusted.parent}`"


def _records(data: bytes) -> Iterator[RunRecord]:
    """Those that are whole: the worker may have been killed at any point."""
    stream = io.BytesIO(data)
    try:
        while True:
            yield pickle.load(stream)
    except (EOFError, pickle.UnpicklingError):
        return
