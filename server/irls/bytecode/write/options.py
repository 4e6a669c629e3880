"""What the bytes depend on, besides the IR."""

from typing import NamedTuple

from irls.bytecode.encoding import Encoding
from irls.bytecode.versions import DEFAULT_PRODUCER, LATEST


class EncodeOptions(NamedTuple):
    version: int = LATEST
    # It also picks the encodings, where they differ between MLIR releases.
    producer: str = DEFAULT_PRODUCER
    strip_locations: bool = False
    elide_resources: bool = False
    # (dialect, its version's bytes). These replace the versions of a file that was read.
    dialect_versions: tuple[tuple[str, bytes], ...] = ()
    # Tried in order on every attribute and type, before its dialect's own encoding.
    callbacks: tuple[Encoding, ...] = ()
