"""Completion, signature help, rename, formatting and code actions."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module

from lsprotocol import types

from irls.base.job import Job
from irls.ide.completion.completion import complete
from irls.ide.completion.signatures import signature_at
from irls.ide.edits import Edit
from irls.ide.formatting import format_edits
from irls.ide.navigation import rename
from irls.ide.pieces import gather
from irls.lsp.edits import as_offered, workspace_edit
from irls.lsp.files import OpenFile
from irls.lsp.kernels import kernel_actions
from irls.lsp.lit.offers import lit_actions
from irls.lsp.release_fix import release_actions
from irls.lsp.server import Server

_COMPLETION_KINDS = {
    "value": types.CompletionItemKind.Variable,
    "block": types.CompletionItemKind.Reference,
    "symbol": types.CompletionItemKind.Function,
    "dialect": types.CompletionItemKind.Module,
    "op": types.CompletionItemKind.Method,
    "type": types.CompletionItemKind.Struct,
    "attribute": types.CompletionItemKind.Constant,
    "property": types.CompletionItemKind.Property,
    "case": types.CompletionItemKind.EnumMember,
    "keyword": types.CompletionItemKind.Keyword,
}


def register(server: Server) -> None:
    completion_options = types.CompletionOptions(trigger_characters=list('%^@#!.<"['))
    signature_options = types.SignatureHelpOptions(trigger_characters=list("(,"), retrigger_characters=[" "])
    action_options = types.CodeActionOptions([types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite])
    server.request(types.TEXT_DOCUMENT_COMPLETION, completion_options)(partial(completion, server))
    server.request(types.TEXT_DOCUMENT_SIGNATURE_HELP, signature_options)(partial(signature_help, server))
    server.request(types.TEXT_DOCUMENT_PREPARE_RENAME)(prepare_rename)
    server.request(types.TEXT_DOCUMENT_RENAME, types.RenameOptions(prepare_provider=True))(partial(rename_name, server))
    server.request(types.TEXT_DOCUMENT_FORMATTING)(format_document)
    server.request(types.TEXT_DOCUMENT_RANGE_FORMATTING)(format_range)
    server.request(types.TEXT_DOCUMENT_CODE_ACTION, action_options)(partial(actions, server))
    # Editors ask for actions at the first move of the cursor.
    server.in_a_pause.append(partial(import_module, "irls.ide.actions.actions"))


def _text_edits(file: OpenFile, edits: Iterable[Edit]) -> Job[list[types.TextEdit]]:
    return gather(edits, lambda edit: [types.TextEdit(file.range(edit.span), edit.text)])


def completion(server: Server, file: OpenFile, params: types.CompletionParams) -> Job[types.CompletionList]:
    yield from file.checked()
    found = yield from complete(file.document, file.offset(params.position))
    # A bracket asks only for FileCheck's variables.
    is_bracket = params.context is not None and params.context.trigger_character == "["
    if is_bracket and file.document.buffer.text(found.span.start - 2, found.span.start) != "[[":
        return types.CompletionList(is_incomplete=False, items=[])
    replaced = file.range(found.span)
    if (sent := file.anchors.as_sent(params.position)) is not None:
        # The client expects a range in the text that it asked about, and allows for what was typed since.
        typed = params.position.character - replaced.start.character
        replaced = types.Range(types.Position(sent.line, max(sent.character - max(typed, 0), 0)), sent)
    takes_snippets = server.supports("text_document.completion.completion_item.snippet_support")
    items = []
    for rank, choice in enumerate(found.choices):
        snippet = choice.snippet if takes_snippets else ""
        item = types.CompletionItem(
            label=choice.label,
            kind=_COMPLETION_KINDS[choice.kind],
            detail=choice.detail or None,
            sort_text=f"{rank:04}",
            text_edit=types.TextEdit(replaced, snippet or choice.label),
            insert_text_format=types.InsertTextFormat.Snippet if snippet else None,
        )
        items.append(item)
    return types.CompletionList(is_incomplete=True, items=items)


def signature_help(server: Server, file: OpenFile, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    found = signature_at(file.document, file.offset(params.position))
    if found is None:
        return None

    def units(end: int) -> int:
        return len(found.label[:end].encode("utf-16-le", "replace")) // 2

    takes_offsets = server.supports(
        "text_document.signature_help.signature_information.parameter_information.label_offset_support"
    )
    parameters = [
        types.ParameterInformation(
            (units(p.start), units(p.end)) if takes_offsets else found.label[p.start : p.end], p.note or None
        )
        for p in found.parameters
    ]
    signature = types.SignatureInformation(found.label, found.note or None, parameters)
    return types.SignatureHelp([signature], 0, found.active)


def prepare_rename(file: OpenFile, params: types.PrepareRenameParams) -> types.Range | None:
    span = rename.renamable_span(file.document, file.offset(params.position))
    return None if span is None else file.range(span)


def rename_name(server: Server, file: OpenFile, params: types.RenameParams) -> Job[types.WorkspaceEdit]:
    edits = yield from rename.rename(file.document, file.offset(params.position), params.new_name)
    return workspace_edit(server, file, (yield from _text_edits(file, edits)))


def format_document(file: OpenFile, params: types.DocumentFormattingParams) -> Job[list[types.TextEdit]]:
    # After an edit to a brace, only the settled IR is sure to nest as the text does.
    yield from file.settled()
    return (yield from _text_edits(file, (yield from format_edits(file.document))))


def format_range(file: OpenFile, params: types.DocumentRangeFormattingParams) -> Job[list[types.TextEdit]]:
    return (yield from _text_edits(file, (yield from format_edits(file.document, file.span(params.range)))))


def actions(
    server: Server, file: OpenFile, params: types.CodeActionParams
) -> Job[list[types.CodeAction] | list[types.Command]]:
    return as_offered(server, file, (yield from _actions(server, file, params)))


def _actions(server: Server, file: OpenFile, params: types.CodeActionParams) -> Job[list[types.CodeAction]]:
    # The printers that rewrite ops are not needed at start-up.
    from irls.ide.actions.actions import code_actions

    yield from file.checked()
    offered = [] if params.context.only else kernel_actions(file, params.range.start)
    if file.read_only:
        return offered
    wanted = tuple(f"{getattr(kind, 'value', kind)}." for kind in params.context.only or ())
    for action in (yield from code_actions(file.document, file.span(params.range), file.judge, file.settings.ignore)):
        if not wanted or f"{action.kind}.".startswith(wanted):
            edit = workspace_edit(server, file, (yield from _text_edits(file, action.edits)))
            fixes = None if action.fixes is None else [file.lsp_diagnostic(action.fixes)]
            offered.append(types.CodeAction(action.title, action.kind, fixes, edit=edit))
    if not wanted or "quickfix.".startswith(wanted):
        offered += release_actions(file, file.span(params.range))
    offered += [
        one for one in lit_actions(file, params.range.start.line) if not wanted or f"{one.kind}.".startswith(wanted)
    ]
    return offered
