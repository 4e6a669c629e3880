"""The facts about an op: its regions, isolation, properties and size."""

from dataclasses import dataclass
from typing import Final

from irls.analysis.isolation import isolation_of
from irls.analysis.numbering import first_value_id, numbering_root, value_id
from irls.bytecode.layout import ByteLayout
from irls.bytecode.report import costs
from irls.ide.hover.static_facts import describe
from irls.ir.core import Op
from irls.ir.forms import NO_PROPERTIES, OpForm
from irls.ir.handles import symbol_name
from irls.ir.terms.types import function_type
from irls.ir.unit import Unit
from irls.printer.terms import short_text
from irls.specs.properties.descriptors import Wording
from irls.specs.spec import OpSpec
from irls.workspace.document import Document

_PROPERTY_LENGTH: Final = 120
_SIGNATURE_LENGTH: Final = 240


@dataclass(frozen=True)
class IsolationFacts:
    isolated: bool | None
    declared: bool | None
    captures: list[str]
    # Unless it is isolated: the ID of its regions' first value, and where that numbering began.
    first_id: int | None
    scope: str | None


@dataclass(frozen=True)
class RegionFacts:
    """What is directly in the region."""

    blocks: int
    ops: int
    values: int


@dataclass(frozen=True)
class PropertyFacts:
    name: str
    decoded: str
    default: bool


@dataclass(frozen=True)
class RecordFacts:
    index: int
    # In hexadecimal, with spaces.
    bytes: str
    size: int
    users: int


@dataclass(frozen=True)
class OpFacts:
    name: str
    symbol: str | None
    # "known" if a pack defines it, "generic" if none does, "opaque" if its text could not be read.
    # With a tool: "tool" if only that could read it, "untied" if none of its ops is surely this one.
    status: str
    # Its operand and result types, unless it has none or they are unknown.
    type: str | None
    result_ids: list[int | None]
    regions: list[RegionFacts]
    isolation: IsolationFacts | None
    properties: list[PropertyFacts] | None
    record: RecordFacts | None
    size: costs.OpSize | None
    # The bytes of the table entries that nothing else uses.
    adds: int | None
    # Offsets, sizes and strides, or the number of iterations.
    static: list[str]
    summary: str | None
    description: str | None
    url: str | None
    # The ops inside it at any depth, as its lens counts them.
    op_count: int | None = None


def scope_name(op: Op) -> str:
    name = symbol_name(op)
    return op.name if name is None else f"@{name}"


def op_facts(document: Document, unit: Unit, op: Op, layout: ByteLayout | None) -> OpFacts:
    spec = op.form.name if isinstance(op.form.name, OpSpec) else None
    record = None if layout is None else costs.property_record(layout, op)
    return OpFacts(
        name=op.name,
        symbol=symbol_name(op),
        status="opaque" if op.form.opaque else "generic" if spec is None else "known",
        type=_signature(op.form),
        result_ids=_result_ids(unit, op),
        regions=[RegionFacts(region.block_count, region.op_count, region.value_count) for region in op.regions],
        isolation=_isolation(unit, op),
        properties=None if op.form.opaque else _properties(document, op),
        record=None
        if record is None
        else RecordFacts(record.index, record.data.hex(" "), len(record.data), record.users),
        size=None if layout is None else costs.op_size(layout, op),
        adds=None if layout is None else costs.added_bytes(layout, op),
        static=describe(op),
        summary=(spec and spec.summary) or None,
        description=(spec and spec.description) or None,
        url=(spec and spec.url) or None,
    )


def _signature(form: OpForm) -> str | None:
    if form.opaque or not (form.operand_types or form.result_types):
        return None
    return short_text(function_type(form.operand_types, form.result_types), _SIGNATURE_LENGTH)


def _result_ids(unit: Unit, op: Op) -> list[int | None]:
    first = value_id(op.results[0], unit) if op.results else None
    return [None if first is None else first + index for index in range(len(op.results))]


def _isolation(unit: Unit, op: Op) -> IsolationFacts | None:
    found = isolation_of(op)
    if found is None:
        return None
    first, scope = None, None
    if found.isolated is False:
        root = numbering_root(op.regions[0])
        first, scope = first_value_id(op.regions[0], unit), None if root is None else scope_name(root)
    return IsolationFacts(found.isolated, found.declared, [value.name for value in found.captures], first, scope)


def _properties(document: Document, op: Op) -> list[PropertyFacts]:
    if op.form.properties is NO_PROPERTIES:
        return []
    operands, results = ([value.name for value in values] for values in (op.operands, op.results))
    wording = Wording(lambda term: short_text(term, _PROPERTY_LENGTH), operands, results)
    facts = document.registry.descriptor(op.form.name).facts(op.form.properties.data, wording)
    return [PropertyFacts(*fact) for fact in facts]
