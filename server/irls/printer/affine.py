"""Affine expressions, maps and sets as MLIR prints them."""

from collections.abc import Sequence

from irls.ir.affine import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineMapAttr,
    AffineSetAttr,
    AffineSymbol,
)


def expression_text(expr: AffineExpr, dims: Sequence[str] | None = None, symbols: Sequence[str] | None = None) -> str:
    """`dims` and `symbols` give the text for each position, in place of `d0` and `s0`."""
    return _text(expr, dims, symbols, False)


def map_text(value: AffineMapAttr) -> str:
    results = ", ".join([expression_text(result) for result in value.results])
    return f"{_inputs(value.dims, value.symbols)} -> ({results})"


def set_text(value: AffineSetAttr) -> str:
    constraints = [
        f"{expression_text(constraint)} {'==' if equality else '>='} 0"
        for constraint, equality in zip(value.constraints, value.equalities, strict=True)
    ]
    return f"{_inputs(value.dims, value.symbols)} : ({', '.join(constraints)})"


def _inputs(dims: int, symbols: int) -> str:
    text = "(" + ", ".join([f"d{position}" for position in range(dims)]) + ")"
    return text + "[" + ", ".join([f"s{position}" for position in range(symbols)]) + "]" if symbols else text


def _text(expr: AffineExpr, dims: Sequence[str] | None, symbols: Sequence[str] | None, enclosed: bool) -> str:
    if isinstance(expr, AffineConstant):
        return str(expr.value)
    if isinstance(expr, AffineDim):
        return f"d{expr.position}" if dims is None else dims[expr.position]
    if isinstance(expr, AffineSymbol):
        return f"s{expr.position}" if symbols is None else symbols[expr.position]
    assert isinstance(expr, AffineBinary)
    left = _text(expr.left, dims, symbols, expr.operator != "+")
    if expr.operator == "+":
        text = f"{left} {_addend(expr.right, dims, symbols)}"
    elif _factor(expr) == -1:
        text = f"-{left}"
    else:
        text = f"{left} {expr.operator} {_text(expr.right, dims, symbols, True)}"
    return f"({text})" if enclosed else text


def _addend(expr: AffineExpr, dims: Sequence[str] | None, symbols: Sequence[str] | None) -> str:
    """The right side of a sum with its sign, which is `-` for a negative constant or factor."""
    if isinstance(expr, AffineConstant) and expr.value < 0:
        return f"- {_negated(expr.value)}"
    if not isinstance(expr, AffineBinary) or _factor(expr) >= 0:
        return f"+ {_text(expr, dims, symbols, False)}"
    base = expr.left
    if _factor(expr) == -1:
        return f"- {_text(base, dims, symbols, isinstance(base, AffineBinary) and base.operator == '+')}"
    return f"- {_text(base, dims, symbols, True)} * {_negated(_factor(expr))}"


def _factor(expr: AffineBinary) -> int:
    return expr.right.value if expr.operator == "*" and isinstance(expr.right, AffineConstant) else 1


def _negated(value: int) -> int:
    # In 64 bits, the lowest value is its own negation.
    return value if value == -(2**63) else -value
