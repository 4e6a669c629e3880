"""Files on disk, told apart by their first bytes and not by their names."""

import mmap
import os
from typing import Final

from irls.base import limits
from irls.base.diagnostic import InputError
from irls.base.wording import reason_of
from irls.bytecode.jax_export import may_be_export
from irls.bytecode.versions import MAGIC, is_bytecode
from irls.workspace.source import HEAD, require_text

# On Windows nobody can replace a file while it is mapped: not irls, and not the compiler that wrote it.
_MAPPING_LOCKS: Final = os.name == "nt"

# A file's path, time and size; None if there is no such file.
Stamp = tuple[str, int, int] | None


def file_stamp(path: str | os.PathLike[str] | None) -> Stamp:
    """Changes when the file does."""
    if path is None:
        return None
    try:
        status = os.stat(path)
    except OSError:
        return None
    return str(path), status.st_mtime_ns, status.st_size


def map_file(path: str | os.PathLike[str]) -> bytes | memoryview:
    """The file's contents. Bytecode in a regular file is mapped, so that its weights are never copied."""
    try:
        with open(path, "rb", buffering=0) as stream:
            if not os.path.isfile(path):
                return stream.readall()
            head = stream.read(HEAD)
            if head.startswith(MAGIC) or may_be_export(head):
                stream.seek(0)
                view = memoryview(
                    stream.readall() if _MAPPING_LOCKS else mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
                )
                if is_bytecode(view):
                    return view
            if os.path.getsize(path) > limits.TEXT_BYTES:
                raise InputError(
                    f"the file is no bytecode, and passes the limit of {limits.TEXT_BYTES:,} bytes of text"
                )
            require_text(head)
            stream.seek(0)
            return stream.readall()
    except OSError as error:
        raise InputError(f"cannot read the file: {reason_of(error)}") from None
