"""Writes a file whole or not at all."""

import contextlib
import os
import stat
from collections.abc import Iterable


def replace_file(name: str | os.PathLike[str], chunks: Iterable[bytes | bytearray | memoryview]) -> None:
    """Links are followed, and an existing file keeps its permissions. Raises `OSError`."""
    path = os.path.realpath(name)
    partial = os.path.join(os.path.dirname(path), f".irls-{os.urandom(6).hex()}.tmp")
    try:
        with open(partial, "xb") as stream:
            stream.writelines(chunks)
        with contextlib.suppress(FileNotFoundError):
            os.chmod(partial, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(partial, path)
    except BaseException:
        with contextlib.suppress(OSError):
            os.remove(partial)
        raise
