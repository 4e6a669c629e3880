"""The modules of the `spirv` dialect, and the ops that stand directly in one."""

from typing import Final

from irls.dialects.shared.clauses import (
    attribute_of_kind,
    colon_type,
    dialect_attribute,
    enum_text,
    required,
    set_attribute,
    write_list,
    write_region,
)
from irls.dialects.shared.enum_keywords import enum_case
from irls.dialects.shared.function_like import (
    add_signature_attributes,
    parse_name,
    parse_optional_body,
    parse_signature,
    print_attributes_and_body,
    print_name,
    print_signature,
)
from irls.dialects.spirv.clauses import (
    number_text,
    parse_i32,
    parse_quoted_enum,
    parse_variable_end,
    print_variable_end,
    quoted_enum,
)
from irls.dialects.spirv.types import parse_enum_keyword
from irls.ir.core import Op
from irls.ir.handles import FunctionHandle
from irls.ir.terms.attributes import ArrayAttr, IntegerAttr, SymbolRefAttr, TypeAttr, array_attr, type_attr
from irls.ir.terms.lookalike_types import graph_type
from irls.ir.terms.term import Attribute
from irls.ir.terms.types import I64
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps
from irls.specs.syntax_hooks import OP_PRINTER, OP_SYNTAX, OpPrinter

EXTENSION: Final = Extension()


def _parse_reference(p: OpParser) -> Attribute:
    start = p.pos
    found = attribute_of_kind(p, SymbolRefAttr, "a symbol such as `@name`")
    if found.nested:
        raise p.error("expected a symbol without `::`", start)
    return found


def _parse_more_references(p: OpParser, *first: Attribute) -> ArrayAttr:
    references = list(first)
    while p.accept(","):
        references.append(_parse_reference(p))
    return array_attr(tuple(references))


@EXTENSION.add(OP_SYNTAX, "spirv.module")
def parse_module(p: OpParser, op: OpState) -> Steps:
    if p.peek() == "@":
        parse_name(p, op)
    for key in ("addressing_model", "memory_model"):
        op.attributes[key] = enum_case(p, f"spirv.{key}", parse_enum_keyword(p, key))
    if p.accept_keyword("requires"):
        op.attributes["vce_triple"] = dialect_attribute(p, "spirv.vce")
    p.attr_dict(op, keyword=True)
    body = op.add_region()
    body.needs_block = True
    yield body


@EXTENSION.add(OP_PRINTER, "spirv.module")
def print_module(out: OpPrinter, op: Op) -> None:
    if op.get("sym_name") is not None:
        print_name(out, op)
    out.write(f" {enum_text(op, 'addressing_model')} {enum_text(op, 'memory_model')}")
    triple = op.get("vce_triple")
    if isinstance(triple, Attribute):
        out.write(" requires ", triple)
    out.attr_dict(op, ("sym_name", "addressing_model", "memory_model", "vce_triple"), keyword=True)
    write_region(out, " ", op.regions[0])


@EXTENSION.add(OP_SYNTAX, "spirv.func", "spirv.ARM.Graph")
def parse_function(p: OpParser, op: OpState) -> Steps:
    parse_name(p, op)
    signature = parse_signature(p)
    if op.name.name == "spirv.func":
        op.attributes["function_type"] = type_attr(signature.type)
        op.attributes["function_control"] = parse_quoted_enum(p, "function_control")
    else:
        op.attributes["function_type"] = type_attr(graph_type(signature.inputs, tuple(signature.results)))
    p.attr_dict(op, keyword=True)
    add_signature_attributes(p, op, signature)
    yield from parse_optional_body(p, op, signature.arguments)


@EXTENSION.add(OP_PRINTER, "spirv.func", "spirv.ARM.Graph")
def print_function(out: OpPrinter, op: Op) -> None:
    print_name(out, op)
    function = FunctionHandle(op)
    print_signature(out, op, function.argument_types, function.result_types, function.body)
    if op.name == "spirv.func":
        out.write(" ", quoted_enum(op, "function_control"))
    print_attributes_and_body(out, op, ("function_control",))


@EXTENSION.add(OP_SYNTAX, "spirv.EntryPoint", "spirv.ARM.GraphEntryPoint")
def parse_entry_point(p: OpParser, op: OpState) -> None:
    if op.name.name == "spirv.EntryPoint":
        op.attributes["execution_model"] = parse_quoted_enum(p, "execution_model")
    op.attributes["fn"] = _parse_reference(p)
    op.attributes["interface"] = _parse_more_references(p)


@EXTENSION.add(OP_PRINTER, "spirv.EntryPoint", "spirv.ARM.GraphEntryPoint")
def print_entry_point(out: OpPrinter, op: Op) -> None:
    if op.name == "spirv.EntryPoint":
        out.write(" ", quoted_enum(op, "execution_model"))
    write_list(out, " ", [required(op.get("fn"), SymbolRefAttr), *required(op.get("interface"), ArrayAttr).elements])


@EXTENSION.add(OP_SYNTAX, "spirv.ExecutionMode")
def parse_execution_mode(p: OpParser, op: OpState) -> None:
    op.attributes["fn"] = _parse_reference(p)
    op.attributes["execution_mode"] = parse_quoted_enum(p, "execution_mode")
    values: list[Attribute] = []
    while p.accept(","):
        values.append(parse_i32(p))
    op.attributes["values"] = array_attr(tuple(values))


@EXTENSION.add(OP_PRINTER, "spirv.ExecutionMode")
def print_execution_mode(out: OpPrinter, op: Op) -> None:
    out.write(" ", required(op.get("fn"), SymbolRefAttr))
    values = [number_text(value) for value in required(op.get("values"), ArrayAttr).elements]
    write_list(out, " ", [quoted_enum(op, "execution_mode"), *values])


@EXTENSION.add(OP_SYNTAX, "spirv.GlobalVariable")
def parse_global(p: OpParser, op: OpState) -> None:
    parse_name(p, op)
    if p.accept_keyword("initializer"):
        p.expect("(")
        op.attributes["initializer"] = _parse_reference(p)
        p.expect(")")
    set_attribute(p, op, "type", type_attr(parse_variable_end(p, op)))


@EXTENSION.add(OP_PRINTER, "spirv.GlobalVariable")
def print_global(out: OpPrinter, op: Op) -> None:
    print_name(out, op)
    initializer = op.get("initializer")
    if isinstance(initializer, Attribute):
        out.write(" initializer(", initializer, ")")
    print_variable_end(out, op, required(op.get("type"), TypeAttr).value, "sym_name", "initializer", "type")


@EXTENSION.add(OP_SYNTAX, "spirv.SpecConstant")
def parse_specialization(p: OpParser, op: OpState) -> None:
    parse_name(p, op)
    if p.accept_keyword("spec_id"):
        p.expect("(")
        op.attributes["spec_id"] = attribute_of_kind(p, IntegerAttr, "an integer")
        p.expect(")")
    p.expect("=")
    op.attributes["default_value"] = p.attribute()


@EXTENSION.add(OP_PRINTER, "spirv.SpecConstant")
def print_specialization(out: OpPrinter, op: Op) -> None:
    print_name(out, op)
    number = op.get("spec_id")
    if isinstance(number, IntegerAttr):
        out.write(" spec_id(", str(number.value) if number.type is I64 else number, ")")
    out.write(" = ", required(op.get("default_value"), Attribute))


@EXTENSION.add(OP_SYNTAX, "spirv.SpecConstantComposite", "spirv.EXT.SpecConstantCompositeReplicate")
def parse_composite_specialization(p: OpParser, op: OpState) -> None:
    parse_name(p, op)
    p.expect("(")
    first = _parse_reference(p)
    if op.name.name == "spirv.SpecConstantComposite":
        op.attributes["constituents"] = _parse_more_references(p, first)
    else:
        op.attributes["constituent"] = first
    p.expect(")")
    op.attributes["type"] = type_attr(colon_type(p))


@EXTENSION.add(OP_PRINTER, "spirv.SpecConstantComposite", "spirv.EXT.SpecConstantCompositeReplicate")
def print_composite_specialization(out: OpPrinter, op: Op) -> None:
    print_name(out, op)
    listed = op.get("constituents")
    parts = listed.elements if isinstance(listed, ArrayAttr) else [required(op.get("constituent"), SymbolRefAttr)]
    write_list(out, " (", parts, ") : ")
    out.write(required(op.get("type"), TypeAttr).value)
