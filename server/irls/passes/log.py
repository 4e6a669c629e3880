"""Where the dumps of a log are, in an editor's text, a file or a folder. Their text is read only when asked for."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Final
from weakref import WeakValueDictionary

from irls.base import limits
from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.base.patterns import regex
from irls.base.wording import reason_of
from irls.passes.counting import OpCounter
from irls.passes.headers import HEADER_MARK, DumpHeader, find_header
from irls.passes.printed_ir import PrintedIR, read_printed
from irls.passes.spelling import digest
from irls.specs.registry import Registry

NO_DUMPS: Final = "there are no dumps here; MLIR writes them to standard error, given `--mlir-print-ir-after-all`"
# What `--mlir-print-ir-tree-dir` calls a file: the number of dumps so far of each op around it, and then of its own.
_TREE_FILE: Final = regex(r"((?:[0-9]{1,9}_)+).*\.mlir")
_CHUNK: Final = 2**22
# How much text of dumps to keep read, beyond those that are in use.
_KEPT_LENGTH: Final = 2**23


@dataclass(frozen=True)
class DumpPlace:
    """Its text runs from the line after the header, at `start`, to `end`. Lines count from 0."""

    header: DumpHeader
    line: int
    start: int
    end: int
    # In a folder of dumps, its file.
    path: Path | None = None


class PassLog:
    def __init__(self, dumps: list[DumpPlace], text_of: Callable[[DumpPlace], str], registry: Registry) -> None:
        if not dumps:
            raise InputError(NO_DUMPS)
        self.dumps = dumps
        self.registry = registry
        # For tests and benchmarks: how many texts were taken apart.
        self.readings = 0
        self._text_of = text_of
        self._counter = OpCounter(registry)
        self._by_index: WeakValueDictionary[int, PrintedIR] = WeakValueDictionary()
        self._by_text: WeakValueDictionary[str, PrintedIR] = WeakValueDictionary()
        self._kept: deque[tuple[PrintedIR, int]] = deque()
        self._kept_length = 0

    def text(self, index: int) -> str:
        return self._text_of(self.dumps[index])

    def ir(self, index: int) -> Job[PrintedIR]:
        """Dumps with equal text share one."""
        found = self._by_index.get(index)
        if found is not None:
            return found
        text = self.text(index)
        key = digest(text)
        found = self._by_text.get(key)
        if found is None:
            self.readings += 1
            found = yield from read_printed(text, self.registry)
            found.counts = yield from self._counter.count(found.lines, found.ops)
            self._by_text[key] = found
            self._kept.append((found, len(text)))
            self._kept_length += len(text)
            while len(self._kept) > 2 and self._kept_length > _KEPT_LENGTH:
                self._kept_length -= self._kept.popleft()[1]
        self._by_index[index] = found
        return found


def log_in_stream(stream: BinaryIO, registry: Registry) -> PassLog:
    """The stream must be seekable, and stay open."""

    def text_of(dump: DumpPlace) -> str:
        return _read(stream, dump)

    return PassLog(_dumps_in(stream, None), text_of, registry)


def log_in_folder(folder: Path, registry: Registry) -> PassLog:
    def text_of(dump: DumpPlace) -> str:
        with _opened(dump.path or folder) as stream:
            return _read(stream, dump)

    dumps = []
    files = filter(Path.is_file, folder.rglob("*.mlir"))
    for _, path in sorted((order, path) for path in files if (order := _tree_order(path))):
        with _opened(path) as stream:
            dumps += _dumps_in(stream, path)
    return PassLog(dumps, text_of, registry)


def tree_folder(path: Path) -> Path | None:
    """The folder of the outermost op, if `path` is named as `--mlir-print-ir-tree-dir` would name it."""
    order = _tree_order(path)
    folder = path.parents[len(order) - 1] if order else None
    return folder if folder is not None and folder.name.startswith("builtin_module_") else None


def _tree_order(path: Path) -> list[tuple[str, int]]:
    """The dumps inside an op come after that op's dump of the same number. Siblings' own order is not recorded."""
    found = _TREE_FILE.fullmatch(path.name)
    counts = [int(count) for count in found[1].split("_")[:-1]] if found else []
    folders = path.absolute().parent.parts
    return list(zip(folders[-len(counts) :], counts, strict=True)) if 0 < len(counts) < len(folders) else []


def _opened(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"cannot read {path}: {reason_of(error)}") from None


def _read(stream: BinaryIO, dump: DumpPlace) -> str:
    if dump.end - dump.start > limits.TEXT_BYTES:
        raise InputError(f"the dump at line {dump.line + 1:,} passes the limit of {limits.TEXT_BYTES:,} bytes of text")
    stream.seek(dump.start)
    return stream.read(dump.end - dump.start).decode("utf-8", "surrogateescape")


def _dumps_in(stream: BinaryIO, path: Path | None) -> list[DumpPlace]:
    found = list(_headers_in(stream))
    ends = [*[begin for _, _, begin, _ in found[1:]], stream.tell()]
    return [
        DumpPlace(header, line, start, end, path) for (header, line, _, start), end in zip(found, ends, strict=False)
    ]


def _headers_in(stream: BinaryIO) -> Iterator[tuple[DumpHeader, int, int, int]]:
    """Each with its line, where it begins, and where the next line does."""
    mark, line, base = HEADER_MARK.encode(), 0, 0
    stream.seek(0)
    while chunk := stream.read(_CHUNK) + stream.readline():
        counted, at = 0, chunk.find(mark)
        while at >= 0:
            start, end = chunk.rfind(b"\n", 0, at) + 1, chunk.find(b"\n", at) + 1 or len(chunk)
            text = chunk[start:end].decode("utf-8", "surrogateescape")
            if found := find_header(text):
                line, counted = line + chunk.count(b"\n", counted, start), start
                lead = text[: found[0]].encode("utf-8", "surrogateescape")
                yield found[1], line, base + start + len(lead), base + end
            at = chunk.find(mark, end)
        line, base = line + chunk.count(b"\n", counted), base + len(chunk)
