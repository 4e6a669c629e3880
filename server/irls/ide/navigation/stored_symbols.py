"""Symbols in files that are not open. A compiler's tests are too many to parse, so lines are matched."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.ide.display.outline import Kind
from irls.syntax.scanner import WORD_PATTERN
from irls.workspace.source import decode_text

FILE_BYTES = 2**20
# An op without results whose name says that it defines something, then keywords such as `private`, then the symbol.
_DEFINITION = re.compile(
    rf'^[ \t]*+(?:\w++\.)*?\w*?(func|module|global|sequence|executable)\w*+(?: ++(?:\w++|"\w++"))*+'
    rf" ++(@{WORD_PATTERN})",
    re.ASCII,
)
_USES = re.compile(r"launch|store|load|call")
_KINDS: dict[str, Kind] = {"module": "module", "executable": "module", "global": "global"}


@dataclass(frozen=True)
class StoredSymbol:
    """`line` and `column` count from 0. All before the column is ASCII."""

    name: str
    kind: Kind
    path: Path
    line: int
    column: int


def matches(name: str, query: str) -> bool:
    """Whether `name` has the letters of `query` in order."""
    letters = iter(name.lower())
    return all(letter in letters for letter in query.lower())


def stored_symbols(roots: Sequence[Path], skipped: set[Path], query: str, limit: int) -> Job[list[StoredSymbol]]:
    found: list[StoredSymbol] = []
    for paths in _folders(roots):
        for path in paths:
            if len(found) >= limit:
                return found[:limit]
            if path not in skipped:
                found += [symbol for symbol in _symbols_in(path) if matches(symbol.name, query)]
            yield
        yield
    return found[:limit]


def _folders(roots: Sequence[Path]) -> Iterator[list[Path]]:
    for root in roots:
        for folder, inner, names in os.walk(root):
            inner[:] = sorted(name for name in inner if not name.startswith(".") and name != "node_modules")
            yield [Path(folder, name) for name in sorted(names) if name.endswith(".mlir")]


def _symbols_in(path: Path) -> tuple[StoredSymbol, ...]:
    try:
        status = path.stat()
        return _read(path, status.st_mtime_ns, status.st_size) if 0 < status.st_size <= FILE_BYTES else ()
    except (OSError, InputError):
        return ()


@lru_cache(maxsize=16384)
def _read(path: Path, modified: int, size: int) -> tuple[StoredSymbol, ...]:
    """`modified` and `size` are there to key the cache."""
    lines = re.split(r"\r\n?|\n", decode_text(path.read_bytes()))
    return tuple(
        StoredSymbol(found[2], _KINDS.get(found[1], "function"), path, number, found.start(2))
        for number, line in enumerate(lines)
        if "@" in line and (found := _DEFINITION.match(line)) and not _USES.search(line, 0, found.start(2))
    )
