"""All that is written by hand for one dialect: what ships in `irls.dialects`, and what plugins add."""

import importlib
import importlib.util
import os
from pathlib import Path
from typing import Final, TypeVar

from irls.specs.extension import DialectPart, Extension, Hook

_PACKAGE: Final = "irls.dialects"

F = TypeVar("F")


class Dialect:
    """A registry makes one when a name is first asked about. A plugin's answers come before shipped ones."""

    def __init__(self, name: str, plugins: Extension, builtin: "Dialect | None") -> None:
        self.name = name
        self.plugins = plugins
        self._builtin = builtin
        self._parts: dict[str, Extension] = {}

    def shipped(self, part: DialectPart) -> Extension:
        extension = self._parts.get(part)
        if extension is None:
            extension = self._parts[part] = load_part(self.name, part)
        return extension

    def find(self, hook: Hook[F], name: str) -> F | None:
        """For a registered op ask its `OpSpec`, which knows whether shipped code still fits it."""
        answers = self.plugins.get(hook, name) or self.shipped(hook.part).get(hook, name)
        return answers[0] if answers else None

    def find_or_shared(self, hook: Hook[F], name: str) -> F | None:
        """The answer for `dialect.name`, or else the one that all dialects have for the bare `name`."""
        found = self.find(hook, f"{self.name}.{name}")
        return (self._builtin or self).find(hook, name) if found is None else found

    def says(self, mark: Hook[bool]) -> bool:
        """Whether the dialect as a whole has the mark."""
        return self.find(mark, self.name) is not None


def load_part(dialect: str, part: DialectPart) -> Extension:
    """The `EXTENSION` of `irls/dialects/DIALECT/PART.py`, or of `DIALECT.py`, which holds all parts."""
    if not (dialect.isascii() and dialect.isidentifier()) or dialect.startswith("_"):
        return Extension()
    found = importlib.util.find_spec(f"{_PACKAGE}.{dialect}")
    if found is not None and found.submodule_search_locations is not None:
        found = importlib.util.find_spec(f"{_PACKAGE}.{dialect}.{part}")
    if found is None:
        return Extension()
    extension: Extension = importlib.import_module(found.name).EXTENSION
    return extension


def packs_in_folders() -> list[Path]:
    """The packs that dialects keep with their code, as `irls/dialects/DIALECT/DIALECT.json`."""
    roots = importlib.import_module(_PACKAGE).__path__
    # Plain strings, because this runs at every start.
    candidates = [f"{root}/{name}/{name}.json" for root in roots for name in os.listdir(root) if "." not in name]
    return [Path(path) for path in candidates if os.path.isfile(path)]
