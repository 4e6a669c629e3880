"""An open document, with its positions in the client's encoding and the work that requests share."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Final

from lsprotocol import types

from irls.analysis.printed_names import PrintedNames
from irls.base.buffer import Buffer
from irls.base.diagnostic import Diagnostic, InputError, Span
from irls.base.job import Job
from irls.base.positions import to_offset, to_position
from irls.base.shared_work import SharedWork
from irls.bytecode.write.writer import Encoded, EncodeOptions
from irls.ir.unit import Unit
from irls.lsp.anchors import Anchors
from irls.workspace.config import Settings
from irls.workspace.document import Document
from irls.workspace.judge import Judge
from irls.workspace.loading import Stamp, file_stamp
from irls.workspace.parts import Part
from irls.workspace.sizes import Measured, encode_part
from irls.workspace.stored import StoredFile, read_stored, read_through_tool, require_same_text

_SEVERITIES: Final = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "info": types.DiagnosticSeverity.Information,
    "hint": types.DiagnosticSeverity.Hint,
}


# The dumps of a log this long are parsed when they are looked at. A range of more lines is more than anybody sees.
_LAZY_LENGTH: Final = 2**20
_VIEW_LINES: Final = 1000


def _nothing(file: "OpenFile") -> None:
    return None


class OpenFile:
    """Its jobs may be dropped at any yield: the work belongs to the file, and whoever asks next resumes it."""

    def __init__(self, uri: str, path: Path | None, version: int, document: Document, encoding: str) -> None:
        self.uri = uri
        # None for an untitled buffer.
        self.path = path
        self.version = version
        self.take(document)
        self.encoding = encoding
        self.anchors = Anchors(encoding)
        self.settings = Settings()
        # The workspace folder that holds it, and its name in implicit locations.
        self.root: Path | None = None
        self.source_name = ""
        # It shows the bytecode at `path`.
        self.read_only = False
        # The reading of that file whose text the client was given, until it is needed; and the state of the file then.
        self.stored: StoredFile | None = None
        self.stored_stamp: Stamp = None
        self.numbered_otherwise = False
        # Parts whose layout somebody would like, but does not wait for.
        self.wanted: dict[Part, None] = {}
        # How long the last layout took, in seconds.
        self.measuring_time = 0.0
        self.names = PrintedNames()
        self.on_wanted: Callable[[OpenFile], None] = _nothing
        self.on_new_ir: Callable[[OpenFile], None] = _nothing

        # The project's tool, if one is in force.
        self.judge: Judge | None = None
        self.on_read: Callable[[], None] = lambda: None
        self.on_verdict: Callable[[], None] = lambda: None

        # The text that its lit test last ran on, and what failed.
        self.tested: tuple[Buffer | None, list[types.Diagnostic]] = None, []

        self._sizes: SharedWork[Part, Measured] = SharedWork()

    @property
    def test_failures(self) -> list[types.Diagnostic]:
        """None once the text has changed."""
        return self.tested[1] if self.tested[0] is self.document.buffer else []

    def offset(self, position: types.Position) -> int:
        return to_offset(self.document.buffer, position.line, position.character, self.encoding)

    def position(self, offset: int) -> types.Position:
        return types.Position(*to_position(self.document.buffer, offset, self.encoding))

    def span(self, range: types.Range) -> Span:
        return Span(*sorted((self.offset(range.start), self.offset(range.end))))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))

    def lsp_diagnostic(self, diagnostic: Diagnostic) -> types.Diagnostic:
        notes = [
            types.DiagnosticRelatedInformation(types.Location(self.uri, self.range(note.span)), note.message)
            for note in diagnostic.notes
        ]
        return types.Diagnostic(
            range=self.range(diagnostic.span),
            message=diagnostic.message,
            severity=_SEVERITIES[diagnostic.severity],
            code=diagnostic.code,
            source=diagnostic.source,
            related_information=notes or None,
        )

    def drop_work(self) -> None:
        """Forget all that was begun or measured, because the text or the settings have changed."""
        self._sizes.clear()
        if self.judge is not None:
            self.judge.interrupt()
        self.wanted.clear()

    def detach(self) -> None:
        """Drop the callbacks of a closed file, whose cycles would keep it until the collector next runs."""
        self.on_wanted = self.on_new_ir = _nothing
        self.on_verdict = self.on_read = lambda: None

    def take(self, document: Document) -> None:
        self.document = document
        document.path, document.lazy_length = self.path, _LAZY_LENGTH

    def looked_at(self, params: object) -> Job[None]:
        """Until the document is parsed, and with it the dumps at the position or in the range that a request names."""
        yield from self.parsed()
        if not self.has_unread_dumps:
            return
        shown = getattr(params, "range", None) or getattr(getattr(params, "item", None), "selection_range", None)
        positions = getattr(params, "positions", None) or [getattr(params, "position", None)]
        spans = [Span(at, at) for at in (self.offset(position) for position in positions if position is not None)]
        if shown is not None and shown.end.line - shown.start.line <= _VIEW_LINES:
            spans.append(self.span(shown))
        parts = self.document.parts
        yield from self.read(
            [p for p in parts if any(p.start <= span.end and span.start < p.end + (p is parts[-1]) for span in spans)]
        )

    def read(self, parts: list[Part]) -> Job[None]:
        if not all(part.is_read for part in parts):
            try:
                yield from self.document.read(parts)
            finally:
                self.on_read()

    @property
    def has_unread_dumps(self) -> bool:
        return not all(part.is_read for part in self.document.parts)

    def parsed(self) -> Job[None]:
        return self.document.repair()

    def checked(self) -> Job[None]:
        return self.document.check()

    def settled(self) -> Job[None]:
        yield from self.checked()
        units = self._units()
        for _ in self.document.settle():
            units = self._notice_new_ir(units)
            yield
        self._notice_new_ir(units)

    def _notice_new_ir(self, units: list[Unit]) -> list[Unit]:
        """Settling parses provisional parts again, under any request that is paused in their old IR."""
        current = self._units()
        if current != units:
            self.on_new_ir(self)
        return current

    def _units(self) -> list[Unit]:
        return [part.unit for part in self.document.parts]

    @property
    def provisional(self) -> bool:
        """Whether a fresh parse might read the text otherwise."""
        return any(part.provisional for part in self.document.parts)

    @property
    def options(self) -> EncodeOptions:
        return EncodeOptions(version=self.settings.bytecode_version)

    @property
    def folder(self) -> Path | None:
        """Where its settings are looked for."""
        return self.root if self.path is None else self.path.parent

    def measured(self, part: Part) -> Job[Measured]:
        """The bytecode of a part of the settled document. Raises `InputError` with the reason if there is none."""
        return self._sizes.get(part, lambda: self._measure(part))

    def encoded(self, part: Part) -> Job[Encoded]:
        """`measured`, with the bytes."""
        if self.judge is not None or self.read_only:
            measured = yield from self.measured(part)
            if not measured.by_irls:
                return measured.encoded
        yield from self.read([part])
        return (yield from encode_part(self.document, part, self.options, self.source_name))

    def _measure(self, part: Part) -> Job[Measured]:
        yield from self.read([part])
        started, judge = time.monotonic(), self.judge
        try:
            result = yield from self._measure_with(judge, part)
        except InputError:
            if judge is None or not judge.failure:
                raise
            result = yield from self._measure_with(None, part)
        self.measuring_time = time.monotonic() - started
        if judge is not None and part.dump is not None:
            self.on_verdict()
        return result

    def _measure_with(self, judge: Judge | None, part: Part) -> Job[Measured]:
        if not self.read_only or self.path is None:
            if judge is not None:
                return (yield from judge.measure(self.document, part, self.options))
            sized = yield from encode_part(self.document, part, self.options, self.source_name, with_bytes=False)
            return Measured(sized)
        stored, self.stored = self.stored, None
        self.stored_stamp = file_stamp(self.path)
        if judge is not None:
            data, text = yield from read_through_tool(self.path, judge)
            require_same_text(self.document, text)
            return (yield from judge.measure(self.document, part, self.options, data))
        if stored is None or (stored.stamp, stored.registry) != (self.stored_stamp, self.document.registry):
            stored = yield from read_stored(self.path, self.document.registry)
        self.numbered_otherwise = stored.numbered_otherwise
        return Measured(stored.bind(self.document), by_irls=False)

    def sizes_at(self, offset: int) -> Job[Measured | str]:
        """The bytecode of the part that holds `offset`, or the reason that there is none."""
        yield from self.settled()
        try:
            return (yield from self.measured(self.document.part_at(offset)))
        except InputError as refusal:
            return str(refusal)

    def sizes_unless_broken(self, offset: int) -> Job[Measured | str]:
        """Like `sizes_at`, but does not wait to parse the whole of a text that is being mended."""
        yield from self.checked()
        part = self.document.part_at(offset)
        if part.provisional and part.unit.syntax_errors and self.judge is None:
            return "the text has errors"
        return (yield from self.sizes_at(offset))

    def sizes_known(self, part: Part) -> Measured | None:
        return self._sizes.results.get(part)

    def sizes_if_ready(self, part: Part) -> Measured | None:
        """Never waits. If the part is not measured yet it will be, and the client is then told to ask again.

        A tool is sent a dump of a log only when the user asks about that one.
        """
        if not self._sizes.is_done(part) and (self.judge is None or part.dump is None):
            self.wanted[part] = None
            self.on_wanted(self)
        return self.sizes_known(part)
