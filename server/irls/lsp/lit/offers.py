"""The lenses and code actions of a lit test. Each is a command, since nothing may run until the user asks."""

from typing import Final

import attrs
from lsprotocol import types

from irls.base.diagnostic import Span
from irls.base.visible import visible
from irls.lit.intent import takes_mlir_flags
from irls.lit.script import read_script
from irls.lit.splitting import part_lines
from irls.lsp.files import OpenFile

RUN: Final = "irls.test.run"
UPDATE: Final = "irls.test.updateChecks"
OUTPUT: Final = "irls.test.showOutput"
TRACE: Final = "irls.test.trace"


@attrs.frozen
class LitParams:
    text_document: types.TextDocumentIdentifier
    # Keeps a command to the part that holds this line; an update, to the function there unless `whole_part`.
    line: int | None = None
    whole_part: bool = False
    # The RUN line to trace.
    run_line: int = 0
    # The client shows the result itself.
    quiet: bool = False


def _command(file: OpenFile, title: str, name: str, **more: object) -> types.Command:
    return types.Command(title, name, arguments=[{"textDocument": {"uri": file.uri}, **more}])


def _is_test(file: OpenFile) -> bool:
    """A log may quote a RUN line."""
    document = file.document
    return bool(read_script(document.buffer).runs) and not file.read_only and not document.parts[0].in_log


def lit_lenses(file: OpenFile) -> list[types.CodeLens]:
    if not _is_test(file):
        return []
    buffer = file.document.buffer
    script, parts = read_script(buffer), part_lines(buffer)
    placed: list[tuple[int, types.Command]] = []
    for run in script.runs:
        placed.append((run.line, _command(file, "Run test", RUN)))
        if run is script.runs[0]:
            placed += [(run.line, _command(file, "Run first part", RUN, line=0))] * (len(parts) > 1)
            placed += [(run.line, _command(file, "Update CHECK lines", UPDATE))] * bool(script.prefix_groups)
            placed.append((run.line, _command(file, "Show output", OUTPUT)))
        if any(takes_mlir_flags(stage) or stage.is_vague for pipeline in run.pipelines for stage in pipeline):
            placed.append((run.line, _command(file, "Trace passes", TRACE, runLine=run.line)))
    for line in (part.start for part in parts[1:]):
        placed.append((line, _command(file, "Run part", RUN, line=line)))
        if script.prefix_groups:
            placed.append((line, _command(file, "Update CHECK lines", UPDATE, line=line, wholePart=True)))
        placed.append((line, _command(file, "Trace passes", TRACE, line=line)))
    for line in dict.fromkeys(found.range.start.line for found in file.test_failures if found.code == "check-failed"):
        placed.append((line, _command(file, "Show output", OUTPUT, line=line)))
        placed.append((line, _command(file, "Update CHECK lines", UPDATE, line=line)))
    return [types.CodeLens(file.range(Span(*[buffer.line_start(line)] * 2)), command) for line, command in placed]


def lit_actions(file: OpenFile, line: int) -> list[types.CodeAction]:
    """The document must be parsed."""
    buffer = file.document.buffer
    if not _is_test(file) or not read_script(buffer).prefix_groups:
        return []
    from irls.lit.contents import updatable_function

    commands = []
    failures = [
        found for found in file.test_failures if found.range.start.line == line and found.code == "check-failed"
    ]
    if (function := updatable_function(buffer, line)) is not None:
        commands.append(_command(file, f"Update the CHECK lines of @{visible(function)}", UPDATE, line=line))
    if len(part_lines(buffer)) > 1:
        commands.append(_command(file, "Update the CHECK lines of this part", UPDATE, line=line, wholePart=True))
    commands.append(_command(file, "Update the CHECK lines of this file", UPDATE))
    if failures:
        commands.insert(0, _command(file, "Show the output that FileCheck was given", OUTPUT, line=line))
    kind = "quickfix" if failures else "refactor.rewrite"
    return [types.CodeAction(command.title, kind, failures or None, command=command) for command in commands]
