"""The `stablehlo` dialect, as jaxlib parses and prints it."""

from typing import Final

from irls.dialects.shared.clauses import (
    assignments,
    bind_assignments,
    colon_function_type,
    entry_arguments,
    integers_in_brackets,
    required,
    set_attribute,
    write_arguments,
    write_assignments,
    write_list,
    write_region,
)
from irls.dialects.shared.hlo_records import expect_text
from irls.dialects.stablehlo import clauses, terms, type_signatures
from irls.ir import runs
from irls.ir.build import new_op, set_arguments
from irls.ir.core import Op
from irls.ir.forms import OpName
from irls.ir.terms.attributes import DenseArrayAttr, dense_array_attr
from irls.ir.terms.dense import attribute_type
from irls.ir.terms.term import Attribute
from irls.ir.terms.types import I64, ShapedType, element_type, tensor_type
from irls.specs.extension import Extension
from irls.specs.formats.parameters import bare_array_text
from irls.specs.op_parser import Argument, OpParser, OpState, Steps, Use
from irls.specs.spec import OpSpec
from irls.specs.syntax_hooks import OP_PRINTER, OP_SYNTAX, NotPrintable, OpPrinter

EXTENSION: Final = Extension(clauses.EXTENSION, terms.EXTENSION, type_signatures.EXTENSION)


@EXTENSION.add(OP_SYNTAX, "stablehlo.constant")
def parse_constant(p: OpParser, op: OpState) -> None:
    if not p.accept("("):
        parse_typed_value(p, op)
        return
    # The long form, for a result whose type is not that of the value.
    p.expect(")")
    if p.accept("<"):
        op.properties = p.dictionary()
        p.expect(">")
    p.attr_dict(op)
    expect_text(p, ": () ->")
    op.result_types = [p.type()]


def parse_typed_value(p: OpParser, op: OpState) -> None:
    p.attr_dict(op)
    start = p.pos
    value = p.attribute()
    type_ = attribute_type(value)
    if not isinstance(type_, ShapedType):
        raise p.error("expected elements, such as `dense<1.0> : tensor<f32>`", start)
    set_attribute(p, op, "value", value)
    op.result_types = [type_]


@EXTENSION.add(OP_PRINTER, "stablehlo.constant")
def print_constant(out: OpPrinter, op: Op) -> None:
    out.attr_dict(op, ("value",))
    out.write(" ", required(op.get("value"), Attribute))


@EXTENSION.add(OP_SYNTAX, "stablehlo.while")
def parse_while(p: OpParser, op: OpState) -> Steps:
    arguments, uses = assignments(p)
    if uses:
        p.expect(":")
        op.result_types = p.types()
    bind_assignments(p, op, arguments, uses, op.result_types)
    p.attr_dict(op, keyword=True)
    for keyword in ("cond", "do"):
        p.expect_keyword(keyword)
        yield op.add_region(arguments)


@EXTENSION.add(OP_PRINTER, "stablehlo.while")
def print_while(out: OpPrinter, op: Op) -> None:
    condition, body = op.regions
    write_assignments(out, entry_arguments(condition), op.operands)
    if op.operands:
        write_list(out, " : ", op.form.operand_types)
    out.attr_dict(op, keyword=True)
    out.newline()
    write_region(out, "cond ", condition, arguments=False)
    write_region(out, " do ", body, arguments=False)


@EXTENSION.add(OP_SYNTAX, "stablehlo.reduce")
def parse_reduce(p: OpParser, op: OpState) -> Steps:
    inputs: list[Use] = []
    initial: list[Use] = []
    while not inputs or p.accept(",") or p.at("("):
        p.expect("(")
        inputs.append(p.operand())
        expect_text(p, "init:")
        initial.append(p.operand())
        p.expect(")")
    start = p.pos
    applied = p.keyword() if p.accept_keyword("applies") else ""
    if applied and (len(inputs) != 1 or not _is_reducer(p.op_name(applied))):
        raise p.error("`applies` needs one input, and a commutative `stablehlo` op with two operands", start)
    expect_text(p, "across dimensions =")
    op.attributes["dimensions"] = dense_array_attr(I64, integers_in_brackets(p))
    p.attr_dict(op)
    signature = colon_function_type(p)
    p.add_operands(op, inputs + initial, signature.inputs)
    op.result_types = list(signature.results)
    if applied:
        _generate_reducer(p, op, applied)
        return
    p.expect_keyword("reducer")
    pairs: list[list[Argument]] = []
    while p.at("("):
        start = p.pos
        pairs.append(p.arguments_in_parentheses(typed=True))
        if len(pairs[-1]) != 2:
            raise p.error("expected two arguments for each input", start)
    yield op.add_region([pair[side] for side in (0, 1) for pair in pairs])


def _is_reducer(name: OpName) -> bool:
    return isinstance(name, OpSpec) and name.dialect == "stablehlo" and name.has("Commutative")


def _generate_reducer(p: OpParser, op: OpState, applied: str) -> None:
    """All of it is at the op's own location, which is left for the driver to read again."""
    end = p.end
    location = p.trailing_location()
    p.advance_to(end)
    scalar = tensor_type((), element_type(op.operand_types[0]))
    region = op.add_region()
    set_arguments(region.header, [scalar, scalar], [location, location])
    combined = new_op(p.form(applied, [scalar, scalar], [scalar]), region.header.arguments, location)
    returned = new_op(p.form("stablehlo.return", [scalar]), combined.results, location)
    runs.fill(region, [region.header, combined, returned])


def _applied_op(op: Op) -> Op | None:
    """The one op of a body that `applies` can stand for."""
    body = runs.ops_in(op.regions[0])
    if len(op.operands) != 2 or len(body) != 2 or not _is_reducer(body[0].form.name) or body[0].form.attributes.entries:
        return None
    scalar = tensor_type((), element_type(op.form.operand_types[0]))
    plain = body[0].form.operand_types + body[0].form.result_types == (scalar,) * 3
    wired = body[0].operands == entry_arguments(op.regions[0]) and body[1].operands == body[0].results
    return body[0] if plain and wired and body[0].location is body[1].location is op.location else None


@EXTENSION.add(OP_PRINTER, "stablehlo.reduce")
def print_reduce(out: OpPrinter, op: Op) -> None:
    count = len(op.operands) // 2
    arguments = entry_arguments(op.regions[0])
    if len(arguments) != 2 * count:
        raise NotPrintable
    for index in range(count):
        out.write(", (" if index else "(", op.operands[index], " init: ", op.operands[count + index], ")")
    applied = _applied_op(op)
    if applied is not None:
        out.write(f" applies {applied.name}")
    out.write(" across dimensions = ", bare_array_text(required(op.get("dimensions"), DenseArrayAttr)))
    out.attr_dict(op, ("dimensions",))
    out.write(" : ")
    out.functional_type(op.form.operand_types, op.form.result_types)
    if applied is None:
        out.newline()
        out.write(" reducer")
        for index in range(count):
            write_arguments(out, arguments[index::count])
            out.write(" ")
        write_region(out, "", op.regions[0], arguments=False)
