"""Reading inputs and writing outputs. `-` is standard input or output."""

import os
import sys
from collections.abc import Iterable
from typing import Final

from irls.base.diagnostic import InputError
from irls.base.replace_file import replace_file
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
            replace_file(name, chunks)
    except BrokenPipeError:
        raise
    except OSError as error:
        target = "standard output" if name == STANDARD else name
        raise InputError(f"cannot write {target}: {reason_of(error)}") from error
