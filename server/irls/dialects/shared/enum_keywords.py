"""Dialect attributes that hold an enum, which hand-written syntaxes spell as bare keywords."""

from typing import cast

from irls.dialects.shared.clauses import keyword_among, required
from irls.ir.terms.attributes import DialectAttr
from irls.ir.terms.term import Attribute
from irls.specs.enums import EnumSpec
from irls.specs.spec import TermSource, TermSpec
from irls.syntax.terms import TermParser


def _spec(p: TermParser, name: str) -> TermSpec:
    dialect, _, mnemonic = name.partition(".")
    spec = cast(TermSource, p.dialects).attribute_spec(dialect, mnemonic)
    assert spec is not None, f"the pack defines #{name}"
    return spec


def held_enum(p: TermParser, name: str) -> EnumSpec:
    enum = _spec(p, name).parameters[0].enum
    assert enum is not None, f"#{name} holds an enum"
    return enum


def holding(p: TermParser, name: str, value: object) -> Attribute:
    """The attribute `dialect.mnemonic` whose one parameter is `value`."""
    spec = _spec(p, name)
    built = cast(TermSource, p.dialects).build_term(spec, {spec.parameters[0].name: value})
    assert isinstance(built, Attribute), f"#{name} has a declarative format"
    return built


def enum_case(p: TermParser, name: str, keyword: str) -> Attribute:
    return holding(p, name, held_enum(p, name).cases[keyword])


def parse_case(p: TermParser, name: str) -> Attribute:
    return enum_case(p, name, keyword_among(p, list(held_enum(p, name).cases)))


def case_keyword(attribute: object) -> str:
    """The keyword in the attribute's own text, without the brackets that its format adds."""
    pieces = required(attribute, DialectAttr).pieces
    return "".join([required(piece, str) for piece in pieces]).strip(" <>()")
