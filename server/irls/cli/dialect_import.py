"""`irls dialect import`: stores the packs, says what they lack or replace, and sees that `irls.toml` names them."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Final

from irls.base.diagnostic import InputError
from irls.base.wording import counted, in_backticks
from irls.cli.dialect_tables import COLUMNS, counts, print_table, say, status_of
from irls.cli.files import write_output
from irls.cli.report import error_line
from irls.specs.coverage import Coverage, coverage_of
from irls.specs.packs.pack import Pack, PackError
from irls.specs.registry import Registry
from irls.workspace import config

if TYPE_CHECKING:
    from irls.importer.project import Imported

_SHOWN_GAPS: Final = 20
_SHOWN_OPS: Final = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        type=Path,
        metavar="ROOT",
        help="a source folder, a .td file, the .json of `llvm-tblgen --dump-json`, or a CMake build folder",
    )
    parser.add_argument(
        "-I", dest="includes", action="append", default=[], type=Path, metavar="DIR", help="where includes are"
    )
    parser.add_argument(
        "-D", dest="defines", action="append", default=[], metavar="NAME", help="define NAME for `#ifdef`"
    )
    parser.add_argument("--tblgen", metavar="PROGRAM", help="the llvm-tblgen to run (default: the one on PATH)")
    parser.add_argument(
        "-o", dest="output", default="packs", type=Path, metavar="FOLDER", help="where the packs go (default: packs)"
    )
    parser.add_argument(
        "--write-config", action="store_true", help="name FOLDER in the nearest irls.toml, or in a new one here"
    )
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def run(args: argparse.Namespace) -> int:
    from irls.importer.project import import_dialects

    imported = import_dialects(args.inputs, args.includes, args.tblgen, args.output, args.defines)
    for failure in imported.failures.values():
        error_line(str(failure))
        for line in failure.report:
            error_line(line, "note")
    if not imported.packs and not imported.failures:
        raise InputError("the input defines no op, type or attribute that irls lacks; name the file that has the ops")
    written, warnings = _store(imported, args.output)
    problems: list[str] = []
    settings = None
    if written:
        registry = Registry((args.output,))
        if not args.json:
            _show([coverage_of(registry, dialect) for dialect in written])
        problems = registry.problems
    for warning in warnings:
        error_line(warning, "warning")
    if written and imported.failures:
        error_line(f"the import is partial: {counted(len(imported.failures), 'root')} failed", "warning")
    try:
        settings = _name_in_settings(args) if written else None
    except InputError as error:
        problems.append(str(error))
    for problem in problems:
        error_line(problem)
    if args.json:
        failed = [{"root": str(x), "message": str(y), "report": y.report} for x, y in imported.failures.items()]
        outcome = {"dialects": written, "failures": failed, "warnings": warnings, "problems": problems}
        print(json.dumps({**outcome, "config": settings and str(settings)}, indent=1))
    return 1 if imported.failures or problems else 0


def _store(imported: "Imported", folder: Path) -> tuple[list[str], list[str]]:
    """The dialects whose packs were written, and warnings of what earlier packs had."""
    written: list[str] = []
    warnings: list[str] = []
    for dialect, text in imported.packs.items():
        path = folder / f"{dialect}.json"
        if lost := _lost_ops(path, text):
            names = in_backticks([f"{dialect}.{mnemonic}" for mnemonic in lost[:_SHOWN_OPS]])
            which = f"{counted(len(lost), 'op')} ({names}{', ...' if len(lost) > _SHOWN_OPS else ''})"
            if imported.failures:
                warnings.append(f"{path} is kept as it was: a root failed, and the new pack would drop {which}")
                continue
            warnings.append(f"this import drops {which} of the earlier {path}; name all of a dialect's roots at once")
        folder.mkdir(parents=True, exist_ok=True)
        write_output(str(path), [text.encode()])
        written.append(dialect)
    return written, warnings


def _lost_ops(path: Path, text: str) -> list[str]:
    try:
        earlier = Pack(path, shipped=False)
    except PackError:
        return []
    return sorted(earlier.sections["ops"].keys() - json.loads(text)["ops"].keys())


def _show(coverages: list[Coverage]) -> None:
    print_table(COLUMNS, counts(coverages), "text")
    lacking = [f"{name} {status_of(gaps)}" for x in coverages for name, gaps in (x.ops | x.terms).items() if gaps]
    say("", *lacking[:_SHOWN_GAPS])
    if len(lacking) > _SHOWN_GAPS:
        say(f"... and {len(lacking) - _SHOWN_GAPS} more, which `irls dialect list DIALECT` shows")


def _name_in_settings(args: argparse.Namespace) -> Path | None:
    """The `irls.toml` that names the folder of packs, if one does by the end."""
    found = config.find_file(Path.cwd())
    if args.output.resolve() in config.read_file(found)[0].dialects:
        return found
    path = found or Path.cwd() / config.FILE_NAME
    folder = Path(os.path.abspath(args.output))
    name = (folder.relative_to(path.parent) if folder.is_relative_to(path.parent) else folder).as_posix()
    if args.write_config or (not args.json and _agrees(f"{'Add the packs to' if found else 'Write'} {path}?")):
        _add_folder(path, name)
        if not args.json:
            say(f"{path} now names the packs")
        return path
    if not args.json:
        say(f"To use the packs, pass --write-config, or put this in irls.toml: dialects = [{json.dumps(name)}]")
    return None


def _agrees(question: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    try:
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def _add_folder(path: Path, name: str) -> None:
    from irls.workspace.config_edit import editing

    with editing(path) as table:
        folders = table.setdefault("dialects", [])
        if not isinstance(folders, list):
            raise InputError(f"{path} is left as it is, since its `dialects` is not a list")
        table["dialects"].append(name)
