"""Comparing two files, text or bytecode, apart from names, locations and layout."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.bytecode.versions import is_bytecode
from irls.ide.formatting import format_edits
from irls.ir.runs import ops_in
from irls.lit.splitting import MARKER
from irls.passes.diff import Diff, diff_lines
from irls.passes.printed_ir import read_printed
from irls.passes.scopes import shifted
from irls.printer.custom import custom_text
from irls.printer.generic import generic_text
from irls.specs.registry import Registry
from irls.workspace.document import Document
from irls.workspace.source import decode_text

if TYPE_CHECKING:
    from irls.workspace.judge import Judge


def compare_files(
    files: Sequence[tuple[str, bytes | memoryview]], registry: Registry, judge: "Judge | None"
) -> Job[Diff]:
    """Each of the two is a name and its contents. One printer prints both, so that equal IR is equal text."""
    sides = []
    for name, data in files:
        try:
            sides.append((yield from _Side(registry).read(data, judge)))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    lines = []
    for side in sides:
        if any(each.is_opaque for each in sides):
            lines.append((yield from side.as_written()))
        else:
            lines.append((yield from side.printed(custom=all(each.is_valid for each in sides))))
        yield from side.document.close()
    return (yield from diff_lines(lines[0], lines[1], registry))


class _Side:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.document = Document("", registry)
        # It has ops whose syntax irls does not know, or it is a tool's print. Either way irls does not print it.
        self.is_opaque = False
        self.is_valid = True

    def read(self, data: bytes | memoryview, judge: "Judge | None") -> "Job[_Side]":
        if judge is not None:
            from irls.toolchain.tool import SPLIT

            text = decode_text((yield from judge.output(data, [] if is_bytecode(data) else [SPLIT])))
        else:
            text = (yield from self._bytecode_text(data)) if is_bytecode(data) else decode_text(bytes(data))
        document = self.document = Document(text, self.registry)
        yield from document.settle()
        self.is_opaque = judge is not None or any(part.unit.opaque_ops for part in document.parts)
        for part in document.parts if judge is None else ():
            errors = [document.diagnostic(found) for found in part.unit.syntax_errors.values()]
            if error := min((each for each in errors if each.severity == "error"), key=lambda e: e.span, default=None):
                raise InputError(f"line {document.buffer.line_of(error.span.start) + 1}: {error.message}")
            self.is_valid &= not any(found.severity == "error" for found in document.findings(part))
            self.is_opaque |= bool(part.unit.undefined or part.unit.undefined_labels)
        return self

    def _bytecode_text(self, data: bytes | memoryview) -> Job[str]:
        from irls.bytecode.read.reader import read_bytecode

        loaded = yield from read_bytecode(data, self.registry)
        if loaded.opaque is not None:
            raise InputError(str(loaded.opaque))
        return (yield from custom_text(loaded.unit, self.registry))

    def printed(self, custom: bool) -> Job[list[str]]:
        texts = []
        for part in self.document.parts:
            texts.append((yield from (custom_text if custom else generic_text)(part.unit, self.registry)))
        return (yield from self._plain(texts, [False] * len(texts)))

    def as_written(self) -> Job[list[str]]:
        """Formatted, so that at least indentation and spaces make no difference."""
        pieces, at, buffer = [], 0, self.document.buffer
        for edit in sorted((yield from format_edits(self.document)), key=lambda edit: edit.span):
            pieces += [buffer.text(at, edit.span.start), edit.text]
            at = edit.span.end
        formatted = Document("".join([*pieces, buffer.text(at)]), self.registry)
        yield from formatted.repair()
        texts = [formatted.buffer.text(part.start, part.end) for part in formatted.parts]
        bare = [part.unit.root is part.unit.top and bool(ops_in(part.unit.body)) for part in formatted.parts]
        yield from formatted.close()
        return (yield from self._plain(texts, bare))

    def _plain(self, texts: list[str], lacks_module: list[bool]) -> Job[list[str]]:
        lines: list[str] = []
        for text, is_bare in zip(texts, lacks_module, strict=True):
            ir = yield from read_printed(text, self.registry, is_dump=False)
            body = ["module {", *shifted(ir.lines, 2), "}"] if is_bare else ir.lines
            lines += [MARKER] * bool(lines) + body + ir.resources
        return lines
