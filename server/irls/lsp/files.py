"""An open document, with its positions in the client's encoding and the work that requests share."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Final

from lsprotocol import types

from irls.analysis.printed_names import PrintedNames
from irls.base.diagnostic import Diagnostic, InputError, Span
from irls.base.job import Job
from irls.base.positions import to_offset, to_position
from irls.bytecode.layout import Layout
from irls.bytecode.writer import Encoded, EncodeOptions
from irls.ir.unit import Unit
from irls.workspace.config import Settings
from irls.workspace.document import Document
from irls.workspace.loading import Stamp, file_stamp
from irls.workspace.parts import Part
from irls.workspace.sizes import encode_part
from irls.workspace.stored import StoredFile, read_stored

_SEVERITIES: Final = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "info": types.DiagnosticSeverity.Information,
    "hint": types.DiagnosticSeverity.Hint,
}


def _nothing(file: "OpenFile") -> None:
    return None


class OpenFile:
    """Its jobs may be dropped at any yield: the work belongs to the file, and whoever asks next resumes it."""

    def __init__(self, uri: str, path: Path | None, version: int, document: Document, encoding: str) -> None:
        self.uri = uri
        # None for an untitled buffer.
        self.path = path
        self.version = version
        self.document = document
        self.encoding = encoding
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

        self._encoding: dict[Part, tuple[float, Job[Encoded]]] = {}
        self._encoded: dict[Part, Encoded | str] = {}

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
            source="irls",
            related_information=notes or None,
        )

    def drop_work(self) -> None:
        """Forget all that was begun or measured, because the text or the settings have changed."""
        self._encoding.clear()
        self._encoded.clear()
        self.wanted.clear()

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

    def encoded(self, part: Part) -> Job[Encoded]:
        """The bytecode of a part of the settled document. Raises `InputError` with the reason if there is none."""
        while (result := self._encoded.get(part)) is None:
            if part not in self._encoding:
                self._encoding[part] = time.monotonic(), self._encode(part)
            started, job = self._encoding.pop(part)
            try:
                next(job)
            except StopIteration as stop:
                self._encoded[part] = stop.value
                self.measuring_time = time.monotonic() - started
            except InputError as refusal:
                self._encoded[part] = str(refusal)
            else:
                self._encoding[part] = started, job
                yield
        if isinstance(result, str):
            raise InputError(result)
        return result

    def _encode(self, part: Part) -> Job[Encoded]:
        if not self.read_only or self.path is None:
            return (yield from encode_part(self.document, part, self.options, self.source_name))
        stored, self.stored = self.stored, None
        self.stored_stamp = file_stamp(self.path)
        if stored is None or (stored.stamp, stored.registry) != (self.stored_stamp, self.document.registry):
            stored = yield from read_stored(self.path, self.document.registry)
        self.numbered_otherwise = stored.numbered_otherwise
        return stored.bind(self.document)

    def sizes_at(self, offset: int) -> Job[Layout | str]:
        """The layout of the part that holds `offset`, or the reason that there is none."""
        yield from self.settled()
        try:
            return (yield from self.encoded(self.document.part_at(offset))).layout
        except InputError as refusal:
            return str(refusal)

    def sizes_unless_broken(self, offset: int) -> Job[Layout | str]:
        """Like `sizes_at`, but does not wait to parse the whole of a text that is being mended."""
        yield from self.checked()
        part = self.document.part_at(offset)
        if part.provisional and part.unit.syntax_errors:
            return "the text has errors"
        return (yield from self.sizes_at(offset))

    def layout_if_ready(self, part: Part) -> Layout | None:
        """Never waits. If the part is not measured yet it will be, and the client is then told to ask again."""
        result = self._encoded.get(part)
        if result is None:
            self.wanted[part] = None
            self.on_wanted(self)
        return result.layout if isinstance(result, Encoded) else None
