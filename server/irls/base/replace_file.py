"""Writes a file whole or not at all, and leaves it the file that it was: with its links, owner and permissions."""

import contextlib
import errno
import os
import stat
from collections.abc import Iterable
from typing import BinaryIO

from irls.base.wording import reason_of


def replace_file(name: str | os.PathLike[str], chunks: Iterable[bytes | bytearray | memoryview]) -> None:
    """`chunks` may be views of the file itself. Raises `OSError`."""
    path = os.path.realpath(name)
    try:
        old = os.stat(path)
    except FileNotFoundError:
        old = None
    # A rename would not ask, and neither would the system if this is root.
    if old is not None and not (old.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only", path)
    is_beside = old is None or os.access(os.path.dirname(path), os.W_OK)
    folder = os.path.dirname(path) if is_beside else _temporary_folder()
    partial = os.path.join(folder, f".irls-{os.urandom(6).hex()}.tmp")
    try:
        with open(partial, "xb") as stream:
            can_rename = old is None or (_adopt(partial, old) and is_beside and old.st_nlink == 1)
            stream.writelines(chunks)
        if can_rename:
            os.replace(partial, path)
            return
        target = os.fdopen(os.open(path, os.O_WRONLY | getattr(os, "O_BINARY", 0)), "wb")
    except BaseException:
        with contextlib.suppress(OSError):
            os.remove(partial)
        raise
    _copy_into(target, partial)


def _temporary_folder() -> str:
    import tempfile

    return tempfile.gettempdir()


def _adopt(partial: str, old: os.stat_result) -> bool:
    """Give `partial` the owner and permissions of the old file, if that is allowed."""
    new = os.stat(partial)
    try:
        if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
            import shutil

            shutil.chown(partial, old.st_uid, old.st_gid)
    except OSError:
        os.chmod(partial, stat.S_IRUSR | stat.S_IWUSR)
        return False
    os.chmod(partial, stat.S_IMODE(old.st_mode))
    return True


def _copy_into(target: BinaryIO, whole: str) -> None:
    """This can stop halfway, so `whole` stays until it is done."""
    import shutil

    try:
        with target, open(whole, "rb") as source:
            shutil.copyfileobj(source, target)
            target.truncate()
    except OSError as error:
        kept = f"all of the output is in {os.path.basename(whole)}, beside it or in the temporary folder"
        raise OSError(error.errno, f"{reason_of(error)}; {kept}") from error
    os.remove(whole)
