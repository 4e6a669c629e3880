"""The quick fix that sets `release`.

It is a command, since an edit would leave `irls.toml` unsaved in a buffer, where it has no effect.
"""

from pathlib import Path
from typing import Final

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from irls.base.diagnostic import InputError, Span
from irls.lsp.files import OpenFile
from irls.lsp.projects import Projects
from irls.lsp.server import Server
from irls.lsp.tools import plain
from irls.workspace import config
from irls.workspace.tool_choice import project_folder

_COMMAND: Final = "irls.setRelease"
_OLDER: Final = ("21", "20", "19")


def release_actions(file: OpenFile, span: Span) -> list[types.CodeAction]:
    """The document must be checked. Nothing is offered where a tool or the editor's own setting would win."""
    from irls.ide.actions.release_fix import error_of_another_release

    if file.folder is None or file.judge is not None or file.settings.origin_of("release") == config.EDITOR:
        return []
    error = error_of_another_release(file.document, span, file.settings.ignore)
    if error is None:
        return []
    choices = {
        'This is a newer MLIR: set `release = "newer"` in irls.toml': [file.uri, "newer"],
        "This is an older MLIR: choose a `release` for irls.toml": [file.uri],
    }
    fixes = [file.lsp_diagnostic(error)]
    return [
        types.CodeAction(
            title, types.CodeActionKind.QuickFix, fixes, command=types.Command(title, _COMMAND, arguments=arguments)
        )
        for title, arguments in choices.items()
    ]


def register(server: Server, projects: Projects) -> None:
    def store(path: Path, release: str) -> None:
        from irls.workspace.config_edit import editing

        try:
            with editing(path) as table:
                table["release"] = int(release) if release.isdigit() else release
        except InputError as error:
            server.show(plain(error))
            return
        server.show(plain(f"`release` is now {release} in {path}"), types.MessageType.Info)
        server.soon(projects.poll)

    @server.command(_COMMAND)
    def set_release(*arguments: str) -> None:
        file = server.files.get(str(arguments[0])) if arguments else None
        if file is None or file.folder is None or not all(str(given) in config.RELEASES for given in arguments[1:]):
            raise JsonRpcInvalidParams(f"`{_COMMAND}` takes the URI of an open file, and perhaps a release")
        path = project_folder(file.folder, file.root) / config.FILE_NAME

        def take(answer: types.MessageActionItem | None) -> None:
            if answer is not None and answer.title in _OLDER:
                store(path, answer.title)

        if arguments[1:]:
            store(path, str(arguments[1]))
        else:
            question = "irls: Which release of MLIR does this project follow?"
            answers = [types.MessageActionItem(release) for release in _OLDER]
            server.window_show_message_request(
                types.ShowMessageRequestParams(types.MessageType.Info, question, answers), take
            )
