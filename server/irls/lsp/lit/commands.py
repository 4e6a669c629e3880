"""Running, tracing and updating a test for the editor. Each command works on the text as it was when it began."""

from dataclasses import dataclass
from pathlib import Path
from typing import Final, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcRequestCancelled

from irls.base.buffer import Buffer
from irls.base.diagnostic import InputError, Span
from irls.base.job import Job
from irls.lit.contents import listed_parts
from irls.lit.running.failures import Failure
from irls.lit.running.run import Bench, LitResult, run_test, trace_test
from irls.lit.script import read_script
from irls.lit.splitting import part_holding, part_lines, span_of_lines
from irls.lit.updating.update import RunFailure, update_checks
from irls.lsp.edits import push_edits
from irls.lsp.files import OpenFile
from irls.lsp.lit.offers import LitParams
from irls.lsp.projects import path_of
from irls.lsp.scratch import write_as_if_at
from irls.lsp.server import Server
from irls.lsp.sync import Sync
from irls.lsp.tools import plain
from irls.lsp.upkeep import Progress
from irls.workspace.bench import bench_for
from irls.workspace.document import Document
from irls.workspace.loading import map_file
from irls.workspace.source import decode_text

T = TypeVar("T")

_LISTED_BYTES: Final = 2**20
_VERDICTS: Final = {"PASS": "passed", "XFAIL": "failed, as it is expected to", "UNSUPPORTED": "was not run"}


@dataclass(frozen=True)
class _Subject:
    """A test, open or not. `file` is a copy that no edit reaches."""

    file: OpenFile
    bench: Bench

    @property
    def buffer(self) -> Buffer:
        return self.file.document.buffer


class LitCommands:
    def __init__(self, server: Server, sync: Sync) -> None:
        self._server = server
        self._sync = sync

    def listing(self, uris: list[str]) -> Job[object]:
        tests = []
        for uri in uris:
            try:
                file = self._copy_of(uri, _LISTED_BYTES)
            except InputError:
                continue
            buffer = file.document.buffer
            if runs := read_script(buffer).runs:
                parts = [
                    {"name": part.name, "range": file.range(span_of_lines(buffer, part.lines))}
                    for part in listed_parts(buffer)
                ]
                tests.append({"uri": uri, "line": runs[0].line, "parts": parts})
            yield
        return tests

    def run(self, params: LitParams) -> Job[object]:
        subject = self._subject(params)
        result = yield from self._watched("Running", subject, run_test(subject.bench, subject.buffer, params.line))
        failures = self._record(subject, result, params.line)
        name = subject.bench.path.name
        if params.line is not None and len(parts := part_lines(subject.buffer)) > 1:
            name = f"part {parts.index(part_holding(parts, params.line)) + 1} of {name}"
        summary = f"{name} {_VERDICTS.get(result.status, 'failed')}"
        summary += f" at line {failures[0].range.start.line + 1}" if failures else ""
        summary += (
            f" ({remarks})" if (remarks := "; ".join(filter(None, [*result.remarks, result.setup.problem]))) else ""
        )
        if not params.quiet:
            self._server.show(plain(summary), types.MessageType.Error if result.failed else types.MessageType.Info)
        return {"status": result.status, "failed": result.failed, "summary": summary, "failures": failures}

    def show_output(self, params: LitParams) -> Job[object]:
        """That of a failure at the line, or else of a fresh run."""
        subject = self._subject(params)
        file = self._server.files.get(subject.file.uri)
        known = [] if file is None else file.test_failures
        place = _output_place([found for found in known if params.line in (None, found.range.start.line)])
        if place is None:
            result = yield from self._watched("Running", subject, run_test(subject.bench, subject.buffer, params.line))
            place = _output_place(self._record(subject, result, params.line))
            if place is None and not result.output:
                cause = result.failures[0].diagnostic.message if result.failures else result.reason
                raise InputError(plain("the test printed nothing" + (cause and f": {cause}")))
            place = place or _at(_written(subject, "output", result.output), 0)
        return self._show(place, params)

    def trace(self, params: LitParams) -> Job[object]:
        subject = self._subject(params)
        job = trace_test(subject.bench, subject.buffer, params.line, params.run_line)
        return self._show(
            _at(_written(subject, "passes", (yield from self._watched("Tracing", subject, job))), 0), params
        )

    def update(self, params: LitParams) -> Job[object]:
        subject = self._subject(params)
        job = update_checks(subject.bench, subject.buffer, params.line, params.whole_part)
        try:
            rewrite = yield from self._watched("Updating", subject, job)
        except RunFailure as failure:
            self._record(subject, failure.result, params.line)
            raise
        file, buffer = self._server.files.get(subject.file.uri), subject.buffer
        if file is None or file.document.buffer is not buffer:
            raise InputError("nothing was changed, because the test was edited or closed while it ran")
        edits = [
            types.TextEdit(file.range(Span(buffer.line_start(lines.start), buffer.line_start(lines.stop))), text)
            for lines, text in rewrite.changes()
        ]
        if not edits:
            self._server.show("the CHECK lines are up to date", types.MessageType.Info)
        else:
            push_edits(self._server, file, "Update CHECK lines", edits)
        return {"changed": bool(edits)}

    def _copy_of(self, uri: str, most_bytes: int | None = None) -> OpenFile:
        path, opened = path_of(uri), self._server.files.get(uri)
        project = self._sync.projects.of(path)
        document = Document("", project.registry)
        if opened is not None:
            document.buffer = opened.document.buffer
        elif path is None or not path.is_file() or (most_bytes and path.stat().st_size > most_bytes):
            raise InputError(f"{uri} is not a file that can be read")
        else:
            document.buffer = Buffer(decode_text(bytes(map_file(path))))
        copy = OpenFile(uri, path, 0, document, self._server.encoding)
        copy.settings = project.settings
        return copy

    def _subject(self, params: LitParams) -> _Subject:
        file = self._copy_of(params.text_document.uri)
        if params.line is not None and not 0 <= params.line < file.document.buffer.line_count:
            raise InputError(f"the test has no line {params.line + 1}")
        path = file.path or next(iter(self._server.roots), Path.cwd()) / "untitled.mlir"
        return _Subject(file, bench_for(path, file.settings))

    def _watched(self, doing: str, subject: _Subject, job: Job[T]) -> Job[T]:
        """With progress, through which the user can end it."""
        progress = Progress(self._server, f"{doing} {subject.bench.path.name}", cancellable=True)
        progress.begin()
        try:
            while not progress.is_cancelled:
                yield next(job)
            raise JsonRpcRequestCancelled("the run was cancelled")
        except StopIteration as stop:
            result: T = stop.value
            return result
        finally:
            job.close()
            progress.end()

    def _record(self, subject: _Subject, result: LitResult, line: int | None) -> list[types.Diagnostic]:
        """Show a run's failures in place of earlier ones in what it ran, for as long as the text stays the same."""
        parts = part_lines(subject.buffer)
        ran = range(subject.buffer.line_count) if line is None else part_holding(parts, line)
        stem = "output" if line is None or len(parts) < 2 else f"part{parts.index(ran) + 1}.output"
        outputs = dict.fromkeys(failure.output for failure in result.failures if failure.output)
        paths = {text: _written(subject, f"{stem}{index or ''}", text) for index, text in enumerate(outputs)}
        failures = [_diagnostic(subject.file, failure, paths.get(failure.output)) for failure in result.failures]
        file = self._server.files.get(subject.file.uri)
        if file is not None and file.document.buffer is subject.buffer:
            run_lines = {run.line for run in read_script(subject.buffer).runs}
            kept = [
                one for one in file.test_failures if (at := one.range.start.line) not in ran and at not in run_lines
            ]
            file.tested = subject.buffer, kept + failures
            self._sync.check_again(file)
        return failures

    def _show(self, place: types.Location, params: LitParams) -> types.Location:
        if params.quiet:
            return place
        if self._server.supports("window.show_document.support"):
            self._server.window_show_document(types.ShowDocumentParams(place.uri, selection=place.range))
        else:
            self._server.show(plain(f"see {path_of(place.uri)}"), types.MessageType.Info)
        return place


def _written(subject: _Subject, what: str, text: str) -> Path:
    return write_as_if_at(subject.bench.path.with_name(f"{subject.bench.path.stem}.{what}.mlir"), text)


def _at(path: Path, line: int) -> types.Location:
    return types.Location(path.as_uri(), types.Range(types.Position(line, 0), types.Position(line, 0)))


def _diagnostic(file: OpenFile, failure: Failure, output: Path | None) -> types.Diagnostic:
    diagnostic = file.lsp_diagnostic(failure.diagnostic)
    if output is not None:
        places = {"the nearest match": failure.nearest, "FileCheck looked from here": failure.scanned}
        said = {message: line for message, line in places.items() if line is not None} or {"the output": 0}
        diagnostic.related_information = [
            types.DiagnosticRelatedInformation(_at(output, line), message) for message, line in said.items()
        ]
    return diagnostic


def _output_place(failures: list[types.Diagnostic]) -> types.Location | None:
    notes = (note for found in failures if found.code == "check-failed" for note in found.related_information or ())
    return next((note.location for note in notes), None)
