"""Packs from a project's own definitions: its sources, `.td` files, ready dumps, or the list that CMake wrote.

Dumps are large and refer to each other, so they wait in a scratch folder and are read twice, one at a time.
"""

import os
import re
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Final, NamedTuple

from irls.base.diagnostic import InputError
from irls.importer.assemble import Locator, PackBuilder, pack_text
from irls.importer.classes import CppClass
from irls.importer.entries import Entry
from irls.importer.includes import IncludeFinder
from irls.importer.records import Record, RecordDump
from irls.importer.source_tree import RootSearch, SourceTree
from irls.importer.tool import Root, ToolError, dump_json, find_tblgen, installed_includes
from irls.specs.packs.pack import SECTIONS
from irls.specs.registry import Registry

COMPILE_COMMANDS: Final = "tablegen_compile_commands.yml"

# CMake writes paths between the quotes as they are, without YAML's escapes, so this is no job for a YAML parser.
_FILE_INFO: Final = re.compile(r'^\s*filepath:\s*"(.*)"\s*^\s*includes:\s*"(.*)"', re.MULTILINE)


@dataclass
class Imported:
    # The text of each dialect's pack.
    packs: dict[str, str] = field(default_factory=dict)
    # The roots and dumps that were left out, and why.
    failures: dict[Path, ToolError] = field(default_factory=dict)


class _Dump(NamedTuple):
    root: Path
    stored: Path
    # The `.td` files that it may name.
    sources: Sequence[Path]


class _Dumper:
    def __init__(self, program: str, defines: Sequence[str], scratch: Path) -> None:
        self._program = program
        self._flags = [f"-D{name}" for name in defines]
        self._scratch = scratch
        self._count = 0
        self.dumps: list[_Dump] = []

    def run(self, roots: Sequence[Root]) -> dict[Root, ToolError]:
        """Returns those that failed."""
        places = [self._scratch / f"{self._count + index}.json" for index in range(len(roots))]
        self._count += len(roots)
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
        try:
            errors = list(pool.map(self._dump, roots, places))
        finally:
            pool.shutdown(cancel_futures=True)
        self.dumps += [
            _Dump(x.path, y, x.files) for x, y, error in zip(roots, places, errors, strict=True) if not error
        ]
        return {root: error for root, error in zip(roots, errors, strict=True) if error}

    def _dump(self, root: Root, place: Path) -> ToolError | None:
        try:
            dump_json(self._program, root.path, root.includes, [*self._flags, "-o", str(place)])
        except ToolError as error:
            return error
        return None

    def search(self, search: RootSearch) -> dict[Root, ToolError]:
        failures: dict[Root, ToolError] = {}
        while roots := search.next_round():
            failures |= self.run(roots)
            for root in roots:
                (search.failed if root in failures else search.succeeded)(root)
        missed = [root for root in failures if search.is_missed(root)]
        # The parts of a root that failed may not stand alone, so their own errors would mislead.
        parts = {file for root in missed for file in root.files[1:]}
        causes: dict[str, Root] = {}
        for root in sorted([root for root in missed if root.path not in parts], key=lambda root: len(root.files)):
            causes.setdefault(next((line for line in failures[root].report if "error:" in line), str(root.path)), root)
        return {root: failures[root] for root in causes.values()}


def import_dialects(
    inputs: Sequence[Path], includes: Sequence[Path], tblgen: str | None, folder: Path, defines: Sequence[str] = ()
) -> Imported:
    """Packs that are to be stored in `folder`. Raises `InputError` if an input or the program is not there."""
    imported = Imported()
    dumps: list[_Dump] = []
    listed: list[Root] = []
    trees: list[SourceTree] = []
    for path in inputs:
        if not path.exists():
            raise InputError(f"{path}: no such file or directory")
        if (path / COMPILE_COMMANDS).is_file() or path.suffix in (".yml", ".yaml"):
            listed += read_compile_commands(path / COMPILE_COMMANDS if path.is_dir() else path)
        elif path.is_dir():
            trees.append(SourceTree(path))
        elif path.suffix == ".json":
            dumps.append(_Dump(path, path, [found for place in includes for found in place.rglob("*.td")]))
        else:
            listed.append(Root(path, ()))
    with tempfile.TemporaryDirectory(prefix="irls-import-") as scratch:
        asked_for = {file for dump in dumps for file in dump.sources}
        if listed or trees:
            known = [x for root in listed for x in root.includes] + [x for tree in trees for x in tree.llvm_includes]
            program = find_tblgen(tblgen, [*includes, *known])
            installed = installed_includes(program)
            dumper = _Dumper(program, defines, Path(scratch))
            roots = [_with_includes(root, (*includes, *installed)) for root in listed]
            asked_for.update([file for root in roots for file in root.files])
            failures = dumper.run(roots)
            for tree in trees:
                failures |= dumper.search(RootSearch(tree, tree.finder(includes, installed)))
                asked_for |= tree.own
            imported.failures = {root.path: error for root, error in failures.items()}
            dumps += dumper.dumps
        packs = _build(dumps, folder, imported.failures)
        if trees:
            _keep_shipped_ops(packs, {_relative(file, folder) for file in asked_for}, Path(scratch) / "packs")
    imported.packs = _texts(packs)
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


def _with_includes(root: Root, more: Sequence[Path]) -> Root:
    folders = (*root.includes, *more)
    return Root(root.path, folders, IncludeFinder((Path(), *folders, root.path.parent)).closure(root.path).files)


def _relative(file: Path, folder: Path) -> str:
    """A relative path survives when the project moves, packs and all."""
    path, start = file.resolve(), folder.resolve()
    return Path(os.path.relpath(path, start)).as_posix() if path.drive == start.drive else str(path)


def _locator(sources: Iterable[Path], folder: Path) -> Locator:
    by_name: dict[str, list[Path]] = {}
    for path in sources:
        by_name.setdefault(path.name, []).append(path)
    relative = cache(partial(_relative, folder=folder))
    text = IncludeFinder(()).text

    def locate(record: Record) -> str | None:
        """A dump gives only a file's bare name, so among namesakes the record's own name decides."""
        place = record.location()
        paths = by_name.get(place[0], []) if place else []
        if len(paths) > 1:
            paths = [x for x in paths if re.search(rf"\bdef\s+{re.escape(record.name)}\b", text(x))] or paths
        return relative(paths[0]) if paths else None

    return locate


def _build(dumps: list[_Dump], folder: Path, failures: dict[Path, ToolError]) -> dict[str, Entry]:
    builder = PackBuilder(documented=True)

    def read(dump: _Dump, use: Callable[[RecordDump], None]) -> bool:
        try:
            use(RecordDump(dump.stored.read_bytes()))
        except InputError as error:
            problem = str(error)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            problem = f"its records are not as MLIR defines them ({error!r})"
        else:
            return True
        failures[dump.root] = ToolError(f"{dump.root}: {problem}", [])
        return False

    indexed = [dump for dump in dumps if read(dump, builder.index)]
    _index_shipped(builder, Registry())
    for dump in indexed:
        read(dump, partial(builder.add, locate=_locator(dump.sources, folder)))
    return builder.finish()


def _keep_shipped_ops(packs: dict[str, Entry], own_files: set[str], scratch: Path) -> None:
    """A source tree redefines no shipped op that it only includes, nor one whose syntax irls would lose by that."""
    shipped = Registry()
    scratch.mkdir()
    redefined = {dialect: pack for dialect, pack in packs.items() if shipped.knows_dialect(dialect)}
    for dialect, pack in redefined.items():
        for section in SECTIONS:
            pack[section] = {name: x for name, x in pack[section].items() if x.get("source", [""])[0] in own_files}
        (scratch / f"{dialect}.json").write_bytes(pack_text(pack).encode())
    trial = Registry((scratch,))
    for dialect, pack in redefined.items():
        for mnemonic in list(pack["ops"]):
            name = f"{dialect}.{mnemonic}"
            if trial.syntax(trial.op(name)) is None and shipped.syntax(shipped.op(name)) is not None:
                del pack["ops"][mnemonic]


def _texts(packs: dict[str, Entry]) -> dict[str, str]:
    shipped = Registry()
    texts: dict[str, str] = {}
    for dialect, pack in sorted(packs.items()):
        # A project includes upstream's types to use them, not to define them anew.
        for own in () if pack["ops"] else shipped.packs(dialect):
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
