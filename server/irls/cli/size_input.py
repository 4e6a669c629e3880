"""The input of `size` and `dump`: a bytecode file as it is, or the bytecode that a text file would become."""

import argparse
import sys
from functools import partial
from typing import Final

from irls.base import limits
from irls.base.diagnostic import Diagnostic, InputError
from irls.base.job import finish
from irls.bytecode import versions
from irls.bytecode.layout import ByteLayout
from irls.bytecode.read.container import BytecodeFile
from irls.bytecode.read.reader import read_bytecode, skim_bytecode
from irls.bytecode.report.treemap import Locate
from irls.bytecode.write.writer import Encoded, EncodeOptions, Refusal, write_bytecode
from irls.cli.files import read_bytes, shown_name
from irls.cli.project import CommandProject, add_project_arguments
from irls.cli.report import diagnostic_text, error_line, wants_color
from irls.ir.findings import Finding

# A larger bytecode file is not read in full just to measure it without its locations.
_REWRITTEN_OPS: Final = 20_000
_REWRITTEN_BYTES: Final = 1 << 24


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="text or bytecode; `-` is standard input")
    parser.add_argument(
        "--bytecode-version", type=int, choices=range(versions.LATEST + 1), help="for text (default: the newest)"
    )
    parser.add_argument("--source-name", metavar="S", help="the file name in locations (default: the path as typed)")
    add_project_arguments(parser)


class Subject:
    def __init__(self, name: str, args: argparse.Namespace) -> None:
        self.name = shown_name(name)
        self.project = CommandProject(name, args)

    def layout(self) -> ByteLayout:
        raise NotImplementedError

    def data(self) -> bytes | memoryview:
        raise NotImplementedError

    def stripped_total(self) -> int | None:
        """The length that `irls encode --strip-locations` would give, if it can be had."""
        raise NotImplementedError

    def locator(self) -> Locate | None:
        return None

    def report_problems(self) -> None:
        for problem in self.project.problems():
            error_line(problem, "warning")


class BytecodeSubject(Subject):
    def __init__(self, name: str, args: argparse.Namespace, data: bytes | memoryview) -> None:
        super().__init__(name, args)
        self._data = data
        self._layout: ByteLayout | None = None

    def layout(self) -> ByteLayout:
        if self._layout is None:
            try:
                file = BytecodeFile(self._data)
                finish(skim_bytecode(file, self.project.registry))
            except InputError as error:
                raise InputError(f"{self.name}: {error}") from None
            self._layout = file.layout
        return self._layout

    def data(self) -> bytes | memoryview:
        return self._data

    def stripped_total(self) -> int | None:
        layout = self.layout()
        if layout.wrapping or not layout.complete:
            return None
        if len(layout.shapes) > _REWRITTEN_OPS or layout.total > _REWRITTEN_BYTES:
            return None
        # Writing it again would change more than the locations.
        if (layout.version, layout.producer) != (self.project.settings.bytecode_version, versions.DEFAULT_PRODUCER):
            return None
        registry = self.project.registry
        options = EncodeOptions(version=layout.version, strip_locations=True)
        try:
            unit = finish(read_bytecode(self._data, registry)).unit
            return finish(write_bytecode(unit, registry, options, None)).layout.total
        except InputError:
            return None


class TextSubject(Subject):
    def __init__(self, name: str, args: argparse.Namespace, data: bytes | memoryview) -> None:
        # The parser takes a while to load, and bytecode does without it.
        from irls.workspace.document import Document
        from irls.workspace.releases import sure_errors
        from irls.workspace.source import decode_text

        super().__init__(name, args)
        self._options = self.project.options
        try:
            self._document = Document(decode_text(bytes(data)), self.project.registry, split=False)
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None
        finish(self._document.settle())
        part = self._document.parts[0]
        verdict = self.project.with_tool(lambda judge: judge.verdict(self._document, part))
        if verdict is not None and not verdict.accepted:
            self._stop_with(list(verdict.diagnostics))
        measured = self.project.with_tool(lambda judge: judge.measure(self._document, part, self._options))
        self._is_the_tools = measured is not None and measured.ties is not None
        if measured is not None:
            self._encoded = measured.encoded
            return
        self._stop_at(sure_errors(self._document, part))
        try:
            self._encoded = self._encode(self._options)
        except Refusal as refusal:
            self._stop_at([] if refusal.place is None else [Finding("refused", refusal.place, str(refusal))])
            raise

    def _stop_at(self, errors: list[Finding]) -> None:
        self._stop_with([self._document.diagnostic(error) for error in errors[: limits.DIAGNOSTICS_PER_FILE]])

    def _stop_with(self, diagnostics: list[Diagnostic]) -> None:
        for diagnostic in sorted(diagnostics, key=lambda found: found.span):
            sys.stderr.write(diagnostic_text(self.name, self._document.buffer, diagnostic, wants_color(sys.stderr)))
        if diagnostics:
            self.report_problems()
            raise SystemExit(1)

    def _encode(self, options: EncodeOptions) -> Encoded:
        from irls.workspace.sizes import encode_part

        return finish(encode_part(self._document, self._document.parts[0], options, self.project.source_name))

    def layout(self) -> ByteLayout:
        return self._encoded.layout

    def data(self) -> bytes | memoryview:
        return self._encoded.data

    def stripped_total(self) -> int | None:
        if self._is_the_tools:
            return None
        return self._encode(self._options._replace(strip_locations=True)).layout.total

    def locator(self) -> Locate | None:
        from irls.workspace.sizes import position_of

        return partial(position_of, self._document)


def open_subject(name: str, args: argparse.Namespace) -> Subject:
    try:
        data = read_bytes(name)
    except InputError as error:
        raise InputError(f"{shown_name(name)}: {error}") from None
    return BytecodeSubject(name, args, data) if versions.is_bytecode(data) else TextSubject(name, args, data)
