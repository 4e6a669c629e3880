"""The `shape` dialect."""

from typing import Final

from irls.dialects.shared.clauses import (
    add_operand,
    all_elements,
    attribute_of_kind,
    colon_type,
    optional_arrow_types,
    required,
    set_attribute,
    terminated_region,
    write_arrow_types,
    write_list,
    write_region,
)
from irls.dialects.shared.function_like import parse_function, parse_name, print_function, print_name
from irls.ir.core import Op
from irls.ir.terms.attributes import ArrayAttr, DenseElementsAttr, DictionaryAttr, IntegerAttr
from irls.ir.terms.dense import dense_from_values
from irls.ir.terms.types import INDEX, dialect_type, tensor_type
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps
from irls.specs.syntax_hooks import OP_PRINTER, OP_SYNTAX, OpPrinter

EXTENSION: Final = Extension()

EXTENSION.add(OP_SYNTAX, "shape.func")(parse_function)
EXTENSION.add(OP_PRINTER, "shape.func")(print_function)


@EXTENSION.add(OP_SYNTAX, "shape.assuming")
def parse_assuming(p: OpParser, op: OpState) -> Steps:
    add_operand(op, p.operand(), dialect_type("shape", "witness", (), {}))
    op.result_types = optional_arrow_types(p)
    yield terminated_region(p, op, "shape.assuming_yield")
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "shape.assuming")
def print_assuming(out: OpPrinter, op: Op) -> None:
    out.write(" ", op.operands[0])
    if op.results:
        write_list(out, " -> (", op.form.result_types, ")")
    write_region(out, " ", op.regions[0], terminator=False)
    out.attr_dict(op)


@EXTENSION.add(OP_SYNTAX, "shape.const_shape")
def parse_constant(p: OpParser, op: OpState) -> None:
    p.attr_dict(op)
    start = p.pos
    listed = attribute_of_kind(p, ArrayAttr, "extents such as `[1, 2]`").elements
    extents = [extent.value for extent in listed if isinstance(extent, IntegerAttr)]
    if len(extents) != len(listed):
        raise p.error("extents must be integers", start)
    set_attribute(p, op, "shape", dense_from_values(tensor_type((len(extents),), INDEX), extents))
    op.result_types = [colon_type(p)]


@EXTENSION.add(OP_PRINTER, "shape.const_shape")
def print_constant(out: OpPrinter, op: Op) -> None:
    out.attr_dict(op, ("shape",))
    write_list(out, " [", [str(extent) for extent in all_elements(required(op.get("shape"), DenseElementsAttr))], "]")
    write_list(out, " : ", op.form.result_types)


@EXTENSION.add(OP_SYNTAX, "shape.reduce")
def parse_reduce(p: OpParser, op: OpState) -> Steps:
    uses = p.operands_in("(", ")")
    shape = colon_type(p)
    op.result_types = optional_arrow_types(p)
    p.add_operands(op, uses, [shape, *op.result_types])
    yield op.add_region()
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "shape.reduce")
def print_reduce(out: OpPrinter, op: Op) -> None:
    write_list(out, "(", op.operands, ") : ")
    out.write(op.operands[0].type)
    write_arrow_types(out, op.form.result_types)
    write_region(out, " ", op.regions[0])
    out.attr_dict(op)


@EXTENSION.add(OP_SYNTAX, "shape.function_library")
def parse_library(p: OpParser, op: OpState) -> Steps:
    parse_name(p, op)
    p.attr_dict(op, keyword=True)
    yield op.add_region()
    p.expect_keyword("mapping")
    set_attribute(p, op, "mapping", p.dictionary())


@EXTENSION.add(OP_PRINTER, "shape.function_library")
def print_library(out: OpPrinter, op: Op) -> None:
    print_name(out, op)
    out.attr_dict(op, ("sym_name", "mapping"), keyword=True)
    write_region(out, " ", op.regions[0])
    out.write(" mapping ", required(op.get("mapping"), DictionaryAttr))
