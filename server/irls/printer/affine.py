"""Affine expressions, maps and sets as MLIR prints them."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from irls.ir.terms.affine import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineMapAttr,
    AffineSetAttr,
    AffineSymbol,
)

_LOWEST: Final[int] = -(2**63)


class _Style(NamedTuple):
    dims: Sequence[str] | None
    symbols: Sequence[str] | None
    # MLIR prints `a + (b + c)` without its parentheses, so that it parses back as another expression,
    # and the lowest constant as a number too large for it to parse.
    faithful: bool


def expression_text(
    expr: AffineExpr, dims: Sequence[str] | None = None, symbols: Sequence[str] | None = None, faithful: bool = False
) -> str:
    """`dims` and `symbols` give the text for each position, in place of `d0` and `s0`."""
    return _text(expr, _Style(dims, symbols, faithful), False)


def map_text(value: AffineMapAttr, faithful: bool = False) -> str:
    results = ", ".join([expression_text(result, faithful=faithful) for result in value.results])
    return f"{_inputs(value.dims, value.symbols)} -> ({results})"


def set_text(value: AffineSetAttr, faithful: bool = False) -> str:
    constraints = [
        f"{expression_text(constraint, faithful=faithful)} {'==' if equality else '>='} 0"
        for constraint, equality in zip(value.constraints, value.equalities, strict=True)
    ]
    return f"{_inputs(value.dims, value.symbols)} : ({', '.join(constraints)})"


def _inputs(dims: int, symbols: int) -> str:
    text = "(" + ", ".join([f"d{position}" for position in range(dims)]) + ")"
    return text + "[" + ", ".join([f"s{position}" for position in range(symbols)]) + "]" if symbols else text


def _text(expr: AffineExpr, style: _Style, enclosed: bool) -> str:
    if isinstance(expr, AffineConstant):
        return f"({_LOWEST + 1} - 1)" if style.faithful and expr.value == _LOWEST else str(expr.value)
    if isinstance(expr, AffineDim):
        return f"d{expr.position}" if style.dims is None else style.dims[expr.position]
    if isinstance(expr, AffineSymbol):
        return f"s{expr.position}" if style.symbols is None else style.symbols[expr.position]
    assert isinstance(expr, AffineBinary)
    left = _text(expr.left, style, expr.operator != "+")
    if expr.operator == "+":
        text = f"{left} {_addend(expr.right, style)}"
    elif _factor(expr) == -1:
        text = f"-{left}"
    else:
        text = f"{left} {expr.operator} {_text(expr.right, style, True)}"
    return f"({text})" if enclosed else text


def _addend(expr: AffineExpr, style: _Style) -> str:
    """The right side of a sum with its sign, which is `-` for a negative constant or factor."""
    number = expr.value if isinstance(expr, AffineConstant) else _factor(expr) if isinstance(expr, AffineBinary) else 1
    if style.faithful and number == _LOWEST:
        return f"+ {_text(expr, style, False)}"
    if isinstance(expr, AffineConstant) and expr.value < 0:
        return f"- {_negated(expr.value)}"
    if not isinstance(expr, AffineBinary) or _factor(expr) >= 0:
        return f"+ {_text(expr, style, style.faithful and _is_sum(expr))}"
    base = expr.left
    if _factor(expr) == -1:
        return f"- {_text(base, style, _is_sum(base))}"
    return f"- {_text(base, style, True)} * {_negated(_factor(expr))}"


def _is_sum(expr: AffineExpr) -> bool:
    return isinstance(expr, AffineBinary) and expr.operator == "+"


def _factor(expr: AffineBinary) -> int:
    return expr.right.value if expr.operator == "*" and isinstance(expr.right, AffineConstant) else 1


def _negated(value: int) -> int:
    # In 64 bits, the lowest value is its own negation.
    return value if value == _LOWEST else -value
