"""A bytecode file shown as text, with the sizes of the file itself and not those of its text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Final

from irls.analysis.isolation import restarts_numbering
from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.base.wording import reason_of
from irls.bytecode.jax_export import may_be_export
from irls.bytecode.read.producer import as_setting
from irls.bytecode.read.reader import read_bytecode
from irls.bytecode.versions import MAGIC, is_bytecode, named_release
from irls.bytecode.write.writer import Encoded
from irls.ir.dispose import dispose
from irls.ir.walk import walk
from irls.specs.registry import Registry
from irls.toolchain.tool import WITH_LOCATIONS
from irls.workspace.document import Document
from irls.workspace.judge import Judge
from irls.workspace.loading import Stamp, file_stamp, map_file
from irls.workspace.printing import text_for_reading
from irls.workspace.stored_checks import changes

# Its text would be more than twice as long, which no editor opens.
LARGEST_FILE: Final = 2**28
_HEADER_LENGTH: Final = 16


def holds_bytecode(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as stream:
            head = stream.read(len(MAGIC))
        return head == MAGIC or (may_be_export(head) and is_bytecode(map_file(path)))
    except (OSError, InputError):
        return False


def release_that_wrote(path: Path) -> str | None:
    """As `release` would name it, if the file is bytecode and its producer string says."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as stream:
            head = stream.read(_HEADER_LENGTH)
    except OSError:
        return None
    # Between the two comes the format version, in one byte.
    release = named_release(head[len(MAGIC) + 1 :].decode("latin-1")) if head.startswith(MAGIC) else None
    return None if release is None else as_setting(release)


@dataclass(frozen=True)
class StoredFile:
    """One reading of the file, for one document. The bytes are copied: a mapped file may be cut short meanwhile."""

    stamp: Stamp
    registry: Registry
    text: str
    encoded: Encoded
    # Its producer isolated other ops than MLIR does today, and so numbered values otherwise.
    numbered_otherwise: bool
    # What the text may not show rightly, because another release wrote the file.
    warnings: list[str]

    def bind(self, document: Document) -> Encoded:
        """Let the layout know the ops of `document`, which must be settled."""
        require_same_text(document, self.text)
        layout = self.encoded.layout
        # If the file's root is no module, the text has an implicit one before it.
        ops = walk(document.parts[0].unit.root)[-len(layout.shapes) :]
        if [op.name for op in ops] != [shape.name for shape in layout.shapes]:
            raise InputError("the ops of this text cannot be matched to those of the bytecode file")
        layout.ops = ops
        return self.encoded


def require_same_text(document: Document, text: str) -> None:
    if document.buffer.text().replace("\r\n", "\n").rstrip("\n") != text.rstrip("\n"):
        raise InputError("this text is not that of the bytecode file on disk; open the file again")


def read_through_tool(path: Path, judge: Judge) -> Job[tuple[bytes, str]]:
    """The file's bytes, and the text that the tool prints for them."""
    data = _read(path)[1]
    printed = yield from judge.output(data, [WITH_LOCATIONS])
    return data, printed.decode("utf-8", "surrogateescape").replace("\r\n", "\n")


def _read(path: Path) -> tuple[Stamp, bytes]:
    stamp = file_stamp(path)
    if stamp is None or not holds_bytecode(path):
        raise InputError(f"{path} is not a bytecode file or a whole JAX export that can be read")
    if stamp[2] > LARGEST_FILE:
        raise InputError(f"the file passes the limit of {LARGEST_FILE:,} bytes for showing it as text; try `irls size`")
    try:
        return stamp, path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {reason_of(error)}") from None


def read_stored(path: Path, registry: Registry) -> Job[StoredFile]:
    stamp, data = _read(path)
    loaded = yield from read_bytecode(data, registry)
    if loaded.opaque is not None:
        raise InputError(f"{loaded.opaque}; `irls size` and `irls dump` can still show its structure")
    text = yield from text_for_reading(loaded.unit, registry)
    origin = loaded.unit.origin
    differs = origin is None or any(
        restarts_numbering(op) != (op in origin.isolated) for op in loaded.layout.ops if op.regions
    )
    # Only the ops of the text are ever looked up.
    loaded.layout.ops = []
    yield from dispose([loaded.unit.top])
    encoded = Encoded(loaded.layout)
    encoded.chunks.append(data)
    return StoredFile(
        stamp, registry, text, encoded, differs, [] if origin is None else [*changes(origin), *origin.doubts]
    )
