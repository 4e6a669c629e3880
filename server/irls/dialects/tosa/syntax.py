"""The syntax of the `tosa` dialect."""

from typing import Final

from irls.dialects.shared.clauses import (
    add_operand,
    all_elements,
    assignments,
    attribute_spelled,
    colon_function_type,
    colon_type,
    entry_arguments,
    optional_arrow_types,
    required,
    set_attribute,
    type_of_kind,
    types_of,
    write_arrow_types,
    write_assignments,
    write_list,
)
from irls.dialects.shared.control_flow import parse_branches, parse_while, print_branches, print_while
from irls.ir.core import Op
from irls.ir.terms.attributes import DenseElementsAttr, TypeAttr, type_attr
from irls.ir.terms.dense import attribute_type, dense_from_values
from irls.ir.terms.term import Attribute
from irls.ir.terms.types import DYNAMIC, INDEX, FunctionType, ShapedType, tensor_type
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps, Use
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, OP_PRINTER, OP_SYNTAX, OpPrinter, Shown, Slot

EXTENSION: Final = Extension()

# The one attribute of each op that may be written as a bare case of its enum.
_BARE_ENUMS: Final = {
    f"tosa.{name}": key
    for key, names in {
        "nan_mode": "argmax clamp max_pool2d maximum minimum reduce_max reduce_min",
        "rounding_mode": "apply_scale rescale",
        "mode": "resize",
        "block_size": "cast_from_block_scaled cast_to_block_scaled matmul_t_block_scaled",
    }.items()
    for name in names.split()
}

EXTENSION.add(OP_SYNTAX, "tosa.while_loop")(parse_while)
EXTENSION.add(OP_PRINTER, "tosa.while_loop")(print_while)


@EXTENSION.add(OP_SYNTAX, *_BARE_ENUMS)
def parse_with_bare_enum(p: OpParser, op: OpState) -> None:
    uses = [p.operand()]
    while p.accept(","):
        uses.append(p.operand())
    if p.accept("{"):
        while p.more("}", not op.attributes):
            key = p.keyword()
            p.expect("=")
            bare = key == _BARE_ENUMS[op.name.name] and p.peek_keyword()
            set_attribute(
                p, op, key, _parse_case(p, "resize_mode" if key == "mode" else key) if bare else p.attribute()
            )
    signature = colon_function_type(p)
    p.add_operands(op, uses, signature.inputs)
    op.result_types = list(signature.results)


def _parse_case(p: OpParser, mnemonic: str) -> Attribute:
    start = p.pos
    return attribute_spelled(p, f"#tosa.{mnemonic}<{p.keyword()}>", start)


@EXTENSION.add(OP_PRINTER, *_BARE_ENUMS)
def print_with_bare_enum(out: OpPrinter, op: Op) -> None:
    write_list(out, " ", op.operands)
    out.attr_dict(op)
    out.write(" : ")
    out.functional_type(types_of(op.operands), op.form.result_types)


@EXTENSION.add(OP_SYNTAX, "tosa.cond_if")
def parse_if(p: OpParser, op: OpState) -> Steps:
    condition = p.operand()
    # The names on the left bind nothing: each region's label declares its arguments again.
    inputs: list[Use] | None = assignments(p)[1] if p.at("(") else None
    add_operand(op, condition, colon_type(p))
    if inputs is None:
        op.result_types = optional_arrow_types(p)
    else:
        signature = type_of_kind(p, FunctionType, "a function type")
        p.add_operands(op, inputs, signature.inputs)
        op.result_types = list(signature.results)
    yield from parse_branches(p, op)


@EXTENSION.add(OP_PRINTER, "tosa.cond_if")
def print_if(out: OpPrinter, op: Op) -> None:
    condition, *inputs = op.operands
    out.write(" ", condition)
    if inputs:
        out.write(" ")
        write_assignments(out, entry_arguments(op.regions[0]), inputs)
    out.write(" : ", condition.type)
    if inputs:
        out.write(" ")
        out.functional_type(types_of(inputs), op.form.result_types)
    else:
        write_arrow_types(out, op.form.result_types)
    print_branches(out, op, terminators=True)


@EXTENSION.add(DIRECTIVE, "tosa.VariableOpTypeOrInitialValue")
def parse_variable(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    shape, element, value = slots
    start = p.pos
    if p.accept("="):
        value.attribute = p.attribute()
        type_ = attribute_type(value.attribute)
    else:
        type_ = colon_type(p)
    if not isinstance(type_, ShapedType) or type_.shape is None:
        raise p.error("a variable needs a shaped type with a rank", start)
    extents = [-1 if extent == DYNAMIC else extent for extent in type_.shape]
    shape.attribute = dense_from_values(tensor_type((len(extents),), INDEX), extents)
    element.attribute = type_attr(type_.element)


@EXTENSION.add(DIRECTIVE_PRINTER, "tosa.VariableOpTypeOrInitialValue")
def print_variable(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    shape, element, value = shown
    if value.attribute is not None:
        out.write("= ", value.attribute)
        return
    extents = all_elements(required(shape.attribute, DenseElementsAttr))
    stored = tuple([DYNAMIC if extent == -1 else extent for extent in extents])
    out.write(": ", tensor_type(stored, required(element.attribute, TypeAttr).value))
