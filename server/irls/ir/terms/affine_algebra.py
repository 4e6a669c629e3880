"""Building affine expressions with the local simplifications that MLIR applies as it builds them.

Bytecode stores a map as its printed text, so these must agree with MLIR exactly: no fewer
rewrites, and no more.
"""

import math
from collections.abc import Sequence
from typing import Final

from irls.ir.terms.affine import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineSymbol,
    affine_binary,
    affine_constant,
)

_LOWEST: Final[int] = -(2**63)
_HIGHEST: Final[int] = 2**63 - 1


def is_symbolic(expr: AffineExpr) -> bool:
    """Whether it depends on no dimension."""
    while isinstance(expr, AffineBinary):
        if not is_symbolic(expr.right):
            return False
        expr = expr.left
    return not isinstance(expr, AffineDim)


def largest_divisor(expr: AffineExpr) -> int:
    """The greatest number that MLIR knows to divide every value of `expr`."""
    if isinstance(expr, AffineConstant):
        return abs(expr.value)
    if not isinstance(expr, AffineBinary):
        return 1
    left = largest_divisor(expr.left)
    if expr.operator == "*":
        return _wrapped(left * largest_divisor(expr.right))
    if expr.operator in ("+", "mod"):
        return math.gcd(left, largest_divisor(expr.right))
    divisor = _value_of(expr.right)
    return abs(left // divisor) if divisor and left % divisor == 0 else 1


def add(left: AffineExpr, right: AffineExpr) -> AffineExpr:
    return _simpler_sum(left, right) or _ordered("+", left, right)


def negate(expr: AffineExpr) -> AffineExpr:
    return multiply(expr, affine_constant(-1))


def subtract(left: AffineExpr, right: AffineExpr) -> AffineExpr:
    return add(left, negate(right))


def multiply(left: AffineExpr, right: AffineExpr) -> AffineExpr:
    return _simpler_product(left, right) or _ordered("*", left, right)


def floor_divide(left: AffineExpr, right: AffineExpr) -> AffineExpr:
    divisor = _value_of(right)
    if divisor:
        simpler = _simpler_quotient("floordiv", left, divisor)
        if simpler is not None:
            return simpler
        if (
            isinstance(left, AffineBinary)
            and left.operator == "+"
            and (largest_divisor(left.left) % divisor == 0 or largest_divisor(left.right) % divisor == 0)
        ):
            return add(floor_divide(left.left, right), floor_divide(left.right, right))
    return affine_binary("floordiv", left, right)


def ceil_divide(left: AffineExpr, right: AffineExpr) -> AffineExpr:
    divisor = _value_of(right)
    simpler = _simpler_quotient("ceildiv", left, divisor) if divisor else None
    return simpler or affine_binary("ceildiv", left, right)


def modulo(left: AffineExpr, right: AffineExpr) -> AffineExpr:
    divisor = _value_of(right)
    if divisor is None or divisor < 1:
        return affine_binary("mod", left, right)
    if isinstance(left, AffineConstant):
        return affine_constant(left.value % divisor)
    if largest_divisor(left) % divisor == 0:
        return affine_constant(0)
    if isinstance(left, AffineBinary) and left.operator == "+":
        if largest_divisor(left.left) % divisor == 0:
            return modulo(left.right, right)
        if largest_divisor(left.right) % divisor == 0:
            return modulo(left.left, right)
    inner, inner_divisor = _split_constant("mod", left)
    if inner_divisor is not None and inner_divisor >= 1 and inner_divisor % divisor == 0:
        return modulo(inner, right)
    return affine_binary("mod", left, right)


def combine(operator: str, left: AffineExpr, right: AffineExpr) -> AffineExpr:
    """`left operator right`, for `-` or any operator of `AffineBinary`."""
    if operator == "+":
        return add(left, right)
    if operator == "-":
        return subtract(left, right)
    if operator == "*":
        return multiply(left, right)
    if operator == "mod":
        return modulo(left, right)
    return floor_divide(left, right) if operator == "floordiv" else ceil_divide(left, right)


def substitute(expr: AffineExpr, dims: Sequence[AffineExpr], symbols: Sequence[AffineExpr]) -> AffineExpr:
    """Replace dimensions and symbols by position. Those past the end of their list stay."""
    if isinstance(expr, AffineDim):
        return dims[expr.position] if expr.position < len(dims) else expr
    if isinstance(expr, AffineSymbol):
        return symbols[expr.position] if expr.position < len(symbols) else expr
    if isinstance(expr, AffineBinary):
        left = substitute(expr.left, dims, symbols)
        right = substitute(expr.right, dims, symbols)
        if left is not expr.left or right is not expr.right:
            return combine(expr.operator, left, right)
    return expr


def evaluate(expr: AffineExpr, dims: Sequence[int | None], symbols: Sequence[int | None]) -> int | None:
    """Its value, or None if an input that it reads is unknown or the result is undefined."""
    if isinstance(expr, AffineDim):
        return dims[expr.position] if expr.position < len(dims) else None
    if isinstance(expr, AffineSymbol):
        return symbols[expr.position] if expr.position < len(symbols) else None
    if not isinstance(expr, AffineBinary):
        return _value_of(expr)
    left = evaluate(expr.left, dims, symbols)
    right = evaluate(expr.right, dims, symbols)
    if left is None or right is None:
        return None
    return _value_of(combine(expr.operator, affine_constant(left), affine_constant(right)))


def _value_of(expr: AffineExpr) -> int | None:
    return expr.value if isinstance(expr, AffineConstant) else None


def _wrapped(value: int) -> int:
    return (value - _LOWEST) % 2**64 + _LOWEST


def _folded(value: int) -> AffineExpr | None:
    return affine_constant(value) if _LOWEST <= value <= _HIGHEST else None


def _split_constant(operator: str, expr: AffineExpr) -> tuple[AffineExpr, int | None]:
    """(e, c) if `expr` is `e operator c` for a constant c, else (expr, None)."""
    if isinstance(expr, AffineBinary) and expr.operator == operator and isinstance(expr.right, AffineConstant):
        return expr.left, expr.right.value
    return expr, None


def _ordered(operator: str, left: AffineExpr, right: AffineExpr) -> AffineExpr:
    """Two bare identifiers go in order of position, dimensions first."""
    if isinstance(left, (AffineDim, AffineSymbol)) and isinstance(right, (AffineDim, AffineSymbol)):
        swap = left.position > right.position if type(left) is type(right) else isinstance(left, AffineSymbol)
        if swap:
            return affine_binary(operator, right, left)
    return affine_binary(operator, left, right)


def _simpler_sum(left: AffineExpr, right: AffineExpr) -> AffineExpr | None:
    constant = _value_of(right)
    if isinstance(left, AffineConstant):
        return add(right, left) if constant is None else _folded(left.value + constant)
    if not is_symbolic(right) and is_symbolic(left):
        return add(right, left)
    if constant == 0:
        return left
    rest, addend = _split_constant("+", left)
    if addend is not None and constant is not None:
        return add(rest, affine_constant(_wrapped(addend + constant)))
    left_base, left_factor = _split_constant("*", left)
    right_base, right_factor = _split_constant("*", right)
    if left_base is right_base:
        factor = (1 if left_factor is None else left_factor) + (1 if right_factor is None else right_factor)
        return multiply(left_base, affine_constant(_wrapped(factor)))
    if addend is not None:
        return add(add(rest, right), affine_constant(addend))
    return _sum_as_modulo(left, right) if isinstance(right, AffineBinary) else None


def _sum_as_modulo(left: AffineExpr, right: AffineBinary) -> AffineExpr | None:
    """`e - (e floordiv q) * q` is `e mod q`."""
    inner = right.left
    if not isinstance(inner, AffineBinary):
        return None
    if inner.operator == "*" and _value_of(right.right) == -1:
        quotient = inner.left
        if isinstance(quotient, AffineBinary) and quotient is affine_binary("floordiv", left, inner.right):
            return modulo(left, inner.right)
    if right.operator != "*" or inner.operator != "floordiv":
        return None
    if (_value_of(inner.right) or 0) > 0 and left is inner.left and inner.right is negate(right.right):
        return modulo(left, inner.right)
    if isinstance(left, AffineBinary) and left.operator == "+":
        last = _simpler_sum(left.right, right)
        if last is not None:
            return add(left.left, last)
    return None


def _simpler_product(left: AffineExpr, right: AffineExpr) -> AffineExpr | None:
    constant = _value_of(right)
    if isinstance(left, AffineConstant):
        return multiply(right, left) if constant is None else _folded(left.value * constant)
    if not is_symbolic(right):
        return multiply(right, left) if is_symbolic(left) else None
    if constant == 1:
        return left
    if constant == 0:
        return right
    rest, factor = _split_constant("*", left)
    if factor is None:
        return None
    if constant is not None:
        return multiply(rest, affine_constant(_wrapped(factor * constant)))
    return multiply(multiply(rest, right), affine_constant(factor))


def _simpler_quotient(operator: str, left: AffineExpr, divisor: int) -> AffineExpr | None:
    if isinstance(left, AffineConstant):
        return _folded(left.value // divisor if operator == "floordiv" else -(-left.value // divisor))
    if divisor == 1:
        return left
    rest, factor = _split_constant("*", left)
    if factor is not None and factor % divisor == 0:
        return multiply(rest, affine_constant(_wrapped(factor // divisor)))
    return None
