"""Completion. What precedes the cursor decides whether ops, values, types or keywords are offered, best fit first.

Accepting the first choice must not spoil what is typed: so a whole name comes first, and a new name gets no choices.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.ide.completion.check_lines import comment_choices
from irls.ide.completion.choice import CHOICE_LIMIT, Choice
from irls.ide.completion.expected import Expected, expected_after
from irls.ide.completion.name_choices import alias_choices, block_choices, symbol_choices, value_choices
from irls.ide.completion.op_choices import op_choices
from irls.ide.completion.property_choices import case_choices, described_property_choices, property_choices
from irls.ide.completion.signatures import active_slot, written_slots
from irls.ide.completion.term_choices import (
    ATTRIBUTE_SAMPLES,
    CONTAINERS,
    dialect_term_choices,
    expects_type,
    type_choices,
)
from irls.ide.completion.typing_place import TypingPlace, typing_place
from irls.ide.pieces import gather
from irls.ir.traits import SYMBOL
from irls.syntax.scanner import A_TYPE, A_VALUE, AN_ATTRIBUTE
from irls.workspace.document import Document

_INTEGER_TYPE = re.compile(r"[su]?i[0-9]+")
_SHAPE = re.compile(r"x?(?:[0-9]+x)*")


@dataclass(frozen=True)
class Completions:
    """The best come first. Each replaces `span`. They depend on each letter typed, so a client must ask again."""

    span: Span
    choices: tuple[Choice, ...] = ()


def complete(document: Document, offset: int) -> Job[Completions]:
    """The document must be checked."""
    if (in_comment := comment_choices(document.buffer, offset)) is not None:
        typed, details = in_comment
        return Completions(typed, tuple(Choice(label, "keyword", detail) for label, detail in details.items()))
    place = typing_place(document, offset)
    if place is None:
        return Completions(Span(offset, offset))
    span, prefix = place.span, place.prefix
    if place.bracket == "<" and place.leader in CONTAINERS and (shape := _SHAPE.match(prefix)):
        span, prefix = Span(span.start + shape.end(), span.end), prefix[shape.end() :]
    expected = expected_after(document, place.part.unit, place.item, place.before or place.above)
    follows_string = not prefix and bool(place.before) and place.before[-1].end == offset and place.back(1)[-1] == '"'
    if prefix[:1].isdigit() or follows_string or _is_new_name(place, expected):
        return Completions(span)
    choices = (yield from value_choices(place)) if prefix.startswith("%") or _is_value_due(place, expected) else []
    if not prefix.startswith("%"):
        others = yield from gather(_choices(document, place, expected), lambda choice: [choice])
        is_long = len(others) > CHOICE_LIMIT
        choices += [choice for choice in others if not is_long or prefix.lstrip("^@#!") in choice.label]
    # No list holds every width.
    if _INTEGER_TYPE.fullmatch(prefix) and Choice("i32", "type") in choices:
        choices.append(Choice(prefix, "type"))
    unique: dict[tuple[str, str], Choice] = {}
    for choice in sorted(choices, key=lambda choice: choice.label != prefix)[:CHOICE_LIMIT]:
        unique.setdefault((choice.label, choice.snippet), choice)
    return Completions(span, tuple(unique.values()))


def _is_new_name(place: TypingPlace, expected: Expected | None) -> bool:
    """Whether the name being typed is a definition, which no name in use can be."""
    sigil, spec = place.prefix[:1], place.spec
    if sigil == "@":
        is_first = not place.brackets and all(token.kind != "symbol" for token in place.before)
        return spec is not None and SYMBOL in spec.traits and is_first
    if sigil not in ("%", "^", "#", "!"):
        return False
    if place.starts_item or sigil != "%" or not place.before:
        return place.starts_item
    return place.before[0].kind == "block" or (expected is not None and expected.is_new_name())


def _is_value_due(place: TypingPlace, expected: Expected | None) -> bool:
    if place.prefix or place.starts_op:
        return False
    if expected is None:
        return _due_slot(place) == "operand" and place.before[-1].kind != "value"
    return A_VALUE in expected.sought and not expected.is_new_name()


def _choices(document: Document, place: TypingPlace, expected: Expected | None) -> Iterable[Choice]:
    registry, sigil = document.registry, place.prefix[:1]
    if sigil == "^" or (not sigil and _due_slot(place) == "successor" and place.before[-1].kind != "block"):
        return block_choices(place)
    if sigil == "@":
        return symbol_choices(place)
    if sigil in ("#", "!"):
        return [*alias_choices(place, sigil), *dialect_term_choices(registry, place.prefix)]
    if sigil == '"':
        return [word for word in _words(expected) if word.label[0] == '"']
    if place.starts_op or (place.may_start_op and "." in place.prefix):
        # The op above may go on in this line, as with `outs` or `else`.
        is_due = expected is not None and not expected.is_complete
        words = _words(expected) if place.above and (is_due or place.prefix) else []
        return chain(words, op_choices(document, place)) if is_due else chain(op_choices(document, place), words)
    if place.spec is not None and place.bracket == "<" and place.leader.endswith('::Properties"'):
        return described_property_choices(place, place.spec)
    if expected is not None and place.bracket != "{" and (allowed := _allowed(place, expected)):
        return allowed
    if (expected is None or place.brackets) and (cases := list(case_choices(registry, place))):
        return cases
    if place.bracket == "{" and place.back(1) in ("{", ","):
        return property_choices(place)
    if expects_type(place):
        return type_choices(place)
    if place.back(1) == "=":
        return [*(Choice(word, "keyword") for word in ATTRIBUTE_SAMPLES), *alias_choices(place, "#")]
    return _keywords(place) if expected is None else ()


def _words(expected: Expected | None) -> list[Choice]:
    found = {} if expected is None else expected.words()
    return [Choice(word, "case" if enum else "keyword", enum) for word, enum in found.items()]


def _allowed(place: TypingPlace, expected: Expected) -> list[Choice]:
    """What the op's syntax takes next, apart from values."""
    choices = _words(expected)
    takes_attribute = AN_ATTRIBUTE in expected.sought
    if A_TYPE in expected.sought and (not takes_attribute or expects_type(place)):
        return [*type_choices(place), *choices]
    if takes_attribute:
        choices += [Choice(word, "keyword") for word, sample in ATTRIBUTE_SAMPLES.items() if expected.allows(sample)]
        choices += alias_choices(place, "#")
    return choices


def _keywords(place: TypingPlace) -> Iterator[Choice]:
    written = {token.text for token in place.before}
    for slot in () if place.spec is None else written_slots(place, place.spec):
        if slot.kind == "literal" and slot.text.isidentifier() and slot.text not in written:
            yield Choice(slot.text, "keyword")


def _due_slot(place: TypingPlace) -> str:
    """The kind of thing that the op's syntax has next, if none of it is typed yet."""
    spec = place.spec
    if spec is None or place.prefix or place.bracket == "{" or expects_type(place):
        return ""
    slot = active_slot(place, spec, written_slots(place, spec))
    return "" if slot is None else slot.kind
