"""One run of a program: without a shell, in a scratch folder, under limits on time and output.

Threads do all that could block, so starting or stopping a child never holds up an edit. Nothing outlives a run:
its process group is killed and its folder removed.
"""

import contextlib
import io
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from irls.base.job import Job
from irls.base.shutdown import BEFORE_EXIT
from irls.base.wording import reason_of

_AT_ONCE: Final = threading.Semaphore(max(2, min(4, os.cpu_count() or 1)))
_CHUNK: Final = 2**16
# In seconds: how long to wait for a pipe that a detached grandchild holds open, or for a killed child to go.
_GRACE: Final = 2.0
_LIVE: Final[set["Child"]] = set()


def seconds_allowed(variable: str, default: int) -> int:
    """A time limit, which the user may replace through an environment variable."""
    given = os.environ.get(variable, "")
    return int(given) if re.fullmatch("[1-9][0-9]{0,5}", given) else default


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str]
    seconds: float
    # For each of standard output and standard error.
    output_bytes: int
    # Written into the scratch folder, which is the current one, under these relative names.
    files: Mapping[str, bytes | memoryview] = field(default_factory=dict)
    stdin: bytes | memoryview = b""
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Exit:
    status: int
    stdout: bytes
    stderr: bytes
    # Why it did not start, or was stopped. Empty if it ended by itself.
    failure: str = ""


class Child:
    """Starts at once. A job waits for it with `outcome`."""

    def __init__(self, command: Command) -> None:
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None
        self._failure = ""
        self._exit = Exit(1, b"", b"", "could not be run")
        self._done = threading.Event()
        _LIVE.add(self)
        threading.Thread(target=self._supervise, daemon=True).start()

    def ready(self) -> bool:
        return self._done.is_set()

    def block(self, seconds: float | None = None) -> None:
        self._done.wait(seconds)

    def outcome(self) -> Job[Exit]:
        """Dropping this job ends the child."""
        try:
            while not self.ready():
                yield self
        finally:
            self.stop()
        return self._exit

    def stop(self, why: str = "was stopped") -> None:
        self._failure = self._failure or why
        self._kill()

    def _kill(self) -> None:
        if (process := self._process) is not None:
            with contextlib.suppress(OSError):
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)

    def _supervise(self) -> None:
        try:
            with _AT_ONCE, tempfile.TemporaryDirectory(prefix="irls-", ignore_cleanup_errors=True) as scratch:
                if not self._failure:
                    self._exit = self._run(Path(scratch))
        except OSError as error:
            self._exit = Exit(1, b"", b"", f"could not be run: {reason_of(error)}")
        finally:
            _LIVE.discard(self)
            self._done.set()

    def _run(self, scratch: Path) -> Exit:
        command, folder = self._command, scratch / "work"
        folder.mkdir()
        for name, data in command.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        (scratch / "input").write_bytes(command.stdin)
        with (scratch / "input").open("rb") as stdin:
            process = self._process = subprocess.Popen(
                command.arguments,
                cwd=folder,
                env={**os.environ, **command.environment},
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
            )
        if self._failure:
            self._kill()
        outputs = io.BytesIO(), io.BytesIO()
        pipes = zip((process.stdout, process.stderr), outputs, strict=True)
        readers = [threading.Thread(target=self._drain, args=pair, daemon=True) for pair in pipes]
        timer = threading.Timer(command.seconds, self.stop, [f"gave no answer within {command.seconds:.0f} s"])
        timer.daemon = True
        for thread in (*readers, timer):
            thread.start()
        status = process.wait()
        timer.cancel()
        self._kill()
        self._process = None
        for reader in readers:
            reader.join(_GRACE)
        return Exit(status, outputs[0].getvalue(), outputs[1].getvalue(), self._failure)

    def _drain(self, pipe: io.RawIOBase, output: io.BytesIO) -> None:
        limit = self._command.output_bytes
        with pipe:
            while chunk := pipe.read(_CHUNK):
                output.write(chunk)
                if output.tell() > limit:
                    self.stop(f"printed more than the limit of {limit:,} bytes")
                    return


def _stop_all() -> None:
    children = list(_LIVE)
    for child in children:
        child.stop()
    for child in children:
        child.block(_GRACE)


BEFORE_EXIT.append(_stop_all)
