"""The type or attribute under the cursor, found by parsing one item's own text again with a recorder."""

import contextlib
from typing import Final

from irls.base.diagnostic import InputError, ParseError, Span
from irls.ide.cursor import Cursor, Token, tokens
from irls.ir.core import Item, Op
from irls.ir.terms.attributes import (
    EMPTY_DICTIONARY,
    DenseElementsAttr,
    DictionaryAttr,
    IntegerAttr,
    TypeAttr,
    UnitAttr,
)
from irls.ir.terms.locations import Location, LocationAlias
from irls.ir.terms.term import Attribute, Term, Type
from irls.ir.terms.types import FloatType, IndexType, IntegerType, ShapedType
from irls.ir.unit import Alias, Junk, Metadata, Unit
from irls.specs.op_parser import OpParser, OpState
from irls.syntax.aliases import AliasScope
from irls.workspace.document import Document

# (start, end, term), with offsets in an item's own text.
Sighting = tuple[int, int, Term]

# Parsing this many characters again would be felt.
_LONG_TEXT: Final = 2**18
_MOST_TRIALS: Final = 2000


def term_at(document: Document, cursor: Cursor) -> tuple[Term, Span] | None:
    """The innermost term at the cursor. An element type such as `f32` counts as part of its shaped type.

    A key in a dictionary stands for its value.
    """
    item, token = cursor.item, cursor.token
    if item is None or token is None or isinstance(item, Metadata | Junk):
        return None
    if cursor.alias is not None:
        return None if cursor.alias.value is None else (cursor.alias.value, token.span)
    if token.kind in ("value", "block", "op_name", "comment") or token.at <= item.at:
        return None
    if item.width > _LONG_TEXT and (weights := _only_weights(item, token)) is not None:
        return weights, token.span
    at = token.at + min(cursor.offset, token.end - 1) - token.start
    text = document.own_text(item)
    unit = cursor.part.unit
    hits = _around(at, _read_by_syntax(document, unit, item, text))
    if not hits and at < _LONG_TEXT:
        hits = _around(at, _read_by_trial(document, unit, item, text, token))
    if not hits:
        return None
    start, end, term = hits[0]
    key = token.text.strip('"')
    if isinstance(term, DictionaryAttr) and key in term.entries:
        return term.entries[key], token.span
    if len(hits) > 1 and isinstance(term, IntegerType | FloatType | IndexType):
        outer = hits[1][2]
        if isinstance(outer, ShapedType) and outer.element is term:
            start, end, term = hits[1]
    elif isinstance(term, Location):
        # Only a whole `loc(...)` can be read on its own.
        start, end, term = [hit for hit in hits if isinstance(hit[2], Location)][-1]
    return term, Span(token.start + start - token.at, token.start + end - token.at)


def _only_weights(item: Item, token: Token) -> Term | None:
    """The item's one dense attribute, if `token` is the hex string or keyword that must be its own."""
    if not isinstance(item, Op) or item.regions or not (token.text == "dense" or token.text.startswith('"0x')):
        return None
    held = [*item.form.properties.data, *item.form.attributes.entries.values()]
    dense = [term for term in held if isinstance(term, DenseElementsAttr)]
    # Nothing else may hide a second literal.
    plain = all(
        term is None or isinstance(term, DenseElementsAttr | IntegerAttr | TypeAttr | UnitAttr) for term in held
    )
    return dense[0] if plain and len(dense) == 1 else None


def _around(at: int, sightings: list[Sighting]) -> list[Sighting]:
    """Those that hold `at`, innermost first. A cut-out region reads as an empty dictionary, which is none."""
    hits = [
        (start, end, term)
        for start, end, term in dict.fromkeys(sightings)
        if start <= at < end
        and isinstance(term, Type | Attribute)
        and not isinstance(term, LocationAlias)
        and term is not EMPTY_DICTIONARY
    ]
    return sorted(hits, key=lambda hit: hit[1] - hit[0])


def parser_of(document: Document, unit: Unit, text: str, at: int, sightings: list[Sighting] | None = None) -> OpParser:
    """A parser for an item's own text, which knows the aliases of its part."""

    def defined(name: str) -> Term | None:
        definitions = unit.aliases.get(name)
        return definitions[0].value if definitions else None

    parser = OpParser(text, at, document.registry, AliasScope(defined))
    parser.recorder = sightings
    return parser


def run_syntax(document: Document, op: OpState, parser: OpParser) -> None:
    """Read the op's own text from its name on, if it has a custom syntax. There each region is `{}`."""
    syntax = document.registry.syntax(op.name)
    if syntax is not None:
        parser.keyword()
        for _ in syntax(parser, op) or ():
            parser.expect("{")
            parser.expect("}")


def _read_by_syntax(document: Document, unit: Unit, item: Item, text: str) -> list[Sighting]:
    """Only the op's syntax knows what `fastmath<fast>` or a bare `4` stands for."""
    sightings: list[Sighting] = []
    if isinstance(item, Op) and not item.form.opaque and text[item.at] != '"':
        with contextlib.suppress(ParseError, InputError):
            op = OpState(item.form.name, len(item.results))
            run_syntax(document, op, parser_of(document, unit, text, item.at, sightings))
    return sightings


def _read_by_trial(document: Document, unit: Unit, item: Item, text: str, token: Token) -> list[Sighting]:
    """Try for a term at each token: in generic form, a label or an alias, every term stands on its own."""
    sightings: list[Sighting] = []
    # In a known custom syntax, a bare number or string that the syntax did not record is no attribute.
    is_custom = isinstance(item, Op) and text[item.at] != '"'
    resume = item.at + (len(item.name) if isinstance(item, Alias) else 1)
    trials = 0
    for start in tokens(document, item, stop=token.start + 1):
        if start.at < resume or start.kind in ("comment", "value", "block"):
            continue
        if is_custom and start.kind in ("number", "string", "punctuation") and start.text != "{":
            continue
        trials += 1
        if trials > _MOST_TRIALS:
            break
        parser = parser_of(document, unit, text, start.at, sightings)
        with contextlib.suppress(ParseError, InputError):
            if parser.optional_attribute() is not None:
                resume = parser.end
    return sightings
