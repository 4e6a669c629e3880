"""What a plugin may use. A plugin is an installed module that the entry point group `irls.plugins` names.

Importing it registers what a dialect leaves to C++. The names here are public, with the members that the manual lists.
"""

from irls.base.diagnostic import InputError
from irls.dialects.shared import function_like as _function_like
from irls.ir.terms.attributes import array_attr, dialect_attr, integer_attr, string_attr, symbol_ref_attr, type_attr
from irls.ir.terms.types import dialect_type, integer_type
from irls.specs import extension as _tables
from irls.specs.extension import Slot
from irls.specs.op_parser import OpParser, OpState
from irls.specs.properties.custom import CustomDescriptor as _CustomDescriptor
from irls.specs.properties.custom import PropertyKind
from irls.specs.properties.descriptors import DESCRIPTORS as _DESCRIPTORS
from irls.syntax.terms import TermParser

__all__ = [
    "InputError",
    "OpParser",
    "OpState",
    "PropertyKind",
    "Slot",
    "TermParser",
    "add_function_syntax",
    "add_property_kind",
    "array_attr",
    "attribute_syntax",
    "dialect_attr",
    "dialect_type",
    "directive",
    "integer_attr",
    "integer_type",
    "op_syntax",
    "string_attr",
    "symbol_ref_attr",
    "type_attr",
    "type_syntax",
]

# Decorators that take names: `dialect.op`, `dialect.Directive`, `dialect.mnemonic`.
op_syntax = _tables.OP_SYNTAXES.add
directive = _tables.DIRECTIVES.add
type_syntax = _tables.TYPE_SYNTAXES.add
attribute_syntax = _tables.ATTRIBUTE_SYNTAXES.add


def add_function_syntax(*names: str) -> None:
    """Read and print these ops as `func.func` is, which is what MLIR's `parseFunctionOp` does."""
    _tables.OP_SYNTAXES.add(*names)(_function_like.parse_function)
    _tables.OP_PRINTERS.add(*names)(_function_like.print_function)


def add_property_kind(storage_type: str, kind: PropertyKind) -> None:
    """Define the native properties whose C++ storage type is spelt `storage_type`. A second call changes nothing."""
    _DESCRIPTORS.setdefault(storage_type, _CustomDescriptor(storage_type, kind))
