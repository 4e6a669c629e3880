"""`#sparse_tensor.encoding`, with its map from dimensions to levels, and `#sparse_tensor.slice`."""

from typing import Final

from irls.dialects.custom.clauses import attribute_of_kind, keyword_among, sized_integer
from irls.dialects.extension import ATTRIBUTE_SYNTAXES
from irls.dialects.term_formats_parameters import joined
from irls.ir.affine import AffineBinary, AffineConstant, AffineDim, AffineExpr, affine_dim, affine_map, affine_symbol
from irls.ir.affine_algebra import add, multiply
from irls.ir.attributes import DialectAttr, FloatAttr, IntegerAttr, dialect_attr
from irls.ir.terms import Attribute, Pieces, Term, Type
from irls.syntax.affine import AffineReader
from irls.syntax.terms import TermParser

_FORMATS: Final = ("dense", "batch", "compressed", "singleton", "loose_compressed", "structured")
_PROPERTIES: Final = ("nonunique", "nonordered", "soa")
_WIDTHS: Final = ("posWidth", "crdWidth")
_VALUES: Final = ("explicitVal", "implicitVal")
_DYNAMIC: Final = -1


def _slice(offset: int, size: int, stride: int) -> DialectAttr:
    text = ", ".join(["?" if number == _DYNAMIC else str(number) for number in (offset, size, stride)])
    return dialect_attr("sparse_tensor", "slice", (f"({text})",), {"offset": offset, "size": size, "stride": stride})


@ATTRIBUTE_SYNTAXES.add("sparse_tensor.slice")
def parse_slice(p: TermParser, type_: Type | None) -> Attribute:
    numbers: list[int] = []
    for opener, least in (("(", 0), (",", 1), (",", 1)):
        p.expect(opener)
        start = p.pos
        if p.accept("?"):
            numbers.append(_DYNAMIC)
            continue
        numbers.append(sized_integer(p))
        if numbers[-1] < least:
            raise p.error(f"expected `?` or a number of at least {least}", start)
    p.expect(")")
    return _slice(numbers[0], numbers[1], numbers[2])


class _LevelMap:
    """`[symbols] {levels} (dimension = inverse : slice, ...) -> (level = expression : format, ...)`."""

    def __init__(self, p: TermParser) -> None:
        self.p = p
        self.taken: set[str] = set()
        self.symbols = {name: affine_symbol(index) for index, name in enumerate(self._names("[", "]"))}
        self.levels = {name: affine_dim(index) for index, name in enumerate(self._names("{", "}"))}
        self.dimensions: dict[str, AffineDim] = {}
        self.inverse: list[AffineExpr] = []
        self.slices: list[Attribute | None] = []
        self.expressions: list[AffineExpr] = []
        self.formats: list[str] = []
        p.expect("(")
        while p.more(")", not self.dimensions):
            self._dimension()
        p.expect("->")
        start = p.pos
        p.expect("(")
        while p.more(")", not self.formats):
            self._level()
        if not self.formats or len(self.formats) < len(self.levels):
            raise p.error(f"expected {len(self.levels) or 'one or more'} levels", start)

    def _name(self) -> str:
        start = self.p.pos
        name = self.p.keyword()
        if name in self.taken:
            raise self.p.error(f"`{name}` is declared twice", start)
        self.taken.add(name)
        return name

    def _names(self, opener: str, closer: str) -> list[str]:
        names: list[str] = []
        if self.p.accept(opener):
            while self.p.more(closer, not names):
                names.append(self._name())
        return names

    def _expression(self, variables: dict[str, AffineDim]) -> AffineExpr:
        reader = AffineReader(self.p)
        reader.names = {**self.symbols, **variables}
        return reader.expression()

    def _dimension(self) -> None:
        p = self.p
        position = len(self.dimensions)
        self.dimensions[self._name()] = affine_dim(position)
        if p.accept("="):
            self.inverse.append(self._expression(self.levels))
        self.slices.append(None)
        if p.accept(":"):
            start = p.pos
            self.slices[-1] = found = p.attribute()
            if not isinstance(found, DialectAttr) or found.mnemonic != "slice":
                raise p.error("expected a `#sparse_tensor<slice(...)>`", start)

    def _level(self) -> None:
        p = self.p
        if self.levels:
            if len(self.formats) == len(self.levels):
                raise p.error(f"only {len(self.levels)} levels are declared")
            p.expect_keyword(list(self.levels)[len(self.formats)])
            p.expect("=")
        self.expressions.append(self._expression(self.dimensions))
        p.expect(":")
        text = keyword_among(p, _FORMATS)
        if text == "structured":
            start = p.pos
            p.expect("[")
            kept = sized_integer(p, 32)
            p.expect(",")
            among = sized_integer(p, 32)
            p.expect("]")
            if not 0 <= kept <= among:
                raise p.error("expected `[n, m]` with n between 0 and m", start)
            text += f"[{kept}, {among}]"
        given: list[str] = []
        if p.accept("("):
            while p.more(")", not given):
                given.append(keyword_among(p, _PROPERTIES))
        self.formats.append(f"{text}({', '.join([word for word in _PROPERTIES if word in given])})" if given else text)

    def all_slices(self) -> tuple[Attribute, ...]:
        """One for each dimension, or none at all."""
        return tuple([found or _slice(0, _DYNAMIC, 1) for found in self.slices]) if any(self.slices) else ()

    def pieces(self) -> Pieces:
        symbols = ", ".join([f"s{index}" for index in range(len(self.symbols))])
        slices = self.all_slices()
        dimensions = joined([(f"d{i} : ", slices[i]) if slices else (f"d{i}",) for i in range(len(self.dimensions))])
        levels = joined([(expr, f" : {text}") for expr, text in zip(self.expressions, self.formats, strict=True)])
        return (f"[{symbols}](" if symbols else "(", *dimensions, ") -> (", *levels, ")")

    def unusual_inverse(self) -> tuple[AffineExpr, ...] | None:
        """The inverse that the text gives, unless MLIR would infer the same. MLIR keeps it, but never prints it."""
        if not self.inverse or len(self.inverse) != len(self.dimensions):
            return None
        return None if not self.symbols and self.inverse == self._inferred_inverse() else tuple(self.inverse)

    def _inferred_inverse(self) -> list[AffineExpr]:
        plain: list[tuple[int, AffineExpr]] = []
        blocks: dict[int, AffineExpr] = {}
        for level, expr in enumerate(self.expressions):
            if isinstance(expr, AffineDim):
                plain.append((expr.position, affine_dim(level)))
            elif not isinstance(expr, AffineBinary) or not isinstance(expr.left, AffineDim):
                return []
            elif expr.operator == "floordiv" and isinstance(expr.right, AffineConstant):
                blocks[expr.left.position] = multiply(affine_dim(level), expr.right)
            elif expr.operator == "mod" and expr.left.position in blocks:
                blocks[expr.left.position] = add(blocks[expr.left.position], affine_dim(level))
            else:
                return []
        if not blocks:
            plain.sort(key=lambda pair: pair[0])
        return [expr for _, expr in plain] + [blocks[position] for position in sorted(blocks)]


def _width(p: TermParser) -> int:
    start = p.pos
    width = attribute_of_kind(p, IntegerAttr, "a width in bits").value
    if width not in (0, 8, 16, 32, 64):
        raise p.error("this width must be 8, 16, 32 or 64, or 0 for that of `index`", start)
    return width


def _number(p: TermParser) -> Attribute:
    start = p.pos
    value = p.attribute()
    if not isinstance(value, IntegerAttr | FloatAttr) and not (
        isinstance(value, DialectAttr) and value.dialect == "complex"
    ):
        raise p.error("expected a number", start)
    return value


@ATTRIBUTE_SYNTAXES.add("sparse_tensor.encoding")
def parse_encoding(p: TermParser, type_: Type | None) -> Attribute:
    start = p.pos
    p.expect("<")
    p.expect("{")
    levels: _LevelMap | None = None
    parameters: dict[str, object] = {**dict.fromkeys(_WIDTHS, 0), **dict.fromkeys(_VALUES)}
    while p.peek_keyword():
        key = keyword_among(p, ("map", *_WIDTHS, *_VALUES))
        p.expect("=")
        if key == "map":
            levels = _LevelMap(p)
        else:
            parameters[key] = _width(p) if key in _WIDTHS else _number(p)
        if not p.accept(","):
            break
    p.expect("}")
    p.expect(">")
    if levels is None:
        raise p.error("an encoding needs a `map`", start)
    pieces: list[str | Term] = ["<{ map = ", *levels.pieces()]
    for key, value in parameters.items():
        if value:
            pieces += (f", {key} = ", value if isinstance(value, Term) else str(value))
    parameters["lvlTypes"] = tuple(levels.formats)
    parameters["dimToLvl"] = affine_map(len(levels.dimensions), len(levels.symbols), tuple(levels.expressions))
    parameters["dimSlices"] = levels.all_slices()
    return dialect_attr("sparse_tensor", "encoding", (*pieces, " }>"), parameters, hidden=levels.unusual_inverse())
