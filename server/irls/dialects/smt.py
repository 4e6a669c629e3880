"""The `smt` dialect."""

from typing import Final, cast

from irls.base import limits
from irls.dialects.shared.clauses import add_operand, colon_type, required, set_attribute, write_list
from irls.ir.core import Op
from irls.ir.terms.attributes import DialectAttr, IntegerAttr, dialect_attr, integer_attr
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import IntegerType, dialect_type, integer_type, is_dialect_type
from irls.ir.type_id import type_kind
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.spec import TermSource
from irls.specs.syntax_hooks import ATTRIBUTE_SYNTAX, INFERENCE, OP_PRINTER, OP_SYNTAX, NotPrintable, OpPrinter
from irls.syntax.terms import TermParser

_BIT_VECTOR_KIND: Final = type_kind("smt.bv")
EXTENSION: Final = Extension()

_BOOL: Final = dialect_type("smt", "bool", (), {})
_INT: Final = dialect_type("smt", "int", (), {})


def _width(type_: Type | None) -> int:
    """0 unless the type is a bit vector."""
    if is_dialect_type(type_, _BIT_VECTOR_KIND):
        return cast(int, type_.parameters["width"])
    return 0


def _bit_vector(p: TermParser, width: int) -> Type:
    found = cast(TermSource, p.dialects).read_type(f"!smt.bv<{width}>") if 0 < width < 2**63 else None
    if found is None:
        raise p.error("expected bit vectors, such as `!smt.bv<8>`, of at most 2^63 bits in all", max(p.end - 1, 0))
    return found


@EXTENSION.add(ATTRIBUTE_SYNTAX, "smt.bv")
def parse_bits(p: TermParser, type_: Type | None) -> Attribute:
    p.expect("<")
    start = p.pos
    value = p.integer()
    width = _width(type_)
    if not 0 < width <= limits.INTEGER_WIDTH:
        raise p.error("this value needs a bit vector type after it, such as `: !smt.bv<8>`", start)
    if (~value).bit_length() >= width if value < 0 else value.bit_length() > width:
        raise p.error(f"this value does not fit in {width} bits", start)
    p.expect(">")
    if value > 0 and value.bit_length() == width:
        value -= 1 << width
    return dialect_attr("smt", "bv", (f"<{value}>",), {"value": value}, type_)


@EXTENSION.add(INFERENCE, "smt.bv.constant")
def infer_constant(p: OpParser, op: OpState) -> None:
    value = op.attributes.get("value")
    op.result_types = [_bit_vector(p, _width(value.type if isinstance(value, DialectAttr) else None))]


@EXTENSION.add(INFERENCE, "smt.bv.concat")
def infer_concatenation(p: OpParser, op: OpState) -> None:
    widths = [_width(type_) for type_ in op.operand_types]
    op.result_types = [_bit_vector(p, sum(widths) if all(widths) else 0)]


@EXTENSION.add(OP_SYNTAX, "smt.bv.repeat")
def parse_repeat(p: OpParser, op: OpState) -> None:
    count = p.integer()
    p.expect_keyword("times")
    use = p.operand()
    p.attr_dict(op)
    add_operand(op, use, colon_type(p))
    op.result_types = [_bit_vector(p, count * _width(op.operand_types[0]))]


@EXTENSION.add(OP_PRINTER, "smt.bv.repeat")
def print_repeat(out: OpPrinter, op: Op) -> None:
    value = op.operands[0]
    if not _width(value.type):
        raise NotPrintable
    out.write(f" {_width(op.form.result_types[0]) // _width(value.type)} times ", value)
    out.attr_dict(op)
    out.write(" : ", value.type)


@EXTENSION.add(OP_SYNTAX, "smt.eq", "smt.distinct")
def parse_comparison(p: OpParser, op: OpState) -> None:
    uses = p.operands()
    p.attr_dict(op)
    p.add_operands_of(op, uses, colon_type(p))
    op.result_types = [_BOOL]


@EXTENSION.add(OP_PRINTER, "smt.eq", "smt.distinct")
def print_comparison(out: OpPrinter, op: Op) -> None:
    write_list(out, " ", op.operands)
    out.attr_dict(op)
    write_list(out, " : ", op.form.operand_types[:1])


@EXTENSION.add(OP_SYNTAX, "smt.int.constant")
def parse_integer(p: OpParser, op: OpState) -> None:
    """The attribute is unsigned, and as wide as MLIR's reader of integers happened to make the number."""
    start = p.pos
    value = p.integer()
    digits = f"{abs(value):x}" if "0x" in p.text[start : p.end] else str(abs(value))
    width = max(4 * len(digits), abs(value).bit_length() + 1) if value else 64
    p.attr_dict(op)
    set_attribute(p, op, "value", integer_attr(value, integer_type(width, "ui")))
    op.result_types = [_INT]


@EXTENSION.add(OP_PRINTER, "smt.int.constant")
def print_integer(out: OpPrinter, op: Op) -> None:
    value = required(op.get("value"), IntegerAttr)
    signed = integer_attr(value.value, integer_type(required(value.type, IntegerType).width, "si"))
    out.write(" ")
    out.without_type(signed)
    out.attr_dict(op, ("value",))
