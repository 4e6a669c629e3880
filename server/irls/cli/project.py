"""The settings and dialects that apply to an input: those of the nearest `irls.toml`, then the flags."""

import argparse
import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Final

from irls.dialects.registry import Registry, load_registry
from irls.workspace import config
from irls.workspace.config import Settings

_USED: Final[set[Registry]] = set()


def forget_inputs() -> None:
    """Let go of the forms of earlier inputs, and so of their weights."""
    for registry in _USED:
        registry.forget_forms()


def add_dialects_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--dialects",
        action="append",
        default=[],
        type=_folder,
        metavar="DIR",
        help="a folder of dialect packs, beside those that irls.toml names (may be repeated)",
    )


def _folder(name: str) -> Path:
    if not os.path.isdir(name):
        raise argparse.ArgumentTypeError(f"`{name}` is not a folder")
    return Path(name).resolve()


class Project:
    def __init__(self, name: str, args: argparse.Namespace) -> None:
        settings, self._problems = _settings_in(os.path.dirname(os.path.abspath(name)))
        settings = replace(settings, dialects=tuple(dict.fromkeys((*settings.dialects, *args.dialects))))
        if getattr(args, "bytecode_version", None) is not None:
            settings = replace(settings, bytecode_version=args.bytecode_version)
        self.settings = settings
        self.registry = load_registry(settings.dialects)
        _USED.add(self.registry)

    def problems(self) -> list[str]:
        """Ask after the work: packs load, and so fail, on first use."""
        return [str(problem) for problem in (*self._problems, *self.registry.problems)]


@cache
def _settings_in(folder: str) -> tuple[Settings, list[config.Problem]]:
    return config.read_file(config.find_file(Path(folder)))
