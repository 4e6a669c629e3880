"""The public Python API's read-only views of ops, values, blocks and regions."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from irls._api_terms import Attribute, Type
from irls.analysis.isolation import isolation_of, restarts_numbering
from irls.analysis.numbering import value_id
from irls.ir import core, handles
from irls.ir.forms import NO_PROPERTIES
from irls.ir.implicit import LocationSource
from irls.ir.runs import items_of, ops_of
from irls.ir.terms.locations import UNKNOWN_LOCATION
from irls.ir.unit import Unit
from irls.ir.walk import walk
from irls.specs.registry import Registry
from irls.workspace.document import Document
from irls.workspace.sizes import position_of


@dataclass(eq=False)
class ModuleState:
    """What the views of one module share. IR that was read from bytecode has no `document`."""

    unit: Unit
    registry: Registry
    document: Document | None
    locations: LocationSource

    @cached_property
    def walk_order(self) -> dict[core.Op, int]:
        return {op: index for index, op in enumerate(walk(self.unit.root))}


@dataclass(frozen=True, repr=False)
class Operation:
    """Two are equal if they are the same op."""

    _op: core.Op
    _state: ModuleState = field(compare=False)

    def __repr__(self) -> str:
        return f"Operation({self.name!r})"

    @property
    def name(self) -> str:
        return self._op.name

    @property
    def parent(self) -> "Operation | None":
        parent = self._op.parent_op
        return None if parent is None or self._op is self._state.unit.root else Operation(parent, self._state)

    @property
    def operand_types(self) -> list[Type]:
        return [Type(operand.type) for operand in self._op.operands]

    @property
    def result_types(self) -> list[Type]:
        return [Type(result.type) for result in self._op.results]

    @property
    def attributes(self) -> dict[str, Attribute]:
        """The discardable ones, in `{...}` of the generic form."""
        return {key: Attribute(value) for key, value in self._op.form.attributes.entries.items()}

    @property
    def properties(self) -> dict[str, Attribute]:
        """As in `<{...}>` of the generic form."""
        form = self._op.form
        if form.properties is NO_PROPERTIES:
            return {}
        entries = self._state.registry.descriptor(form.name).entries(form.properties.data)
        return {key: Attribute(value) for key, value in entries.items()}

    @property
    def location(self) -> Attribute:
        return Attribute(self._state.unit.resolve(self._state.locations.of_op(self._op)) or UNKNOWN_LOCATION)

    @property
    def operands(self) -> list["Value"]:
        return [Value(value, self._state) for value in self._op.operands]

    @property
    def results(self) -> list["Value"]:
        return [Value(value, self._state) for value in self._op.results]

    @property
    def regions(self) -> list["Region"]:
        return [Region(region, self._state) for region in self._op.regions]

    @property
    def successors(self) -> list["Block"]:
        return [Block(block, self._state) for block in self._op.successors]

    @property
    def position(self) -> tuple[int, int] | None:
        """The line and column of its name, from 1. None for an implicit op, and for one that was read from bytecode."""
        document = self._state.document
        return None if document is None or self._op.at == core.NO_TEXT else position_of(document, self._op)

    @property
    def is_isolated(self) -> bool:
        """As in bytecode: it has regions, and is declared isolated from above or captures nothing."""
        return bool(self._op.regions) and restarts_numbering(self._op)

    @property
    def captures(self) -> list["Value"]:
        """The outer values that its regions use, in order of first use."""
        found = isolation_of(self._op)
        return [] if found is None else [Value(value, self._state) for value in found.captures]

    def walk(self) -> Iterator["Operation"]:
        """This op and those inside it, each before its regions."""
        return (Operation(op, self._state) for op in walk(self._op))


@dataclass(frozen=True, repr=False)
class Value:
    """An op's result, or a block's argument."""

    _value: core.Value
    _state: ModuleState = field(compare=False)

    def __repr__(self) -> str:
        return f"Value({self.name or self.id!r})"

    @property
    def name(self) -> str | None:
        """As uses spell it, such as `%a` or `%a#1`. None if the text gives it none, and in bytecode."""
        return self._value.name or None

    @property
    def type(self) -> Type:
        return Type(self._value.type)

    @property
    def id(self) -> int:
        """Its number in bytecode."""
        number = value_id(self._value, self._state.unit)
        assert number is not None, "a module has no text that irls cannot read"
        return number

    @property
    def owner(self) -> "Operation | Block":
        owner = self._value.owner
        assert owner is not None, "a module has no undefined value"
        return Operation(owner, self._state) if isinstance(owner, core.Op) else Block(owner, self._state)

    @property
    def users(self) -> list[Operation]:
        """Each op that has it as an operand, once, in the order of `walk`."""
        users = sorted(set(self._value.users), key=self._state.walk_order.__getitem__)
        return [Operation(op, self._state) for op in users]


@dataclass(frozen=True, repr=False)
class Block:
    _block: core.Block
    _state: ModuleState = field(compare=False)

    def __repr__(self) -> str:
        return f"Block({self._block.label!r})"

    @property
    def arguments(self) -> list[Value]:
        return [Value(value, self._state) for value in self._block.arguments]

    @property
    def ops(self) -> list[Operation]:
        return [Operation(op, self._state) for op in ops_of(self._block)]

    @property
    def parent(self) -> "Region":
        assert self._block.region is not None, "a module has no undefined block"
        return Region(self._block.region, self._state)


@dataclass(frozen=True, repr=False)
class Region:
    _region: core.Region
    _state: ModuleState = field(compare=False)

    def __repr__(self) -> str:
        return f"Region(of={self.parent.name!r})"

    @property
    def blocks(self) -> list[Block]:
        return [Block(item, self._state) for item in items_of(self._region) if isinstance(item, core.Block)]

    @property
    def parent(self) -> Operation:
        assert self._region.owner is not None
        return Operation(self._region.owner, self._state)


@dataclass(frozen=True)
class Function:
    """Any function-like op, such as `func.func` or `llvm.func`."""

    op: Operation

    @property
    def name(self) -> str:
        return handles.FunctionHandle(self.op._op).name

    @property
    def argument_types(self) -> list[Type]:
        return [Type(type_) for type_ in handles.FunctionHandle(self.op._op).argument_types]

    @property
    def result_types(self) -> list[Type]:
        return [Type(type_) for type_ in handles.FunctionHandle(self.op._op).result_types]

    @property
    def is_external(self) -> bool:
        return handles.FunctionHandle(self.op._op).is_external

    @property
    def arguments(self) -> list[Value]:
        """Those of its entry block. An external function has none."""
        return [Value(value, self.op._state) for value in handles.FunctionHandle(self.op._op).arguments]

    @property
    def body(self) -> Region | None:
        body = handles.FunctionHandle(self.op._op).body
        return None if body is None else Region(body, self.op._state)
