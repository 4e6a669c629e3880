"""The bytecode of a document's parts: exact for the current text, or refused with the reason."""

from typing import TYPE_CHECKING, Final

from irls.base import limits
from irls.base.job import Job
from irls.base.positions import line_and_column
from irls.bytecode.layout import ByteLayout
from irls.bytecode.versions import DEFAULT_RELEASE
from irls.bytecode.write.kept import KeptOutline
from irls.bytecode.write.outline import Outline
from irls.bytecode.write.outline_repair import repair_outline
from irls.bytecode.write.writer import Encoded, EncodeOptions, Refusal, outline_unit, write_outline
from irls.ir.core import Op
from irls.ir.findings import Place
from irls.ir.implicit import LocationSource
from irls.ir.offsets import item_start
from irls.specs.registry import Registry
from irls.workspace.document import Document
from irls.workspace.parts import Part
from irls.workspace.releases import sure_errors

if TYPE_CHECKING:
    from irls.workspace.ties import Ties

SET_A_TOOL: Final = "set `tool` in irls.toml, or choose the project's `*-opt` in the editor"


class Measured:
    def __init__(self, encoded: Encoded, by_irls: bool = True, ties: "Ties | None" = None) -> None:
        # If it is irls's own, it may have no bytes: see `encode_part`.
        self.encoded = encoded
        # Otherwise they are those of a file on disk, or a tool's.
        self.by_irls = by_irls
        # Set if the bytes are a tool's and not irls's, so that all facts about them must come from the tool too.
        self.ties = ties

    @property
    def layout(self) -> ByteLayout:
        return self.encoded.layout


def encode_part(
    document: Document, part: Part, options: EncodeOptions, source_name: str, with_bytes: bool = True
) -> Job[Encoded]:
    """Raises `Refusal`. The result is kept with the part until the next edit. A layout alone is quicker."""
    yield from document.settle()
    kept = yield from _outline_part(document, part, options, source_name)
    encoded = kept.results.get(True) or kept.results.get(with_bytes)
    if encoded is None:
        encoded = yield from write_outline(kept.outline, document.registry, options, source_name, with_bytes)
        kept.results[with_bytes] = encoded
    return encoded


def write_part(document: Document, part: Part, options: EncodeOptions, source_name: str) -> Job[Encoded]:
    """`encode_part` for a settled document, with a result that nobody else holds."""
    kept = yield from _outline_part(document, part, options, source_name)
    return (yield from write_outline(kept.outline, document.registry, options, source_name, True))


def _outline_part(document: Document, part: Part, options: EncodeOptions, source_name: str) -> Job[KeptOutline]:
    setting = (options, source_name, document.registry)
    if part.kept is not None and part.kept.setting != setting:
        part.kept = None
    if part.kept is not None and part.kept.revision == document.revision:
        return part.kept
    refuse_unsound(document, part)
    outline = _repaired(document, part, source_name)
    if outline is None:
        outline = yield from outline_unit(part.unit, options, part_locations(document, part, source_name))
    part.kept = KeptOutline(outline, setting, document.buffer, document.revision, part.revision)
    return part.kept


def _repaired(document: Document, part: Part, source_name: str) -> Outline | None:
    kept, part.kept = part.kept, None
    # An edit to another part may have moved all the lines of this one.
    if kept is None or kept.edits_elsewhere != document.revision - part.revision:
        return None
    kept.results.clear()
    try:
        repaired = repair_outline(kept.outline, kept.edits, part_locations(document, part, source_name))
    except Refusal:
        # A walk of a stretch knows too little to refuse.
        return None
    return kept.outline if repaired else None


def unknown_dialects(layout: ByteLayout, registry: Registry) -> list[str]:
    """Those that irls has written, wholly or in part, as unregistered, as their own tool would not."""
    dialects = {dialect: None for table in layout.tables for _, dialect in table.dialects}
    return [
        dialect for dialect in dialects if not registry.knows_dialect(dialect) or dialect in layout.inexact_dialects
    ]


def part_locations(document: Document, part: Part, source_name: str) -> LocationSource:
    locations = LocationSource(document.buffer.text(), part.start, source_name)
    locations.later_part = part is not document.parts[0]
    return locations


def position_of(document: Document, where: Op | Place) -> tuple[int, int]:
    """The line and column, from 1. An op is at its name, or at that of its nearest parent with text."""
    offset = document.span_of(Place(where) if isinstance(where, Op) else where).start
    return line_and_column(document.buffer, offset)


def refuse_other_release(registry: Registry) -> None:
    """Bytes that are to be saved must be ones that the project's MLIR can read."""
    if not registry.follows_shipped:
        raise Refusal(
            f"`release` is {registry.followed}, but irls writes the bytecode of MLIR {DEFAULT_RELEASE}, which another "
            f"release may reject or misread; {SET_A_TOOL}"
        )


def refuse_unsound(document: Document, part: Part) -> None:
    """Raise `Refusal` unless the IR of a settled part is valid and wholly known."""
    if not part.is_read:
        raise Refusal("this dump has not been parsed")
    if part.mask.pretty_locations or part.mask.placeholders or part.mask.cut_at is not None:
        fault = "has pretty locations, which MLIR cannot read" if part.mask.pretty_locations else "is broken"
        raise Refusal(f"this IR {fault}")
    errors = [finding for finding in document.findings(part) if finding.severity == "error"]
    if errors:
        sure = sure_errors(document, part)
        error = min(
            (sure or errors)[: limits.DIAGNOSTICS_PER_FILE],
            key=lambda found: (document.span_of(found.place), found.message),
        )
        if not sure:
            message = f"irls knows only the syntax and rules of MLIR {DEFAULT_RELEASE}, by which {error.message}"
            raise Refusal(f"{message}; {SET_A_TOOL}", error.place)
        # What a pass log leaves out is not shown as an error.
        fault = "the file has errors, such as" if part.dump is None else "this dump is not valid on its own"
        raise Refusal(f"{fault}: {error.message}", error.place)
    if part.unit.opaque_ops:
        first = min(part.unit.opaque_ops, key=item_start)
        raise Refusal(f"the syntax of `{first.name}` is not known; {SET_A_TOOL}", Place(first))
