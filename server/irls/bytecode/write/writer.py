"""Writes the bytes that `mlir-opt` would, and records where each of them went.

The passes are: `outline` (flatten), `op_plans` (count), `tables` (rank), then one module per section. An outline can be
repaired after an edit. The later passes always run, since indices are ranked by use, but can leave out the bytes.
"""

from typing import Final

from irls.base.job import Job
from irls.bytecode import versions
from irls.bytecode.builtin_codes import SMALL_FLOATS_RELEASE
from irls.bytecode.layout import FILE_HEADER, SECTION_NAMES, ByteLayout, Section
from irls.bytecode.refusal import Refusal
from irls.bytecode.varint import BYTES, varint
from irls.bytecode.write.ir_section import FormBytes, IRSection, template
from irls.bytecode.write.losses import Losses
from irls.bytecode.write.op_plans import Planner
from irls.bytecode.write.options import EncodeOptions
from irls.bytecode.write.outline import Outline
from irls.bytecode.write.pools import Pools
from irls.bytecode.write.resources import ResourceSections
from irls.bytecode.write.sink import Chunk, Sink
from irls.bytecode.write.table_sections import EntrySections, name_section
from irls.bytecode.write.tables import Tables
from irls.bytecode.write.use_order import parsed_use_orders
from irls.ir.core import Value
from irls.ir.findings import Finding, Place
from irls.ir.implicit import LocationSource
from irls.ir.origin import UseOrder
from irls.ir.terms.attributes import string_bytes
from irls.ir.unit import Unit
from irls.specs.registry import Registry

__all__ = ["EncodeOptions", "Encoded", "Refusal", "write_bytecode"]

# The ops between two yields.
_SLICE: Final = 1024


class Encoded:
    """The file is `chunks` end to end. Large blobs are among them as they are, not as copies."""

    def __init__(self, layout: ByteLayout) -> None:
        self.chunks: list[Chunk] = []
        self.layout = layout
        self.warnings: list[Finding] = []

    @property
    def data(self) -> bytes:
        return b"".join(self.chunks)


def write_bytecode(
    unit: Unit, registry: Registry, options: EncodeOptions, locations: LocationSource | None
) -> Job[Encoded]:
    """Raises `Refusal` where the bytes are not certain. Without `locations`, implicit ones are unknown."""
    outline = yield from outline_unit(unit, options, locations)
    return (yield from write_outline(outline, registry, options, "" if locations is None else locations.name, True))


def outline_unit(unit: Unit, options: EncodeOptions, locations: LocationSource | None) -> Job[Outline]:
    _check(unit, options)
    outline = Outline(unit, locations, options.strip_locations)
    while outline.advance(_SLICE):
        yield
    outline.finish()
    return outline


def write_outline(
    outline: Outline, registry: Registry, options: EncodeOptions, file: str, with_bytes: bool
) -> Job[Encoded]:
    """Leaves the outline as it is. Without bytes, the result has its whole layout and no chunks."""
    unit = outline.unit
    origin = unit.origin
    dialect_versions = ({} if origin is None else origin.dialect_versions) | dict(options.dialect_versions)
    losses = Losses()
    orders: dict[Value, UseOrder] = {}
    if options.version >= versions.USE_ORDERS:
        orders = (yield from parsed_use_orders(outline)) if origin is None else origin.use_orders

    tables = Tables(outline, registry, file, options, dialect_versions, losses)
    planner = Planner(outline, tables, registry, options.version, origin, losses)
    while planner.advance(_SLICE):
        yield
    plans = planner.finish()
    for ranking in (tables.attributes, tables.types, tables.op_names):
        yield from ranking.rank()

    layout = ByteLayout(options.version, options.producer)
    pools = Pools(layout)
    resources = ResourceSections(unit, list(tables.resources), options.elide_resources, pools, layout)
    layout.inexact_dialects = losses.inexact_dialects
    registered = {} if origin is None else origin.registered
    names = name_section(tables, dialect_versions, registered, planner.unregistered, pools, layout)
    entries = EntrySections(outline, tables, file, pools, resources.indices, layout, with_bytes)
    yield from entries.write()
    templates: list[FormBytes] = []
    for start in range(0, len(plans), _SLICE // 4):
        templates += [template(plan, tables, entries, pools, layout) for plan in plans[start : start + _SLICE // 4]]
        yield
    body = IRSection(outline, planner, tables, templates, orders, layout, with_bytes)
    while body.advance(_SLICE):
        yield
    body.finish()
    resources.write(tables.dialects.get("builtin", 0))

    encoded = Encoded(layout)
    header = versions.MAGIC + varint(options.version) + string_bytes(options.producer) + b"\0"
    _add(encoded, FILE_HEADER, [header], len(header), 0)
    _add_section(encoded, versions.NAME_SECTION, names)
    _add_section(encoded, versions.ENTRY_SIZE_SECTION, entries.sizes)
    _add_section(encoded, versions.ENTRY_SECTION, entries.bodies)
    _add_section(encoded, versions.IR_SECTION, body.sink)
    _add_section(encoded, versions.RESOURCE_DIRECTORY_SECTION, resources.directory)
    _add_section(encoded, versions.RESOURCE_SECTION, resources.data, resources.alignment)
    _add_section(encoded, versions.STRING_SECTION, pools.string_section())
    if options.version >= versions.PROPERTIES:
        _add_section(encoded, versions.PROPERTY_SECTION, pools.property_section())
    _warn_of_old_version(unit, options.version, [name for name in dialect_versions if name in tables.dialects], losses)
    _warn_of_producer(unit, options.producer, losses)
    encoded.warnings = losses.findings(tables.resources)
    if not with_bytes:
        encoded.chunks = []
    return encoded


def _check(unit: Unit, options: EncodeOptions) -> None:
    if not 0 <= options.version <= versions.LATEST:
        raise Refusal(f"there is no bytecode version {options.version}; the latest is {versions.LATEST}")
    if "\0" in options.producer:
        raise Refusal("the producer string cannot hold a NUL")
    for finding in unit.syntax_errors.values():
        raise Refusal(finding.message, finding.place)


def _warn_of_old_version(unit: Unit, version: int, versioned: list[str], losses: Losses) -> None:
    place = Place(unit.root)
    if version < versions.USE_ORDERS and unit.origin is not None and unit.origin.use_orders:
        losses.add("lost-use-order", place, f"bytecode version {version} drops use-list orders; use 3 or later")
    if version < versions.DIALECT_VERSIONS and versioned:
        losses.add("lost-dialect-version", place, f"bytecode version 0 drops the version of `{versioned[0]}`")


def _warn_of_producer(unit: Unit, producer: str, losses: Losses) -> None:
    """Release 23 is followed as far as jaxlib needs."""
    release = versions.named_release(producer)
    if release not in (None, versions.DEFAULT_RELEASE, SMALL_FLOATS_RELEASE):
        message = (
            f"the producer string names MLIR {release}, but the properties are in the layouts of MLIR "
            f"{versions.DEFAULT_RELEASE}, which that release may reject or misread; set `tool` to get its own bytes"
        )
        losses.add("other-release", Place(unit.root), message)


def _add_section(encoded: Encoded, identifier: int, body: Sink, alignment: int = 1) -> None:
    length = varint(body.size())
    header = BYTES[identifier] + length
    padding = 0
    # A body that is aligned by chance gets no alignment field.
    if (encoded.layout.total + len(header)) % alignment:
        header = BYTES[identifier | versions.ALIGNED_SECTION] + length + varint(alignment)
        padding = -(encoded.layout.total + len(header)) % alignment
        header += versions.PADDING * padding
    _add(encoded, SECTION_NAMES[identifier], [header, *body.chunks()], len(header) + body.size(), padding)


def _add(encoded: Encoded, name: str, chunks: list[Chunk], size: int, padding: int) -> None:
    encoded.chunks += chunks
    encoded.layout.sections.append(Section(name, encoded.layout.total, size, padding))
    encoded.layout.total += size
