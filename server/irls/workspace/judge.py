"""A project's own tool as the judge of one document: its verdict on each part, and the bytes that it writes.

Every answer is kept under the revision of its part, so one for an older text is never given for the present one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from irls.base.diagnostic import Diagnostic, InputError, Note, Span
from irls.base.job import Job
from irls.base.shared_work import SharedWork
from irls.bytecode import versions
from irls.bytecode.refusal import DamagedBytecode
from irls.bytecode.write.options import EncodeOptions
from irls.bytecode.write.writer import Encoded
from irls.ir.terms.attributes import string_bytes
from irls.lit.script import read_script
from irls.lit.splitting import MARKER, splitting_of
from irls.passes.masking import masked
from irls.syntax.scanner import skip_trivia
from irls.toolchain.complaints import Complaint
from irls.toolchain.positions import LineIndex, without_locations
from irls.toolchain.printout import Printout
from irls.toolchain.structure import Structure
from irls.toolchain.tool import CHECKING, SPLIT, Answer, Tool, ToolFailure, bytecode_flags, split_outputs
from irls.workspace.document import Document
from irls.workspace.parts import Part
from irls.workspace.sizes import Measured, write_part
from irls.workspace.spans import token_length
from irls.workspace.ties import Ties

_TOKEN_REACH: Final = 400


@dataclass(frozen=True)
class Verdict:
    # The generic print of a part that the tool accepts, and else None.
    printed: bytes | None
    # With spans that count from the start of the part.
    diagnostics: tuple[Diagnostic, ...]

    @property
    def accepted(self) -> bool:
        return self.printed is not None


class Judge:
    """`on_failure` hears that the tool is of no use. Its jobs then raise `InputError`, and `failure` says why."""

    def __init__(self, tool: Path, source_name: str, on_failure: Callable[[str], None] = lambda _: None) -> None:
        self.tool = Tool(tool)
        self.source_name = source_name
        self.failure = ""
        # irls's own findings that the tool has overruled, by their wording and their line's text.
        self.overruled: set[tuple[str, str]] = set()
        self._on_failure = on_failure
        self._verdicts: SharedWork[tuple[Part, int], Verdict] = SharedWork()

    def interrupt(self) -> None:
        """The text has changed: end the run, if there is one."""
        self._verdicts.abandon()

    def verdict_if_ready(self, part: Part) -> Verdict | None:
        return self._verdicts.results.get((part, part.revision))

    def verdict(self, document: Document, part: Part) -> Job[Verdict]:
        """The document must be parsed."""
        key = part, part.revision
        if not self._verdicts.is_done(key):
            current = set(document.parts)
            self._verdicts.keep(lambda known: known[0] in current and known[0].revision == known[1])
        return (yield from self._verdicts.get(key, lambda: self._judge(_text_of(document, part))))

    def ask(self, data: bytes | memoryview, flags: Sequence[str]) -> Job[Answer]:
        if self.failure:
            raise ToolFailure(self.failure)
        try:
            return (yield from self.tool.ask(data, self.source_name, flags))
        except ToolFailure as failure:
            raise self._fail(failure) from None

    def output(self, data: bytes | memoryview, flags: Sequence[str]) -> Job[bytes]:
        """Raises `InputError` with the tool's first error."""
        answer = yield from self.ask(data, flags)
        if answer.output is None:
            raise InputError(f"`{self.tool.name}` says: {(answer.first_error or answer.complaints[0]).message}")
        return answer.output

    def _fail(self, failure: ToolFailure) -> ToolFailure:
        self.failure = str(failure)
        self._on_failure(self.failure)
        return failure

    def _judge(self, text: str) -> Job[Verdict]:
        answer = yield from self.ask(string_bytes(text), CHECKING)
        return Verdict(answer.output, (yield from self.placed(text, answer, CHECKING)))

    def placed(self, text: str, answer: Answer, flags: Sequence[str]) -> Job[tuple[Diagnostic, ...]]:
        """The diagnostics of `answer`, at their places in `text`, even where a `loc(...)` sent them elsewhere."""
        if not answer.complaints:
            return ()
        if not answer.crashed and (plain := (yield from without_locations(text))) != text:
            again = yield from self.ask(string_bytes(plain), flags)
            # Otherwise the fault is in a location, or blanking has made one.
            if [found.severity for found in again.complaints] == [found.severity for found in answer.complaints]:
                for found, twin in zip(answer.complaints, again.complaints, strict=True):
                    if twin.message == found.message:
                        text, found.position, found.notes = plain, twin.position, twin.notes
        lines = LineIndex(text)
        code = "tool-crash" if answer.crashed else "tool"
        return tuple(dict.fromkeys(self._diagnostic(found, code, text, lines) for found in answer.complaints))

    def _diagnostic(self, complaint: Complaint, code: str, text: str, lines: LineIndex) -> Diagnostic:
        spans = [
            None if found.position is None else _token_at(text, lines.offset(*found.position))
            for found in (complaint, *complaint.notes)
        ]
        span = next((span for span in spans if span is not None), None) or _first_token(text)
        notes = [Note(at or span, note.message) for at, note in zip(spans[1:], complaint.notes, strict=True)]
        return Diagnostic(code, span, complaint.message, complaint.severity, tuple(notes), self.tool.name)

    def measure(
        self, document: Document, part: Part, options: EncodeOptions, stored: bytes | None = None
    ) -> Job[Measured]:
        """What the tool writes for a part of the settled document, or else `stored`, the file that it shows."""
        verdict = yield from self.verdict(document, part)
        if verdict.printed is None:
            fault = "the file has errors" if part.dump is None else "this dump is not valid on its own"
            error = next(found for found in verdict.diagnostics if found.severity == "error")
            raise InputError(f"{fault}: `{self.tool.name}` says: {error.message}")
        # A later part keeps its line numbers, which are in its bytes.
        is_later = part is not document.parts[0]
        lead = "\n" * document.buffer.line_of(part.start) if is_later else ""
        text, flags = lead + _text_of(document, part), bytecode_flags(options)
        data = stored or (
            yield from self.output(string_bytes(text), [*flags, _split_flag(document, part)] if is_later else flags)
        )
        if is_later:
            data = split_outputs(data)[-1]
        try:
            structure = Structure(data, document.registry)
            if stored is None and (own := (yield from self._if_same(document, part, options, structure))):
                return own
            yield from structure.read()
            twin = structure
            if (plain := (yield from without_locations(text))) != text or is_later or stored:
                twin = yield from self._twin(document, plain, flags, structure)
        except DamagedBytecode as error:
            raise self._fail(self.tool.failure(f"wrote {error}")) from None

        printout = Printout(verdict.printed.decode("utf-8", "surrogateescape"))
        yield from printout.index()
        ties = Ties(structure, printout if printout.names == _op_names(structure) else None)
        yield from ties.tie(part, twin, plain, len(lead))
        encoded = Encoded(structure.layout)
        encoded.chunks.append(data)
        if stored is None:
            structure.layout.measured_for = self.tool.name
        return Measured(encoded, False, ties)

    def _if_same(
        self, document: Document, part: Part, options: EncodeOptions, theirs: Structure
    ) -> Job[Measured | None]:
        """Where irls writes the very same bytes, its own layout is the tool's, and knows more."""
        if theirs.layout.producer != versions.DEFAULT_PRODUCER:
            return None
        try:
            ours = yield from write_part(document, part, options, self.source_name)
        except InputError:
            return None
        if ours.layout.total != len(theirs.data) or ours.data != theirs.data:
            return None
        ours.layout.measured_for = self.tool.name
        return Measured(ours, False)

    def _twin(self, document: Document, plain: str, flags: list[str], structure: Structure) -> Job[Structure]:
        """The same ops, each located where it is written."""
        answer = yield from self.ask(string_bytes(plain), flags)
        if answer.output is not None:
            twin = Structure(answer.output, document.registry)
            yield from twin.read()
            if _op_names(twin) == _op_names(structure) and _arities(twin) == _arities(structure):
                return twin
        raise InputError(f"`{self.tool.name}` reads the text otherwise without its locations, so no op can be placed")


def _split_flag(document: Document, part: Part) -> str:
    marker = MARKER if part.dump else splitting_of(read_script(document.buffer)).marker
    return SPLIT if marker in ("", MARKER) else f"{SPLIT}={marker}"


def _op_names(structure: Structure) -> list[str]:
    return [shape.name for shape in structure.layout.shapes]


def _arities(structure: Structure) -> list[list[int]]:
    return [[len(region.arguments) for region in op.regions] for op in structure.ops if op.regions]


def _text_of(document: Document, part: Part) -> str:
    """In a log, with spaces in place of all that is not IR."""
    text = document.buffer.text(part.start, part.end)
    return masked(text, part.dump is not None)[0] if part.in_log else text


def _token_at(text: str, offset: int) -> Span:
    """A tool gives no end. One that expected more at the end of a line points just past its last token."""
    if not text[offset : offset + 1].strip():
        end = len(text[:offset].rstrip())
        return Span(max(end - 1, 0), end)
    return Span(offset, offset + token_length(text[offset : offset + _TOKEN_REACH]))


def _first_token(text: str) -> Span:
    return _token_at(text, skip_trivia(text, 0))
