"""Which release of MLIR wrote a file, and so in which layouts its properties records may be."""

from typing import Final

from irls.bytecode.versions import DEFAULT_RELEASE, named_release
from irls.specs.packs.pack import Fields
from irls.specs.registry import SHIPPED, Registry, load_registry

OLDEST: Final = 19
# One state of LLVM's main branch.
NEWEST: Final = 24
NEEDS_ITS_TOOL: Final = "set `tool` in irls.toml, or pass `--tool`, to read it with the producer's own `*-opt`"


class Producer:
    """A producer string that names no release is taken to be of the one that the project follows."""

    def __init__(self, name: str, registry: Registry) -> None:
        self.name = name
        named = named_release(name)
        self.is_named = named is not None
        self.release = named or (NEWEST if registry.followed == "newer" else int(registry.followed))
        # Only then is an entry that does not parse sure to be damaged.
        self.is_shipped = named == DEFAULT_RELEASE and not name.endswith("git")
        # A record may be in any of these, with the likeliest first.
        self.layouts = [max(self.release, OLDEST)]
        if self.release > DEFAULT_RELEASE:
            self.layouts = [NEWEST, DEFAULT_RELEASE] if self.release >= NEWEST else [DEFAULT_RELEASE, NEWEST]
        elif self.release > OLDEST and ".0.0git" in name:
            # The main branch has this number from the day that the release before it was cut.
            self.layouts.append(self.release - 1)
        self._registry = registry
        self._registries = {registry.release: registry}

    def registry(self, release: int) -> Registry:
        """The project's own packs come first in each."""
        if release not in self._registries:
            self._registries[release] = load_registry(self._registry.folders, release)
        return self._registries[release]

    def sources(self, op: str) -> list[Registry]:
        """One registry for each definition that the producer may have of `op`."""
        found = [
            self._registry if self.difference(release, op) is None else self.registry(release)
            for release in self.layouts
        ]
        return list(dict.fromkeys(found))

    def difference(self, release: int, op: str) -> Fields | None:
        """The op's entry in that release, if it is not that of the current one."""
        dialect, _, mnemonic = op.partition(".")
        if release == DEFAULT_RELEASE or not _has_pack(release, dialect):
            return None
        for pack in self.registry(release).packs(dialect):
            if mnemonic in pack.sections["ops"]:
                return pack.entry("ops", mnemonic) if pack.path.parent == SHIPPED / str(release) else None
        return None

    def is_assumed(self, dialect: str) -> bool:
        """Whether the dialect's layouts are MLIR's, and irls has none from a release as old or as new as this."""
        if OLDEST <= self.release <= DEFAULT_RELEASE or not is_upstream(dialect):
            return False
        if not all([pack.shipped for pack in self._registry.packs(dialect)]):
            return False
        return not (DEFAULT_RELEASE < self.release <= NEWEST and _has_pack(NEWEST, dialect))


def as_setting(release: int) -> str:
    """The value of `release` that is nearest."""
    return "newer" if release > DEFAULT_RELEASE else str(max(release, OLDEST))


def is_upstream(dialect: str) -> bool:
    """Whether it comes with MLIR, and so changes with its releases."""
    return _has_pack(DEFAULT_RELEASE, dialect)


def _has_pack(release: int, dialect: str) -> bool:
    return dialect.isidentifier() and len(dialect) < 100 and (SHIPPED / str(release) / f"{dialect}.json").is_file()
