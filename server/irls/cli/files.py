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
    """`names`, with each folder replaced by the files below it. Hidden folders, pipes and devices are left out."""

    def refuse(error: OSError) -> None:
        raise error

    found: list[str] = []
    for name in names:
        if name == STANDARD or not os.path.isdir(name):
            found.append(name)
            continue
        for folder, inner, files in os.walk(name, onerror=refuse):
            inner[:] = sorted(child for child in inner if not child.startswith("."))
            paths = [os.path.join(folder, file) for file in sorted(files) if file.endswith(suffixes)]
            found += [path for path in paths if not is_special(path)]
    return list(dict.fromkeys(found))


def is_special(name: str) -> bool:
    """Whether it exists, but is no regular file."""
    return os.path.exists(name) and not os.path.isfile(name)


def _descriptor(name: str) -> int | None:
    """The open file that a name such as `/dev/stdout` stands for. Opening it anew would lose its position."""
    if not os.path.exists(name):
        return None
    folder, last = os.path.split(name)
    if last.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
        return int(last)
    return _descriptor(os.path.join(folder, os.readlink(name))) if os.path.islink(name) else None


def write_output(name: str, chunks: Chunks) -> None:
    """Write all of `chunks` to `name`, or leave what was there."""
    try:
        if name == STANDARD:
            sys.stdout.flush()
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.buffer.flush()
        elif (descriptor := _descriptor(name)) is not None:
            sys.stdout.flush()
            with open(descriptor, "wb", closefd=False) as stream:
                stream.writelines(chunks)
        elif is_special(name):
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
