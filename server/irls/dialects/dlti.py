"""The dlti dialect: lists of entries, each with a type or a string for its key."""

from typing import Final

from irls.ir.terms.attributes import DialectAttr, dialect_attr, is_dialect_attr, string_attr
from irls.ir.terms.term import Attribute, Term, Type
from irls.ir.type_id import attribute_kind
from irls.specs.extension import Extension
from irls.specs.syntax_hooks import ATTRIBUTE_SYNTAX, AttributeSyntax
from irls.syntax.terms import TermParser

_ENTRY_KIND: Final = attribute_kind("dlti.dl_entry")
EXTENSION: Final = Extension()


def _optional_key(p: TermParser) -> Term | None:
    text = p.optional_string()
    return p.optional_type() if text is None else string_attr(text)


def _entry(key: Term, value: Attribute) -> DialectAttr:
    return dialect_attr("dlti", "dl_entry", ("<", key, ", ", value, ">"), {"key": key, "value": value})


@EXTENSION.add(ATTRIBUTE_SYNTAX, "dlti.dl_entry")
def parse_entry(p: TermParser, type_: Type | None) -> Attribute:
    p.expect("<")
    key = _optional_key(p)
    if key is None:
        raise p.expected("a type or a string")
    p.expect(",")
    entry = _entry(key, p.attribute())
    p.expect(">")
    return entry


def _listed_entry(p: TermParser) -> tuple[Term, Attribute]:
    """`key = value`, or a whole `#dlti.dl_entry`."""
    start = p.pos
    key = _optional_key(p)
    if key is not None:
        p.expect("=")
        return key, p.attribute()
    entry = p.attribute()
    if is_dialect_attr(entry, _ENTRY_KIND):
        stored_key, value = entry.parameters.get("key"), entry.parameters.get("value")
        if isinstance(stored_key, Term) and isinstance(value, Attribute):
            return stored_key, value
    raise p.error("expected `key = value` or a `#dlti.dl_entry`", start)


def _entry_list(mnemonic: str, general: bool) -> AttributeSyntax:
    """Only a `general` list may be empty or have types for keys."""

    def parse(p: TermParser, type_: Type | None) -> Attribute:
        opening = p.pos
        p.expect("<")
        entries: dict[Term, Attribute] = {}
        pieces: list[str | Term] = ["<"]
        while p.more(">", not entries):
            start = p.pos
            key, value = _listed_entry(p)
            if key in entries:
                raise p.error("this key is given twice", start)
            if isinstance(key, Type) and not general:
                raise p.error(f"the keys of `#dlti.{mnemonic}` must be strings", start)
            if entries:
                pieces.append(", ")
            entries[key] = value
            pieces += (key, " = ", value)
        if not entries and not general:
            raise p.error(f"`#dlti.{mnemonic}` needs at least one entry", opening)
        stored = tuple([_entry(key, value) for key, value in entries.items()])
        return dialect_attr("dlti", mnemonic, (*pieces, ">"), {"entries": stored})

    return parse


for _mnemonic in ("dl_spec", "map"):
    EXTENSION.add(ATTRIBUTE_SYNTAX, f"dlti.{_mnemonic}")(_entry_list(_mnemonic, True))
for _mnemonic in ("target_device_spec", "target_system_spec"):
    EXTENSION.add(ATTRIBUTE_SYNTAX, f"dlti.{_mnemonic}")(_entry_list(_mnemonic, False))
