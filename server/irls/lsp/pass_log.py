"""Pass logs in the protocol: the lenses on headers, the pass behind an op, and the requests of the diff views."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

import attrs
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from irls.base.diagnostic import InputError, Span
from irls.base.job import Job
from irls.ide.cursor import Cursor
from irls.ide.display.dumps import dump_detail, dump_lens
from irls.ide.open_log import blame_at, can_blame, is_log, open_log
from irls.ide.render import Style
from irls.ir.terms.attributes import string_bytes
from irls.lsp.files import OpenFile
from irls.lsp.projects import path_of
from irls.lsp.scheduler import within
from irls.lsp.server import Server
from irls.passes import answers
from irls.passes.diff import Diff
from irls.passes.extract import extract
from irls.passes.history import Step
from irls.workspace.loading import map_file

# Commands of the editors, since LSP has no way to open a diff.
_SHOW_DIFF: Final = "irls.showPassDiff"
_NEXT_CHANGE: Final = "irls.nextChangingPass"
# How long a hover waits for its op's history, in seconds. In a large log that is unread, only an op's name waits.
_PATIENCE: Final = 3.0
_QUICKLY_READ: Final = 2**23


@attrs.frozen
class LogParams:
    text_document: types.TextDocumentIdentifier


@attrs.frozen
class ChangeParams(LogParams):
    position: types.Position
    backward: bool = False


@attrs.frozen
class CompareParams(LogParams):
    other: str


def blame_text(file: OpenFile, cursor: Cursor, style: Style) -> Job[str]:
    """A paragraph for the hover. The work that it gives up on is kept for the next."""
    document = file.document
    if not can_blame(cursor):
        return ""
    is_on_name = cursor.token is not None and cursor.token.kind == "op_name"
    if not (is_on_name or document.buffer.length < _QUICKLY_READ or open_log(document).is_read):
        return ""

    def sentences() -> Job[list[str]]:
        blame = yield from blame_at(document, cursor)
        return [] if blame is None else answers.blame_sentences(blame)

    found = yield from within(_PATIENCE, sentences())
    lines = ["still following this op through the log; ask again"] if found is None else found
    return style.page([[style.prose(line) for line in lines]])


def dump_lenses(file: OpenFile) -> Job[list[types.CodeLens]]:
    if not is_log(file.document):
        return []
    log, lenses = open_log(file.document), []
    yield from log.history()
    for part in file.document.parts:
        if step := log.step_of(part):
            place = file.range(Span(part.start, part.start))
            argument = types.TextDocumentPositionParams(types.TextDocumentIdentifier(file.uri), place.start)
            command = types.Command(dump_lens(step), _SHOW_DIFF if step.changed else _NEXT_CHANGE, arguments=[argument])
            lenses.append(types.CodeLens(place, command))
            yield
    return lenses


def _index(file: OpenFile, position: types.Position) -> int:
    """The end of the line counts, since a header may follow other text."""
    offset = file.document.buffer.line_end(position.line)
    return open_log(file.document).index_of(file.document.part_at(offset))


def _dump_index(file: OpenFile, position: types.Position) -> int:
    index = _index(file, position)
    if index < 0:
        raise InputError("the cursor is before the first dump")
    return index


def _row(file: OpenFile, step: Step) -> dict[str, Any]:
    start = types.Position(step.dump.line, 0)
    uri = file.uri if step.dump.path is None or step.dump.path == file.path else step.dump.path.as_uri()
    title = f"{step.header.title} on {step.subject}" if step.subject else step.header.title
    place = types.Location(uri, types.Range(start, start))
    return answers.record(step) | {"location": place, "title": title, "detail": dump_detail(step)}


def _sides(diff: Diff) -> dict[str, object]:
    return {
        "before": "".join(f"{line}\n" for line in diff.before),
        "after": "".join(f"{line}\n" for line in diff.after),
        "changed": bool(diff.removed or diff.added),
    }


def _passes(file: OpenFile, _: LogParams) -> Job[object]:
    return [_row(file, step) for step in (yield from open_log(file.document).history()).steps]


def _changing_pass(file: OpenFile, params: ChangeParams) -> Job[object]:
    steps = answers.changing_steps((yield from open_log(file.document).history()))
    index = _index(file, params.position)
    found = [step for step in steps if (step.index < index if params.backward else step.index > index)]
    return _row(file, found[-1 if params.backward else 0]) if found else None


def _pass_diff(file: OpenFile, params: types.TextDocumentPositionParams) -> Job[object]:
    history = yield from open_log(file.document).history()
    step = history.steps[_dump_index(file, params.position)]
    return _sides((yield from answers.pass_diff(history, step))) | {"dump": _row(file, step)}


def _pass_module(server: Server, file: OpenFile, params: types.TextDocumentPositionParams) -> Job[object]:
    index = _dump_index(file, params.position)
    extracted = yield from extract(open_log(file.document).log, index)
    if extracted.caveat:
        server.show(extracted.caveat)
    return {"output": extracted.text, "index": index + 1}


def register(server: Server) -> None:
    def declare(method: str, params_type: type, handler: Callable[[OpenFile, Any], Job[object]]) -> None:
        """These need only the text, so unlike other requests about a position they have no dump parsed."""

        @server.workspace_request(method, params=params_type)
        def answer(params: Any) -> Job[object]:
            file = server.file_of(params)
            yield from file.parsed()
            return (yield from handler(file, params))

    declare("irls/passes", LogParams, _passes)
    declare("irls/changingPass", ChangeParams, _changing_pass)
    declare("irls/passDiff", types.TextDocumentPositionParams, _pass_diff)
    declare("irls/passModule", types.TextDocumentPositionParams, partial(_pass_module, server))

    @server.request("irls/compare", params=CompareParams)
    def compare(file: OpenFile, params: CompareParams) -> Job[object]:
        from irls.ide.comparing import compare_files

        path = path_of(params.other)
        if path is None:
            raise JsonRpcInvalidParams("`other` must be the URI of a file on disk")
        files = [(path.name, bytes(map_file(path))), (file.source_name, string_bytes(file.document.buffer.text()))]
        judge = None if file.judge is None or file.judge.failure else file.judge
        return _sides((yield from compare_files(files, file.document.registry, judge)))
