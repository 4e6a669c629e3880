"""Which tool is in force for a file, and why; and which ones the user could be offered. Nothing here runs one.

A flag or the editor's settings come first, then the user's stored choice, then a trusted `irls.toml`.
"""

import os
import re
from pathlib import Path
from typing import NamedTuple

from irls.base.diagnostic import InputError
from irls.toolchain import trust
from irls.workspace import config
from irls.workspace.config import Settings


class ToolChoice(NamedTuple):
    # As it was set, or None if no tool is.
    named: str | None = None
    origin: str = ""
    # The program to run. None if it is not set, not found or not trusted.
    path: Path | None = None
    # The folders that may be searched before `PATH`.
    search_path: tuple[Path, ...] = ()
    # The `irls.toml` whose `tool` or `tool-path` is left out until it is trusted.
    untrusted: Path | None = None
    # The user wants no tool here, and no offer.
    declined: bool = False
    # Why what was set is not in force.
    problem: str = ""

    @property
    def is_missing(self) -> bool:
        return self.named is not None and self.path is None and self.untrusted is None


def choose_tool(settings: Settings, folder: Path | None) -> ToolChoice:
    """`folder` holds the file."""
    project, file = settings.project_tool, settings.file
    try:
        stored = None if folder is None else trust.choice_for(folder)
        names_programs = file is not None and (project.name is not None or bool(project.folders))
        trusted = not names_programs or (file is not None and trust.is_trusted(file.parent, *project))
    except InputError as error:
        if settings.own_tool.name is None:
            return ToolChoice(problem=str(error))
        stored, trusted = None, False
    search_path = settings.own_tool.folders + (project.folders if trusted else ())
    if settings.own_tool.name is not None:
        named, origin = settings.own_tool.name, settings.origin_of("tool")
    elif stored is not None and stored[1] is not None:
        named, origin = stored[1], f"your choice for {stored[0]}"
    elif stored is not None or project.name is None:
        return ToolChoice(search_path=search_path, declined=stored is not None)
    else:
        named, origin = project.name, str(file)
        if not trusted:
            return _untrusted(named, origin, search_path, file)

    from irls.toolchain.programs import find_program

    path = find_program(named, search_path)
    if path is None and not trusted and find_program(named, project.folders):
        return _untrusted(named, origin, search_path, file)
    where = "a program" if os.path.dirname(named) else "in `tool-path` or on PATH"
    problem = "" if path else f"the tool `{named}` (from {origin}) is not {where}"
    return ToolChoice(named, origin, path, search_path, problem=problem)


def _untrusted(named: str, origin: str, search_path: tuple[Path, ...], file: Path | None) -> ToolChoice:
    assert file is not None
    problem = f"the tool `{named}` is not run until you trust {file}: `irls trust {file.parent}`"
    return ToolChoice(named, origin, None, search_path, file, problem=problem)


def project_folder(folder: Path, root: Path | None = None) -> Path:
    """The folder for which a choice is stored: that of `irls.toml`, the editor's workspace folder, or the checkout."""
    if (file := config.find_file(folder)) is not None:
        return file.parent
    checkouts = (parent for parent in (folder, *folder.parents) if os.path.exists(parent / ".git"))
    return root or next(checkouts, folder)


def candidates(settings: Settings, folder: Path, root: Path | None, run_commands: list[str]) -> tuple[list[Path], bool]:
    """The programs that may be a file's tool, best first, and whether the first is likely enough to offer."""
    from irls.toolchain.programs import build_folders, find_program, is_opt_name, opt_programs

    top = project_folder(folder, root)
    top = root if root is not None and top.is_relative_to(root) else top
    around = [parent for parent in (folder, *folder.parents) if parent.is_relative_to(top)]
    folders = [*settings.own_tool.folders, *settings.project_tool.folders, *build_folders(around)]
    words = (re.split(r"[/\\%]", word)[-1] for command in run_commands for word in command.split())
    program = next(filter(is_opt_name, words), None)
    named = None if program is None else find_program(program, folders)
    built = opt_programs(folders)
    installed = opt_programs(Path(entry) for entry in os.get_exec_path() if os.path.isabs(entry))
    set_for_project = settings.project_tool.name and find_program(settings.project_tool.name, folders)
    # One folder may be a link to another, as `/bin` often is.
    found: dict[Path, Path] = {}
    for path in filter(None, [set_for_project, named, *built, *installed]):
        found.setdefault(Path(path).parent.resolve() / Path(path).name, Path(path))
    return list(found.values()), named is not None or (program is None and len(built) == 1)
