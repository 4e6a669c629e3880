"""Finds and runs the parser of a dialect's type or attribute: a hand-written one, or else its `assemblyFormat`."""

from collections.abc import Callable
from typing import TypeAlias

from irls.base.diagnostic import UNKNOWN_SYNTAX, InputError, ParseError
from irls.ir.terms.term import Attribute, Pieces, Term, Type
from irls.specs.formats.parameters import DENSE_ARRAY_ELEMENTS, parse_bare_array, unless_short
from irls.specs.formats.term_compiler import TermFormat
from irls.specs.spec import Short, TermSource, TermSpec
from irls.specs.syntax_hooks import ATTRIBUTE_SYNTAX, TYPE_SYNTAX
from irls.syntax.terms import TermParser

# Reads what follows the mnemonic. It gets the attribute's type, if there is one.
TermSyntax: TypeAlias = Callable[[TermParser, Type | None], Term]


def parse_type(registry: TermSource, p: TermParser, dialect: str) -> Type | None:
    found = _parse_from_mnemonic(registry, p, dialect, True, None)
    return found if isinstance(found, Type) else None


def parse_attribute(registry: TermSource, p: TermParser, dialect: str, type_: Type | None) -> Attribute | None:
    found = _parse_from_mnemonic(registry, p, dialect, False, type_)
    return found if isinstance(found, Attribute) else None


def _parse_from_mnemonic(
    registry: TermSource, p: TermParser, dialect: str, is_type: bool, type_: Type | None
) -> Term | None:
    mnemonic = p.peek_keyword()
    name = f"{dialect}.{mnemonic}"
    syntax = syntax_named(registry, name, is_type) if registry.knows_dialect(dialect) else None
    if syntax is None:
        return None
    p.advance_to(p.pos + len(mnemonic))
    try:
        return syntax(p, type_)
    except ParseError as error:
        if error.code != UNKNOWN_SYNTAX and not (error.code == "syntax" and _may_accept_more(registry, name, is_type)):
            raise
        return None


def _may_accept_more(registry: TermSource, name: str, is_type: bool) -> bool:
    spec = _spec(registry, name, is_type)
    return spec is not None and spec.own_dispatch and _written_syntax(registry, name, is_type) is None


def syntax_named(registry: TermSource, name: str, is_type: bool) -> TermSyntax | None:
    """The syntax of `dialect.mnemonic`, or None if irls lacks all or part of it."""
    written = _written_syntax(registry, name, is_type)
    if written is not None:
        return written
    spec = _spec(registry, name, is_type)
    compiled = None if spec is None else _compiled(registry, spec)
    return None if compiled is None or compiled.missing else compiled.parse


def missing_for_term(registry: TermSource, spec: TermSpec) -> list[str]:
    """What irls lacks to read and print a type or attribute, as phrases."""
    if _written_syntax(registry, spec.name, spec.is_type) is not None:
        return []
    compiled = _compiled(registry, spec)
    return ["a valid format"] if compiled is None else list(dict.fromkeys(compiled.missing))


def build_term(
    registry: TermSource, spec: TermSpec, parameters: dict[str, object], texts: dict[str, Pieces] | None = None
) -> Term | None:
    """The term with these parameters, or None unless a declarative format gives its text.

    `texts` has the text of those whose syntax is hand-written.
    """
    compiled = _compiled(registry, spec)
    if compiled is None or compiled.missing or _written_syntax(registry, spec.name, spec.is_type) is not None:
        return None
    return compiled.build(parameters, texts or {})


def _written_syntax(registry: TermSource, name: str, is_type: bool) -> TermSyntax | None:
    dialect = registry.dialect(name.partition(".")[0])
    if not is_type:
        return dialect.find(ATTRIBUTE_SYNTAX, name)
    written = dialect.find(TYPE_SYNTAX, name)
    spec = _spec(registry, name, True) if written is None else None
    if spec is not None and spec.custom_syntax:
        written = dialect.find(TYPE_SYNTAX, f"{spec.dialect}.{spec.class_name}")
    return None if written is None else lambda p, type_: written(p)


def _spec(registry: TermSource, name: str, is_type: bool) -> TermSpec | None:
    dialect, _, mnemonic = name.partition(".")
    return registry.type_spec(dialect, mnemonic) if is_type else registry.attribute_spec(dialect, mnemonic)


def _compiled(registry: TermSource, spec: TermSpec) -> TermFormat | None:
    formats: dict[TermSpec, TermFormat | None] = registry.compiled_formats
    if spec not in formats:
        try:
            formats[spec] = TermFormat(
                spec, registry, lambda p, name, is_type: read_stripped(registry, p, name, is_type, None)
            )
        except InputError:
            formats[spec] = None
    return formats[spec]


def read_stripped(registry: TermSource, p: TermParser, name: str, is_type: bool, type_: Type | None) -> Term:
    """A term that must be a `dialect.mnemonic`, so that the text may leave both of them out."""
    spec = _spec(registry, name, is_type)
    has_body = spec is not None and (spec.custom_syntax or spec.format is not None)
    sigil = "!" if is_type else "#"
    if p.peek() == sigil or not has_body:
        short: Short = "never"
        if spec is not None and spec.imported:
            # It may inherit a parser from a base class in C++, which would read its mnemonic.
            short = "sure" if p.at_keyword(spec.mnemonic) else "maybe"
        return unless_short(lambda p: p.type() if is_type else p.attribute(type_), short, sigil)(p)
    syntax = syntax_named(registry, name, is_type)
    if syntax is None:
        raise p.error(f"the syntax of `{'!' if is_type else '#'}{name}` is not known", code=UNKNOWN_SYNTAX)
    start = p.pos
    p.enter()
    try:
        term = syntax(p, type_)
    finally:
        p.leave()
    if p.end > start:
        p.record(start, term)
    return term


def type_reader(registry: TermSource, name: str) -> Callable[[TermParser], Type]:
    """How a format reads a type that must be the dialect's type `name`, or any type without a name."""

    def read(p: TermParser) -> Type:
        found = read_stripped(registry, p, name, True, None)
        assert isinstance(found, Type)
        return found

    return read if name else lambda p: p.type()


def attribute_reader(
    registry: TermSource, name: str, storage: str, type_: Type | None
) -> Callable[[TermParser], Attribute]:
    """Likewise for an attribute, which may also be of the builtin class `storage`."""

    def read(p: TermParser) -> Attribute:
        found = read_stripped(registry, p, name, False, type_)
        assert isinstance(found, Attribute)
        return found

    element = DENSE_ARRAY_ELEMENTS.get(storage)
    if element is not None:
        return lambda p: parse_bare_array(p, element)
    return read if name else lambda p: p.attribute(type_)
