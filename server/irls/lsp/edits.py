"""Edits and code actions, in the richest form that the client takes."""

from collections.abc import Sequence
from typing import Final

import attrs
from lsprotocol import types

from irls.base.diagnostic import InputError
from irls.lsp.files import OpenFile
from irls.lsp.server import Server

_APPLY: Final = "irls.applyEdits"
_CAN_APPLY: Final = "workspace.apply_edit"


@attrs.frozen
class _ApplyParams:
    text_document: types.VersionedTextDocumentIdentifier
    title: str
    edits: list[types.TextEdit]


def workspace_edit(server: Server, file: OpenFile, edits: Sequence[types.TextEdit]) -> types.WorkspaceEdit:
    """With a version, the client can refuse edits that were made for another text."""
    if not server.supports("workspace.workspace_edit.document_changes"):
        return types.WorkspaceEdit(changes={file.uri: edits})
    versioned = types.OptionalVersionedTextDocumentIdentifier(uri=file.uri, version=file.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(versioned, edits)])


def push_edits(server: Server, file: OpenFile, title: str, edits: Sequence[types.TextEdit]) -> None:
    if not server.supports(_CAN_APPLY):
        raise InputError("nothing was changed, because this editor takes no edits from a server")
    server.workspace_apply_edit(types.ApplyWorkspaceEditParams(workspace_edit(server, file, edits), title))


def as_offered(
    server: Server, file: OpenFile, actions: list[types.CodeAction]
) -> list[types.CodeAction] | list[types.Command]:
    """A client without code action literals takes only commands. For it, an edit is a command that pushes that edit."""
    if server.supports("text_document.code_action.code_action_literal_support"):
        return actions
    commands = []
    for action in actions:
        if action.command is not None:
            commands.append(action.command)
        elif action.edit is not None and server.supports(_CAN_APPLY):
            document = types.VersionedTextDocumentIdentifier(uri=file.uri, version=file.version)
            argument = _ApplyParams(document, action.title, _edits_in(action.edit))
            commands.append(types.Command(action.title, _APPLY, arguments=[argument]))
    return commands


def _edits_in(edit: types.WorkspaceEdit) -> list[types.TextEdit]:
    versioned = [change.edits for change in edit.document_changes or () if isinstance(change, types.TextDocumentEdit)]
    groups = [*(edit.changes or {}).values(), *versioned]
    return [one for group in groups for one in group if isinstance(one, types.TextEdit)]


def register(server: Server) -> None:
    @server.file_command(_APPLY, _ApplyParams)
    def apply(file: OpenFile, params: _ApplyParams) -> None:
        if params.text_document.version != file.version:
            raise InputError("nothing was changed, because the text was edited after this action was offered")
        push_edits(server, file, params.title, params.edits)
