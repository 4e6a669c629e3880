"""Entries without a binary encoding, which are stored as MLIR's canonical text."""

from typing import NamedTuple

from irls.bytecode.refusal import Refusal
from irls.ir.attributes import DialectAttr, DistinctAttr, EncodedAttr, OpaqueAttr, string_bytes
from irls.ir.terms import Term
from irls.ir.types import DialectType, EncodedType, OpaqueType
from irls.printer.terms import TermPrinter, short_text


class TextEntry(NamedTuple):
    data: bytes
    # What the text names, although the entry has no references.
    distincts: list[DistinctAttr]
    resources: list[str]


def dialect_of(term: Term) -> str:
    if isinstance(term, (DialectAttr, DialectType, OpaqueAttr, OpaqueType, EncodedAttr, EncodedType)):
        return term.dialect
    return "builtin"


def text_entry(term: Term) -> TextEntry:
    printer = TermPrinter()
    text = printer.text(term)
    for doubtful in printer.inexact:
        raise Refusal(_reason(doubtful))
    distincts = [distinct for distinct in printer.distincts if isinstance(distinct, DistinctAttr)]
    return TextEntry(string_bytes(text) + b"\0", distincts, printer.resources)


def _reason(term: Term) -> str:
    if isinstance(term, (EncodedAttr, EncodedType)):
        return f"the `{term.dialect}` dialect's binary encoding is not known, so its entries cannot be written again"
    if isinstance(term, (OpaqueAttr, OpaqueType)):
        return f"the syntax of `{short_text(term, 60)}` is not known, so neither is the text that MLIR would store"
    return "a type is hidden in text whose syntax is not known"
