"""Value-typed views over ops: cheap to make, and equal when their op is the same."""

from irls.ir.core import Item, Op, Region, Value
from irls.ir.terms.attributes import (
    EMPTY_DICTIONARY,
    ArrayAttr,
    DictionaryAttr,
    TypeAttr,
    dictionary_attr,
    string_in,
    unwrapped,
)
from irls.ir.terms.locations import Location
from irls.ir.terms.term import Type
from irls.ir.terms.types import NONE, DialectType, FunctionType
from irls.ir.traits import FUNCTION_LIKE


def symbol_name(op: Op) -> str | None:
    return string_in(op.get("sym_name"))


class FunctionHandle:
    """Any function-like op."""

    def __init__(self, op: Op) -> None:
        self.op = op

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FunctionHandle) and other.op is self.op

    def __hash__(self) -> int:
        return hash(self.op)

    @staticmethod
    def of(op: Op) -> "FunctionHandle | None":
        return FunctionHandle(op) if op.has(FUNCTION_LIKE) else None

    @staticmethod
    def around(item: Item) -> "FunctionHandle | None":
        """The innermost function that is or holds `item`."""
        op = item if isinstance(item, Op) else item.parent_op
        while op is not None and not op.has(FUNCTION_LIKE):
            op = op.parent_op
        return None if op is None else FunctionHandle(op)

    @property
    def name(self) -> str:
        return symbol_name(self.op) or ""

    @property
    def type(self) -> Type | None:
        """None while the header is broken."""
        stored = self.op.get("function_type")
        found = stored.value if isinstance(stored, TypeAttr) else unwrapped(stored)
        return found if isinstance(found, Type) else None

    @property
    def argument_types(self) -> tuple[Type, ...]:
        type_ = self.type
        return type_.inputs if isinstance(type_, FunctionType) else _types(type_, "params", "inputs")

    @property
    def result_types(self) -> tuple[Type, ...]:
        type_ = self.type
        return type_.results if isinstance(type_, FunctionType) else _types(type_, "returnType", "results")

    @property
    def body(self) -> Region | None:
        """None for an external function."""
        regions = self.op.regions
        return regions[0] if regions and regions[0].block_count else None

    @property
    def is_external(self) -> bool:
        return self.body is None

    @property
    def arguments(self) -> tuple[Value, ...]:
        body = self.body
        entry = None if body is None else body.entry
        return () if entry is None else entry.arguments

    @property
    def location(self) -> Location | None:
        """None if the text gives none."""
        return self.op.location

    def argument_attributes(self, index: int) -> DictionaryAttr:
        return _dictionary_at(self.op.get("arg_attrs"), index)

    def result_attributes(self, index: int) -> DictionaryAttr:
        return _dictionary_at(self.op.get("res_attrs"), index)


def _dictionary_at(stored: object, index: int) -> DictionaryAttr:
    elements = stored.elements if isinstance(stored, ArrayAttr) else unwrapped(stored)
    element = unwrapped(elements[index]) if isinstance(elements, tuple) and index < len(elements) else None
    if isinstance(element, tuple):
        return dictionary_attr({string_in(pair[0]) or "": pair[1] for pair in element if isinstance(pair, tuple)})
    return element if isinstance(element, DictionaryAttr) else EMPTY_DICTIONARY


def _types(signature: Type | None, parameter: str, other_name: str) -> tuple[Type, ...]:
    """A part of a dialect's own function type, such as `!llvm.func`, where `void` means no result."""
    parameters = signature.parameters if isinstance(signature, DialectType) else {}
    stored = parameters.get(parameter, parameters.get(other_name))
    found = stored if isinstance(stored, tuple) else (stored,)
    return tuple([type_ for type_ in found if isinstance(type_, Type) and not _is_void(type_)])


def _is_void(type_: Type) -> bool:
    """By name, since any dialect may have such a type."""
    return type_ is NONE or (isinstance(type_, DialectType) and type_.mnemonic == "void")
