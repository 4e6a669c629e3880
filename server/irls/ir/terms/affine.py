"""Affine expressions, maps and sets."""

from irls.ir.terms.term import Attribute, Term, intern


class AffineExpr(Term):
    __slots__ = ()


class AffineConstant(AffineExpr):
    __slots__ = ("value",)

    def __init__(self, value: int) -> None:
        self.value = value


def affine_constant(value: int) -> AffineConstant:
    return intern(AffineConstant(value), (AffineConstant, value))


class AffineDim(AffineExpr):
    __slots__ = ("position",)

    def __init__(self, position: int) -> None:
        self.position = position


def affine_dim(position: int) -> AffineDim:
    return intern(AffineDim(position), (AffineDim, position))


class AffineSymbol(AffineExpr):
    __slots__ = ("position",)

    def __init__(self, position: int) -> None:
        self.position = position


def affine_symbol(position: int) -> AffineSymbol:
    return intern(AffineSymbol(position), (AffineSymbol, position))


class AffineBinary(AffineExpr):
    """`operator` is `+`, `*`, `mod`, `floordiv` or `ceildiv`. Build one with `affine_algebra`, which simplifies."""

    __slots__ = ("left", "operator", "right")

    def __init__(self, operator: str, left: AffineExpr, right: AffineExpr) -> None:
        self.operator = operator
        self.left = left
        self.right = right


def affine_binary(operator: str, left: AffineExpr, right: AffineExpr) -> AffineBinary:
    return intern(AffineBinary(operator, left, right), (AffineBinary, operator, left, right))


class AffineMapAttr(Attribute):
    __slots__ = ("dims", "results", "symbols")

    def __init__(self, dims: int, symbols: int, results: tuple[AffineExpr, ...]) -> None:
        self.dims = dims
        self.symbols = symbols
        self.results = results


def affine_map(dims: int, symbols: int, results: tuple[AffineExpr, ...]) -> AffineMapAttr:
    return intern(AffineMapAttr(dims, symbols, results), (AffineMapAttr, dims, symbols, results))


def identity_map(rank: int) -> AffineMapAttr:
    return affine_map(rank, 0, tuple([affine_dim(position) for position in range(rank)]))


class AffineSetAttr(Attribute):
    """Each constraint is `== 0` where `equalities` says so, and `>= 0` elsewhere."""

    __slots__ = ("constraints", "dims", "equalities", "symbols")

    def __init__(
        self, dims: int, symbols: int, constraints: tuple[AffineExpr, ...], equalities: tuple[bool, ...]
    ) -> None:
        self.dims = dims
        self.symbols = symbols
        self.constraints = constraints
        self.equalities = equalities


def affine_set(
    dims: int, symbols: int, constraints: tuple[AffineExpr, ...], equalities: tuple[bool, ...]
) -> AffineSetAttr:
    return intern(
        AffineSetAttr(dims, symbols, constraints, equalities), (AffineSetAttr, dims, symbols, constraints, equalities)
    )
