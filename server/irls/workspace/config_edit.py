"""Changes an `irls.toml`, and leaves its comments and layout as they are."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import tomlkit

from irls.base.diagnostic import InputError
from irls.base.replace_file import replace_file
from irls.base.wording import reason_of


@contextmanager
def editing(path: Path) -> Iterator[tomlkit.TOMLDocument]:
    """The file's keys, which are written back unless the block raises. The file is made if there is none."""
    try:
        try:
            text = path.read_bytes().decode("utf-8-sig") if path.exists() else ""
            table = tomlkit.parse(text.replace("\r\n", "\n"))
        except ValueError as error:
            raise InputError(f"{path} is left as it is, since it is not valid TOML: {error}") from None
        yield table
        replace_file(path, [tomlkit.dumps(table).replace("\n", "\r\n" if "\r\n" in text else "\n").encode()])
    except OSError as error:
        raise InputError(f"cannot write {path}: {reason_of(error)}") from None
