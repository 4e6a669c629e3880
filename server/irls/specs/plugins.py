"""Loads the installed packages that add to irls. Nothing in an opened folder is ever run."""

import functools
import os
import sys
from typing import Final

from irls.specs.extension import Extension

GROUP: Final = "irls.plugins"
# What the functions of `irls.plugin` add to. Python imports a plugin once, so every registry reads the same one.
PLUGINS: Final = Extension()


def _is_advertised(folder: str) -> bool:
    """Whether a package there mentions the group. Importing `importlib.metadata` would add 30 ms to every start."""
    try:
        names = [name for name in os.listdir(folder) if name.endswith((".dist-info", ".egg-info"))]
    except OSError:
        return False
    for name in names:
        try:
            with open(os.path.join(folder, name, "entry_points.txt"), "rb") as file:
                if GROUP.encode() in file.read():
                    return True
        except OSError:
            continue
    return False


def _installed_in() -> list[str]:
    """The import path without the current folder, which `python -m` puts first."""
    is_implicit = bool(sys.path) and os.path.realpath(sys.path[0]) == os.path.realpath(os.curdir)
    return sys.path[1:] if is_implicit else sys.path[:]


@functools.cache
def load_plugins() -> tuple[str, ...]:
    """Import each plugin once, and say what went wrong with any of them."""
    folders = [folder for folder in _installed_in() if _is_advertised(folder)]
    if not folders:
        return ()
    from importlib import metadata

    problems: list[str] = []
    search_path = sys.path[:]
    # Nor may a module in the current folder stand in for a plugin's.
    sys.path[:] = _installed_in()
    try:
        for distribution in metadata.distributions(path=folders):
            for entry in distribution.entry_points.select(group=GROUP):
                try:
                    entry.load()
                except Exception as error:
                    problems.append(f"plugin `{entry.name}` ({entry.value}) failed to load: {error!r}")
    finally:
        sys.path[:] = search_path
    return tuple(problems)
