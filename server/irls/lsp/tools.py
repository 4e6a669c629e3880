"""The project's own tool in the editor: which one is in force, the questions about it, and the user's choice."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

import attrs
from lsprotocol import types

from irls.base.diagnostic import InputError
from irls.base.visible import visible
from irls.lit.script import run_commands
from irls.lsp.files import OpenFile
from irls.lsp.server import Server
from irls.toolchain import trust
from irls.toolchain.programs import find_program
from irls.workspace import config
from irls.workspace.judge import Judge
from irls.workspace.loading import Stamp, file_stamp
from irls.workspace.tool_choice import ToolChoice, candidates, choose_tool, project_folder

_USE: Final = "Use it"
_TRUST: Final = "Trust"
_LATER: Final = "Not now"
_NEVER: Final = "Never here"
# The findings that a tool would answer.
_WANTS_A_TOOL: Final = ("unknown-dialect", "unknown-syntax", "unknown-op", "syntax")


@attrs.frozen
class ToolParams:
    text_document: types.TextDocumentIdentifier
    tool: str | None = None


def plain(text: object) -> str:
    """VS Code turns `[label](command:...)` in a message into a link, and a folder's name could spell one."""
    return visible(str(text)).replace("](", "] (")


class Tools:
    """`on_change` hears of each file whose judge was replaced."""

    def __init__(self, server: Server, on_change: Callable[[OpenFile], None]) -> None:
        self._server = server
        self._on_change = on_change
        # What each file's judge was made for. A rebuilt program has another stamp.
        self._assigned: dict[str, tuple[Stamp, str]] = {}
        self._failures: dict[Stamp, str] = {}
        # All that was said or asked, so that nothing is twice.
        self._said: set[object] = set()
        server.on_tick.append(self.refresh)
        server.workspace_request("irls/tool", params=ToolParams)(lambda params: self._status(server.file_of(params)))
        server.workspace_request("irls/chooseTool", params=ToolParams)(self._choose)

    def assign(self, file: OpenFile, choice: ToolChoice | None = None) -> bool:
        """Give `file` the judge that is now in force. Returns whether that is another one."""
        choice = choice or choose_tool(file.settings, file.folder)
        self._speak_of(choice, file.settings)
        stamp = file_stamp(choice.path)
        state = (None if stamp in self._failures else stamp), file.source_name
        if self._assigned.get(file.uri, (None, file.source_name)) == state:
            return False
        self._assigned[file.uri] = state
        before, file.judge = file.judge, self._judge(choice, file.source_name)
        if before is not None:
            before.interrupt()
            if file.judge is not None:
                # Or false errors would show while a rebuilt tool is asked again.
                file.judge.overruled = before.overruled
        return True

    def judge_for(self, settings: config.Settings, folder: Path | None, source_name: str) -> Judge | None:
        """For a file that is not open."""
        choice = choose_tool(settings, folder)
        self._speak_of(choice, settings)
        return self._judge(choice, source_name)

    def require_working(self, file: OpenFile) -> None:
        """Bytes that are to be saved come from the tool or not at all."""
        choice = choose_tool(file.settings, file.folder)
        if failure := choice.problem if choice.is_missing else self._failures.get(file_stamp(choice.path)):
            raise InputError(failure)

    def forget(self, file: OpenFile) -> None:
        self._assigned.pop(file.uri, None)

    def refresh(self) -> None:
        """Looks afresh at each tick: to know that no program has appeared ahead of ours costs the same `stat` calls."""
        choices: dict[Path | None, ToolChoice] = {}
        for file in self._server.files.values():
            if file.folder not in choices:
                choices[file.folder] = choose_tool(file.settings, file.folder)
            if self.assign(file, choices[file.folder]):
                self._on_change(file)

    def _judge(self, choice: ToolChoice, source_name: str) -> Judge | None:
        stamp = file_stamp(choice.path)
        if choice.path is None or stamp in self._failures:
            return None

        def failed(reason: str) -> None:
            # One that was being rebuilt meanwhile gets another chance.
            if stamp not in self._failures and stamp == file_stamp(choice.path):
                self._server.show(plain(f"{reason}; irls goes on without it until it is rebuilt or chosen again"))
            self._failures[stamp] = reason
            self._server.soon(self.refresh)

        return Judge(choice.path, source_name, failed)

    def _is_new(self, subject: object) -> bool:
        is_new = subject not in self._said
        self._said.add(subject)
        return is_new

    def _speak_of(self, choice: ToolChoice, settings: config.Settings) -> None:
        if (file := choice.untrusted) is None:
            if choice.problem and self._is_new(choice.problem):
                self._server.show(plain(f"{choice.problem}; irls goes on without it"))
        elif self._is_new((file, asked := settings.project_tool)):
            folders = f", looking first in {', '.join(map(str, asked.folders))}" if asked.folders else ""
            question = f"{file} asks to run `{choice.named}` on your MLIR files{folders}. Do you trust this folder?"
            self._ask(question, {_TRUST: lambda: trust.trust(file.parent, *asked), _LATER: None})

    def offer(self, file: OpenFile, codes: set[str]) -> None:
        """With no tool set, offer one to a file whose diagnostics have these codes, once per project."""
        if file.folder is None or file.judge is not None or codes.isdisjoint(_WANTS_A_TOOL):
            return
        folder = project_folder(file.folder, file.root)
        choice = choose_tool(file.settings, file.folder)
        if folder in self._said or choice.named is not None or choice.declined or choice.problem:
            return
        found, likely = candidates(file.settings, file.folder, file.root, run_commands(file.document.buffer))
        if likely and self._is_new(folder):
            question = f"Run {found[0]} on the MLIR files in {folder}, for exact hovers and errors in its dialects?"
            store = partial(trust.choose, folder)
            self._ask(question, {_USE: partial(store, found[0]), _LATER: None, _NEVER: partial(store, None)})

    def _ask(self, question: str, answers: dict[str, Callable[[], None] | None]) -> None:
        def take(answer: types.MessageActionItem | None) -> None:
            if answer is not None and (action := answers.get(answer.title)) is not None:
                try:
                    action()
                except InputError as error:
                    self._server.show(plain(error))
                self.refresh()

        actions = [types.MessageActionItem(title) for title in answers]
        params = types.ShowMessageRequestParams(types.MessageType.Info, f"irls: {plain(question)}", actions)
        self._server.window_show_message_request(params, take)

    def _choose(self, params: ToolParams) -> object:
        file = self._server.file_of(params)
        if file.folder is None:
            raise InputError("save the file or open a folder first; a tool is chosen for a folder")
        path = None
        if params.tool is not None:
            named = Path(params.tool).expanduser()
            name = str((file.root or file.folder) / named) if len(named.parts) > 1 else params.tool
            path = find_program(name, choose_tool(file.settings, file.folder).search_path)
            if path is None:
                raise InputError(f"`{params.tool}` is not a program that can be found")
        trust.choose(project_folder(file.folder, file.root), path)
        self._failures.clear()
        self.refresh()
        return self._status(file)

    def _status(self, file: OpenFile) -> object:
        choice = choose_tool(file.settings, file.folder)
        failure = self._failures.get(file_stamp(choice.path))
        if choice.untrusted is not None:
            state, message = "untrusted", choice.problem
        elif failure or choice.problem:
            state, message = "failed", failure or choice.problem
        elif choice.path is None:
            state, message = "none", "no tool is set, so sizes are those of MLIR 22.1.8"
        else:
            state, message = "ready", f"the tool is {choice.path}, from {choice.origin}"
            message += ", which come before any choice" if choice.origin == config.EDITOR else ""
        commands = run_commands(file.document.buffer)
        found = [] if file.folder is None else candidates(file.settings, file.folder, file.root, commands)[0]
        return {
            "name": choice.named and Path(choice.named).name,
            "path": choice.path and str(choice.path),
            "origin": choice.origin or None,
            "state": state,
            "message": message,
            "candidates": [str(path) for path in found],
        }
