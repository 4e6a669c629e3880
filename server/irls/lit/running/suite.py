"""Finding and loading a test's lit configuration. Loading runs the project's Python, so only the worker does it."""

import contextlib
import glob
import io
import os
import platform
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Final

import lit.discovery
import lit.formats
import lit.Test
from lit.LitConfig import LitConfig
from lit.TestingConfig import TestingConfig

_SITE_NAMES: Final = ("lit.site.cfg.py", "lit.site.cfg")
_SOURCE_NAMES: Final = ("lit.cfg.py", "lit.cfg")
_BUILDS: Final = ("build*", "build*/*", "out/build/*", "cmake-build-*")
# Where a build keeps the mirror of a source folder: LLVM puts `mlir/test` in `tools/mlir/test`.
_MIRRORS: Final = ("", "tools", "tools/*")


class _LenientConfig(LitConfig):  # type: ignore[misc]
    """Projects written for an older lit set a time limit here, which it now refuses. irls has its own."""

    maxIndividualTestTime = None


class _ShellFormat(lit.formats.ShTest):  # type: ignore[misc]
    """Such projects also ask for bash, which lit now wants to be told twice."""

    def __init__(self, execute_external: bool = False, *arguments: Any, **options: Any) -> None:
        super().__init__(False, *arguments, **options)
        self.execute_external = execute_external


def load_test(path: Path, program_folders: Sequence[str]) -> tuple[Any, str, str]:
    """lit's `Test`, the configuration file in force if any is, and why one that was found is of no use."""
    lit.formats.ShTest = _ShellFormat
    settings = _LenientConfig("irls", [], "error", False, False, [], False, False, os.name == "nt", "lexical", {})
    problem = ""
    for file, root in dict.fromkeys(_candidates(path.parent, program_folders)):
        said = io.StringIO()
        try:
            with contextlib.redirect_stderr(said):
                test = _configured(path, file, root, settings)
        except (SystemExit, Exception) as error:
            cause = said.getvalue().strip().rpartition("\n")[2].rpartition("fatal: ")[2] or repr(error)
            # One in the source tree is mostly not meant to be loaded without its site configuration.
            if file.name in _SITE_NAMES:
                problem = problem or f"{file} cannot be loaded ({cause}), so only the standard substitutions apply"
            continue
        if test is not None:
            return test, str(file), ""

    config = TestingConfig.fromdefaults(settings)
    config.environment = os.environ | config.environment
    # Nothing says how the programs were built. Those who write tests mostly build with assertions.
    config.available_features = {f"system-{platform.system().lower()}", "asserts", *["shell"] * (os.name == "posix")}
    suite = lit.Test.TestSuite("irls", str(path.parent), str(path.parent), config)
    return lit.Test.Test(suite, (path.name,), config), "", problem


def _configured(path: Path, file: Path, root: Path, settings: Any) -> Any:
    """None if the configuration turns out to be that of other tests."""
    config = TestingConfig.fromdefaults(settings)
    config.load_from_path(str(file), settings)
    source_root = Path(config.test_source_root or root).resolve()
    folder = path.parent.resolve()
    if not folder.is_relative_to(source_root):
        return None
    inside = folder.relative_to(source_root).parts
    suite = lit.Test.TestSuite(config.name, str(source_root), str(config.test_exec_root or file.parent), config)
    return lit.Test.Test(suite, (*inside, path.name), lit.discovery.getLocalConfig(suite, inside, settings, {}))


def _candidates(folder: Path, program_folders: Sequence[str]) -> Iterator[tuple[Path, Path]]:
    """Configuration files, likeliest first, each with the source folder that it would be for."""
    around = [folder, *folder.parents]
    own = next((file for parent in around for file in _existing(parent, _SITE_NAMES + _SOURCE_NAMES)), None)
    if own is not None and own.name in _SITE_NAMES:
        yield own, own.parent
        return
    checkout = next((parent for parent in around if (parent / ".git").exists()), None)
    within = [parent for parent in around[:-1] if checkout is None or parent.is_relative_to(checkout)]
    # A folder that anyone can write to, such as /tmp, holds other people's builds.
    within = [parent for parent in within if os.name != "posix" or not _is_public(parent)]
    builds = [Path(named).parent for named in program_folders]
    builds += [build for parent in within for pattern in _BUILDS for build in sorted(parent.glob(pattern))]
    for root in within if own is None else [own.parent]:
        for build in builds:
            for skipped in range(1, len(root.parts)):
                inner = glob.escape(os.path.join(*root.parts[skipped:]))
                mirrors = (found for mirror in _MIRRORS for found in sorted(build.glob(os.path.join(mirror, inner))))
                yield from ((file, root) for mirror in mirrors for file in _existing(mirror, _SITE_NAMES))
    # A small project's build need not mirror its folders. Only one that names its sources will then do.
    for build in builds:
        for inner in ("test", "tests", ""):
            yield from ((file, file.parent) for file in _existing(build / inner, _SITE_NAMES))
    if own is not None:
        yield own, own.parent


def _is_public(folder: Path) -> bool:
    return folder.exists() and bool(folder.stat().st_mode & 0o002)


def _existing(folder: Path, names: Sequence[str]) -> list[Path]:
    return [folder / name for name in names if os.path.isfile(folder / name)]
