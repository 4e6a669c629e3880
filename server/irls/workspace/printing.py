"""Documents and bytecode files as text that mlir-opt parses, or refused with the reason."""

from typing import Final

from irls.bytecode.refusal import Refusal
from irls.dialects.registry import Registry
from irls.ir.findings import Place
from irls.ir.implicit import LocationSource
from irls.ir.offsets import item_start
from irls.ir.unit import Unit
from irls.workspace.document import Document
from irls.workspace.parts import MARKER, Part

# What mlir-opt writes between the outputs for the parts of a file.
PART_SEPARATOR: Final = MARKER + "\n"


def print_part(document: Document, part: Part, custom: bool = False, source_name: str | None = None) -> str:
    """A part of a settled document, with locations if it has a `source_name`. Raises `Refusal`."""
    for finding in document.findings(part):
        if finding.severity == "error":
            raise Refusal(f"the file has errors, such as: {finding.message}", finding.place)
    if part.unit.opaque_ops:
        first = min(part.unit.opaque_ops, key=item_start)
        raise Refusal(f"the syntax of `{first.name}` is not known", Place(first))
    locations = None
    if source_name is not None:
        locations = LocationSource(document.buffer.text(), part.start, source_name)
        locations.later_part = part is not document.parts[0]
    return _print(part.unit, document.registry, custom, locations)


def print_stored(unit: Unit, registry: Registry, custom: bool, with_locations: bool) -> str:
    """IR that was read from bytecode, where every op has a location of its own."""
    return _print(unit, registry, custom, LocationSource("", 0, "") if with_locations else None)


def _print(unit: Unit, registry: Registry, custom: bool, locations: LocationSource | None) -> str:
    if custom:
        from irls.printer.custom import print_custom

        return print_custom(unit, registry, locations)
    from irls.printer.generic import print_unit

    return print_unit(unit, registry, locations)
