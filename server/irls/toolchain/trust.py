"""What the user has allowed to run, kept in their configuration folder, where no project can write it.

`trusted` holds, by folder, the `tool` and `tool-path` of its `irls.toml` as they were when the user said yes.
`chosen` holds, by folder, a tool that the user picked, or null where they want none.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from irls.base.diagnostic import InputError
from irls.base.wording import reason_of


def store_path() -> Path:
    named = os.environ.get("XDG_CONFIG_HOME") or os.environ.get("APPDATA") or ""
    return Path(named if os.path.isabs(named) else os.path.expanduser("~/.config"), "irls", "trust.json")


def is_trusted(folder: Path, tool: str | None, tool_path: Sequence[Path]) -> bool:
    return bool(_section("trusted").get(_key(folder)) == _grant(tool, tool_path))


def trust(folder: Path, tool: str | None, tool_path: Sequence[Path]) -> None:
    chosen = {key: value for key, value in _section("chosen").items() if key != _key(folder) or tool is None}
    _save(trusted=_section("trusted") | {_key(folder): _grant(tool, tool_path)}, chosen=chosen)


def choose(folder: Path, tool: Path | None) -> None:
    _save(chosen=_section("chosen") | {_key(folder): tool and str(tool)})


def choice_for(folder: Path) -> tuple[Path, str | None] | None:
    """The nearest folder at or above `folder` for which the user made a choice, and that choice."""
    if chosen := _section("chosen"):
        resolved = folder.resolve()
        for parent in (resolved, *resolved.parents):
            if isinstance(tool := chosen.get(str(parent), False), str | None):
                return parent, tool
    return None


def revoke(folder: Path) -> bool:
    """Forget both trust and choice. Returns whether there was any."""
    sections = {name: _section(name) for name in ("trusted", "chosen")}
    holders = [section for section in sections.values() if _key(folder) in section]
    for section in holders:
        del section[_key(folder)]
    if holders:
        _save(**sections)
    return bool(holders)


def _key(folder: Path) -> str:
    return str(folder.resolve())


def _grant(tool: str | None, tool_path: Sequence[Path]) -> dict[str, object]:
    return {"tool": tool, "tool-path": [str(folder) for folder in tool_path]}


def _load() -> dict[str, Any]:
    path = store_path()
    if not os.path.exists(path):
        return {}
    import json

    try:
        stored = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {reason_of(error)}") from None
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict) or not all(isinstance(section, dict) for section in stored.values()):
        raise InputError(f"{path} is damaged; mend it or delete it")
    return stored


def _section(name: str) -> dict[str, Any]:
    return dict(_load().get(name, {}))


def _save(**sections: dict[str, Any]) -> None:
    import json

    path = store_path()
    partial = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_text(json.dumps(_load() | sections, indent=2) + "\n", encoding="utf-8")
        partial.replace(path.resolve())
    except OSError as error:
        raise InputError(f"cannot write {path}: {reason_of(error)}") from None
