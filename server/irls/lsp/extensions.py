"""The requests that LSP does not define, but for `irls/inspect`. docs/protocol.md describes them."""

import base64
from functools import partial
from typing import Final

import attrs
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.base.visible import visible
from irls.base.wording import counted
from irls.bytecode.jax_export import without_wrapper
from irls.bytecode.layout import ByteLayout
from irls.bytecode.report.views import VIEWS, Report
from irls.ide.cursor import cursor_at
from irls.ide.hover.inspect_tool import tied_op_at
from irls.ir.findings import Place
from irls.ir.terms.attributes import string_bytes
from irls.lsp.files import OpenFile
from irls.lsp.projects import path_of
from irls.lsp.server import Server
from irls.lsp.sync import Sync
from irls.lsp.tools import plain
from irls.toolchain.tool import GENERIC, SPLIT, bytecode_flags
from irls.workspace.document import Document
from irls.workspace.printing import PART_SEPARATOR, part_text
from irls.workspace.sizes import encode_part, position_of, refuse_other_release
from irls.workspace.stored import read_stored, read_through_tool

# What a click on a function's lens runs. Our own clients take it over, and draw the sizes.
SHOW_SIZES: Final = "irls.showSizes"
_ROWS_IN_MESSAGE: Final = 5


@attrs.frozen
class PartParams:
    text_document: types.TextDocumentIdentifier
    position: types.Position | None = None


@attrs.frozen
class TreemapParams(PartParams):
    by: str = "symbol"


@attrs.frozen
class RowParams(TreemapParams):
    top: int | None = None


def _layout(file: OpenFile, params: PartParams) -> Job[ByteLayout]:
    yield from file.settled()
    return (yield from file.measured(file.document.part_at(_offset(file, params)))).layout


def _offset(file: OpenFile, params: PartParams) -> int:
    return 0 if params.position is None else file.offset(params.position)


def _whole_text(file: OpenFile) -> bytes:
    return string_bytes(file.document.buffer.text(file.document.parts[0].start))


def _show_first(server: Server, warnings: list[str]) -> None:
    if warnings:
        more = len(warnings) - 1
        server.show(plain(warnings[0]) + (f" (and {counted(more, 'other warning')})" if more else ""))


def register(server: Server, sync: Sync) -> None:
    @server.request("mlir/convertToBytecode", params=types.TextDocumentIdentifier)
    def to_bytecode(file: OpenFile, params: types.TextDocumentIdentifier) -> Job[object]:
        yield from file.settled()
        sync.tools.require_working(file)
        if file.judge is not None and not file.read_only:
            data = yield from file.judge.output(_whole_text(file), bytecode_flags(file.options))
            return {"output": base64.b64encode(data).decode()}
        if not file.read_only:
            refuse_other_release(file.document.registry)
        if len(file.document.parts) == 1:
            encoded = yield from file.encoded(file.document.parts[0])
        else:
            # As for `irls encode`, the markers are only comments.
            whole = Document(file.document.buffer.text(), file.document.registry, split=False)
            yield from whole.settle()
            encoded = yield from encode_part(whole, whole.parts[0], file.options, file.source_name)
            yield from whole.close()
        _show_first(server, [found.message for found in encoded.warnings if found.code not in file.settings.ignore])
        return {"output": base64.b64encode(without_wrapper(encoded.data)).decode()}

    @server.workspace_request("mlir/convertFromBytecode", params=types.TextDocumentIdentifier)
    def from_bytecode(params: types.TextDocumentIdentifier) -> Job[object]:
        path = path_of(params.uri)
        if path is None:
            raise InputError(f"{params.uri} is not a file on disk")
        project = sync.projects.of(path)
        judge = sync.tools.judge_for(project.settings, path.parent, sync.projects.place(params.uri, path)[1])
        if judge is not None:
            try:
                return {"output": (yield from read_through_tool(path, judge))[1]}
            except InputError:
                if not judge.failure:
                    raise
        stored = yield from read_stored(path, project.registry)
        sync.expect(stored)
        _show_first(server, [] if "other-release" in project.settings.ignore else stored.warnings)
        return {"output": stored.text}

    @server.request("irls/genericForm", params=PartParams)
    def generic_form(file: OpenFile, params: PartParams) -> Job[object]:
        yield from file.settled()
        if file.judge is not None:
            printed = yield from file.judge.output(_whole_text(file), [GENERIC, SPLIT])
            return {"output": printed.decode("utf-8", "surrogateescape")}
        texts = []
        yield from file.read(file.document.parts)
        for part in file.document.parts:
            texts.append((yield from part_text(file.document, part)))
            yield
        return {"output": PART_SEPARATOR.join(texts)}

    @server.request("irls/fileSize", params=PartParams, background=True)
    def file_size(file: OpenFile, params: PartParams) -> Job[object]:
        sizes = yield from file.sizes_at(_offset(file, params))
        if isinstance(sizes, str):
            return {"size": None, "reason": sizes, "measured_for": None}
        return {"size": sizes.layout.total, "reason": None, "measured_for": sizes.layout.measured_for}

    @server.request("irls/sizeRows", params=RowParams)
    def size_rows(file: OpenFile, params: RowParams) -> Job[object]:
        if params.by not in VIEWS or (params.top is not None and params.top < 1):
            raise JsonRpcInvalidParams(f"`by` must be one of {', '.join(VIEWS)}, and `top` must be positive")
        layout = yield from _layout(file, params)
        report = Report(layout)
        yield from report.prepare(params.by)
        rows = []
        for row in report.rows(params.by, params.top):
            place = None if row.op < 0 else file.range(file.document.span_of(Place(layout.ops[row.op])))
            rows.append({"name": row.name, "bytes": row.size, "detail": row.detail, "range": place})
            yield
        return {"total": layout.total, "rows": rows, "measured_for": layout.measured_for}

    @server.file_command(SHOW_SIZES, PartParams)
    def show_sizes(file: OpenFile, params: PartParams) -> Job[None]:
        layout = yield from _layout(file, params)
        rows = [f"{row.size:,} B {visible(row.name)}" for row in Report(layout).rows("symbol", _ROWS_IN_MESSAGE)]
        server.show(f"{layout.total:,} B for {layout.measured_for}: {', '.join(rows)}", types.MessageType.Info)

    @server.request("irls/treemap", params=TreemapParams)
    def treemap(file: OpenFile, params: TreemapParams) -> Job[object]:
        from irls.bytecode.report.treemap import treemap_page

        if params.by not in ("symbol", "source"):
            raise JsonRpcInvalidParams("`by` must be symbol or source")
        report = Report((yield from _layout(file, params)))
        yield from report.prepare("source" if params.by == "source" else "entry")
        # The report keeps both, and each takes about as long as the rest.
        for work in (report.symbols, report.locations):
            work()
            yield
        return {"output": treemap_page(report, file.source_name, partial(position_of, file.document), params.by)}

    @server.request("irls/opBytes", params=types.TextDocumentPositionParams)
    def op_bytes(file: OpenFile, params: types.TextDocumentPositionParams) -> Job[object]:
        from irls.bytecode.report.listing import Listing

        yield from file.settled()
        cursor = cursor_at(file.document, file.offset(params.position))
        sizes = yield from file.measured(cursor.part)
        if sizes.ties is not None:
            index = tied_op_at(sizes.ties, cursor)
        else:
            index = None if cursor.op is None else sizes.layout.index_of(cursor.op)
        if index is None:
            raise InputError("there is no op at this position")
        encoded = yield from file.encoded(cursor.part)
        lines = yield from Listing(encoded.data).op_lines(file.document.registry, index)
        return {"output": "".join(f"{line}\n" for line in lines)}
