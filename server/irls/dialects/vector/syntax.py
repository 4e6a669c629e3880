"""The syntax that the `vector` dialect leaves to C++."""

from collections.abc import Sequence
from typing import Final

from irls.base import limits
from irls.dialects.shared.clauses import (
    add_operand,
    colon_type,
    colon_types,
    counted_operands,
    operand_groups,
    operand_then_comma,
    optional_arrow_types,
    required,
    set_segments,
    write_arrow_types,
    write_list,
    write_region,
)
from irls.dialects.shared.iterators import parse_trait_dictionary, print_trait_dictionary
from irls.ir import runs
from irls.ir.build import new_op
from irls.ir.core import Op, Region
from irls.ir.terms.affine import AffineDim, AffineMapAttr, affine_constant, affine_dim, affine_map
from irls.ir.terms.attributes import FALSE, ArrayAttr, DenseArrayAttr, array_attr
from irls.ir.terms.term import Type
from irls.ir.terms.types import I1, INDEX, MemRefType, ShapedType, TensorType, VectorType, vector_type
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps, Use
from irls.specs.syntax_hooks import INFERENCE, OP_PRINTER, OP_SYNTAX, OpPrinter

EXTENSION: Final = Extension()

_CONTRACTION_KEYS: Final = ("indexing_maps", "iterator_types", "kind")


def _extents(vector: VectorType) -> tuple[int, ...]:
    return vector.shape or ()


@EXTENSION.add(OP_SYNTAX, "vector.contract")
def parse_contract(p: OpParser, op: OpState) -> None:
    parse_trait_dictionary(p, op, "vector")
    uses = counted_operands(p, 3)
    p.attr_dict(op)
    # MLIR reads any number of types here, and uses the first two.
    types = colon_types(p)[:2]
    p.expect_keyword("into")
    op.result_types = [p.type()]
    p.add_operands(op, uses, types + op.result_types)


@EXTENSION.add(OP_PRINTER, "vector.contract")
def print_contract(out: OpPrinter, op: Op) -> None:
    print_trait_dictionary(out, op, _CONTRACTION_KEYS)
    write_list(out, " ", op.operands)
    out.attr_dict(op, _CONTRACTION_KEYS)
    out.write(" : ", op.operands[0].type, ", ", op.operands[1].type, " into ", op.results[0].type)


@EXTENSION.add(OP_SYNTAX, "vector.outerproduct")
def parse_outer_product(p: OpParser, op: OpState) -> None:
    uses = counted_operands(p, 2)
    if p.accept(","):
        uses.append(p.operand())
    p.attr_dict(op)
    start = p.pos
    left, right = colon_types(p, 2)
    factors = [factor for factor in (left, right) if isinstance(factor, VectorType)]
    if not isinstance(left, VectorType) or not all(factor.shape for factor in factors):
        raise p.error("expected a vector of one dimension, and another or a scalar", start)
    shape = tuple([_extents(factor)[0] for factor in factors])
    op.result_types = [vector_type(shape, left.element, tuple([factor.scalable[0] for factor in factors]))]
    p.add_operands(op, uses, [left, right, *op.result_types][: len(uses)])


@EXTENSION.add(OP_PRINTER, "vector.outerproduct")
def print_outer_product(out: OpPrinter, op: Op) -> None:
    write_list(out, " ", op.operands)
    out.attr_dict(op)
    out.write(" : ", op.operands[0].type, ", ", op.operands[1].type)


def default_transfer_map(base: ShapedType, vector: VectorType) -> AffineMapAttr | None:
    """The map that moves the innermost dimensions, or None if `base` has too few."""
    rank = len(base.shape or ())
    moved = len(_extents(vector)) - (len(_extents(base.element)) if isinstance(base.element, VectorType) else 0)
    if not 0 <= moved <= rank:
        return None
    if rank == 0 and vector.shape == (1,):
        return affine_map(0, 0, (affine_constant(0),))
    return affine_map(rank, 0, tuple([affine_dim(position) for position in range(rank - moved, rank)]))


def transfer_mask_type(vector: VectorType, permutation: AffineMapAttr) -> VectorType:
    """A mask follows the order of the buffer's dimensions, and leaves out those that are broadcast."""
    moved = {
        result.position: index
        for index, result in reversed(list(enumerate(permutation.results)))
        if isinstance(result, AffineDim)
    }
    order = [moved[position] for position in sorted(moved)]
    shape = tuple([_extents(vector)[index] for index in order])
    return vector_type(shape or (1,), I1, tuple([vector.scalable[index] for index in order]))


def _finish_transfer(
    p: OpParser, op: OpState, base: Type, vector: Type, masks: Sequence[Use], start: int
) -> tuple[ShapedType, list[Type]]:
    """Fill in the attributes that the text leaves out. Gives the type of the base and of each mask."""
    if not isinstance(base, MemRefType | TensorType) or base.shape is None:
        raise p.error("expected a memref or tensor type with a rank", start)
    if not isinstance(vector, VectorType):
        raise p.error("expected a vector type", start)
    permutation = op.attributes.get("permutation_map") or default_transfer_map(base, vector)
    if not isinstance(permutation, AffineMapAttr):
        raise p.error("a transfer between these types needs an affine map as its `permutation_map`", start)
    op.attributes["permutation_map"] = permutation
    op.attributes.setdefault("in_bounds", array_attr((FALSE,) * len(permutation.results)))
    if not masks:
        return base, []
    if isinstance(base.element, VectorType):
        raise p.error("a transfer whose elements are vectors cannot have a mask", masks[0].start)
    if len(permutation.results) != len(_extents(vector)):
        raise p.error("the permutation map needs one result for each dimension of the vector", start)
    return base, [transfer_mask_type(vector, permutation)]


@EXTENSION.add(OP_SYNTAX, "vector.transfer_read")
def parse_transfer_read(p: OpParser, op: OpState) -> None:
    source = p.operand()
    indices = p.operands_in("[", "]")
    p.expect(",")
    padding = p.operand()
    masks = [p.operand()] if p.accept(",") else []
    p.attr_dict(op)
    start = p.pos
    written, vector = colon_types(p, 2)
    base, mask_types = _finish_transfer(p, op, written, vector, masks, start)
    add_operand(op, source, base)
    p.add_operands_of(op, indices, INDEX)
    p.add_operands(op, [padding, *masks], [base.element, *mask_types])
    set_segments(op, 1, len(indices), 1, len(masks))
    op.result_types = [vector]


@EXTENSION.add(OP_SYNTAX, "vector.transfer_write")
def parse_transfer_write(p: OpParser, op: OpState) -> None:
    uses = [operand_then_comma(p), p.operand()]
    indices = p.operands_in("[", "]")
    masks = [p.operand()] if p.accept(",") else []
    p.attr_dict(op)
    start = p.pos
    vector, written = colon_types(p, 2)
    base, mask_types = _finish_transfer(p, op, written, vector, masks, start)
    p.add_operands(op, uses, (vector, base))
    p.add_operands_of(op, indices, INDEX)
    p.add_operands(op, masks, mask_types)
    set_segments(op, 1, 1, len(indices), len(masks))
    op.result_types = [base] if isinstance(base, TensorType) else []


def _print_transfer_attributes(out: OpPrinter, op: Op, base: Type, vector: Type) -> None:
    elided = []
    if op.get("permutation_map") is default_transfer_map(required(base, ShapedType), required(vector, VectorType)):
        elided.append("permutation_map")
    if all(flag is FALSE for flag in required(op.get("in_bounds"), ArrayAttr).elements):
        elided.append("in_bounds")
    out.attr_dict(op, elided)


@EXTENSION.add(OP_PRINTER, "vector.transfer_read")
def print_transfer_read(out: OpPrinter, op: Op) -> None:
    _, indices, padding, masks = operand_groups(op)
    base, vector = op.operands[0], op.results[0].type
    out.write(" ", base)
    write_list(out, "[", indices, "]")
    write_list(out, ", ", [*padding, *masks])
    _print_transfer_attributes(out, op, base.type, vector)
    out.write(" : ", base.type, ", ", vector)


@EXTENSION.add(OP_PRINTER, "vector.transfer_write")
def print_transfer_write(out: OpPrinter, op: Op) -> None:
    _, _, indices, masks = operand_groups(op)
    vector, base = op.operands[:2]
    out.write(" ", vector, ", ", base)
    write_list(out, "[", indices, "]")
    for mask in masks:
        out.write(", ", mask)
    _print_transfer_attributes(out, op, base.type, vector.type)
    out.write(" : ", vector.type, ", ", base.type)


@EXTENSION.add(OP_SYNTAX, "vector.mask")
def parse_mask(p: OpParser, op: OpState) -> Steps:
    mask = p.operand()
    passed = [p.operand()] if p.accept(",") else []
    region = op.add_region()
    region.needs_block = region.sealed = True
    yield region
    _yield_masked_results(p, region)
    p.attr_dict(op)
    add_operand(op, mask, colon_type(p))
    op.result_types = optional_arrow_types(p)
    p.add_operands(op, passed, op.result_types[: len(passed)])


def _yield_masked_results(p: OpParser, region: Region) -> None:
    """The terminator that `vector.mask` may leave out yields the results of the one op before it."""
    ops = runs.ops_in(region)
    if ops and ops[-1].name == "vector.yield":
        return
    results = ops[0].results if len(ops) == 1 else ()
    form = p.form("vector.yield", tuple([result.type for result in results]))
    runs.splice(region, runs.last_item(region), 0, [new_op(form, results)])


@EXTENSION.add(OP_PRINTER, "vector.mask")
def print_mask(out: OpPrinter, op: Op) -> None:
    write_list(out, " ", op.operands)
    write_region(out, " ", op.regions[0])
    out.attr_dict(op)
    out.write(" : ", op.operands[0].type)
    write_arrow_types(out, op.form.result_types)


def _first_vector(p: OpParser, op: OpState) -> VectorType:
    vector = op.operand_types[0]
    if not isinstance(vector, VectorType):
        raise p.error("expected a vector", op.operands[0].start)
    return vector


@EXTENSION.add(INFERENCE, "vector.to_elements")
def infer_to_elements(p: OpParser, op: OpState) -> None:
    vector = _first_vector(p, op)
    count = vector.element_count() or 0
    if count > limits.RESULT_COUNT:
        raise p.error(f"this passes the limit of {limits.RESULT_COUNT:,} results", op.operands[0].start, "limit")
    op.result_types = [vector.element] * count


@EXTENSION.add(INFERENCE, "vector.shuffle")
def infer_shuffle(p: OpParser, op: OpState) -> None:
    vector = _first_vector(p, op)
    mask = op.attributes.get("mask")
    if not isinstance(mask, DenseArrayAttr) or not mask.values:
        raise p.error("a shuffle needs a mask that is not empty", op.operands[0].start)
    op.result_types = [vector_type((len(mask.values), *_extents(vector)[1:]), vector.element)]
