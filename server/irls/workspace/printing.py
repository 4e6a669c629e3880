"""Documents and bytecode files as text that mlir-opt parses, or refused with the reason."""

from typing import Final

from irls.base.job import Job, finish
from irls.ir.implicit import LocationSource
from irls.ir.unit import Unit
from irls.lit.splitting import MARKER
from irls.specs.registry import Registry
from irls.workspace.document import Document
from irls.workspace.parts import Part
from irls.workspace.sizes import part_locations, refuse_unsound

# What mlir-opt writes between the outputs for the parts of a file.
PART_SEPARATOR: Final = MARKER + "\n"


def print_part(document: Document, part: Part, custom: bool = False, source_name: str | None = None) -> str:
    """A part of a settled document, with locations if it has a `source_name`. Raises `Refusal`."""
    return finish(part_text(document, part, custom, source_name))


def part_text(document: Document, part: Part, custom: bool = False, source_name: str | None = None) -> Job[str]:
    """`print_part` in slices."""
    refuse_unsound(document, part)
    locations = None if source_name is None else part_locations(document, part, source_name)
    return _text(part.unit, document.registry, custom, locations)


def print_stored(unit: Unit, registry: Registry, custom: bool, with_locations: bool) -> str:
    """IR that was read from bytecode, where every op has a location of its own."""
    return finish(_text(unit, registry, custom, LocationSource("", 0, "") if with_locations else None))


def text_for_reading(unit: Unit, registry: Registry) -> Job[str]:
    """As mlir-opt shows bytecode: a location for which an op's own syntax has no place is left out."""
    from irls.printer.custom import custom_text

    return custom_text(unit, registry, LocationSource("", 0, ""), every_location=False)


def _text(unit: Unit, registry: Registry, custom: bool, locations: LocationSource | None) -> Job[str]:
    if custom:
        from irls.printer.custom import custom_text

        return custom_text(unit, registry, locations)
    from irls.printer.generic import generic_text

    return generic_text(unit, registry, locations)
