"""The bytecode of a document's parts: exact for the current text, or refused with the reason."""

from typing import Final
from weakref import WeakKeyDictionary

from irls.base import limits
from irls.base.job import Job
from irls.base.positions import line_and_column
from irls.bytecode.writer import Encoded, EncodeOptions, Refusal, write_bytecode
from irls.ir.core import Op
from irls.ir.findings import Place
from irls.ir.implicit import LocationSource
from irls.ir.offsets import item_start
from irls.workspace.document import Document
from irls.workspace.parts import Part

_LATEST: Final[WeakKeyDictionary[Part, tuple[object, Encoded]]] = WeakKeyDictionary()


def encode_part(document: Document, part: Part, options: EncodeOptions, source_name: str) -> Job[Encoded]:
    """Raises `Refusal`. The result is kept with the part until the next edit."""
    yield from document.settle()
    key = (document.revision, options, source_name, document.registry)
    if part in _LATEST and _LATEST[part][0] == key:
        return _LATEST[part][1]
    _LATEST.pop(part, None)
    refuse_unsound(document, part)
    locations = part_locations(document, part, source_name)
    encoded = yield from write_bytecode(part.unit, document.registry, options, locations)
    _LATEST[part] = (key, encoded)
    return encoded


def part_locations(document: Document, part: Part, source_name: str) -> LocationSource:
    locations = LocationSource(document.buffer.text(), part.start, source_name)
    locations.later_part = part is not document.parts[0]
    return locations


def position_of(document: Document, where: Op | Place) -> tuple[int, int]:
    """The line and column, from 1. An op is at its name, or at that of its nearest parent with text."""
    offset = document.span_of(Place(where) if isinstance(where, Op) else where).start
    return line_and_column(document.buffer, offset)


def refuse_unsound(document: Document, part: Part) -> None:
    """Raise `Refusal` unless the IR of a settled part is valid and wholly known."""
    errors = [finding for finding in document.findings(part) if finding.severity == "error"]
    if errors:
        error = min(
            errors[: limits.DIAGNOSTICS_PER_FILE], key=lambda found: (document.span_of(found.place), found.message)
        )
        # What a pass log leaves out is not shown as an error.
        fault = "the file has errors, such as" if part.dump is None else "this dump is not valid on its own"
        raise Refusal(f"{fault}: {error.message}", error.place)
    if part.unit.opaque_ops:
        first = min(part.unit.opaque_ops, key=item_start)
        raise Refusal(f"the syntax of `{first.name}` is not known", Place(first))
