"""Reads the binary forms that MLIR 23 gave to affine maps and integer sets. Earlier releases store them as text."""

from typing import Final

from irls.base import limits
from irls.bytecode.field_reader import FieldReader
from irls.ir.terms import affine
from irls.ir.terms.affine import AffineExpr

# The low two bits of a map's first number. A general map has any other.
_IDENTITY: Final = 0
_PERMUTATION: Final = 1
_PROJECTION: Final = 2

_DIM: Final = 0
_SYMBOL: Final = 1
_CONSTANT: Final = 2
_OPERATORS: Final = {3: "+", 4: "*", 5: "mod", 6: "floordiv", 7: "ceildiv"}
# Inputs take no bytes, but each is printed.
_MOST_INPUTS: Final = 1 << 12


def read_map(r: FieldReader) -> affine.AffineMapAttr:
    dims, kind = divmod(r.varint(), 4)
    _check_inputs(r, dims)
    if kind == _IDENTITY:
        return affine.identity_map(dims)
    if kind in (_PERMUTATION, _PROJECTION):
        count = dims if kind == _PERMUTATION else r.length()
        return affine.affine_map(dims, 0, tuple([affine.affine_dim(_position(r, dims)) for _ in range(count)]))
    symbols = _check_inputs(r, r.varint())
    return affine.affine_map(dims, symbols, tuple([_expression(r, dims, symbols) for _ in range(r.length())]))


def read_set(r: FieldReader) -> affine.AffineSetAttr:
    dims, symbols = _check_inputs(r, r.varint()), _check_inputs(r, r.varint())
    constraints = tuple([_expression(r, dims, symbols) for _ in range(r.length())])
    return affine.affine_set(dims, symbols, constraints, tuple([r.byte() != 0 for _ in constraints]))


def _check_inputs(r: FieldReader, count: int) -> int:
    if count > _MOST_INPUTS:
        raise r.damaged(f"at most {_MOST_INPUTS:,} dimensions or symbols")
    return count


def _position(r: FieldReader, count: int) -> int:
    position = r.varint()
    if position >= count:
        raise r.damaged(f"a position below {count}")
    return position


def _expression(r: FieldReader, dims: int, symbols: int) -> AffineExpr:
    """An operator comes before its operands. What was stored is simplified already."""
    # The operators that wait for an operand, each with its left one once that is read.
    waiting: list[tuple[str, AffineExpr | None]] = []
    for _ in range(2 * limits.AFFINE_TERMS):
        kind = r.varint()
        found: AffineExpr
        if kind in _OPERATORS:
            waiting.append((_OPERATORS[kind], None))
            continue
        if kind == _DIM:
            found = affine.affine_dim(_position(r, dims))
        elif kind == _SYMBOL:
            found = affine.affine_symbol(_position(r, symbols))
        elif kind == _CONSTANT:
            found = affine.affine_constant(r.signed())
        else:
            raise r.damaged("the code of an affine expression")
        while waiting and (left := waiting[-1][1]) is not None:
            found = affine.affine_binary(waiting.pop()[0], left, found)
        if not waiting:
            return found
        waiting[-1] = (waiting[-1][0], found)
    raise r.damaged(f"an affine expression of at most {limits.AFFINE_TERMS} terms")
