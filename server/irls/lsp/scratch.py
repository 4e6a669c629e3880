"""Files that the server writes for the client to open. They last as long as the server."""

import hashlib
import os
import shutil
import tempfile
from functools import cache, partial
from pathlib import Path
from typing import Final

from irls.base.diagnostic import InputError
from irls.base.shutdown import BEFORE_EXIT
from irls.base.wording import reason_of

_STANDS_FOR: Final[dict[Path, Path]] = {}


@cache
def scratch_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="irls-shown-")
    BEFORE_EXIT.append(partial(shutil.rmtree, folder, ignore_errors=True))
    return Path(folder).resolve()


def write_as_if_at(pretended: Path, text: str) -> Path:
    """Write a scratch file that gets the settings, dialects and tool of a file at `pretended`."""
    try:
        path = scratch_folder() / hashlib.sha256(os.fsencode(pretended)).hexdigest()[:8] / pretended.name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"cannot write a scratch file: {reason_of(error)}") from None
    _STANDS_FOR[path] = pretended
    return path


def pretended_path(path: Path | None) -> Path | None:
    return path and _STANDS_FOR.get(path, path)
