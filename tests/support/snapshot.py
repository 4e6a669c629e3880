"""Everything observable about a document, as plain data, so that two can be compared."""

from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.bytecode.layout import ATTRIBUTES
from irls.bytecode.write.writer import EncodeOptions
from irls.ir.core import Block, Op
from irls.ir.runs import items_of
from irls.ir.unit import Alias, Metadata
from irls.ir.walk import nested_items
from irls.workspace.sizes import encode_part


def snapshot(document, with_bytes=True):
    return [row for part in document.parts for row in _part(document, part, with_bytes)]


def _part(document, part, with_bytes):
    unit = part.unit
    items = nested_items([unit.top])
    number = {item: index for index, item in enumerate(items)}

    def numbers(some):
        return sorted(number[item] for item in some)

    def value(v):
        # Before it has an item of its own, a header block is known by its region's op.
        owner = v.owner if v.owner is None or v.owner in number else v.owner.region.owner
        return v.name, v.type, number.get(owner), v.index

    def defined(values):
        return [(value(v), numbers(v.users)) for v in values]

    yield "part", part.start, part.end, part.dump
    assert unit.body.width == unit.top.width == part.end - part.start
    for item in items:
        yield "item", number[item], type(item).__name__, item.width, item.at, sorted(item.aliases)
        if isinstance(item, Op):
            form = item.form
            yield "op", item.name, form.operand_types, form.attributes, form.properties.data, form.opaque, item.location
            yield "links", number.get(item.block), [value(v) for v in item.operands], defined(item.results)
            yield "successors", [(block.label, number.get(block)) for block in item.successors]
            for region in item.regions:
                assert region.owner is item
                assert region.width == sum(inner.width for inner in items_of(region)) + region.tail
                yield "region", region.at, region.width, region.tail, region.captures, region.default_dialect
                yield "counts", region.op_count, region.block_count, region.value_count
                yield "names", sorted((name, value(v)[2:]) for name, v in region.names.items())
                yield "labels", sorted((label, number[block]) for label, block in region.labels.items())
                yield "guesses", defined((region.guesses or {}).values())
        elif isinstance(item, Block):
            yield "block", item.label, defined(item.arguments), item.argument_ats, item.argument_locations
            yield "predecessors", numbers(item.users)
        elif isinstance(item, Alias):
            yield "alias", item.name, item.value
        elif isinstance(item, Metadata):
            yield "resources", item.resources
    for table in (unit.aliases, unit.alias_readers, unit.location_readers):
        yield "table", sorted((name, numbers(found)) for name, found in table.items())
    for table in (unit.undefined, unit.undefined_labels):
        yield "undefined", sorted((name, numbers(found.users)) for name, found in table.items())
    yield "duplicates", sorted([value(v)[2:] for v in values] for values in unit.duplicates.values())
    yield "duplicate labels", sorted(numbers(blocks) for blocks in unit.duplicate_labels.values())
    yield "sets", numbers(unit.opaque_ops), numbers(unit.unsure), [number[item] for item in unit.metadata]
    yield "guessed", sorted((name, len(values)) for name, values in unit.guesses.items())
    diagnostics = [document.diagnostic(finding) for finding in document.findings(part)]
    for diagnostic in sorted(diagnostics, key=lambda found: (found.span, found.code, found.message)):
        assert diagnostic.code != "internal-error", diagnostic.message
        yield "diagnostic", diagnostic
    if with_bytes:
        try:
            sized = finish(encode_part(document, part, EncodeOptions(), "a.mlir", with_bytes=False))
        except InputError:
            yield ("refused",)
            return
        written = finish(encode_part(document, part, EncodeOptions(), "a.mlir"))
        rows = list(_layout(sized.layout, number))
        assert rows == list(_layout(written.layout, number)) and sized.layout.total == len(written.data)
        yield from rows
        yield "bytes", written.data


def _layout(layout, number):
    yield "sections", layout.total, layout.sections, layout.strings, layout.records
    yield "ops", [number[op] for op in layout.ops], layout.ends, layout.locations, layout.argument_nodes
    yield "sizes", layout.own, layout.totals
    yield "shapes", [(shape.name, shape.nodes, shape.record) for shape in layout.shapes]
    for table in layout.tables:
        yield "rows", table.sizes, table.references, table.dialects, table.textual
    yield "terms", [layout.term_at(ATTRIBUTES, index) for index in layout.locations]
