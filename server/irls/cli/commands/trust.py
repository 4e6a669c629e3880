"""`irls trust`: allow the programs that a folder's `irls.toml` names, or take that back."""

import argparse
from pathlib import Path

from irls.base.diagnostic import InputError
from irls.base.visible import visible
from irls.cli.report import error_line
from irls.toolchain import trust
from irls.workspace import config
from irls.workspace.tool_choice import project_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="FOLDER", help="the default is the current one")
    parser.add_argument("--revoke", action="store_true", help="forget the trust, and any tool chosen in the editor")


def run(args: argparse.Namespace) -> int:
    folder = Path(args.folder).resolve()
    if args.revoke:
        choice = trust.choice_for(folder)
        covering = dict.fromkeys([folder, project_folder(folder), *([choice[0]] if choice else [])])
        revoked = [f"{covered} is no longer trusted" for covered in covering if trust.revoke(covered)]
        for line in revoked or [f"{folder} was not trusted"]:
            print(visible(line))
        return 0
    if not folder.is_dir():
        raise InputError(f"`{args.folder}` is not a folder")
    settings, problems = config.read_file(config.find_file(folder))
    for problem in problems:
        error_line(str(problem), "warning")
    if settings.file is None:
        raise InputError(f"there is no {config.FILE_NAME} in or above {folder}, so there is nothing to trust")
    tool, folders = settings.project_tool
    trust.trust(settings.file.parent, tool, folders)
    granted = f"tool: {tool or 'none'}; tool-path: {', '.join(map(str, folders)) or 'none'}"
    print(visible(f"trusted {settings.file.parent} ({granted})"))
    return 0
