"""Reads bytecode of any version: into IR, or only far enough to say where its bytes go.

Both raise `DamagedBytecode` for a file that breaks the format, and `Refusal` for one that needs
knowledge that we lack.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from irls.base.job import Job
from irls.base.wording import in_backticks
from irls.bytecode.builtin_codes import FILE_POSITION
from irls.bytecode.encoding import Encoding
from irls.bytecode.layout import ATTRIBUTES, RECORDS, STRINGS, TABLE_BITS, TABLE_MASK, TYPES, ByteLayout, node
from irls.bytecode.read.container import BytecodeFile
from irls.bytecode.read.decoder import Decoder
from irls.bytecode.read.ir_builder import IRBuilder
from irls.bytecode.read.producer import NEEDS_ITS_TOOL
from irls.bytecode.read.records import FormReader
from irls.bytecode.read.scan import IrScanner, StoredShape
from irls.bytecode.refusal import Refusal
from irls.bytecode.varint import varint
from irls.bytecode.versions import DEFAULT_RELEASE
from irls.ir.origin import Origin
from irls.ir.terms.attributes import EncodedAttr
from irls.ir.terms.types import EncodedType
from irls.ir.unit import Metadata, Unit
from irls.specs.registry import Registry

_SLICE: Final = 512
# The longest `file:line:column` entry.
_POSITION_SIZE: Final = 28


class Loaded:
    """`opaque` says why the IR has parts that cannot be printed or written again, if it has any."""

    def __init__(self, unit: Unit, layout: ByteLayout, opaque: str | None) -> None:
        self.unit = unit
        self.layout = layout
        self.opaque = opaque


def read_bytecode(
    data: bytes | memoryview, registry: Registry, callbacks: tuple[Encoding, ...] = (), as_written: bool = False
) -> Job[Loaded]:
    """The IR refers to `data` for its large blobs. Its ops are `registry`'s, whichever release wrote them.

    With `as_written`, those of another release are not: they count as unregistered, and print as their producer's.
    """
    file = BytecodeFile(data)
    yield
    decoder = Decoder(file, registry, callbacks, False, as_written)
    forms = FormReader(decoder)
    unit = Unit(registry.make_form(registry.op("builtin.module"), (), (), {}))
    unit.rooted = True
    origin = unit.origin = Origin(file.layout.producer, file.layout.version, decoder.producer.release)
    origin.dialect_versions = file.dialect_versions
    origin.registered = {name.name: name.registered for name in file.op_names if name.registered is not None}
    if file.resources or file.external_groups:
        unit.metadata.append(Metadata(tuple(file.resources)))
        unit.metadata[0].external_groups = tuple(file.external_groups)

    builder = IRBuilder(unit, origin, decoder, forms)
    scanner = IrScanner(file, builder)
    while scanner.advance(_SLICE):
        yield
    builder.close_region()
    for start in range(0, len(builder.ops), _SLICE):
        builder.complete(start, start + _SLICE)
        yield
    builder.check_use_orders()
    file.layout.ops = builder.ops
    yield from _link(decoder, forms, scanner, range(decoder.counts[ATTRIBUTES]))
    file.layout.term_indices = decoder.indices()
    origin.as_written, origin.changed, origin.doubts = decoder.as_written, forms.changed, _doubts(decoder, forms)
    return Loaded(unit, file.layout, _opaque_reason(decoder, forms, scanner))


def skim_bytecode(file: BytecodeFile, registry: Registry) -> Job[list[int]]:
    """Complete `file.layout`, and return where each op starts.

    It builds no IR, leaves weights unread, and bears with records that do not fit.
    """
    scanner = IrScanner(file, None)
    while scanner.advance(_SLICE):
        yield
    decoder = Decoder(file, registry, (), True)
    forms = FormReader(decoder)
    attributes = _skim_positions(file) if file.trace is None else range(decoder.counts[ATTRIBUTES])
    yield from _link(decoder, forms, scanner, attributes)
    return scanner.starts


def _skim_positions(file: BytecodeFile) -> list[int]:
    """Account for the `file:line:column` entries of the commonest file, of which there may be one per op.

    They get the table's `usual_children`, and no term until one is asked for. Returns the other attributes.
    """
    table = file.layout.tables[ATTRIBUTES]
    starts = file.entry_starts[ATTRIBUTES]
    count = len(starts) - 1
    view = file.view
    code = varint(FILE_POSITION)[0]
    # The first byte of each position's file name, or 0. A name that so many refer to has a one-byte index.
    names = [0] * count
    for dialect, first, end in table.stretches():
        for index in range(first, end if dialect == "builtin" else first):
            start = starts[index]
            if 4 <= starts[index + 1] - start <= _POSITION_SIZE and view[start] == code:
                names[index] = view[start + 1]
    for index in table.textual:
        names[index] = 0
    commonest = max(range(1, min(2 * count, 256), 2), key=Counter(names).__getitem__, default=1)
    others = [index for index in range(count) if names[index] != commonest]
    if len(others) < count:
        table.usual_children = [node(ATTRIBUTES, commonest >> 1)]
        table.references[commonest >> 1] += count - len(others)
    return others


def _link(decoder: Decoder, forms: FormReader, scanner: IrScanner, attributes: Sequence[int]) -> Job[None]:
    """Find out what the ops, the types and these attributes refer to, and count the references to each row."""
    layout = decoder.file.layout
    layout.term_at = decoder.term
    for table, indices in ((ATTRIBUTES, attributes), (TYPES, range(decoder.counts[TYPES]))):
        for start in range(0, len(indices), _SLICE):
            for index in indices[start : start + _SLICE]:
                decoder.term(table, index)
                _count(layout, layout.tables[table].children_of(index), 1)
            yield
    for position, stored in enumerate(scanner.stored.values()):
        _link_shape(layout, forms, stored)
        if position % _SLICE == 0:
            yield
    for nodes in layout.argument_nodes.values():
        _count(layout, nodes, 1)
    references = layout.tables[ATTRIBUTES].references
    for location in layout.locations:
        references[location] += 1
    layout.complete = layout.complete and not decoder.met_opaque


def _link_shape(layout: ByteLayout, forms: FormReader, stored: StoredShape) -> None:
    shape = stored.shape
    try:
        if shape.record >= 0:
            record = forms.record(stored)
            layout.complete = layout.complete and not record.is_opaque()
            shape.nodes += [child for child in record.children if child & TABLE_MASK != STRINGS]
            if shape.record not in layout.tables[RECORDS].children:
                strings = [child for child in record.children if child & TABLE_MASK == STRINGS]
                layout.tables[RECORDS].children[shape.record] = strings
                _count(layout, strings, 1)
        shape.name_symbol(forms.inherent(stored, "sym_name"))
    except Refusal:
        layout.complete = False
    _count(layout, shape.nodes, stored.count)


def _count(layout: ByteLayout, nodes: list[int], times: int) -> None:
    for found in nodes:
        layout.tables[found & TABLE_MASK].references[found >> TABLE_BITS] += times


def _doubts(decoder: Decoder, forms: FormReader) -> list[str]:
    producer = decoder.producer.name
    doubts = [
        f"`{producer}` wrote `{text[:80]}{'...' * (len(text) > 80)}`, which MLIR {DEFAULT_RELEASE} does not parse"
        for text in ([] if decoder.as_written else decoder.unparsed)
    ]
    if forms.assumed:
        doubts.append(
            f"irls lacks the layouts that `{producer}` has for {in_backticks(forms.assumed)}, and has named their "
            f"properties after those of a release that they fit; to be sure, {NEEDS_ITS_TOOL}"
        )
    return doubts


def _opaque_reason(decoder: Decoder, forms: FormReader, scanner: IrScanner) -> str | None:
    for term in decoder.terms.values():
        if isinstance(term, (EncodedAttr, EncodedType)):
            return (
                f"the file has entries in a binary encoding of the `{term.dialect}` dialect, which is not known; "
                f"{NEEDS_ITS_TOOL}"
            )
    for stored in scanner.stored.values():
        if stored.shape.record >= 0 and forms.record(stored).is_opaque():
            return (
                f"there is no pack for `{stored.shape.name}`, so the layout of its properties is not known; "
                f"{NEEDS_ITS_TOOL}"
            )
    return None
