"""The settings, dialects and tool that apply to an input: those of the nearest `irls.toml`, then the flags."""

import argparse
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Final, TypeVar

from irls.base.diagnostic import InputError
from irls.base.job import Job, finish
from irls.bytecode.write.options import EncodeOptions
from irls.cli.files import shown_name
from irls.specs.registry import Registry, load_registry
from irls.workspace import config
from irls.workspace.config import Settings
from irls.workspace.tool_choice import choose_tool

if TYPE_CHECKING:
    from irls.workspace.judge import Judge

T = TypeVar("T")

_USED: Final[set[Registry]] = set()
# So that a tool that hangs costs its time limit once, and not once per input.
_FAILED_TOOLS: Final[dict[Path, str]] = {}


def forget_inputs() -> None:
    """Let go of the terms of earlier inputs."""
    for registry in _USED:
        registry.forget_terms()


def add_dialects_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--dialects",
        action="append",
        default=[],
        type=_folder,
        metavar="DIR",
        help="a folder of dialect packs, beside those that irls.toml names (may be repeated)",
    )


def add_project_arguments(parser: argparse.ArgumentParser) -> None:
    add_dialects_argument(parser)
    parser.add_argument("--tool", metavar="PROGRAM", help="the project's own `*-opt`, which then is the judge")
    parser.add_argument("--tool-path", action="append", metavar="DIR", help="search DIR before PATH (may be repeated)")
    parser.add_argument("--release", choices=config.RELEASES, help="the MLIR that the project follows (default: 22)")
    parser.add_argument("--ignore", action="append", metavar="CODE", help="do not show this code (may be repeated)")


def _folder(name: str) -> Path:
    if not os.path.isdir(name):
        raise argparse.ArgumentTypeError(f"`{name}` is not a folder")
    return Path(name).resolve()


class CommandProject:
    def __init__(self, name: str, args: argparse.Namespace) -> None:
        folder = Path(os.path.abspath(name)).parent
        settings, problems = _settings_in(folder)
        flags = {key: getattr(args, key.replace("-", "_"), None) for key in config.FILE_KEYS}
        settings, more = config.with_flags(settings, flags | {"dialects": [str(path) for path in args.dialects]})
        self._problems = [*problems, *more]
        self.settings = settings
        self.registry = load_registry(settings.dialects, followed=settings.release)
        _USED.add(self.registry)
        self.options = EncodeOptions(version=settings.bytecode_version)
        given = getattr(args, "source_name", None)
        self.source_name: str = shown_name(name) if given is None else given
        self._uses_tool = hasattr(args, "tool")
        self.tool = choose_tool(settings, folder)
        self.judge = self._judge(self.tool.path) if self._uses_tool and self.tool.path else None

    def _judge(self, path: Path) -> "Judge":
        from irls.workspace.judge import Judge

        judge = Judge(path, self.source_name, lambda reason: _FAILED_TOOLS.update({path: reason}))
        judge.failure = _FAILED_TOOLS.get(path, "")
        return judge

    def with_tool(self, work: "Callable[[Judge], Job[T]]") -> T | None:
        """The result of `work`, or None if there is no tool or it is of no use, which `problems` then says."""
        if self.judge is None:
            return None
        try:
            return finish(work(self.judge))
        except InputError:
            if self.judge.failure:
                return None
            raise

    @property
    def tool_failure(self) -> str:
        """Why a tool that is set and trusted cannot be used."""
        return self.tool.problem if self.tool.is_missing else self.judge.failure if self.judge else ""

    def problems(self) -> list[str]:
        """Ask after the work: packs load, and so fail, on first use."""
        tool = (self.tool_failure or self.tool.problem) if self._uses_tool else ""
        return [str(problem) for problem in (*self._problems, *self.registry.problems, tool) if problem]


@cache
def _settings_in(folder: Path) -> tuple[Settings, list[config.Problem]]:
    return config.read_file(config.find_file(folder))
