"""Entries without a binary encoding, which are stored as MLIR's canonical text."""

import re
from typing import Final, NamedTuple

from irls.base import limits
from irls.base.patterns import regex
from irls.bytecode.refusal import Refusal
from irls.ir.terms.attributes import DialectAttr, DistinctAttr, EncodedAttr, OpaqueAttr, string_bytes
from irls.ir.terms.locations import DialectLocation
from irls.ir.terms.term import Term
from irls.ir.terms.types import DialectType, EncodedType, OpaqueType
from irls.ir.unit import Unit
from irls.printer.expansion import Expansion
from irls.printer.terms import TermPrinter, short_text
from irls.specs.registry import Registry
from irls.syntax.scanner import STRING_PATTERN

# The dialects that `mlir-opt` registers for MLIR's own tests. Their definitions are not published.
_TEST_DIALECTS: Final = ("test", "test_dyn", "test_irdl_to_cpp")
# Those that jaxlib, the producer that we follow for release 23, registers and encodes in its own way.
_JAXLIB_DIALECTS: Final = ("mhlo", "mpmd")
_JAXLIB_RELEASE: Final = 23
_ALIAS_OR_STRING: Final = regex(rf"{STRING_PATTERN}|[#!][A-Za-z0-9$_-]++(?![.<])")


def unpacked_dialects(release: int, registry: Registry) -> list[str]:
    """The dialects that the producer knows and we have no pack for, so that we cannot be sure of their bytes."""
    names = _TEST_DIALECTS + _JAXLIB_DIALECTS if release >= _JAXLIB_RELEASE else _TEST_DIALECTS
    return [name for name in names if not registry.knows_dialect(name)]


class TextEntry(NamedTuple):
    data: bytes
    # What the text names, although the entry has no references.
    distincts: list[DistinctAttr]
    resources: list[str]
    # Terms of imported dialects whose syntax is C++, and whose text is therefore the user's and not the printer's.
    as_written: list[Term]


def dialect_of(term: Term) -> str:
    if isinstance(term, (DialectAttr, DialectType, OpaqueAttr, OpaqueType, EncodedAttr, EncodedType)):
        # A builtin term of another release is kept as text, with no dialect.
        return term.dialect or "builtin"
    return "builtin"


def text_entry(term: Term, unit: Unit, unpacked: list[str], expansion: Expansion, registry: Registry) -> TextEntry:
    """What was read from bytecode is canonical already, even where its syntax is not known."""
    from_bytecode = unit.origin is not None
    printer = TermPrinter(expansion=expansion)
    text = printer.text(term)
    if printer.inexact and not from_bytecode:
        text = _without_aliases(text, unit, printer, expansion)
    for doubtful in printer.inexact:
        is_text = isinstance(doubtful, (OpaqueAttr, OpaqueType))
        if not (is_text and (from_bytecode or registry.is_only_imported(dialect_of(doubtful)))):
            raise Refusal(_reason(doubtful))
    # MLIR does not look inside the term of a dialect that it does not know.
    opaque = isinstance(term, (OpaqueAttr, OpaqueType))
    found: re.Match[str] | None = None
    if unpacked and not from_bytecode:
        pattern = re.compile(f"[#!]({'|'.join(unpacked)})[.<]")
        found = pattern.match(text) if opaque else pattern.search(text)
    if found is not None:
        raise Refusal(f"there is no pack for the `{found.group(1)}` dialect, which `{short_text(term, 60)}` needs")
    distincts = [distinct for distinct in printer.distincts if isinstance(distinct, DistinctAttr)]
    return TextEntry(string_bytes(text) + b"\0", distincts, printer.resources, [] if from_bytecode else printer.inexact)


def _without_aliases(text: str, unit: Unit, printer: TermPrinter, expansion: Expansion) -> str:
    """Bytecode has no aliases, but the body of a term that is kept as text may name some."""
    added = 0

    def spelt_out(found: re.Match[str]) -> str:
        nonlocal added
        definitions = unit.aliases.get(found.group())
        value = definitions[0].value if definitions else None
        spelling = found.group() if value is None else printer.text(value)
        added += 0 if value is None else len(spelling)
        if added > limits.PRINTED_TERM_LENGTH:
            raise Refusal(f"the copies of aliases pass the limit of {limits.PRINTED_TERM_LENGTH:,} characters")
        return spelling

    for _ in range(limits.TERM_DEPTH):
        expanded = expansion.spend(_ALIAS_OR_STRING.sub(spelt_out, text))
        if expanded == text:
            return text
        text = expanded
    raise Refusal(f"aliases nest deeper than the limit of {limits.TERM_DEPTH}")


def _reason(term: Term) -> str:
    if isinstance(term, DialectLocation):
        name = dialect_of(term.attribute)
        return (
            f"`{short_text(term.attribute, 60)}` is the `{name}` dialect's own location, so only its tool can encode it"
        )
    if isinstance(term, (EncodedAttr, EncodedType)):
        return f"the `{term.dialect}` dialect's binary encoding is not known, so its entries cannot be written again"
    if isinstance(term, (OpaqueAttr, OpaqueType)):
        return f"the syntax of `{short_text(term, 60)}` is not known, so neither is the text that MLIR would store"
    return "a type is hidden in text whose syntax is not known"
