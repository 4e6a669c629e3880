"""Reading inputs and writing outputs. `-` is standard input or output."""

import contextlib
import os
import stat
import sys
from collections.abc import Iterable
from typing import Final

from irls.base.diagnostic import InputError
from irls.base.wording import reason_of
from irls.workspace.loading import map_file
from irls.workspace.source import decode_text

STANDARD: Final = "-"
Chunks = Iterable[bytes | bytearray | memoryview]


def shown_name(name: str) -> str:
    """What messages and implicit locations call the input."""
    return "<stdin>" if name == STANDARD else name


def read_bytes(name: str) -> bytes | memoryview:
    """Bytecode in a regular file is mapped, not read."""
    return sys.stdin.buffer.read() if name == STANDARD else map_file(name)


def read_text(name: str) -> str:
    return decode_text(bytes(read_bytes(name)))


def expand_paths(names: list[str], suffixes: tuple[str, ...] = (".mlir",)) -> list[str]:
    """`names`, with each folder replaced by the files below it. Hidden folders are left out."""

    def refuse(error: OSError) -> None:
        raise error

    found: list[str] = []
    for name in names:
        if name == STANDARD or not os.path.isdir(name):
            found.append(name)
            continue
        for folder, inner, files in os.walk(name, onerror=refuse):
            inner[:] = sorted(child for child in inner if not child.startswith("."))
            found += [os.path.join(folder, file) for file in sorted(files) if file.endswith(suffixes)]
    return list(dict.fromkeys(found))


def write_output(name: str, chunks: Chunks) -> None:
    """Write all of `chunks` to `name`, or leave what was there."""
    try:
        if name == STANDARD:
            sys.stdout.flush()
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.buffer.flush()
        elif os.path.exists(name) and not os.path.isfile(name):
            # A device or a pipe cannot be replaced.
            with open(name, "wb") as stream:
                stream.writelines(chunks)
        else:
            _replace(os.path.realpath(name), chunks)
    except BrokenPipeError:
        raise
    except OSError as error:
        target = "standard output" if name == STANDARD else name
        raise InputError(f"cannot write {target}: {reason_of(error)}") from error


def _replace(path: str, chunks: Chunks) -> None:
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
