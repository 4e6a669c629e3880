"""Definition, references, highlight, links and the call hierarchy."""

from pathlib import Path

from lsprotocol import types

from irls.base.job import Job
from irls.ide.display.outline import OutlineEntry
from irls.ide.navigation import calls, links, navigation
from irls.ide.pieces import gather
from irls.lsp.features.structure import SYMBOL_KINDS
from irls.lsp.files import OpenFile
from irls.lsp.server import Server


def register(server: Server) -> None:
    server.request(types.TEXT_DOCUMENT_DEFINITION)(definition)
    server.request(types.TEXT_DOCUMENT_REFERENCES)(references)
    server.request(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)(highlights)
    server.request(types.TEXT_DOCUMENT_DOCUMENT_LINK, types.DocumentLinkOptions(), background=True)(document_links)
    server.request(types.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY)(prepare_calls)
    server.request(types.CALL_HIERARCHY_INCOMING_CALLS)(incoming_calls)
    server.request(types.CALL_HIERARCHY_OUTGOING_CALLS)(outgoing_calls)


def _folders(file: OpenFile) -> list[Path]:
    return [folder for folder in (file.path and file.path.parent, file.root) if folder is not None]


def definition(file: OpenFile, params: types.DefinitionParams) -> Job[list[types.Location]]:
    offset = file.offset(params.position)
    span = yield from navigation.definition(file.document, offset)
    if span is not None:
        return [types.Location(file.uri, file.range(span))]
    target = links.target_at(file.document, offset, _folders(file))
    if target is None:
        return []
    position = types.Position(target.line - 1, target.column - 1)
    return [types.Location(target.path.as_uri(), types.Range(position, position))]


def references(file: OpenFile, params: types.ReferenceParams) -> Job[list[types.Location]]:
    found = yield from navigation.occurrences(file.document, file.offset(params.position))
    wanted = [each for each in found if params.context.include_declaration or not each.is_definition]
    return (yield from gather(wanted, lambda each: [types.Location(file.uri, file.range(each.span))]))


def highlights(file: OpenFile, params: types.DocumentHighlightParams) -> Job[list[types.DocumentHighlight]]:
    def highlight(each: navigation.Occurrence) -> list[types.DocumentHighlight]:
        kind = types.DocumentHighlightKind.Write if each.is_definition else types.DocumentHighlightKind.Read
        return [types.DocumentHighlight(file.range(each.span), kind)]

    found = yield from navigation.occurrences(file.document, file.offset(params.position))
    return (yield from gather(found, highlight))


def document_links(file: OpenFile, params: types.DocumentLinkParams) -> Job[list[types.DocumentLink]]:
    def convert(link: links.Link) -> list[types.DocumentLink]:
        target = link.target
        return [types.DocumentLink(file.range(link.span), f"{target.path.as_uri()}#L{target.line},{target.column}")]

    return (yield from gather((yield from links.links(file.document, _folders(file))), convert))


def _item(file: OpenFile, entry: OutlineEntry) -> types.CallHierarchyItem:
    return types.CallHierarchyItem(
        name=entry.name,
        kind=SYMBOL_KINDS[entry.kind],
        uri=file.uri,
        range=file.range(entry.span),
        selection_range=file.range(entry.name_span),
        detail=entry.detail,
    )


def prepare_calls(
    file: OpenFile, params: types.CallHierarchyPrepareParams
) -> Job[list[types.CallHierarchyItem] | None]:
    entry = yield from calls.callable_at(file.document, file.offset(params.position))
    return None if entry is None else [_item(file, entry)]


def incoming_calls(
    file: OpenFile, params: types.CallHierarchyIncomingCallsParams
) -> Job[list[types.CallHierarchyIncomingCall]]:
    found = yield from calls.incoming_calls(file.document, file.offset(params.item.selection_range.start))
    return [types.CallHierarchyIncomingCall(_item(file, c.other), list(map(file.range, c.sites))) for c in found]


def outgoing_calls(
    file: OpenFile, params: types.CallHierarchyOutgoingCallsParams
) -> Job[list[types.CallHierarchyOutgoingCall]]:
    found = yield from calls.outgoing_calls(file.document, file.offset(params.item.selection_range.start))
    return [types.CallHierarchyOutgoingCall(_item(file, c.other), list(map(file.range, c.sites))) for c in found]
