"""Running the user's `llvm-tblgen`."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Final, NamedTuple

from irls.base.diagnostic import InputError

_VERSIONED: Final = re.compile(r"llvm-tblgen-(\d+)(?:\.exe)?")
_PREFERRED_RELEASE: Final = 22
_REPORTED_LINES: Final = 12


class ToolError(InputError):
    def __init__(self, message: str, report: list[str]) -> None:
        super().__init__(message)
        # The first lines of what the program said.
        self.report = report


class Root(NamedTuple):
    """A `.td` file that stands alone, and the folders that its includes are in."""

    path: Path
    includes: tuple[Path, ...]


def find_tblgen(given: str | None = None) -> str:
    """The given program, or `llvm-tblgen`, or else the one for release 22 or the newest with a version in its name."""
    found = shutil.which(given or "llvm-tblgen")
    if found is None and given is None:
        names = {path.name for folder in os.get_exec_path() for path in Path(folder).glob("llvm-tblgen-*")}
        releases = {name: int(match.group(1)) for name in names if (match := _VERSIONED.fullmatch(name))}
        ranked = sorted(releases, key=lambda name: (releases[name] == _PREFERRED_RELEASE, releases[name]))
        found = next(filter(None, map(shutil.which, reversed(ranked))), None)
    if found is None:
        advice = "name it with --tblgen, or import the JSON that `llvm-tblgen --dump-json` wrote elsewhere"
        raise InputError(f"cannot find `{given or 'llvm-tblgen'}`; {advice}")
    return found


def installed_includes(tblgen: str) -> tuple[Path, ...]:
    """MLIR's own `.td` files, if they are installed beside the program."""
    folder = Path(tblgen).resolve().parent.parent / "include"
    return (folder,) if (folder / "mlir" / "IR" / "OpBase.td").is_file() else ()


def dump_json(tblgen: str, root: Path, includes: Sequence[Path]) -> bytes:
    command = [tblgen, "--dump-json", *[f"-I{folder}" for folder in (*includes, root.parent)], str(root.absolute())]
    try:
        done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, check=False)
    except OSError as error:
        raise InputError(f"cannot run `{tblgen}`: {error.strerror}") from None
    if done.returncode != 0:
        report = done.stderr.decode(errors="replace").splitlines()[:_REPORTED_LINES]
        raise ToolError(f"`{Path(tblgen).name}` failed on {root}", report)
    return done.stdout
