"""The `spirv` dialect: values and control flow here, and the rest in the modules that this one imports."""

from typing import Final

from irls.base.diagnostic import UNKNOWN_SYNTAX
from irls.dialects.cf.syntax import parse_switch_cases, print_switch_cases
from irls.dialects.shared.clauses import (
    add_operand,
    attribute_of_kind,
    colon_function_type,
    colon_type,
    counted_operands,
    enum_text,
    operand_groups,
    optional_arrow_types,
    required,
    set_segments,
    write_arrow_types,
    write_list,
    write_region,
)
from irls.dialects.shared.enum_keywords import enum_case
from irls.dialects.shared.switches import parse_destination, print_destination
from irls.dialects.spirv import memory, symbols, targets, types
from irls.dialects.spirv.clauses import number_text, parse_i32, parse_quoted_enum, quoted_enum
from irls.dialects.spirv.types import member_type, parameters_of, parse_enum_keyword, refers_to_enclosing_struct
from irls.ir.core import Op
from irls.ir.terms.attributes import ArrayAttr, IntegerAttr, array_attr
from irls.ir.terms.dense import attribute_type
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import I1, NONE, OpaqueType, TensorType
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, OP_PRINTER, OP_SYNTAX, OpPrinter, Shown, Slot

EXTENSION: Final = Extension(memory.EXTENSION, symbols.EXTENSION, targets.EXTENSION, types.EXTENSION)

_TERNARY: Final = ("spirv.GL.FClamp", "spirv.GL.SClamp", "spirv.GL.UClamp", "spirv.GL.Fma")
_EXTENDED: Final = ("spirv.IAddCarry", "spirv.ISubBorrow", "spirv.SMulExtended", "spirv.UMulExtended")
_CONTROL_KEYS: Final = {"spirv.mlir.loop": "loop_control", "spirv.mlir.selection": "selection_control"}

EXTENSION.add(DIRECTIVE, "spirv.SwitchOpCases")(parse_switch_cases)
EXTENSION.add(DIRECTIVE_PRINTER, "spirv.SwitchOpCases")(print_switch_cases)


@EXTENSION.add(DIRECTIVE, "spirv.ImageOperands")
def parse_image_operands(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    if p.accept("["):
        slots[0].attribute = parse_quoted_enum(p, "image_operands")
        p.expect("]")


@EXTENSION.add(DIRECTIVE_PRINTER, "spirv.ImageOperands")
def print_image_operands(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if shown[0].attribute is not None:
        out.write(f"[{quoted_enum(op, 'image_operands')}]")


def _implied_type(value: Attribute) -> Type | None:
    """The type of a constant whose text gives no other."""
    found = attribute_type(value)
    return None if found is NONE or isinstance(found, TensorType) else found


@EXTENSION.add(OP_SYNTAX, "spirv.Constant")
def parse_constant(p: OpParser, op: OpState) -> None:
    value = op.attributes["value"] = p.attribute()
    implied = _implied_type(value)
    if implied is None or (parameters_of(implied, "arm.tensor") and p.at(":")):
        implied = colon_type(p)
    op.result_types = [implied]


@EXTENSION.add(OP_PRINTER, "spirv.Constant")
def print_constant(out: OpPrinter, op: Op) -> None:
    value = required(op.get("value"), Attribute)
    out.write(" ", value)
    if _implied_type(value) is not op.results[0].type:
        out.write(" : ", op.results[0].type)


@EXTENSION.add(OP_SYNTAX, *_TERNARY)
def parse_ternary(p: OpParser, op: OpState) -> None:
    if p.at("("):
        uses = p.operands_in("(", ")")
        p.attr_dict(op)
        signature = colon_function_type(p)
        p.add_operands(op, uses, signature.inputs)
        op.result_types = list(signature.results)
        return
    uses = p.operands()
    p.attr_dict(op)
    op.result_types = [colon_type(p)]
    p.add_operands_of(op, uses, op.result_types[0])


@EXTENSION.add(OP_PRINTER, *_TERNARY)
def print_ternary(out: OpPrinter, op: Op) -> None:
    write_list(out, " ", op.operands)
    out.attr_dict(op)
    out.write(" : ", op.results[0].type)


def _member(p: OpParser, composite: Type, indices: list[int], start: int) -> Type:
    for index in indices:
        if isinstance(composite, OpaqueType):
            raise p.error("the members of this type are not known", start, UNKNOWN_SYNTAX)
        found = member_type(composite, index)
        if found is None:
            raise p.error(f"the type has no member at index {index}", start)
        composite = found
    if refers_to_enclosing_struct(composite):
        raise p.error("the text of this member of a recursive struct is not known", start, UNKNOWN_SYNTAX)
    return composite


@EXTENSION.add(OP_SYNTAX, *_EXTENDED)
def parse_extended(p: OpParser, op: OpState) -> None:
    p.attr_dict(op)
    uses = counted_operands(p, 2)
    p.expect(":")
    start = p.pos
    pair = p.type()
    members = parameters_of(pair, "struct").get("members")
    if not isinstance(members, tuple) or len(members) != 2:
        raise p.error("expected a `!spirv.struct` with two members", start)
    op.result_types = [pair]
    p.add_operands_of(op, uses, _member(p, pair, [0], start))


@EXTENSION.add(OP_PRINTER, *_EXTENDED)
def print_extended(out: OpPrinter, op: Op) -> None:
    out.attr_dict(op)
    write_list(out, " ", op.operands)
    out.write(" : ", op.results[0].type)


@EXTENSION.add(OP_SYNTAX, "spirv.CompositeExtract")
def parse_extract(p: OpParser, op: OpState) -> None:
    use = p.operand()
    start = p.pos
    listed = op.attributes["indices"] = attribute_of_kind(p, ArrayAttr, "a list of indices")
    indices = [index.value for index in listed.elements if isinstance(index, IntegerAttr)]
    if not indices or len(indices) != len(listed.elements):
        raise p.error("expected a list of one or more integers", start)
    composite = colon_type(p)
    add_operand(op, use, composite)
    op.result_types = [_member(p, composite, indices, start)]


@EXTENSION.add(OP_SYNTAX, "spirv.CompositeInsert")
def parse_insert(p: OpParser, op: OpState) -> None:
    uses = counted_operands(p, 2)
    op.attributes["indices"] = attribute_of_kind(p, ArrayAttr, "a list of indices")
    inserted = colon_type(p)
    p.expect_keyword("into")
    op.result_types = [p.type()]
    p.add_operands(op, uses, [inserted, op.result_types[0]])


@EXTENSION.add(OP_PRINTER, "spirv.CompositeExtract", "spirv.CompositeInsert")
def print_member_access(out: OpPrinter, op: Op) -> None:
    write_list(out, " ", op.operands)
    out.write(required(op.get("indices"), ArrayAttr), " : ", op.operands[0].type)
    if len(op.operands) > 1:
        out.write(" into ", op.operands[1].type)


@EXTENSION.add(OP_SYNTAX, "spirv.BranchConditional")
def parse_conditional_branch(p: OpParser, op: OpState) -> None:
    add_operand(op, p.operand(), I1)
    if p.accept("["):
        first = parse_i32(p)
        p.expect(",")
        op.attributes["branch_weights"] = array_attr((first, parse_i32(p)))
        p.expect("]")
    blocks, operands = Slot("targets"), Slot("operands")
    for _ in range(2):
        p.expect(",")
        parse_destination(p, blocks, operands)
    op.successors = blocks.uses
    p.add_operands(op, operands.uses, operands.types)
    set_segments(op, 1, *operands.sizes)


@EXTENSION.add(OP_PRINTER, "spirv.BranchConditional")
def print_conditional_branch(out: OpPrinter, op: Op) -> None:
    condition, *groups = operand_groups(op)
    write_list(out, " ", condition)
    weights = op.get("branch_weights")
    if isinstance(weights, ArrayAttr):
        write_list(out, " [", [number_text(weight) for weight in weights.elements], "]")
    for block, group in zip(op.successors, groups, strict=True):
        out.write(", ")
        print_destination(out, block, group)


@EXTENSION.add(OP_SYNTAX, *_CONTROL_KEYS)
def parse_structured(p: OpParser, op: OpState) -> Steps:
    key, control = _CONTROL_KEYS[op.name.name], "None"
    if p.accept_keyword("control"):
        p.expect("(")
        control = parse_enum_keyword(p, key)
        p.expect(")")
    op.attributes[key] = enum_case(p, f"spirv.{key}", control)
    op.result_types = list(optional_arrow_types(p))
    yield op.add_region()


@EXTENSION.add(OP_PRINTER, *_CONTROL_KEYS)
def print_structured(out: OpPrinter, op: Op) -> None:
    control = enum_text(op, _CONTROL_KEYS[op.name])
    out.write("" if control == "None" else f" control({control})")
    write_arrow_types(out, op.form.result_types)
    write_region(out, " ", op.regions[0])
