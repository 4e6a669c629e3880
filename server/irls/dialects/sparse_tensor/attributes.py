"""`#sparse_tensor.encoding`, with its map from dimensions to levels, and `#sparse_tensor.slice`."""

from typing import Final, cast

from irls.dialects.shared.clauses import attribute_of_kind, keyword_among, sized_integer
from irls.ir.terms.affine import (
    AffineDim,
    AffineExpr,
    AffineMapAttr,
    affine_dim,
    affine_map,
    affine_symbol,
    identity_map,
)
from irls.ir.terms.attributes import DialectAttr, FloatAttr, IntegerAttr, dialect_attr, is_dialect_attr
from irls.ir.terms.term import Attribute, Term, Type
from irls.ir.terms.types import dialect_type
from irls.ir.type_id import attribute_kind
from irls.specs.extension import Extension
from irls.specs.formats.parameters import joined
from irls.specs.syntax_hooks import ALIAS_STEM, ATTRIBUTE_SYNTAX, TYPE_SYNTAX
from irls.syntax.affine import AffineReader
from irls.syntax.terms import TermParser

_COMPLEX_KIND: Final = attribute_kind("complex.number")
_SLICE_KIND: Final = attribute_kind("sparse_tensor.slice")
EXTENSION: Final = Extension()
EXTENSION.put(ALIAS_STEM, {"sparse_tensor.encoding": "sparse"})

_FORMATS: Final = ("dense", "batch", "compressed", "singleton", "loose_compressed", "structured")
_PROPERTIES: Final = ("nonunique", "nonordered", "soa")
_WIDTHS: Final = ("posWidth", "crdWidth")
_VALUES: Final = ("explicitVal", "implicitVal")
_DYNAMIC: Final = -1


def _slice(offset: int, size: int, stride: int) -> DialectAttr:
    text = ", ".join(["?" if number == _DYNAMIC else str(number) for number in (offset, size, stride)])
    return dialect_attr("sparse_tensor", "slice", (f"({text})",), {"offset": offset, "size": size, "stride": stride})


@EXTENSION.add(ATTRIBUTE_SYNTAX, "sparse_tensor.slice")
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
            # MLIR only accepts the inverse that it would infer, and never prints it.
            self._expression(self.levels)
        self.slices.append(None)
        if p.accept(":"):
            start = p.pos
            self.slices[-1] = found = p.attribute()
            if not is_dialect_attr(found, _SLICE_KIND):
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


def _encoding(
    mapping: AffineMapAttr, formats: tuple[str, ...], slices: tuple[Attribute, ...], options: dict[str, object]
) -> DialectAttr:
    symbols = ", ".join([f"s{index}" for index in range(mapping.symbols)])
    dimensions = joined([(f"d{i} : ", slices[i]) if i < len(slices) else (f"d{i}",) for i in range(mapping.dims)])
    levels = joined([(expr, f" : {text}") for expr, text in zip(mapping.results, formats, strict=True)])
    pieces: list[str | Term] = ["<{ map = ", f"[{symbols}](" if symbols else "(", *dimensions, ") -> (", *levels, ")"]
    options = {**dict.fromkeys(_WIDTHS, 0), **dict.fromkeys(_VALUES), **options}
    for key, value in options.items():
        if value:
            pieces += (f", {key} = ", value if isinstance(value, Term) else str(value))
    parameters = {"lvlTypes": formats, "dimToLvl": mapping, "dimSlices": slices, **options}
    return dialect_attr("sparse_tensor", "encoding", (*pieces, " }>"), parameters)


def _width(p: TermParser) -> int:
    start = p.pos
    width = attribute_of_kind(p, IntegerAttr, "a width in bits").value
    if width not in (0, 8, 16, 32, 64):
        raise p.error("this width must be 8, 16, 32 or 64, or 0 for that of `index`", start)
    return width


def _number(p: TermParser) -> Attribute:
    start = p.pos
    value = p.attribute()
    if not isinstance(value, IntegerAttr | FloatAttr) and not is_dialect_attr(value, _COMPLEX_KIND):
        raise p.error("expected a number", start)
    return value


@EXTENSION.add(ATTRIBUTE_SYNTAX, "sparse_tensor.encoding")
def parse_encoding(p: TermParser, type_: Type | None) -> Attribute:
    start = p.pos
    p.expect("<")
    p.expect("{")
    levels: _LevelMap | None = None
    options: dict[str, object] = {}
    while p.peek_keyword():
        key = keyword_among(p, ("map", *_WIDTHS, *_VALUES))
        p.expect("=")
        if key == "map":
            levels = _LevelMap(p)
        else:
            options[key] = _width(p) if key in _WIDTHS else _number(p)
        if not p.accept(","):
            break
    p.expect("}")
    p.expect(">")
    if levels is None:
        raise p.error("an encoding needs a `map`", start)
    mapping = affine_map(len(levels.dimensions), len(levels.symbols), tuple(levels.expressions))
    return _encoding(mapping, tuple(levels.formats), levels.all_slices(), options)


@EXTENSION.add(TYPE_SYNTAX, "sparse_tensor.storage_specifier")
def parse_storage_specifier(p: TermParser) -> Type:
    """It keeps only as much of the encoding as decides which fields the storage has."""
    p.expect("<")
    start = p.pos
    given = p.attribute() if p.peek() == "#" else parse_encoding(p, None)
    if not isinstance(given, DialectAttr) or "lvlTypes" not in given.parameters:
        raise p.error("expected a `#sparse_tensor.encoding`", start)
    p.expect(">")
    levels = cast(tuple[str, ...], given.parameters["lvlTypes"])
    formats = tuple([text.partition("(")[0] + ("(soa)" if "soa" in text else "") for text in levels])
    slices = cast(tuple[Attribute, ...], given.parameters["dimSlices"])
    kept = _encoding(identity_map(len(formats)), formats, slices, {})
    return dialect_type("sparse_tensor", "storage_specifier", ("<", kept, ">"), {"encoding": kept})
