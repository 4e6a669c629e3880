"""What a plugin may use. A plugin is an installed module that the entry point group `irls.plugins` names.

Importing it registers what a dialect leaves to C++, through the hooks that the shipped dialects use. The names here are
public, with the members that the manual lists.
"""

from functools import partial as _partial
from typing import Any as _Any

from irls.analysis import fact_hooks as _facts
from irls.analysis.verifier import rules as _rules
from irls.analysis.verifier.rules import Invalid
from irls.base.diagnostic import InputError
from irls.bytecode.encoding import ENCODING as _ENCODING
from irls.bytecode.encoding import Encoding
from irls.bytecode.field_reader import FieldReader as _FieldReader
from irls.bytecode.field_writer import FieldWriter as _FieldWriter
from irls.dialects.shared import function_like as _function_like
from irls.ir.terms.attributes import DialectAttr as _DialectAttr
from irls.ir.terms.attributes import array_attr, dialect_attr, integer_attr, string_attr, symbol_ref_attr, type_attr
from irls.ir.terms.types import DialectType as _DialectType
from irls.ir.terms.types import dialect_type, integer_type
from irls.specs import syntax_hooks as _syntax
from irls.specs.op_parser import OpParser, OpState
from irls.specs.plugins import PLUGINS as _PLUGINS
from irls.specs.properties.custom import CustomDescriptor as _CustomDescriptor
from irls.specs.properties.custom import PropertyKind
from irls.specs.properties.descriptors import PROPERTY_KIND as _PROPERTY_KIND
from irls.specs.syntax_hooks import Slot
from irls.syntax.terms import TermParser

__all__ = [
    "Encoding",
    "InputError",
    "Invalid",
    "OpParser",
    "OpState",
    "PropertyKind",
    "Slot",
    "TermParser",
    "add_encoding",
    "add_function_syntax",
    "add_property_kind",
    "array_attr",
    "attribute_syntax",
    "build_term",
    "dialect_attr",
    "dialect_type",
    "directive",
    "directive_printer",
    "hover_facts",
    "integer_attr",
    "integer_type",
    "op_check",
    "op_printer",
    "op_syntax",
    "string_attr",
    "symbol_ref_attr",
    "type_attr",
    "type_syntax",
]

# Decorators that take names: `dialect.op`, `dialect.Directive`, `dialect.mnemonic`.
op_syntax = _partial(_PLUGINS.add, _syntax.OP_SYNTAX)
op_printer = _partial(_PLUGINS.add, _syntax.OP_PRINTER)
directive = _partial(_PLUGINS.add, _syntax.DIRECTIVE)
directive_printer = _partial(_PLUGINS.add, _syntax.DIRECTIVE_PRINTER)
type_syntax = _partial(_PLUGINS.add, _syntax.TYPE_SYNTAX)
attribute_syntax = _partial(_PLUGINS.add, _syntax.ATTRIBUTE_SYNTAX)
op_check = _partial(_PLUGINS.add, _rules.OP_CHECK)
hover_facts = _partial(_PLUGINS.add, _facts.HOVER_FACTS)


def add_function_syntax(*names: str) -> None:
    """Read and print these ops as `func.func` is, which is what MLIR's `parseFunctionOp` does."""
    op_syntax(*names)(_function_like.parse_function)
    op_printer(*names)(_function_like.print_function)


def add_property_kind(storage_type: str, kind: PropertyKind) -> None:
    """Define the native properties whose C++ storage type is spelt `storage_type`. A second call changes nothing."""
    _PLUGINS.add(_PROPERTY_KIND, storage_type)(_CustomDescriptor(storage_type, kind))


def add_encoding(dialect: str, encoding: Encoding) -> None:
    """Store the dialect's types and attributes as its `BytecodeDialectInterface` does."""
    write = encoding.write

    def write_parsed(term: _Any, writer: _FieldWriter) -> bool:
        # Without its pack a term is only text, and has no parameters to write.
        return write is not None and isinstance(term, _DialectType | _DialectAttr) and write(term, writer)

    _PLUGINS.add(_ENCODING, dialect)(encoding._replace(write=write_parsed))


def build_term(reader: _FieldReader, name: str, parameters: dict[str, object]) -> _Any:
    """For an encoding: the type `!dialect.mnemonic` or attribute `#dialect.mnemonic`, spelt by its declarative format.

    None if no pack gives it one, and the entry is then kept as the bytes that it is.
    """
    dialect, _, mnemonic = name[1:].partition(".")
    registry = reader.registry
    spec = registry.type_spec(dialect, mnemonic) if name[0] == "!" else registry.attribute_spec(dialect, mnemonic)
    return None if spec is None else registry.build_term(spec, parameters)
