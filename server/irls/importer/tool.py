"""Running the user's `llvm-tblgen`."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Final, NamedTuple

from irls.base.diagnostic import InputError

_VERSIONED: Final = re.compile(r"llvm-tblgen-\d+(?:\.exe)?")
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
    # Itself and all that it includes.
    files: tuple[Path, ...] = ()


def find_tblgen(given: str | None = None, includes: Sequence[Path] = ()) -> str:
    """The given program, or else the `llvm-tblgen` or `llvm-tblgen-N` on the PATH that suits `includes` best.

    That is the one installed with MLIR's `.td` files among them, or with any if they have none. Failing that, it is
    the newest, because a machine's plain `llvm-tblgen` is often too old for the files.
    """
    names = {path.name for folder in os.get_exec_path() for path in Path(folder).glob("llvm-tblgen-*")}
    candidates = [given] if given else ["llvm-tblgen", *sorted(filter(_VERSIONED.fullmatch, names))]
    found = list(filter(None, map(shutil.which, candidates)))
    if not found:
        advice = "name it with --tblgen, or import the JSON that `llvm-tblgen --dump-json` wrote elsewhere"
        raise InputError(f"cannot find `{given or 'llvm-tblgen'}`; {advice}")
    wanted = {folder.resolve() for folder in includes if has_mlir_includes(folder)}
    suited = [x for x in found if any([not wanted or own in wanted for own in installed_includes(x)])] or found
    return suited[0] if len(suited) == 1 else max(suited, key=_release)


def _release(tblgen: str) -> int:
    try:
        said = subprocess.run([tblgen, "--version"], capture_output=True, stdin=subprocess.DEVNULL, check=False).stdout
    except OSError:
        return 0
    found = re.search(rb"version (\d+)", said)
    return int(found.group(1)) if found else 0


def has_mlir_includes(folder: Path) -> bool:
    return os.path.isfile(folder / "mlir" / "IR" / "OpBase.td")


def installed_includes(tblgen: str) -> tuple[Path, ...]:
    """MLIR's own `.td` files, if they are installed beside the program."""
    folder = Path(tblgen).resolve().parent.parent / "include"
    return (folder,) if has_mlir_includes(folder) else ()


def dump_json(tblgen: str, root: Path, includes: Sequence[Path], flags: Sequence[str] = ()) -> bytes:
    folders = [f"-I{folder}" for folder in (*includes, root.parent)]
    command = [tblgen, "--dump-json", *flags, *folders, str(root.absolute())]
    try:
        done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, check=False)
    except OSError as error:
        raise InputError(f"cannot run `{tblgen}`: {error.strerror}") from None
    if done.returncode != 0:
        report = done.stderr.decode(errors="replace").splitlines()[:_REPORTED_LINES]
        raise ToolError(f"`{Path(tblgen).name}` failed on {root}", report)
    return done.stdout
