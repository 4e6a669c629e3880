"""Packs from a project's own definitions: `.td` files, ready dumps, or the list that its CMake build wrote."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from irls.base.diagnostic import InputError
from irls.importer.assemble import Locator, PackBuilder, pack_text
from irls.importer.classes import CppClass
from irls.importer.records import RecordDump
from irls.importer.tool import Root, ToolError, dump_json, find_tblgen, installed_includes
from irls.specs.packs.pack import SECTIONS
from irls.specs.registry import Registry

COMPILE_COMMANDS: Final = "tablegen_compile_commands.yml"

# CMake writes paths between the quotes as they are, without YAML's escapes, so this is no job for a YAML parser.
_FILE_INFO: Final = re.compile(r'^\s*filepath:\s*"(.*)"\s*^\s*includes:\s*"(.*)"', re.MULTILINE)
_INCLUDE: Final = re.compile(r'^\s*include\s+"([^"\n]+)"', re.MULTILINE)


@dataclass
class Imported:
    # The text of each dialect's pack.
    packs: dict[str, str] = field(default_factory=dict)
    # Why a file that a build lists was left out.
    failures: list[ToolError] = field(default_factory=list)


def import_dialects(inputs: Sequence[Path], includes: Sequence[Path], tblgen: str | None, folder: Path) -> Imported:
    """Packs that are to be stored in `folder`. Raises `InputError` if an input that was named cannot be used."""
    imported = Imported()
    dumps: list[tuple[Path, bytes, dict[str, Path]]] = []
    named: list[Root] = []
    listed: list[Root] = []
    for path in inputs:
        if path.is_dir() or path.suffix in (".yml", ".yaml"):
            listed += read_compile_commands(path / COMPILE_COMMANDS if path.is_dir() else path)
        elif path.suffix == ".json":
            sources = {found.name: found for place in reversed(includes) for found in place.rglob("*.td")}
            dumps.append((path, path.read_bytes(), sources))
        elif path.is_file():
            named.append(Root(path, ()))
        else:
            raise InputError(f"{path}: no such file or directory")
    if named or listed:
        program = find_tblgen(tblgen, [*includes, *[place for root in listed for place in root.includes]])
        roots = [Root(x.path, (*x.includes, *includes, *installed_includes(program))) for x in named + listed]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            runs = [pool.submit(dump_json, program, root.path, root.includes) for root in roots]
        for position, (root, run) in enumerate(zip(roots, runs, strict=True)):
            try:
                dumps.append((root.path, run.result(), _included_files(root)))
            except ToolError as error:
                if position < len(named):
                    raise
                imported.failures.append(error)
    imported.packs = _packs(dumps, folder)
    return imported


def read_compile_commands(path: Path) -> list[Root]:
    includes: dict[str, list[str]] = {}
    for file, folders in _FILE_INFO.findall(path.read_text(encoding="utf-8", errors="surrogateescape")):
        includes.setdefault(file, []).extend(filter(None, folders.split(";")))
    if not includes:
        raise InputError(f"{path}: it lists no `filepath` with `includes`")
    return [
        Root(path.parent / file, tuple([path.parent / folder for folder in dict.fromkeys(folders)]))
        for file, folders in includes.items()
    ]


def _included_files(root: Root) -> dict[str, Path]:
    """The root and all that it includes, by bare name, which is all that a dump says of a file."""
    found: dict[str, Path] = {}
    seen = {root.path}
    pending = [root.path]
    for path in pending:
        found.setdefault(path.name, path)
        for name in _INCLUDE.findall(path.read_text(encoding="utf-8", errors="replace")):
            places = [folder / name for folder in (Path(), *root.includes, root.path.parent)]
            included = next((place for place in places if place.is_file()), None)
            if included is not None and included not in seen:
                seen.add(included)
                pending.append(included)
    return found


def _locator(sources: dict[str, Path], folder: Path) -> Locator:
    def locate(name: str) -> str | None:
        if name not in sources:
            return None
        path, start = sources[name].resolve(), folder.resolve()
        # A relative path survives when the project moves, packs and all.
        return Path(os.path.relpath(path, start)).as_posix() if path.drive == start.drive else str(path)

    return locate


def _packs(dumps: list[tuple[Path, bytes, dict[str, Path]]], folder: Path) -> dict[str, str]:
    builder = PackBuilder(documented=True)
    shipped = Registry()
    for indexing in (True, False):
        for path, text, sources in dumps:
            try:
                if indexing:
                    builder.index(RecordDump(text))
                else:
                    builder.add(RecordDump(text), _locator(sources, folder))
            except InputError as error:
                raise InputError(f"{path}: {error}") from None
            except (KeyError, TypeError, ValueError, AttributeError) as error:
                raise InputError(f"{path}: its records are not as MLIR defines them ({error!r})") from None
        if indexing:
            _index_shipped(builder, shipped)
    with_ops = {dialect for dialect, pack in builder.packs.items() if pack["ops"]}
    texts: dict[str, str] = {}
    for dialect, pack in sorted(builder.finish().items()):
        # A project includes upstream's types to use them, not to define them anew.
        for own in () if dialect in with_ops else shipped.packs(dialect):
            for section in SECTIONS:
                pack[section] = {name: x for name, x in pack[section].items() if name not in own.sections[section]}
        if any([pack[section] for section in SECTIONS]):
            texts[dialect] = pack_text(pack)
    return texts


def _index_shipped(builder: PackBuilder, shipped: Registry) -> None:
    """C++ may name upstream classes whose `.td` files the project does not include."""
    for dialect in shipped.dialect_names():
        for pack in shipped.packs(dialect):
            for section in SECTIONS:
                for mnemonic in pack.sections[section]:
                    entry = pack.entry(section, mnemonic)
                    parameters = [name for name, _ in entry.pairs("parameters")]
                    found = CppClass(section.removesuffix("s"), f"{dialect}.{mnemonic}", parameters)
                    builder.classes.add(entry.text("class"), found)
