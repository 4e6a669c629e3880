"""Settings, from the nearest `irls.toml` and then from the editor or from flags. They are data, never code."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Final, NamedTuple

from irls.base.codes import CODES
from irls.base.wording import reason_of
from irls.bytecode.versions import LATEST

FILE_NAME: Final = "irls.toml"


RELEASES: Final = ("19", "20", "21", "22", "newer")
EDITOR: Final = "editor settings"


class ToolSetting(NamedTuple):
    """`tool`, as a name or an absolute path, and `tool-path`."""

    name: str | None = None
    folders: tuple[Path, ...] = ()


_NO_TOOL: Final = ToolSetting()


class Settings(NamedTuple):
    # Folders of dialect packs, beside those that ship with irls.
    dialects: tuple[Path, ...] = ()
    bytecode_version: int = LATEST
    hint_value_numbers: bool = False
    hint_types: bool = True
    hint_constants: bool = True
    hint_sizes: bool = False
    code_lens: bool = True
    # What `irls.toml` names needs trust, and what the user names does not. See `tool_choice`.
    project_tool: ToolSetting = _NO_TOOL
    own_tool: ToolSetting = _NO_TOOL
    release: str = "22"
    ignore: tuple[str, ...] = ()
    # The `irls.toml` that was read.
    file: Path | None = None
    # Each key that was set, as `irls.toml` spells it, and where; the last counts.
    origins: tuple[tuple[str, str], ...] = ()

    def origin_of(self, key: str) -> str:
        return dict(self.origins).get(key, "the default")


class Problem(NamedTuple):
    """A setting that was left out, and why. `origin` is a file's path, or names the editor."""

    origin: str
    message: str

    def __str__(self) -> str:
        return f"{self.origin}: {self.message}"


# Keys as users write them, and the fields of `Settings` that they set.
FILE_KEYS: Final = {
    "dialects": "dialects",
    "bytecode-version": "bytecode_version",
    "tool": "tool",
    "tool-path": "tool_path",
    "release": "release",
    "ignore": "ignore",
}
EDITOR_KEYS: Final = {
    "dialects": "dialects",
    "bytecodeVersion": "bytecode_version",
    "tool": "tool",
    "toolPath": "tool_path",
    "release": "release",
    "ignore": "ignore",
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
    settings, problems = _apply(Settings(file=path), table, FILE_KEYS, str(path), path.parent.resolve())
    return settings._replace(project_tool=settings.own_tool, own_tool=_NO_TOOL), problems


def with_flags(settings: Settings, flags: Mapping[str, object]) -> tuple[Settings, list[Problem]]:
    """Lay flags, under the keys of `irls.toml`, over `settings`."""
    return _apply(settings, flags, FILE_KEYS, "the command line", Path())


def with_editor_settings(settings: Settings, section: object, folder: Path) -> tuple[Settings, list[Problem]]:
    """Lay the editor's `irls` section over `settings`. Its relative paths start at `folder`."""
    if not isinstance(section, dict):
        return settings, []
    table = {key: value for key, value in _flatten(section) if key.partition(".")[0] not in _CLIENT_SECTIONS}
    return _apply(settings, table, EDITOR_KEYS, EDITOR, folder)


def _flatten(section: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for key, value in section.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", setting) for inner, setting in value.items())
        # Lua has one kind of table, and sends an empty one as a list.
        elif value != [] or not any(known.startswith(f"{key}.") for known in EDITOR_KEYS):
            yield key, value


def _apply(
    settings: Settings, table: Mapping[str, object], keys: dict[str, str], origin: str, folder: Path
) -> tuple[Settings, list[Problem]]:
    changes: dict[str, Any] = {}
    faults: list[str] = []
    # What is wrong with a setting that still applies.
    remarks: list[str] = []
    tool, origins = settings.own_tool, settings.origins
    for key, value in table.items():
        field, fault_count = keys.get(key), len(faults)
        if field is None:
            faults.append(_unknown_key(key, keys))
        elif value is None or (value in ([], "") and field in ("tool", "tool_path", "ignore", "dialects")):
            continue
        elif field == "tool":
            if isinstance(value, str) and "\0" not in value:
                tool = tool._replace(name=str(_absolute(folder, value)) if os.path.dirname(value) else value)
            else:
                faults.append(f'`{key}` must be the name or the path of a program, such as "build/bin/my-opt"')
        elif field in ("tool_path", "ignore"):
            if not isinstance(value, list) or not all(isinstance(item, str) and "\0" not in item for item in value):
                faults.append(f"`{key}` must be a list of {'codes' if field == 'ignore' else 'folders'}")
            elif field == "ignore":
                changes[field] = tuple(dict.fromkeys((*settings.ignore, *value)))
                remarks += [_unknown_code(key, code) for code in value if code not in CODES]
            else:
                # They need not exist: the build may be yet to come.
                tool = tool._replace(folders=tuple([_absolute(folder, name) for name in value]))
        elif field == "release":
            if str(value) in RELEASES:
                changes[field] = str(value)
            else:
                faults.append(f'`{key}` must be {", ".join(RELEASES[:-1])} or "{RELEASES[-1]}"')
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
        if field is not None and len(faults) == fault_count:
            origins += ((field.replace("_", "-"), origin),)
    problems = [Problem(origin, fault) for fault in (*faults, *remarks)]
    return settings._replace(own_tool=tool, origins=origins, **changes), problems


def _absolute(base: Path, name: str) -> Path:
    """Links are kept, since a program may act on the name that it is called by."""
    return Path(os.path.abspath(base / os.path.expanduser(name)))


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


def _unknown_code(key: str, code: str) -> str:
    import difflib

    close = difflib.get_close_matches(code, sorted(CODES), n=1)
    return f"`{key}` names `{code}`, which is no diagnostic code" + (f"; did you mean `{close[0]}`?" if close else "")


def _unknown_key(key: str, keys: dict[str, str]) -> str:
    import difflib

    close = difflib.get_close_matches(key, keys, n=1)
    advice = f"did you mean `{close[0]}`?" if close else f"the keys are {', '.join(f'`{known}`' for known in keys)}"
    return f"unknown key `{key}`; {advice}"
