"""Settings, from the nearest `irls.toml` and then from the editor or from flags. They are data, never code."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Final

from irls.base.wording import reason_of
from irls.bytecode.versions import LATEST

FILE_NAME: Final = "irls.toml"


@dataclass(frozen=True)
class Settings:
    # Folders of dialect packs, beside those that ship with irls.
    dialects: tuple[Path, ...] = ()
    bytecode_version: int = LATEST
    hint_value_numbers: bool = False
    hint_types: bool = True
    hint_constants: bool = True
    hint_sizes: bool = False
    code_lens: bool = True


@dataclass(frozen=True)
class Problem:
    """A setting that was left out, and why. `origin` is a file's path, or names the editor."""

    origin: str
    message: str

    def __str__(self) -> str:
        return f"{self.origin}: {self.message}"


# Keys as users write them, and the fields of `Settings` that they set.
FILE_KEYS: Final = {"dialects": "dialects", "bytecode-version": "bytecode_version"}
EDITOR_KEYS: Final = {
    "dialects": "dialects",
    "bytecodeVersion": "bytecode_version",
    "inlayHints.valueNumbers": "hint_value_numbers",
    "inlayHints.types": "hint_types",
    "inlayHints.constants": "hint_constants",
    "inlayHints.sizes": "hint_sizes",
    "codeLens": "code_lens",
}
# Sections that editors keep beside the server's settings, for their own use.
_CLIENT_SECTIONS: Final = ("server", "trace", "client")


def find_file(folder: Path) -> Path | None:
    """The nearest `irls.toml` at or above `folder`."""
    for parent in (folder, *folder.parents):
        try:
            if (parent / FILE_NAME).is_file():
                return parent / FILE_NAME
        except OSError:
            continue
    return None


def read_file(path: Path | None) -> tuple[Settings, list[Problem]]:
    """The settings in `path`, with defaults in place of whatever is wrong or missing."""
    if path is None:
        return Settings(), []
    import tomllib

    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        return Settings(), [Problem(str(path), f"cannot be read: {reason_of(error)}")]
    except UnicodeDecodeError:
        return Settings(), [Problem(str(path), "the file is not UTF-8")]
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        return Settings(), [Problem(str(path), f"not valid TOML: {error}")]
    return _apply(Settings(), table, FILE_KEYS, str(path), path.parent)


def with_editor_settings(settings: Settings, section: object, folder: Path) -> tuple[Settings, list[Problem]]:
    """Lay the editor's `irls` section over `settings`. Its relative paths start at `folder`."""
    if not isinstance(section, dict):
        return settings, []
    table = {key: value for key, value in _flatten(section) if key.partition(".")[0] not in _CLIENT_SECTIONS}
    return _apply(settings, table, EDITOR_KEYS, "editor settings", folder)


def _flatten(section: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for key, value in section.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", setting) for inner, setting in value.items())
        else:
            yield key, value


def _apply(
    settings: Settings, table: Mapping[str, object], keys: dict[str, str], origin: str, folder: Path
) -> tuple[Settings, list[Problem]]:
    changes: dict[str, Any] = {}
    faults: list[str] = []
    for key, value in table.items():
        field = keys.get(key)
        if field is None:
            faults.append(_unknown_key(key, keys))
        elif value is None:
            continue
        elif field == "dialects":
            changes[field] = tuple(dict.fromkeys((*settings.dialects, *_folders(key, value, folder, faults))))
        elif field == "bytecode_version":
            if type(value) is int and 0 <= value <= LATEST:
                changes[field] = value
            else:
                faults.append(f"`{key}` must be an integer from 0 to {LATEST}")
        elif isinstance(value, bool):
            changes[field] = value
        else:
            faults.append(f"`{key}` must be true or false")
    return replace(settings, **changes), [Problem(origin, fault) for fault in faults]


def _folders(key: str, value: object, base: Path, faults: list[str]) -> list[Path]:
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        faults.append(f'`{key}` must be a list of folders, such as ["packs"]')
        return []
    found = []
    for name in value:
        try:
            folder = (base / Path(name).expanduser()).resolve()
            exists = folder.is_dir()
        except (OSError, RuntimeError, ValueError):
            exists = False
        if exists:
            found.append(folder)
        else:
            faults.append(f"`{key}` names `{name}`, which is not a folder")
    return found


def _unknown_key(key: str, keys: dict[str, str]) -> str:
    import difflib

    close = difflib.get_close_matches(key, keys, n=1)
    advice = f"did you mean `{close[0]}`?" if close else f"the keys are {', '.join(f'`{known}`' for known in keys)}"
    return f"unknown key `{key}`; {advice}"
