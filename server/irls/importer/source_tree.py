"""Finds the roots in a project's sources without its build system, from what the `.td` files define and include."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from irls.base.diagnostic import InputError
from irls.importer.includes import IncludeFinder
from irls.importer.tool import Root, has_mlir_includes

_DIALECT: Final = re.compile(r"^\s*def\s+\w+\s*:\s*\w*Dialect\b", re.MULTILINE)
_DEFINITION: Final = re.compile(r"^[ \t]*defm?\b[^:;{\n]*\s*:\s*(\w+)", re.MULTILINE)
_OTHER_CLASS: Final = re.compile(r"\w*(?:Interface|Trait|Constraint|Pred|Dialect)")
_TRANSFORMATION: Final = re.compile(r"\w*(?:Pass|Pat|Pattern)|NativeCodeCall\w*")
_LIT_TEST: Final = re.compile(r"^// RUN:", re.MULTILINE)


class SourceTree:
    """A copy of LLVM or a build folder inside the tree gives includes, but no roots."""

    def __init__(self, folder: Path) -> None:
        self.folder = Path(os.path.abspath(folder))
        self.own: set[Path] = set()
        self._generated: list[Path] = []
        self.llvm_includes: list[Path] = []
        self._walk()
        if not self.own:
            raise InputError(f"{folder}: there is no .td file in this folder, nor a tablegen_compile_commands.yml")

    def _walk(self) -> None:
        builds: list[Path] = []
        for name, inner, files in os.walk(self.folder):
            here = Path(name)
            inner[:] = sorted([child for child in inner if not child.startswith(".")])
            if here != self.folder:
                if "mlir" in inner and has_mlir_includes(here / "mlir" / "include"):
                    self.llvm_includes += [here / "mlir" / "include", here / "llvm" / "include"]
                    inner.clear()
                elif "mlir" in inner and has_mlir_includes(here) and here.parent.name != "mlir":
                    self.llvm_includes.append(here)
                    inner.clear()
                elif "CMakeCache.txt" in files:
                    builds.append(here)
            found = [here / file for file in files if file.endswith(".td")]
            if found and any([here.is_relative_to(build) for build in builds]):
                self._generated += sorted(found)
            else:
                self.own.update(found)

    def finder(self, given: Sequence[Path], installed: Sequence[Path]) -> IncludeFinder:
        return IncludeFinder(given, [*sorted(self.own), *self._generated], [*self.llvm_includes, *installed])


class RootSearch:
    """Offers roots in rounds: first the files that no other includes, then the parts of those that failed."""

    def __init__(self, tree: SourceTree, finder: IncludeFinder) -> None:
        self._finder = finder
        self._own = {path for path in tree.own if not _LIT_TEST.search(finder.text(path))}
        # The files that may define ops, types or attributes, and that no root has given yet.
        self._wanted = {path for path in self._own if _may_define(finder.text(path))}
        included = {file for path in self._own for file, _ in finder.included(path) if file != path}
        self._next = self._own - included
        self._tried: set[Path] = set()

    def next_round(self) -> list[Root]:
        closures = {path: self._finder.closure(path) for path in sorted(self._next - self._tried)}
        self._next = set()
        roots: list[Root] = []
        left = set(self._wanted)
        # A root is put off if larger ones hold all that it has, as they do for a file that only includes another.
        for path in sorted(closures, key=lambda path: -len(self._wanted.intersection(closures[path].files))):
            files, folders = closures[path]
            if not any([_DIALECT.search(self._finder.text(file)) for file in files]):
                continue
            if left.isdisjoint(files):
                self._next.add(path)
            else:
                left.difference_update(files)
                self._tried.add(path)
                roots.append(Root(path, folders, files))
        return sorted(roots)

    def succeeded(self, root: Root) -> None:
        self._wanted.difference_update(root.files)

    def failed(self, root: Root) -> None:
        self._next.update([file for file, _ in self._finder.included(root.path) if file in self._own])

    def is_missed(self, root: Root) -> bool:
        """Whether a root that failed has definitions that no other gave."""
        return not self._wanted.isdisjoint(root.files)


def _may_define(text: str) -> bool:
    """Whether a file may define ops, types or attributes, by the names of the classes that it instantiates."""
    classes = set(_DEFINITION.findall(text))
    if any(map(_TRANSFORMATION.fullmatch, classes)):
        return any([name.endswith("Op") for name in classes])
    return not all(map(_OTHER_CLASS.fullmatch, classes))
