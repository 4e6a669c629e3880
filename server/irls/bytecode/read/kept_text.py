"""An entry in another release's syntax, as a term that prints just as it was stored."""

from typing import Final

from irls.base.diagnostic import ParseError
from irls.base.patterns import regex
from irls.ir.terms.attributes import opaque_attr
from irls.ir.terms.term import Term
from irls.ir.terms.types import opaque_type
from irls.specs.registry import Registry
from irls.syntax.dialect_names import body_end

# A sigil and a dialect, or else the keyword of a builtin term.
_HEAD: Final = regex(r"(?:[#!](\w++)(\.[\w.$]++)?|[A-Za-z]\w*+)")


def kept_as_text(text: str, dialect: str, is_type: bool, registry: Registry) -> Term | None:
    """None unless the text has the outline of one term, which is the same in every release."""
    head = _HEAD.match(text)
    if head is None or (head[1] or "builtin") != dialect or text.startswith("#" if is_type else "!"):
        return None
    try:
        end = body_end(text, head.end()) if text.startswith(("<", "("), head.end()) else head.end()
    except ParseError:
        return None
    type_ = registry.read_type(text[end + 3 :]) if text.startswith(" : ", end) and not is_type else None
    if end < len(text) and type_ is None:
        return None
    if head[1] is None:
        dialect, body = "", text[:end]
    else:
        body = text[len(dialect) + 2 : end if head[2] else end - 1]
    return opaque_type(dialect, body, False) if is_type else opaque_attr(dialect, body, type_, False)
