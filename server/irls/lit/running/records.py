"""What irls and its worker process tell each other. The worker sends each record as soon as it has it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from irls.lit.script import Stage

# `capture` keeps what FileCheck would be given and does not run it; `trace` runs one RUN line with IR printing on.
RunMode: TypeAlias = Literal["check", "capture", "trace"]
# As lit names them.
Status: TypeAlias = Literal["PASS", "FAIL", "XFAIL", "XPASS", "UNSUPPORTED", "UNRESOLVED", "TIMEOUT"]


@dataclass(frozen=True)
class RunOrder:
    path: str
    # What `%s` holds, which need not be what is saved.
    data: bytes
    # Searched before `PATH`, and after it.
    first_folders: tuple[str, ...] = ()
    last_folders: tuple[str, ...] = ()
    mode: RunMode = "check"
    # Only a part is left in `data`, so a prefix may have no lines.
    is_part: bool = False
    # The RUN line to trace is the first that ends here or later.
    line: int = 0


@dataclass(frozen=True)
class Setup:
    # What `%s` stands for.
    source: str
    # The lit configuration in force, or why one that was found is not.
    configuration: str = ""
    problem: str = ""


@dataclass(frozen=True)
class Started:
    """Lines count from 0."""

    line: int
    # Words such as `%tool` that no substitution is defined for.
    unknown: tuple[str, ...]


@dataclass(frozen=True)
class StageRun:
    stage: Stage
    # After any `not`.
    status: int
    stdout: str
    stderr: str
    # For FileCheck: which one it is, and its input.
    checker: str = ""
    checked: bytes = b""


@dataclass(frozen=True)
class LineRun:
    line: int
    command: str
    failed: bool
    stages: tuple[StageRun, ...]

    @property
    def dumps(self) -> str:
        """What its programs logged, of those that printed IR."""
        return "".join(run.stderr for run in self.stages if "IR Dump " in run.stderr)


@dataclass(frozen=True)
class Finished:
    status: Status
    reason: str = ""


RunRecord: TypeAlias = Setup | Started | LineRun | Finished
