"""Types and attributes that are plain records of fields, as those of StableHLO, CHLO and VHLO are.

A record builds its terms without a registry, so that its text and its binary encoding share one definition.
"""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

from irls.base.patterns import regex
from irls.dialects.shared.clauses import keyword_among, sized_integer
from irls.ir.terms.attributes import DialectAttr, dialect_attr, float_attr, string_attr
from irls.ir.terms.term import Attribute, Pieces, Term, Type, stripped
from irls.ir.terms.types import DYNAMIC, F64, DialectType, dialect_type, extent_text
from irls.ir.type_id import TypeID, attribute_kind, type_kind
from irls.specs.extension import Extension, Hook
from irls.specs.formats.parameters import joined
from irls.specs.syntax_hooks import ATTRIBUTE_SYNTAX, TYPE_SYNTAX
from irls.syntax.terms import TermParser

_PLACEHOLDER: Final = regex(r"\$(\w+)")
_TOKEN: Final = regex(r"\w+|->|\S")


class Kind(NamedTuple):
    """How a field is read and printed. `codec` names its usual binary form."""

    codec: str
    parse: Callable[[TermParser], Any]
    pieces: Callable[[Any], Pieces]
    # Whether the text leaves the field out when it has this value.
    optional: bool = False
    default: object = None


def optional(kind: Kind, default: object = None) -> Kind:
    return Kind(kind.codec, kind.parse, kind.pieces, True, default)


def list_of(kind: Kind, opener: str = "[", closer: str = "]") -> Kind:
    """Without brackets, the list must have an element."""

    def parse(p: TermParser) -> tuple[object, ...]:
        items: list[object] = []
        if opener:
            p.expect(opener)
            while p.more(closer, not items):
                items.append(kind.parse(p))
        else:
            while not items or p.accept(","):
                items.append(kind.parse(p))
        return tuple(items)

    return Kind(f"{kind.codec}s", parse, lambda items: (opener, *joined([kind.pieces(x) for x in items]), closer))


def enum_kind(keywords: str, first: int = 0) -> Kind:
    """Keywords whose values count up from `first`."""
    cases = keywords.split()

    def pieces(value: int) -> Pieces:
        if not 0 <= value - first < len(cases):
            raise ValueError(f"one of {len(cases)} cases")
        return (cases[value - first],)

    return Kind("unsigned", lambda p: cases.index(keyword_among(p, cases)) + first, pieces)


def _extent_pieces(extent: int) -> Pieces:
    return (extent_text(extent),)


INTEGER: Final = Kind("signed", sized_integer, lambda value: (str(value),))
EXTENT: Final = Kind("signed", lambda p: DYNAMIC if p.accept("?") else sized_integer(p), _extent_pieces)
EXTENTS: Final = list_of(EXTENT)
# A list of dimension numbers, which is left out when it is empty.
DIMENSIONS: Final = optional(EXTENTS, ())
SHAPE: Final = Kind(
    "signeds", lambda p: tuple(p.dimension_list()), lambda shape: tuple([f"{_extent_pieces(x)[0]}x" for x in shape])
)
BOOLEAN: Final = enum_kind("false true")
STRING: Final = Kind("string", lambda p: p.string(), lambda value: (string_attr(value),))
# Held as its bit pattern.
DOUBLE: Final = Kind("double", lambda p: p.float_bits(), lambda bits: (stripped(float_attr(bits, F64), True),))
TYPE: Final = Kind("type", lambda p: p.type(), lambda value: (value,))
ATTRIBUTE: Final = Kind("attribute", lambda p: p.attribute(), lambda value: (value,))


class TermRecord:
    """With a `template` such as `<$shape$element>`, its text has that form. Otherwise it is `<key = value, ...>`."""

    def __init__(self, name: str, fields: dict[str, Kind], template: str | None = None) -> None:
        self.is_type = name[0] == "!"
        self.dialect, _, self.mnemonic = name[1:].partition(".")
        self.type_id: TypeID = type_kind(name[1:]) if self.is_type else attribute_kind(name[1:])
        self.fields = fields
        # Text and the names of fields, in turn. The text before an optional field goes with it.
        self.template = None if template is None else _PLACEHOLDER.split(template)

    def made(self, term: object) -> bool:
        """Whether `term` is of this kind."""
        return isinstance(term, (DialectType, DialectAttr)) and term.type_id is self.type_id

    def type(self, values: dict[str, Any]) -> Type:
        return dialect_type(self.dialect, self.mnemonic, self.pieces(values), self._complete(values))

    def attribute(self, values: dict[str, Any]) -> Attribute:
        return dialect_attr(self.dialect, self.mnemonic, self.pieces(values), self._complete(values))

    def _complete(self, values: dict[str, Any]) -> dict[str, object]:
        return {key: values.get(key, kind.default) for key, kind in self.fields.items()}

    def pieces(self, values: dict[str, Any]) -> Pieces:
        """Raises `ValueError`, naming what it expected, for a value that has no text."""
        shown = {
            key: kind.pieces(values[key])
            for key, kind in self.fields.items()
            if not kind.optional or values.get(key, kind.default) != kind.default
        }
        if self.template is None:
            return ("<", *joined([(f"{key} = ", *pieces) for key, pieces in shown.items()]), ">")
        pieces: list[str | Term] = []
        for index in range(1, len(self.template), 2):
            if self.template[index] in shown:
                pieces += (self.template[index - 1], *shown[self.template[index]])
        return (*pieces, self.template[-1])

    def parse(self, p: TermParser) -> dict[str, Any]:
        if self.template is None:
            p.expect("<")
            return self.parse_entries(p)
        values: dict[str, Any] = {}
        for index in range(1, len(self.template), 2):
            key = self.template[index]
            if not self.fields[key].optional or p.at(","):
                expect_text(p, self.template[index - 1])
                values[key] = self.fields[key].parse(p)
        expect_text(p, self.template[-1])
        return values

    def parse_entries(self, p: TermParser) -> dict[str, Any]:
        """`key = value` in any order, and the closing `>`."""
        start = p.pos
        values: dict[str, Any] = {}
        while not p.accept(">"):
            key = keyword_among(p, [key for key in self.fields if key not in values] or [">"])
            p.expect("=")
            values[key] = self.fields[key].parse(p)
            if not p.at(">"):
                p.expect(",")
        for key, kind in self.fields.items():
            if key not in values and not kind.optional:
                raise p.error(f"`{key}` is missing", start)
        return values


# By name with sigil, such as `#stablehlo.gather`. The dialect's encoding and its pack are made from these.
TERM_RECORD: Final[Hook[TermRecord]] = Hook("syntax")


def register(extension: Extension, record: TermRecord) -> TermRecord:
    name = f"{record.dialect}.{record.mnemonic}"
    extension.add(TERM_RECORD, ("!" if record.is_type else "#") + name)(record)
    if record.is_type:
        extension.add(TYPE_SYNTAX, name)(lambda p: record.type(record.parse(p)))
    else:
        extension.add(ATTRIBUTE_SYNTAX, name)(lambda p, _: record.attribute(record.parse(p)))
    return record


def define(extension: Extension, name: str, fields: dict[str, Kind], template: str | None = None) -> TermRecord:
    return register(extension, TermRecord(name, fields, template))


def define_enum(extension: Extension, name: str, kind: Kind) -> TermRecord:
    """An attribute such as `#stablehlo<precision HIGH>`."""
    return define(extension, name, {"value": kind}, " $value")


def expect_text(p: TermParser, text: str) -> None:
    for token in _TOKEN.findall(text):
        if token.isidentifier():
            p.expect_keyword(token)
        else:
            p.expect(token)


def bare(record: TermRecord) -> Kind:
    """An attribute that can only be of `record`, so that its name is left out."""

    def parse(p: TermParser) -> Attribute:
        start = p.pos
        found = p.attribute() if p.at("#") else record.attribute(record.parse(p))
        if not record.made(found):
            raise p.error(f"expected a `#{record.dialect}.{record.mnemonic}`", start)
        return found

    return Kind("attribute", parse, lambda value: (stripped(value),))


def fields_of(keys: str, kind: Kind) -> dict[str, Kind]:
    return dict.fromkeys(keys.split(), kind)


# The enums that all three dialects have.
COMPARISON_DIRECTIONS: Final = enum_kind("EQ NE GE GT LE LT")
COMPARISON_TYPES: Final = enum_kind("NOTYPE FLOAT TOTALORDER SIGNED UNSIGNED")
PRECISIONS: Final = enum_kind("DEFAULT HIGH HIGHEST")
