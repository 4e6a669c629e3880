"""Finding programs, by name or near a file. Nothing here runs one."""

import os
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Final

from irls.base.patterns import regex

_OPT_NAME: Final = regex(r"[\w.+-]*[-_]opt(?:-[0-9]+)?(?:\.exe)?")
_BUILD_FOLDERS: Final = (
    "build*/bin",
    "build*/tools",
    "bazel-bin",
    "bazel-bin/tools",
    "bazel-bin/*/tools",
    "*venv/bin",
    "*venv/Scripts",
)


def is_opt_name(name: str) -> bool:
    """Such as `iree-opt` or `mlir-opt-22`. Other programs may not take MLIR's standard flags."""
    return _OPT_NAME.fullmatch(name) is not None


def find_program(name: str, folders: Sequence[Path] = ()) -> Path | None:
    """A path as it is, or a name in `folders` and then on `PATH`, but never in the current folder."""
    if os.path.dirname(name):
        places = [os.path.abspath(name)]
    else:
        searched = [*map(str, folders), *os.get_exec_path()]
        places = [os.path.join(folder, name) for folder in searched if os.path.isabs(folder)]
    return next((Path(found) for place in places if (found := shutil.which(place))), None)


def build_folders(folders: Iterable[Path]) -> list[Path]:
    """Where builds and virtual environments directly in these folders keep their programs."""
    return [found for folder in folders for pattern in _BUILD_FOLDERS for found in sorted(folder.glob(pattern))]


def opt_programs(folders: Iterable[Path]) -> list[Path]:
    found = [path for folder in folders for path in sorted(folder.glob("*opt*")) if is_opt_name(path.name)]
    return [path for path in dict.fromkeys(found) if shutil.which(path)]
