"""An op's custom syntax as a flat list of literals and placeholders, from which snippets and signatures are made."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from irls.analysis.fact_hooks import SKETCH
from irls.specs.formats.language import Element, Spacing, descendants, elements_of
from irls.specs.spec import OpSpec

SlotKind = Literal["literal", "space", "operand", "attribute", "type", "region", "successor", "group"]
_SIGILS: dict[str, SlotKind] = {"%": "operand", "#": "attribute", "!": "type", "^": "successor"}

_BODY = "{}"
_DESTINATION_STYLE = "ins ( %inputs : !inputs ) outs ( %outputs : !outputs )"


@dataclass(frozen=True)
class SyntaxSlot:
    """`text` is a literal, or else the name of what goes here. `lead` is the blank before it."""

    kind: SlotKind
    text: str
    lead: str = ""
    optional: bool = False


@lru_cache(maxsize=4096)
def slots_of(spec: OpSpec) -> tuple[SyntaxSlot, ...] | None:
    """None if we have no description of the op's syntax."""
    if spec.format is not None:
        slots = list(_slots(spec, elements_of(spec.format, spec.format_tree)))
    elif (sketch := spec.find(SKETCH)) is not None:
        slots = list(map(_sketched, sketch.split()))
    elif spec.custom_syntax and [operand.name for operand in spec.operands] == ["inputs", "outputs"]:
        slots = list(map(_sketched, _DESTINATION_STYLE.split()))
    else:
        return None
    return tuple(slots)


def _sketched(word: str) -> SyntaxSlot:
    if word in (_BODY, "_"):
        return SyntaxSlot("region", "body") if word == _BODY else SyntaxSlot("space", " ")
    if word[0] == "@":
        return SyntaxSlot("attribute", word)
    return SyntaxSlot(_SIGILS[word[0]], word[1:]) if word[0] in _SIGILS else SyntaxSlot("literal", word)


def _slots(spec: OpSpec, elements: Sequence[Element]) -> Iterator[SyntaxSlot]:
    for element in elements:
        kind, children = element.kind, element.children
        if kind == "literal":
            yield SyntaxSlot("literal", element.text)
        elif kind == "space":
            yield SyntaxSlot("space", " " if element.text else "")
        elif kind == "variable":
            attribute = spec.attribute(element.text)
            # A unit attribute that anchors a group has no text: the group's keyword stands for it.
            if not (element.anchor and attribute is not None and attribute.storage == "UnitAttr"):
                yield _variable(spec, element.text)
        elif kind == "type":
            yield SyntaxSlot("type", children[0].text or children[0].kind)
        elif kind == "functional-type":
            yield from (
                SyntaxSlot("space", " "),
                SyntaxSlot("literal", "("),
                SyntaxSlot("type", children[0].text or children[0].kind),
            )
            yield from (
                SyntaxSlot("literal", ")"),
                SyntaxSlot("literal", "->"),
                SyntaxSlot("type", children[1].text or children[1].kind),
            )
        elif kind in ("operands", "regions", "successors"):
            yield SyntaxSlot("operand" if kind == "operands" else "region" if kind == "regions" else "successor", kind)
        elif kind in ("group", "clause"):
            inner = [replace(slot, optional=True) for slot in _slots(spec, children)]
            if any(slot.kind != "space" for slot in inner):
                yield from (SyntaxSlot("group", "(", optional=True), *inner, SyntaxSlot("group", ")?", optional=True))
        elif kind == "oilist":
            yield from _slots(spec, children)
        elif kind == "custom":
            yield from _directive(spec, element)


def _variable(spec: OpSpec, name: str) -> SyntaxSlot:
    if any(operand.name == name for operand in spec.operands):
        return SyntaxSlot("operand", name)
    if any(region.name == name for region in spec.regions):
        return SyntaxSlot("region", name)
    if any(successor.name == name for successor in spec.successors):
        return SyntaxSlot("successor", name)
    attribute = spec.attribute(name)
    return SyntaxSlot("attribute", f"@{name}" if attribute is not None and "Symbol" in attribute.storage else name)


def _directive(spec: OpSpec, element: Element) -> Iterator[SyntaxSlot]:
    """Only C++ knows how a directive is spelt, so it shows as the first thing that it binds."""
    first = next((child for child in descendants(element.children) if child.kind in ("variable", "type")), None)
    if first is not None and element.text == "DynamicIndexList":
        parentheses = any("Paren" in child.text for child in element.children)
        opener, closer = "()" if parentheses else "[]"
        yield from (
            SyntaxSlot("space", " "),
            SyntaxSlot("literal", opener),
            _variable(spec, first.text),
            SyntaxSlot("literal", closer),
        )
    elif first is not None:
        yield from _slots(spec, [first])


def spaced(slots: Sequence[SyntaxSlot]) -> list[SyntaxSlot]:
    """With the blanks that MLIR's printers put between them as their `lead`."""
    spacing = Spacing()
    result: list[SyntaxSlot] = []
    pending: str | None = None
    for slot in slots:
        if slot.kind == "space":
            pending = spacing.whitespace(slot.text) if pending is None else pending
            continue
        if slot.kind == "group":
            lead = " " if slot.text == "(" else ""
        elif slot.kind == "literal":
            lead = spacing.literal(slot.text).removesuffix(slot.text)
        else:
            lead = spacing.before_value()
        previous = result[-1] if result else SyntaxSlot("space", "")
        if previous.kind == "group" and previous.text == "(":
            lead = ""
        elif pending or (slot.kind == "attribute" and previous.text.isidentifier()):
            lead = " "
        result.append(replace(slot, lead=lead))
        pending = None
    return result


def shown(slot: SyntaxSlot) -> str:
    """How a signature spells the slot."""
    if slot.kind == "region":
        return "{...}"
    return {"operand": "%{}", "successor": "^{}", "type": "type({})"}.get(slot.kind, "{}").format(slot.text)


def snippet(spec: OpSpec, name: str) -> str:
    """`name` and the parts that the op always has, in LSP's snippet syntax. Empty if the syntax is not known."""
    slots = slots_of(spec)
    if slots is None:
        return ""
    text, stop = _escaped(name), 0
    for slot in spaced([slot for slot in slots if not slot.optional]):
        stop += slot.kind != "literal"
        text += slot.lead + _placeholder(spec, slot, stop)
    return text


def _escaped(text: str) -> str:
    return re.sub(r"[$}\\]", r"\\\g<0>", text)


def _placeholder(spec: OpSpec, slot: SyntaxSlot, stop: int) -> str:
    if slot.kind == "literal":
        return _escaped(slot.text)
    if slot.kind == "region":
        return f"{{\n\t${stop}\n\\}}"
    attribute = spec.attribute(slot.text)
    if attribute is not None and attribute.enum is not None and attribute.keyword and slot.kind == "attribute":
        cases = [case for case in attribute.enum.cases if case.isidentifier()]
        if cases:
            return f"${{{stop}|{','.join(cases)}|}}"
    # The sigil is inside the field, so that what is typed there is the whole name, or a literal.
    sigil = {"operand": "%", "successor": "^"}.get(slot.kind, "@" if slot.text[0] == "@" else "")
    return f"${{{stop}:{sigil}{'type' if slot.kind == 'type' else slot.text.removeprefix('@')}}}"
