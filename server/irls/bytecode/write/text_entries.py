"""Entries without a binary encoding, which are stored as MLIR's canonical text."""

import re
from typing import Final, NamedTuple

from irls.bytecode.refusal import Refusal
from irls.ir.terms.attributes import DialectAttr, DistinctAttr, EncodedAttr, OpaqueAttr, string_bytes
from irls.ir.terms.term import Term
from irls.ir.terms.types import DialectType, EncodedType, OpaqueType
from irls.printer.expansion import Expansion
from irls.printer.terms import TermPrinter, short_text
from irls.specs.registry import Registry

# The dialects that `mlir-opt` registers for MLIR's own tests. Their definitions are not published.
_TEST_DIALECTS: Final = ("test", "test_dyn", "test_irdl_to_cpp")
# Those that jaxlib, the producer that we follow for release 23, registers and encodes in its own way.
_JAXLIB_DIALECTS: Final = ("mhlo", "mpmd")
_JAXLIB_RELEASE: Final = 23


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


def text_entry(
    term: Term, from_bytecode: bool, unpacked: list[str], expansion: Expansion, registry: Registry
) -> TextEntry:
    """What was read from bytecode is canonical already, even where its syntax is not known."""
    printer = TermPrinter(expansion=expansion)
    text = printer.text(term)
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


def _reason(term: Term) -> str:
    if isinstance(term, (EncodedAttr, EncodedType)):
        return f"the `{term.dialect}` dialect's binary encoding is not known, so its entries cannot be written again"
    if isinstance(term, (OpaqueAttr, OpaqueType)):
        return f"the syntax of `{short_text(term, 60)}` is not known, so neither is the text that MLIR would store"
    return "a type is hidden in text whose syntax is not known"
