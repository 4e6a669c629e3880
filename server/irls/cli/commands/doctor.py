"""`irls doctor`: the settings in force for a path, and where each came from."""

import argparse
import os
from importlib import metadata
from pathlib import Path

from irls.base.buffer import Buffer
from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.base.visible import visible
from irls.bytecode.read.container import BytecodeFile
from irls.cli.files import read_text
from irls.cli.project import CommandProject, add_project_arguments
from irls.lit.script import run_commands
from irls.specs.plugins import GROUP
from irls.toolchain import trust
from irls.toolchain.tool import bytecode_flags
from irls.workspace.config import FILE_NAME
from irls.workspace.tool_choice import candidates


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", default=".", metavar="PATH", help="a file or a folder")
    add_project_arguments(parser)


def run(args: argparse.Namespace) -> int:
    path = Path(os.path.abspath(args.path))
    if not path.exists():
        raise InputError(f"{args.path}: no such file or folder")
    project = CommandProject(str(path / FILE_NAME if path.is_dir() else path), args)
    settings = project.settings

    def setting(key: str, value: object) -> tuple[str, str]:
        return key, f"{value or 'none'} (from {settings.origin_of(key)})"

    plugins = [f"{entry.name} ({entry.value})" for entry in metadata.entry_points(group=GROUP)]
    rows = [
        ("settings", str(settings.file or f"no {FILE_NAME} here or above")),
        ("tool", _tool(project, path)),
        setting("tool-path", ", ".join(map(str, (*settings.own_tool.folders, *settings.project_tool.folders)))),
        ("trust", _trust(project)),
        setting("release", settings.release),
        setting("ignore", ", ".join(settings.ignore)),
        setting("bytecode-version", str(settings.bytecode_version)),
        ("packs", _packs(project)),
        ("plugins", ", ".join(plugins) or "none installed"),
        *[("problem", problem) for problem in project.problems()],
    ]
    for key, value in rows:
        print(visible(f"{key + ':':<18}{value}"))
    return int(bool(project.judge and project.judge.failure) or project.tool.is_missing)


def _tool(project: CommandProject, path: Path) -> str:
    choice = project.tool
    if choice.named is None:
        return f"none{', by your choice' if choice.declined else ''}; sizes are for MLIR 22.1.8{_found(project, path)}"
    state = "not found" if choice.is_missing else "not trusted, so not in use"
    if project.judge is not None:
        try:
            data = finish(project.judge.output(b"", bytecode_flags(project.options)))
            state = f"works, and is built on {BytecodeFile(data).layout.measured_for}"
        except InputError:
            state = "does not work"
    return f"{choice.path or choice.named} (from {choice.origin}): {state}"


def _found(project: CommandProject, path: Path) -> str:
    try:
        commands = run_commands(Buffer(read_text(str(path)))) if path.is_file() else []
    except InputError:
        commands = []
    found, likely = candidates(project.settings, path if path.is_dir() else path.parent, None, commands)
    return f"; found {found[0]}, which `--tool` or `tool` in {FILE_NAME} would put to use" if likely else ""


def _trust(project: CommandProject) -> str:
    file, named = project.settings.file, project.settings.project_tool
    if file is None or not (named.name or named.folders):
        return f"not needed, as no {FILE_NAME} names a program"
    if trust.is_trusted(file.parent, *named):
        return f"{file.parent} is trusted (from {trust.store_path()})"
    return f"{file.parent} is not trusted with its present `tool` and `tool-path`; run `irls trust` there"


def _packs(project: CommandProject) -> str:
    folders = [
        f"{folder} ({', '.join(sorted(pack.stem for pack in folder.glob('*.json'))) or 'empty'})"
        for folder in project.settings.dialects
    ]
    if not folders:
        return "only those that ship with irls"
    return f"{'; '.join(folders)} (from {project.settings.origin_of('dialects')}), before those that ship with irls"
