"""Document and workspace symbols, folding and selection ranges."""

import logging
from collections.abc import Sequence
from functools import partial
from itertools import islice

from lsprotocol import types

from irls.base.job import Job
from irls.ide.display import ranges
from irls.ide.display.folds import folds
from irls.ide.display.outline import OutlineEntry, flattened, outline
from irls.ide.navigation.stored_symbols import StoredSymbols, matches
from irls.ide.pieces import gather
from irls.lsp.files import OpenFile
from irls.lsp.protocol import PlainList
from irls.lsp.scheduler import Task
from irls.lsp.server import Server

log = logging.getLogger(__name__)

SYMBOL_KINDS = {
    "dump": types.SymbolKind.Event,
    "module": types.SymbolKind.Module,
    "function": types.SymbolKind.Function,
    "global": types.SymbolKind.Variable,
    "op": types.SymbolKind.Object,
    "type": types.SymbolKind.Struct,
    "attribute": types.SymbolKind.Constant,
}
WORKSPACE_SYMBOL_LIMIT = 1000
FOLD_LIMIT = 5000
# In seconds: long enough for the reply to leave first.
_SWEEP_DELAY = 0.05


def register(server: Server) -> None:
    server.request(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, background=True)(partial(document_symbols, server))
    server.workspace_request(types.WORKSPACE_SYMBOL)(_WorkspaceSearch(server).symbols)
    server.request(types.TEXT_DOCUMENT_FOLDING_RANGE, background=True)(partial(folding_ranges, server))
    server.request(types.TEXT_DOCUMENT_SELECTION_RANGE)(selection_ranges)


def document_symbols(
    server: Server, file: OpenFile, params: types.DocumentSymbolParams
) -> Job[list[types.DocumentSymbol] | list[types.SymbolInformation]]:
    entries = yield from outline(file.document)
    if server.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
        return (yield from _tree(file, entries))
    return (yield from gather(flattened(entries), lambda found: [_information(file, *found)]))


def _tree(file: OpenFile, entries: Sequence[OutlineEntry]) -> Job[list[types.DocumentSymbol]]:
    symbols = []
    for entry in entries:
        symbol = types.DocumentSymbol(
            name=entry.name,
            kind=SYMBOL_KINDS[entry.kind],
            range=file.range(entry.span),
            selection_range=file.range(entry.name_span),
            detail=entry.detail or None,
        )
        symbol.children = yield from _tree(file, entry.children)
        symbols.append(symbol)
        yield
    return symbols


def _information(file: OpenFile, entry: OutlineEntry, container: str) -> types.SymbolInformation:
    location = types.Location(file.uri, file.range(entry.span))
    # A flat list has no place for details, and a dump's is the mark that its pass changed nothing.
    name = f"{entry.name} ({entry.detail})" if entry.kind == "dump" and entry.detail else entry.name
    return types.SymbolInformation(
        location=location, name=name, kind=SYMBOL_KINDS[entry.kind], container_name=container or None
    )


class _WorkspaceSearch:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._stored = StoredSymbols()
        self._sweep: Task | None = None
        server.on_close.append(lambda file: self._stored.doubt(file.path))

    def symbols(self, params: types.WorkspaceSymbolParams) -> Job[list[types.SymbolInformation]]:
        """Those of the open files, and then those that a search of the text finds in the workspace's other files."""
        server, query = self._server, params.query
        symbols: list[types.SymbolInformation] = []
        opened = list(server.files.values())
        for file in opened:
            yield from file.parsed()
            entries = flattened((yield from outline(file.document)))
            matching = (found for found in entries if found[0].name[0] in "@#!" and matches(found[0].name, query))
            symbols += [_information(file, *found) for found in islice(matching, WORKSPACE_SYMBOL_LIMIT - len(symbols))]
        skipped = {file.path for file in opened if file.path is not None}
        room = WORKSPACE_SYMBOL_LIMIT - len(symbols)
        for found in (yield from self._stored.search(server.roots, skipped, query, room)):
            position = types.Position(found.line, found.column)
            location = types.Location(found.uri, types.Range(position, position))
            symbols.append(types.SymbolInformation(location=location, name=found.name, kind=SYMBOL_KINDS[found.kind]))
        if not server.scheduler.holds(self._sweep):
            task = Task(self._stored.sweep, self._log, self, background=True)
            self._sweep = server.scheduler.add(task, _SWEEP_DELAY)
        return symbols

    def _log(self, error: Exception) -> None:
        log.error("internal error in reading the workspace's symbols", exc_info=error)


def folding_ranges(server: Server, file: OpenFile, params: types.FoldingRangeParams) -> Job[PlainList]:
    limit = server.capability("text_document.folding_range.range_limit") or FOLD_LIMIT
    found = yield from folds(file.document, min(limit, FOLD_LIMIT))
    return PlainList(
        {"startLine": first, "endLine": last, "kind": kind} if kind else {"startLine": first, "endLine": last}
        for first, last, kind in found
    )


def selection_ranges(file: OpenFile, params: types.SelectionRangeParams) -> Job[list[types.SelectionRange]]:
    def nested(position: types.Position) -> list[types.SelectionRange]:
        selection = None
        for span in reversed(ranges.selection_ranges(file.document, file.offset(position))):
            selection = types.SelectionRange(file.range(span), selection)
        return [selection or types.SelectionRange(types.Range(position, position))]

    return (yield from gather(params.positions, nested))
