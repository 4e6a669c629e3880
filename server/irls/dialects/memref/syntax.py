"""The syntax that the `memref` dialect leaves to C++."""

from typing import Final

from irls.dialects.shared.clauses import (
    add_operand,
    colon_types,
    optional_arrow_types,
    required,
    terminated_region,
    trailing_operands,
    type_of_kind,
    write_arrow_types,
    write_list,
    write_region,
)
from irls.dialects.shared.prefetch import parse_prefetch_hints, print_prefetch_hints
from irls.ir.core import Op
from irls.ir.terms.affine import AffineMapAttr, affine_dim
from irls.ir.terms.attributes import (
    UNIT,
    DenseElementsAttr,
    DenseResourceAttr,
    DenseStringsAttr,
    SparseElementsAttr,
    TypeAttr,
    type_attr,
)
from irls.ir.terms.types import INDEX, UNKNOWN_TYPE, MemRefType, tensor_type
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps
from irls.specs.syntax_hooks import (
    DIRECTIVE,
    DIRECTIVE_PRINTER,
    INFERENCE,
    OP_PRINTER,
    OP_SYNTAX,
    NotPrintable,
    OpPrinter,
    Shown,
    Slot,
)

EXTENSION: Final = Extension()


def ranked_memref(p: OpParser) -> MemRefType:
    start = p.pos
    found = type_of_kind(p, MemRefType, "a memref type")
    if found.shape is None:
        raise p.error("expected a memref type with a rank", start)
    return found


def colon_memref(p: OpParser) -> MemRefType:
    p.expect(":")
    return ranked_memref(p)


def rank_of(op: Op, position: int) -> int:
    if position >= len(op.operands):
        raise NotPrintable
    return len(required(required(op.operands[position].type, MemRefType).shape, tuple))


def _parse_access(p: OpParser, op: OpState) -> int:
    """`%buffer[%i, %j]`. Gives the position of the buffer, whose type comes later."""
    position = len(op.operands)
    add_operand(op, p.operand(), UNKNOWN_TYPE)
    p.add_operands_of(op, p.operands_in("[", "]"), INDEX)
    return position


def _print_access(out: OpPrinter, op: Op, position: int) -> int:
    """Gives the position of the operand after the indices."""
    end = position + 1 + rank_of(op, position)
    out.write(" ", op.operands[position])
    write_list(out, "[", op.operands[position + 1 : end], "]")
    return end


def parse_dma_tail(p: OpParser, op: OpState, buffers: tuple[int, int, int]) -> None:
    """The optional stride of a DMA, and the types of its source, destination and tag."""
    start = p.pos
    stride = trailing_operands(p)
    if len(stride) not in (0, 2):
        raise p.error("expected both a stride and a number of elements per stride", start, "operand-count")
    p.add_operands_of(op, stride, INDEX)
    for position, type_ in zip(buffers, colon_types(p, 3), strict=True):
        op.operand_types[position] = type_


def print_dma_tail(out: OpPrinter, op: Op, stride: int, buffers: tuple[int, int, int]) -> None:
    for operand in op.operands[stride:]:
        out.write(", ", operand)
    write_list(out, " : ", [op.operands[position].type for position in buffers])


@EXTENSION.add(OP_SYNTAX, "memref.dma_start")
def parse_dma_start(p: OpParser, op: OpState) -> None:
    source = _parse_access(p, op)
    p.expect(",")
    destination = _parse_access(p, op)
    p.expect(",")
    add_operand(op, p.operand(), INDEX)
    p.expect(",")
    parse_dma_tail(p, op, (source, destination, _parse_access(p, op)))


@EXTENSION.add(OP_PRINTER, "memref.dma_start")
def print_dma_start(out: OpPrinter, op: Op) -> None:
    destination = _print_access(out, op, 0)
    out.write(",")
    count = _print_access(out, op, destination)
    out.write(", ", op.operands[count], ",")
    print_dma_tail(out, op, _print_access(out, op, count + 1), (0, destination, count + 1))


@EXTENSION.add(OP_SYNTAX, "memref.prefetch")
def parse_prefetch(p: OpParser, op: OpState) -> None:
    _parse_access(p, op)
    parse_prefetch_hints(p, op)
    op.operand_types[0] = colon_memref(p)


@EXTENSION.add(OP_PRINTER, "memref.prefetch")
def print_prefetch(out: OpPrinter, op: Op) -> None:
    _print_access(out, op, 0)
    print_prefetch_hints(out, op)
    out.write(" : ", op.operands[0].type)


@EXTENSION.add(OP_SYNTAX, "memref.generic_atomic_rmw")
def parse_generic_atomic_rmw(p: OpParser, op: OpState) -> Steps:
    _parse_access(p, op)
    op.operand_types[0] = buffer = colon_memref(p)
    op.result_types = [buffer.element]
    yield op.add_region()
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "memref.generic_atomic_rmw")
def print_generic_atomic_rmw(out: OpPrinter, op: Op) -> None:
    _print_access(out, op, 0)
    out.write(" : ", op.operands[0].type)
    write_region(out, " ", op.regions[0])
    out.attr_dict(op)


@EXTENSION.add(OP_SYNTAX, "memref.alloca_scope")
def parse_alloca_scope(p: OpParser, op: OpState) -> Steps:
    op.result_types = optional_arrow_types(p)
    yield terminated_region(p, op, "memref.alloca_scope.return")
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "memref.alloca_scope")
def print_alloca_scope(out: OpPrinter, op: Op) -> None:
    write_arrow_types(out, op.form.result_types)
    write_region(out, " ", op.regions[0], terminator=False)
    out.attr_dict(op)


@EXTENSION.add(OP_SYNTAX, "memref.transpose")
def parse_transpose(p: OpParser, op: OpState) -> None:
    source = p.operand()
    op.attributes["permutation"] = p.affine_map()
    p.attr_dict(op)
    add_operand(op, source, colon_memref(p))
    p.expect_keyword("to")
    op.result_types = [ranked_memref(p)]


@EXTENSION.add(OP_PRINTER, "memref.transpose")
def print_transpose(out: OpPrinter, op: Op) -> None:
    permutation = required(op.get("permutation"), AffineMapAttr)
    out.write(" ", op.operands[0])
    write_list(out, " (", [affine_dim(position) for position in range(permutation.dims)], ")")
    write_list(out, " -> (", permutation.results, ")")
    out.attr_dict(op, ("permutation",))
    out.write(" : ", op.operands[0].type, " to ", op.results[0].type)


@EXTENSION.add(DIRECTIVE, "memref.GlobalMemrefOpTypeAndInitialValue")
def parse_global_value(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    start = p.pos
    buffer = ranked_memref(p)
    if buffer.element_count() is None:
        raise p.error("a global needs a memref type with a static shape", start)
    slots[0].attribute = type_attr(buffer)
    if not p.accept("="):
        return
    if p.accept_keyword("uninitialized"):
        slots[1].attribute = UNIT
        return
    start = p.pos
    value = slots[1].attribute = p.attribute(tensor_type(buffer.shape, buffer.element))
    if not isinstance(value, DenseElementsAttr | DenseStringsAttr | DenseResourceAttr | SparseElementsAttr):
        raise p.error("expected `uninitialized` or elements such as `dense<0>`", start)


@EXTENSION.add(DIRECTIVE_PRINTER, "memref.GlobalMemrefOpTypeAndInitialValue")
def print_global_value(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write(required(shown[0].attribute, TypeAttr).value)
    value = shown[1].attribute
    if value is UNIT:
        out.write(" = uninitialized")
    elif value is not None:
        out.write(" = ")
        out.without_type(value)


@EXTENSION.add(INFERENCE, "memref.distinct_objects")
def infer_distinct_objects(p: OpParser, op: OpState) -> None:
    op.result_types = list(op.operand_types)
