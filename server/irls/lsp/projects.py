"""Which settings and dialects apply to a file, and noticing when they change.

Settings files and packs are polled, because they may lie outside the workspace and not every client can watch files.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Final
from urllib.parse import unquote

from lsprotocol import types
from pygls import uris

from irls.lsp.server import Server
from irls.specs.registry import Registry, load_registry
from irls.workspace import config
from irls.workspace.config import Settings
from irls.workspace.loading import Stamp, file_stamp
from irls.workspace.stored import release_that_wrote

SECTION: Final = "irls"
# The scheme under which a client may show a bytecode file's IR; the rest of the URI is the file's.
BYTECODE_SCHEME: Final = "irls-bytecode:"
_NOT_ASCII: Final = re.compile("(?:%[89A-F][0-9A-F])+", re.IGNORECASE)


def path_of(uri: str) -> Path | None:
    """None for a document that is no file, such as an untitled buffer."""
    if uri.startswith(BYTECODE_SCHEME):
        uri = "file:" + uri.removeprefix(BYTECODE_SCHEME)
    try:
        # A name need not be UTF-8, and pygls would replace the bytes that are not.
        path = uris.to_fs_path(_NOT_ASCII.sub(lambda found: unquote(found[0], errors="surrogateescape"), uri))
    except ValueError:
        return None
    return Path(path) if path and "\0" not in path else None


@dataclass(frozen=True)
class Project:
    settings: Settings
    registry: Registry


class Projects:
    def __init__(self, server: Server, on_change: Callable[[], None]) -> None:
        self._server = server
        self._on_change = on_change
        self._editor_settings: object = None
        # By folder, with the state of the settings file that each was read from.
        self._projects: dict[Path | None, tuple[Stamp, Project]] = {}
        self._reported: set[str] = set()
        server.on_initialize.append(self._initialize)
        server.on_tick.append(self.poll)
        server.notification(types.INITIALIZED, lambda _: self._ask_for_settings())
        server.notification(types.WORKSPACE_DID_CHANGE_CONFIGURATION, self._configuration_changed)
        server.notification(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, lambda _: self.poll())
        server.notification(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, self._folders_changed)

    def of(self, path: Path | None) -> Project:
        """An untitled buffer takes the settings of the first workspace folder."""
        folder = next(iter(self._server.roots), None) if path is None else path.parent
        if folder not in self._projects:
            file = _settings_file(folder)
            stamp = file_stamp(file)
            settings, problems = config.read_file(file)
            base = self._root_of(folder) or folder or Path.cwd()
            settings, more = config.with_editor_settings(settings, self._editor_settings, base)
            self.report([*problems, *more])
            self._projects[folder] = (
                stamp,
                Project(settings, load_registry(settings.dialects, followed=settings.release)),
            )
        project = self._projects[folder][1]
        # The text of another release's bytecode is judged as that release's.
        if path is not None and project.registry.follows_shipped and (release := release_that_wrote(path)):
            return Project(project.settings, load_registry(project.settings.dialects, followed=release))
        return project

    def place(self, uri: str, path: Path | None) -> tuple[Path | None, str]:
        """The workspace folder that holds a document, and the document's name in implicit locations."""
        if path is None:
            return None, PurePosixPath(uris.urlparse(uri)[2]).name
        root = self._root_of(path)
        return root, path.name if root is None else path.relative_to(root).as_posix()

    def report(self, problems: Iterable[object]) -> None:
        for message in map(str, problems):
            if message not in self._reported:
                self._reported.add(message)
                self._server.show(message)

    def _root_of(self, path: Path | None) -> Path | None:
        holders = [root for root in self._server.roots if path is not None and path.is_relative_to(root)]
        return max(holders, key=lambda root: len(root.parts), default=None)

    def _initialize(self, params: types.InitializeParams) -> None:
        names = [folder.uri for folder in params.workspace_folders or ()] or [params.root_uri or ""]
        self._server.roots[:] = [path for name in names if name and (path := path_of(name))]
        if not self._server.roots and params.root_path:
            self._server.roots.append(Path(params.root_path))
        self._editor_settings = _section(params.initialization_options)

    def _ask_for_settings(self) -> None:
        def take(answer: object) -> None:
            if isinstance(answer, list | tuple) and answer and answer[0] is not None:
                self._set_editor_settings(answer[0])

        if self._server.supports("workspace.configuration"):
            params = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
            self._server.workspace_configuration(params, take)

    def _configuration_changed(self, params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict) and SECTION in params.settings:
            self._set_editor_settings(params.settings[SECTION])
        else:
            self._ask_for_settings()

    def _set_editor_settings(self, section: object) -> None:
        if section != self._editor_settings:
            self._editor_settings = section
            self._reload()

    def _folders_changed(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = [path_of(folder.uri) for folder in params.event.removed]
        added = [path for folder in params.event.added if (path := path_of(folder.uri))]
        self._server.roots[:] = [root for root in self._server.roots if root not in removed] + added
        self._reload()

    def poll(self) -> None:
        for folder, (stamp, project) in self._projects.items():
            # The loader returns the same registry until one of its packs changes.
            settings = project.settings
            new_packs = load_registry(settings.dialects, followed=settings.release) is not project.registry
            if new_packs or stamp != file_stamp(_settings_file(folder)):
                self._reload()
                return

    def _reload(self) -> None:
        self._projects.clear()
        self._reported.clear()
        self._on_change()


def _section(options: object) -> object:
    return options.get(SECTION, options) if isinstance(options, dict) else None


def _settings_file(folder: Path | None) -> Path | None:
    return None if folder is None else config.find_file(folder)
