"""Symbols in files that are not open. A compiler's tests are too many to parse, so lines are matched."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.ide.display.outline import Kind
from irls.syntax.scanner import WORD_PATTERN
from irls.workspace.source import decode_text

FILE_BYTES = 2**20
# Each search looks at so many files on disk, which takes a few milliseconds.
SURE_FILES = 1000
# An op without results whose name says that it defines something, then keywords such as `private`, then the symbol.
_DEFINITION = re.compile(
    rf'^[ \t]*+(?:\w++\.)*?\w*?(func|module|global|sequence|executable)\w*+(?: ++(?:\w++|"\w++"))*+'
    rf" ++(@{WORD_PATTERN})",
    re.ASCII,
)
_USES = re.compile(r"launch|store|load|call")
_KINDS: dict[str, Kind] = {"module": "module", "executable": "module", "global": "global"}


class StoredSymbol(NamedTuple):
    """`line` and `column` count from 0. All before the column is ASCII."""

    name: str
    kind: Kind
    uri: str
    line: int
    column: int


def matches(name: str, query: str) -> bool:
    """Whether `name` has the letters of `query` in order."""
    letters = iter(name.lower())
    return all(letter in letters for letter in query.lower())


def _pattern(query: str) -> re.Pattern[str]:
    """As `matches`, for names in lower case that each follow a line feed."""
    letters = map(re.escape, query.lower().replace("\n", " "))
    return re.compile("\n" + "".join(f"[^\n{letter}]*+{letter}" for letter in letters))


def _stamp(path: str) -> tuple[int, int]:
    try:
        status = os.stat(path)
    except OSError:
        return 0, 0
    return status.st_mtime_ns, status.st_size


class _File:
    __slots__ = ("names", "path", "stamp", "symbols")

    def __init__(self, path: str) -> None:
        self.path = path
        # None until it is read.
        self.stamp: tuple[int, int] | None = None
        self.symbols: list[StoredSymbol] = []
        self.names = ""

    def refresh(self) -> None:
        if (stamp := _stamp(self.path)) != self.stamp:
            self.stamp = stamp
            self.symbols = _read(Path(self.path)) if 0 < stamp[1] <= FILE_BYTES else []
            self.names = "".join([f"\n{symbol.name.lower()}" for symbol in self.symbols])

    def matching(self, pattern: re.Pattern[str]) -> list[StoredSymbol]:
        return [symbol for symbol in self.symbols if pattern.match(f"\n{symbol.name.lower()}")]


class _Folder:
    def __init__(self, path: str) -> None:
        self.path = path
        self.stamp: tuple[int, int] | None = None
        self.files: dict[str, _File] = {}
        self.folders: dict[str, _Folder] = {}

    def refresh(self, always: bool) -> None:
        """A folder's time may be too coarse to show a change, so `always` overrules it."""
        stamp = _stamp(self.path)
        if always or stamp != self.stamp:
            self.stamp = stamp
            _, folders, files = next(os.walk(self.path), ("", [], []))
            inner = [os.path.join(self.path, n) for n in sorted(folders) if n[0] != "." and n != "node_modules"]
            self.folders = {p: self.folders.get(p) or _Folder(p) for p in inner if not os.path.islink(p)}
            own = [os.path.join(self.path, name) for name in sorted(files) if name.endswith(".mlir")]
            self.files = {path: self.files.get(path) or _File(path) for path in own}


class StoredSymbols:
    """Remembers each file's symbols. Its jobs may be dropped at any yield, and lose nothing.

    Asking the system about every file would be most of a search's time. So past the first files, a search asks only
    about folders, and about files that match or are in doubt. `sweep` notices the others that were written in place.
    """

    def __init__(self) -> None:
        self._roots: dict[Path, _Folder] = {}
        self._doubted: set[str] = set()

    def doubt(self, path: Path | None) -> None:
        """The file may have been written."""
        if path is not None and self._roots:
            self._doubted.add(str(path))

    def search(self, roots: Sequence[Path], skipped: set[Path], query: str, limit: int) -> Job[list[StoredSymbol]]:
        self._roots = {root: self._roots.get(root) or _Folder(str(root)) for root in roots}
        pattern, left_out, doubted = _pattern(query), set(map(str, skipped)), self._doubted
        found: list[StoredSymbol] = []
        seen = 0
        for folder in self._folders():
            folder.refresh(always=seen < SURE_FILES)
            for file in folder.files.values():
                seen += 1
                if seen <= SURE_FILES or file.stamp is None or pattern.search(file.names) or file.path in doubted:
                    doubted.discard(file.path)
                    if file.path not in left_out:
                        file.refresh()
                        found += file.matching(pattern) if pattern.search(file.names) else ()
                    if len(found) >= limit:
                        return found[:limit]
                    yield
            yield
        return found

    def sweep(self) -> Job[None]:
        for folder in self._folders():
            folder.refresh(always=True)
            for file in folder.files.values():
                file.refresh()
                yield
            yield

    def _folders(self) -> Iterator[_Folder]:
        """The caller refreshes each, before those inside it are looked for."""
        pending = list(reversed(self._roots.values()))
        while pending:
            folder = pending.pop()
            yield folder
            pending += reversed(folder.folders.values())


def _read(path: Path) -> list[StoredSymbol]:
    try:
        lines = re.split(r"\r\n?|\n", decode_text(path.read_bytes()))
    except (OSError, InputError):
        return []
    uri = path.as_uri()
    return [
        StoredSymbol(found[2], _KINDS.get(found[1], "function"), uri, number, found.start(2))
        for number, line in enumerate(lines)
        if "@" in line and (found := _DEFINITION.match(line)) and not _USES.search(line, 0, found.start(2))
    ]
