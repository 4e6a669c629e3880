"""The `affine` dialect: applying maps, and memory accesses. Its loops are in `loops`."""

from typing import Final

from irls.dialects.affine import loops
from irls.dialects.affine.operands import parse_map_operands, parse_subscripts, print_applied, print_subscripts
from irls.dialects.memref.syntax import colon_memref, parse_dma_tail, print_dma_tail
from irls.dialects.shared.clauses import add_operand, attribute_of_kind, operand_then_comma, required, type_of_kind
from irls.dialects.shared.prefetch import PREFETCH_KEYS, parse_prefetch_hints, print_prefetch_hints
from irls.ir.core import Op
from irls.ir.terms.affine import AffineMapAttr
from irls.ir.terms.term import Type
from irls.ir.terms.types import INDEX, UNKNOWN_TYPE, VectorType
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import IGNORES_RESULT_NUMBERS, OP_PRINTER, OP_SYNTAX, NotPrintable, OpPrinter

EXTENSION: Final = Extension(loops.EXTENSION)
EXTENSION.mark(IGNORES_RESULT_NUMBERS, "affine")


@EXTENSION.add(OP_SYNTAX, "affine.apply")
def parse_apply(p: OpParser, op: OpState) -> None:
    op.attributes["map"] = applied = attribute_of_kind(p, AffineMapAttr, "an affine map")
    parse_map_operands(p, op, applied)
    p.attr_dict(op)
    op.result_types = [INDEX] * len(applied.results)


@EXTENSION.add(OP_SYNTAX, "affine.min", "affine.max")
def parse_min_max(p: OpParser, op: OpState) -> None:
    op.attributes["map"] = attribute_of_kind(p, AffineMapAttr, "an affine map")
    # Only the total must match the map here, wherever the brackets fall.
    parse_map_operands(p, op, None)
    p.attr_dict(op)
    op.result_types = [INDEX]


@EXTENSION.add(OP_PRINTER, "affine.apply", "affine.min", "affine.max")
def print_apply(out: OpPrinter, op: Op) -> None:
    out.write(" ")
    print_applied(out, required(op.get("map"), AffineMapAttr), op.operands)
    out.attr_dict(op, ("map",))


def _parse_access(p: OpParser, op: OpState, key: str = "map") -> int:
    """`%buffer[%i + 1]`. Gives the position of the buffer, whose type comes later."""
    position = len(op.operands)
    add_operand(op, p.operand(), UNKNOWN_TYPE)
    parse_subscripts(p, op, key)
    return position


def _print_access(out: OpPrinter, op: Op, position: int, key: str = "map") -> int:
    """Gives the position of the operand after the subscripts."""
    if position >= len(op.operands):
        raise NotPrintable
    out.write(" ", op.operands[position])
    return position + 1 + print_subscripts(out, op.get(key), op.operands[position + 1 :])


def _parse_typed_access(p: OpParser, op: OpState) -> Type:
    """An access with its dictionary and types. Gives the type of what is loaded or stored."""
    position = _parse_access(p, op)
    p.attr_dict(op)
    op.operand_types[position] = buffer = colon_memref(p)
    if "vector" not in op.name.name:
        return buffer.element
    p.expect(",")
    return type_of_kind(p, VectorType, "a vector type")


def _print_typed_access(out: OpPrinter, op: Op, position: int, moved: Type) -> None:
    _print_access(out, op, position)
    out.attr_dict(op, ("map",))
    out.write(" : ", op.operands[position].type)
    if "vector" in op.name:
        out.write(", ", moved)


@EXTENSION.add(OP_SYNTAX, "affine.load", "affine.vector_load")
def parse_load(p: OpParser, op: OpState) -> None:
    op.result_types = [_parse_typed_access(p, op)]


@EXTENSION.add(OP_PRINTER, "affine.load", "affine.vector_load")
def print_load(out: OpPrinter, op: Op) -> None:
    _print_typed_access(out, op, 0, op.results[0].type)


@EXTENSION.add(OP_SYNTAX, "affine.store", "affine.vector_store")
def parse_store(p: OpParser, op: OpState) -> None:
    add_operand(op, operand_then_comma(p), UNKNOWN_TYPE)
    stored = _parse_typed_access(p, op)
    op.operand_types[0] = stored


@EXTENSION.add(OP_PRINTER, "affine.store", "affine.vector_store")
def print_store(out: OpPrinter, op: Op) -> None:
    out.write(" ", op.operands[0], ",")
    _print_typed_access(out, op, 1, op.operands[0].type)


@EXTENSION.add(OP_SYNTAX, "affine.prefetch")
def parse_prefetch(p: OpParser, op: OpState) -> None:
    _parse_access(p, op)
    parse_prefetch_hints(p, op)
    p.attr_dict(op)
    op.operand_types[0] = colon_memref(p)


@EXTENSION.add(OP_PRINTER, "affine.prefetch")
def print_prefetch(out: OpPrinter, op: Op) -> None:
    _print_access(out, op, 0)
    print_prefetch_hints(out, op)
    out.attr_dict(op, ("map", *PREFETCH_KEYS))
    out.write(" : ", op.operands[0].type)


@EXTENSION.add(OP_SYNTAX, "affine.dma_start")
def parse_dma_start(p: OpParser, op: OpState) -> None:
    source = _parse_access(p, op, "src_map")
    p.expect(",")
    destination = _parse_access(p, op, "dst_map")
    p.expect(",")
    tag = _parse_access(p, op, "tag_map")
    p.expect(",")
    add_operand(op, p.operand(), INDEX)
    parse_dma_tail(p, op, (source, destination, tag))


@EXTENSION.add(OP_PRINTER, "affine.dma_start")
def print_dma_start(out: OpPrinter, op: Op) -> None:
    destination = _print_access(out, op, 0, "src_map")
    out.write(",")
    tag = _print_access(out, op, destination, "dst_map")
    out.write(",")
    print_dma_tail(out, op, _print_access(out, op, tag, "tag_map"), (0, destination, tag))


@EXTENSION.add(OP_SYNTAX, "affine.dma_wait")
def parse_dma_wait(p: OpParser, op: OpState) -> None:
    _parse_access(p, op, "tag_map")
    p.expect(",")
    add_operand(op, p.operand(), INDEX)
    op.operand_types[0] = colon_memref(p)


@EXTENSION.add(OP_PRINTER, "affine.dma_wait")
def print_dma_wait(out: OpPrinter, op: Op) -> None:
    count = _print_access(out, op, 0, "tag_map")
    out.write(", ", op.operands[count], " : ", op.operands[0].type)
