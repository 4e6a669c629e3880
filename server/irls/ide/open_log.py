"""A document as a pass log: the history of its dumps, and the pass behind an op."""

from pathlib import Path
from typing import Final
from weakref import WeakKeyDictionary

from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.base.shared_work import SharedWork
from irls.ide.cursor import Cursor
from irls.passes.blame import Blame, Tracer
from irls.passes.history import History, Step
from irls.passes.log import DumpPlace, PassLog, log_in_folder, tree_folder
from irls.workspace.document import Document
from irls.workspace.parts import Part


class OpenLog:
    """Good for one revision. A file that `--mlir-print-ir-tree-dir` wrote stands for its whole folder."""

    def __init__(self, document: Document, path: Path | None) -> None:
        buffer = document.buffer
        self.revision = document.revision
        self._work: SharedWork[None, Tracer] = SharedWork()
        # Each dump's number in the log, by where its part starts.
        self._indices: dict[int, int] = {}
        places: list[DumpPlace] = []
        for part in document.parts:
            if part.dump is not None:
                line = buffer.line_of(part.start)
                self._indices[part.start] = len(places)
                places.append(DumpPlace(part.dump, line, min(buffer.line_start(line + 1), part.end), part.end))
        log = PassLog(places, lambda dump: buffer.text(dump.start, dump.end), document.registry)
        if path is not None and len(places) == 1 and (folder := tree_folder(path)):
            siblings = log_in_folder(folder, document.registry)
            own = [index for index, dump in enumerate(siblings.dumps) if dump.path == path]
            if len(own) == 1 and siblings.text(own[0]).split() == log.text(0).split():
                log, self._indices = siblings, dict.fromkeys(self._indices, own[0])
        self.log = log
        self._history = History(log)

    @property
    def is_read(self) -> bool:
        return self._work.is_done(None)

    def history(self) -> Job[History]:
        yield from self._work.get(None, self._read)
        return self._history

    def _read(self) -> Job[Tracer]:
        yield from self._history.read()
        return Tracer(self._history)

    def index_of(self, part: Part) -> int:
        """The number of a part's dump, from 0. The text before the first dump has -1."""
        earlier = (index for start, index in self._indices.items() if start <= part.start)
        return self._indices[part.start] if part.dump is not None else max(earlier, default=-1)

    def step_of(self, part: Part) -> Step | None:
        """None until the history has been read."""
        index = self._indices.get(part.start)
        return self._history.steps[index] if index is not None and self._work.results else None

    def blame(self, part: Part, line: int) -> Job[Blame | None]:
        tracer = yield from self._work.get(None, self._read)
        index = self._indices[part.start]
        return (yield from tracer.blame(index, line - self.log.dumps[index].line - 1))


_LOGS: Final[WeakKeyDictionary[Document, OpenLog]] = WeakKeyDictionary()


def is_log(document: Document) -> bool:
    return any(part.dump is not None for part in document.parts)


def open_log(document: Document) -> OpenLog:
    """Raises `InputError` if the document, which must be parsed, has no dumps."""
    known = _LOGS.get(document)
    if known is None or known.revision != document.revision:
        known = _LOGS[document] = OpenLog(document, document.path)
    return known


def blame_at(document: Document, cursor: Cursor) -> Job[Blame | None]:
    """For a cursor on an op's name, or on a value where the op defines it."""
    if cursor.op is None or not can_blame(cursor):
        return None
    line = document.buffer.line_of(document.start_of(cursor.op) + max(cursor.op.at, 0))
    try:
        return (yield from open_log(document).blame(cursor.part, line))
    except InputError:
        return None


def can_blame(cursor: Cursor) -> bool:
    if cursor.part.dump is None or cursor.token is None or cursor.item is not cursor.op:
        return False
    return cursor.token.kind == "op_name" or (cursor.token.kind == "value" and cursor.is_definition)
