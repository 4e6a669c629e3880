"""How each kind of parameter of a type or attribute is read and printed, as by MLIR's `FieldParser`."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple, TypeAlias, TypeVar, cast

from irls.base.diagnostic import UNKNOWN_SYNTAX, ParseError
from irls.base.patterns import regex
from irls.ir.terms.affine import AffineMapAttr
from irls.ir.terms.attributes import DenseArrayAttr, DialectAttr, dense_array_attr, string_attr
from irls.ir.terms.term import Attribute, Pieces, Term, Type, stripped
from irls.ir.terms.types import F32, F64, I1, DialectType, FloatType, IntegerType, integer_type
from irls.ir.type_id import attribute_kind, type_kind
from irls.specs.expressions import is_kind
from irls.specs.kinds import BUILTIN_KINDS
from irls.specs.spec import ParameterSpec, Short, TermSource
from irls.syntax import numbers
from irls.syntax.scanner import TRIVIA_PATTERN, WORD_PATTERN, Scanner
from irls.syntax.terms import TermParser

T = TypeVar("T")
# Reads a term that must be the type (if the flag is set) or attribute called `dialect.mnemonic`.
StrippedReader: TypeAlias = Callable[[TermParser, str, bool], Term]

DENSE_ARRAY_ELEMENTS: Final[dict[str, Type]] = {
    **{f"DenseI{width}ArrayAttr": integer_type(width) for width in (8, 16, 32, 64)},
    "DenseBoolArrayAttr": I1,
    "DenseF32ArrayAttr": F32,
    "DenseF64ArrayAttr": F64,
}
_NEXT_KEY: Final = regex(rf",{TRIVIA_PATTERN}{WORD_PATTERN}{TRIVIA_PATTERN}=")


class ParameterFormat(NamedTuple):
    parse: Callable[[TermParser], object]
    print: Callable[[object], Pieces]


def parse_bare_array(p: TermParser, element: Type) -> Attribute:
    """A dense array as formats spell it, `[1, 2]`, or an alias of one."""
    if p.peek() == "#":
        return p.attribute()
    opening = p.pos
    p.expect("[")
    values: list[int] = []
    while p.more("]", not values):
        start = p.pos
        if element is I1 and p.peek_keyword() in ("true", "false"):
            values.append(int(p.keyword() == "true"))
            continue
        spelling = numbers.optional_number(p)
        if spelling is None:
            raise p.expected("a float" if isinstance(element, FloatType) else "an integer")
        values.append(numbers.scalar_in(element, spelling, start, p.end))
    array = dense_array_attr(element, tuple(values))
    p.record(opening, array)
    return array


def bare_array_text(array: DenseArrayAttr) -> str:
    """For an array of integers or booleans."""
    words = [("true" if value else "false") if array.element is I1 else str(value) for value in array.values]
    return f"[{', '.join(words)}]"


def joined(items: Sequence[Pieces]) -> Pieces:
    pieces: list[str | Term] = []
    for item in items:
        pieces += (", ", *item)
    return tuple(pieces[1:])


def bare_map_pieces(value: AffineMapAttr) -> Pieces:
    dims = ", ".join([f"d{position}" for position in range(value.dims)])
    symbols = ", ".join([f"s{position}" for position in range(value.symbols)])
    inputs = f"({dims})[{symbols}]" if symbols else f"({dims})"
    return (f"{inputs} -> (", *joined([(result,) for result in value.results]), ")")


def without_prefix(term: Term, name: str) -> Term:
    """`term` as it is printed where it can only be a `name`. A term without a body is still printed in full."""
    kind = type_kind(name) if isinstance(term, Type) else attribute_kind(name)
    if isinstance(term, DialectAttr | DialectType) and term.type_id is kind and any(term.pieces):
        return stripped(term)
    return term


def unless_short(read: Callable[[TermParser], T], short: Short, sigil: str) -> Callable[[TermParser], T]:
    """`read`, for a term whose class may have a C++ parser that takes whatever does not start with `sigil`."""

    def guarded(p: TermParser) -> T:
        start = p.pos
        if p.peek() == sigil:
            return read(p)
        if short == "maybe":
            try:
                return read(p)
            except ParseError as error:
                if error.code == "limit":
                    raise
        raise ParseError("only C++ knows this short spelling", start, start + 1, UNKNOWN_SYNTAX)

    return read if short == "never" else guarded


def parse_integer(p: Scanner, width: int = 64, signed: bool = True) -> int:
    """As MLIR reads a C++ integer, wrapping a literal that fits the width with the other signedness."""
    start = p.pos
    value = int(p.keyword() == "true") if p.peek_keyword() in ("true", "false") else p.integer()
    if not width:
        return value
    if not -(1 << width - 1) <= value < 1 << width:
        raise p.error(f"this integer does not fit in {width} bits", start)
    value &= (1 << width) - 1
    return value - (1 << width) if signed and value >> (width - 1) else value


def _starts_integer(p: Scanner) -> bool:
    return p.peek().isdigit() or p.at("-") or p.peek_keyword() in ("true", "false")


def parameter_syntax(
    spec: ParameterSpec, terms: TermSource, read: StrippedReader, qualified: bool
) -> ParameterFormat | None:
    """None if only C++ knows how."""
    if spec.custom:
        return None
    kind, enum = spec.kind, spec.enum
    if kind == "integer":
        return _nullable(spec, _starts_integer, lambda p: parse_integer(p, spec.width, spec.signed), str)
    if kind == "bool":
        return _nullable(spec, _starts_integer, lambda p: parse_integer(p) != 0, lambda value: str(value).lower())
    if kind == "string":
        return ParameterFormat(lambda p: p.string(), lambda value: (string_attr(cast(str, value)),))
    if kind == "enum" and enum is not None:
        text = enum.text if spec.bare else enum.printed
        # Flags that are printed in quotes are read as one string, so a comma after them is not theirs.
        parse = enum.parse_one if enum.quoted and not spec.bare else enum.parse
        return _nullable(spec, lambda p: p.peek() == '"' or bool(p.peek_keyword()), parse, lambda v: text(cast(int, v)))
    if kind == "array" and spec.element is not None:
        element = parameter_syntax(spec.element, terms, read, qualified)
        return None if element is None else _array(element)
    return _term(spec, terms, read, qualified) if kind in ("type", "attribute") else None


def _nullable(
    spec: ParameterSpec,
    starts: Callable[[TermParser], bool],
    parse: Callable[[TermParser], object],
    text: Callable[[object], str],
) -> ParameterFormat:
    def parse_if_there(p: TermParser) -> object:
        return parse(p) if starts(p) else None

    return ParameterFormat(parse_if_there if spec.nullable else parse, lambda v: () if v is None else (text(v),))


def _array(element: ParameterFormat) -> ParameterFormat:
    def parse(p: TermParser) -> object:
        items = [element.parse(p)]
        while not _NEXT_KEY.match(p.text, p.pos) and p.accept(","):
            items.append(element.parse(p))
        return tuple(items)

    return ParameterFormat(parse, lambda items: joined([element.print(i) for i in cast(Sequence[object], items)]))


def _term(spec: ParameterSpec, terms: TermSource, read: StrippedReader, qualified: bool) -> ParameterFormat | None:
    if spec.storage == "AffineMap":
        return ParameterFormat(lambda p: p.affine_map(), lambda value: bare_map_pieces(cast(AffineMapAttr, value)))
    is_type = spec.kind == "type"
    element = DENSE_ARRAY_ELEMENTS.get(spec.storage)
    if element is not None and not isinstance(element, IntegerType):
        return None
    kind = spec.term or spec.storage
    wanted = BUILTIN_KINDS[kind][1] if kind in BUILTIN_KINDS else f"`{kind}`"

    def parse(p: TermParser) -> object:
        start = p.pos
        found: Term | None
        if spec.nullable:
            found = p.optional_type() if is_type else p.optional_attribute()
        elif element is not None:
            found = parse_bare_array(p, element)
        elif spec.term:
            found = read(p, spec.term, is_type)
        else:
            found = p.type() if is_type else p.attribute()
        if found is not None and kind and is_kind(found, kind, terms) is False:
            raise p.error(f"`{spec.name}` must be {'a type' if is_type else 'an attribute'} of kind {wanted}", start)
        return found

    def print_(value: object) -> Pieces:
        if not isinstance(value, Term):
            return ()
        if qualified or spec.nullable:
            return (value,)
        if element is not None and isinstance(value, DenseArrayAttr):
            return (bare_array_text(value),)
        return (without_prefix(value, spec.term),)

    return ParameterFormat(unless_short(parse, spec.short, "!" if is_type else "#"), print_)
