"""Which files a `.td` file includes, read from its text, and the folders in which they are found."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Final, NamedTuple

_INCLUDE: Final = re.compile(r'^[ \t]*include\s+"([^"\n]+)"', re.MULTILINE)
# Where a folder above a file may keep includes: its own, LLVM's beside it, and what Bazel fetched or generated.
_USUAL_FOLDERS: Final = (".", "include", "mlir/include", "llvm/include", "bazel-bin")
_BAZEL_FOLDERS: Final = tuple(
    f"bazel-*/external/*/{inner}" for inner in ("", "include", "mlir/include", "llvm/include")
)


class Closure(NamedTuple):
    """A root and all that it includes, and the folders that `-I` must name for that."""

    files: tuple[Path, ...]
    folders: tuple[Path, ...]


class IncludeFinder:
    """Looks in `given` first. With `files`, those of a source tree, it then searches, before it tries `fallback`."""

    def __init__(self, given: Sequence[Path], files: Iterable[Path] = (), fallback: Sequence[Path] = ()) -> None:
        self._given = given
        self._fallback = fallback
        self._by_name: dict[str, list[Path]] = {}
        for path in files:
            self._by_name.setdefault(path.name, []).append(path)
        self._texts: dict[Path, str] = {}
        self._included: dict[Path, list[tuple[Path, Path]]] = {}
        self._usual: dict[Path, list[Path]] = {}

    def text(self, path: Path) -> str:
        """Empty if it cannot be read, which TableGen will report."""
        if path not in self._texts:
            try:
                self._texts[path] = path.read_text(encoding="utf-8-sig", errors="replace")
            except OSError:
                self._texts[path] = ""
        return self._texts[path]

    def included(self, path: Path) -> list[tuple[Path, Path]]:
        """Each file that `path` itself includes and that exists, with its include folder."""
        if path not in self._included:
            found = self._included[path] = []
            for name in _INCLUDE.findall(self.text(path)):
                folder = next((x for x in self._candidates(name, path) if os.path.isfile(x / name)), None)
                if folder is not None:
                    found.append((Path(os.path.abspath(folder / name)), folder))
        return self._included[path]

    def closure(self, root: Path) -> Closure:
        files = [root]
        folders: dict[Path, None] = {}
        for path in files:
            for included, folder in self.included(path):
                folders[folder] = None
                if included not in files:
                    files.append(included)
        return Closure(tuple(files), tuple(folders))

    def _candidates(self, name: str, includer: Path) -> Iterator[Path]:
        yield from self._given
        yield includer.parent
        if self._by_name:
            parts = Path(name).parts
            matches = [x for x in self._by_name.get(Path(name).name, ()) if x.parts[-len(parts) :] == parts]
            matches.sort(key=lambda match: -sum(map(match.is_relative_to, includer.parents)))
            yield from [match.parents[len(parts) - 1] for match in matches]
            for above in includer.parents[:-1]:
                yield from self._usual_folders(above)
        yield from self._fallback

    def _usual_folders(self, above: Path) -> list[Path]:
        if above not in self._usual:
            folders = [above / name for name in _USUAL_FOLDERS]
            if os.path.isdir(above / "bazel-out"):
                folders += [folder for pattern in _BAZEL_FOLDERS for folder in sorted(above.glob(pattern))]
            self._usual[above] = list(filter(os.path.isdir, folders))
        return self._usual[above]
