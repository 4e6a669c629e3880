"""Clauses that several ops of the `spirv` dialect have."""

from irls.dialects.shared.clauses import attribute_of_kind, enum_text, required, type_of_kind
from irls.dialects.shared.enum_keywords import held_enum, holding
from irls.dialects.spirv.types import parameters_of
from irls.ir.core import Op
from irls.ir.terms.attributes import IntegerAttr, StringAttr
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import I32, NONE, DialectType
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import OpPrinter


def parse_quoted_value(p: OpParser, mnemonic: str) -> int:
    """A string with a case or flags of the enum that `#spirv.mnemonic` holds."""
    enum = held_enum(p, f"spirv.{mnemonic}")
    start = p.pos
    if p.peek() not in ('"', "#"):
        raise p.expected(f"a string with one of {enum.choices()}")
    value = enum.value_of(attribute_of_kind(p, StringAttr, "a string", NONE).value)
    if value is None:
        raise p.error(f"expected one of {enum.choices()}", start)
    return value


def parse_quoted_enum(p: OpParser, mnemonic: str) -> Attribute:
    return holding(p, f"spirv.{mnemonic}", parse_quoted_value(p, mnemonic))


def quoted_enum(op: Op, key: str) -> str:
    return f'"{enum_text(op, key)}"'


def parse_i32(p: OpParser) -> IntegerAttr:
    return attribute_of_kind(p, IntegerAttr, "an integer", I32)


def number_text(attribute: object) -> str:
    return str(required(attribute, IntegerAttr).value)


def parse_variable_end(p: OpParser, op: OpState) -> DialectType:
    """`bind(0, 1)` or `built_in("Name")` if any, the attributes, and the type of the pointer."""
    if p.accept_keyword("bind"):
        p.expect("(")
        op.attributes["descriptor_set"] = parse_i32(p)
        p.expect(",")
        op.attributes["binding"] = parse_i32(p)
        p.expect(")")
    elif p.accept_keyword("built_in"):
        p.expect("(")
        op.attributes["built_in"] = attribute_of_kind(p, StringAttr, "a string")
        p.expect(")")
    p.attr_dict(op)
    p.expect(":")
    start = p.pos
    pointer = type_of_kind(p, DialectType, "a `!spirv.ptr`")
    if not parameters_of(pointer, "ptr"):
        raise p.error("expected a `!spirv.ptr`", start)
    return pointer


def print_variable_end(out: OpPrinter, op: Op, pointer: Type, *elided: str) -> None:
    descriptor_set, binding, built_in = op.get("descriptor_set"), op.get("binding"), op.get("built_in")
    if descriptor_set is not None and binding is not None:
        out.write(f" bind({number_text(descriptor_set)}, {number_text(binding)})")
        elided += ("descriptor_set", "binding")
    elif isinstance(built_in, StringAttr):
        out.write(" built_in(", built_in, ")")
        elided += ("built_in",)
    out.attr_dict(op, elided)
    out.write(" : ", pointer)
