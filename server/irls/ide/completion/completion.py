"""Completion. What precedes the cursor decides whether ops, values, types or keywords are offered, best fit first.

Accepting the first choice must not spoil what is typed: so a whole name comes first, and a new name gets no choices.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from irls.analysis.symbols import SymbolTables
from irls.base.diagnostic import Span
from irls.base.job import Job
from irls.ide.completion.check_lines import comment_choices
from irls.ide.completion.expected import Expected, enums_of, expected_after
from irls.ide.completion.op_syntax import slots_of, snippet
from irls.ide.completion.scope import operand_test, values_in_scope
from irls.ide.completion.signatures import active_slot, written_slots
from irls.ide.completion.typing_place import TypingPlace, typing_place
from irls.ide.cursor import symbol_of
from irls.ide.pieces import gather
from irls.ide.search import text_before
from irls.ir.core import Value
from irls.ir.forms import UNKNOWN_DIALECT
from irls.ir.handles import FunctionHandle
from irls.ir.names import lookup
from irls.ir.terms.attributes import symbol_ref_attr
from irls.ir.terms.locations import Location
from irls.ir.terms.types import FLOAT_TYPES, UNKNOWN_TYPE
from irls.ir.traits import SYMBOL
from irls.printer.terms import short_text, symbol_text, term_text
from irls.specs.enums import EnumSpec
from irls.specs.properties.descriptors import OPERAND_SEGMENTS, RESULT_SEGMENTS
from irls.specs.registry import Registry
from irls.specs.spec import AttributeSpec, OpSpec
from irls.syntax.scanner import A_TYPE, A_VALUE, AN_ATTRIBUTE
from irls.workspace.document import Document

Kind = Literal["value", "block", "symbol", "dialect", "op", "type", "attribute", "property", "case", "keyword"]

CHOICE_LIMIT = 400
_SCALARS = ("i32", "i64", "i1", "i8", "i16", "index", "f32", "f64", "f16", "bf16", *FLOAT_TYPES, "none")
_CONTAINERS = ("tensor", "memref", "vector", "complex", "tuple")
# Each keyword that starts an attribute, with one such attribute, to try on the op's syntax.
_ATTRIBUTES = {
    "dense": "dense<0>",
    "true": "true",
    "false": "false",
    "unit": "unit",
    "dense_resource": "dense_resource<key>",
    "array": "array<i64>",
    "affine_map": "affine_map<() -> ()>",
    "affine_set": "affine_set<() : (0 == 0)>",
    "strided": "strided<[]>",
}
_INTEGER_TYPE = re.compile(r"[su]?i[0-9]+")
_SHAPE = re.compile(r"x?(?:[0-9]+x)*")
_DIALECT_USE = re.compile(r"\b([a-z_]\w*)\.[a-z]")


@dataclass(frozen=True)
class Choice:
    """`snippet`, if any, is in LSP's syntax. `label` is what a client without snippets inserts."""

    label: str
    kind: Kind
    detail: str = ""
    snippet: str = ""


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
    if place.bracket == "<" and place.leader in _CONTAINERS and (shape := _SHAPE.match(prefix)):
        span, prefix = Span(span.start + shape.end(), span.end), prefix[shape.end() :]
    expected = expected_after(document, place.part.unit, place.item, place.before or place.above)
    follows_string = not prefix and bool(place.before) and place.before[-1].end == offset and place.back(1)[-1] == '"'
    if prefix[:1].isdigit() or follows_string or _is_new_name(place, expected):
        return Completions(span)
    choices = (yield from _values(place)) if prefix.startswith("%") or _is_value_due(place, expected) else []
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


def _values(place: TypingPlace) -> Job[list[Choice]]:
    suits = operand_test(place)
    letters = place.prefix[1:]
    fitting: list[Value] = []
    others: list[Value] = []
    for count, value in enumerate(values_in_scope(place), 1):
        if letters in value.name:
            if suits is None or suits(value.type):
                fitting.append(value)
            elif len(others) < CHOICE_LIMIT:
                others.append(value)
        if len(fitting) == CHOICE_LIMIT:
            break
        if count % 512 == 0:
            yield
    chosen = (fitting + others)[:CHOICE_LIMIT]
    return [Choice(v.name, "value", "" if v.type is UNKNOWN_TYPE else short_text(v.type)) for v in chosen]


def _choices(document: Document, place: TypingPlace, expected: Expected | None) -> Iterable[Choice]:
    registry, sigil = document.registry, place.prefix[:1]
    if sigil == "^" or (not sigil and _due_slot(place) == "successor" and place.before[-1].kind != "block"):
        blocks = [block for block in place.region.labels.values() if block is not place.region.entry]
        return (Choice(b.label, "block", ", ".join(short_text(a.type) for a in b.arguments)) for b in blocks)
    if sigil == "@":
        return _symbols(place)
    if sigil in ("#", "!"):
        return [*_aliases(place, sigil), *_dialect_terms(registry, place.prefix)]
    if sigil == '"':
        return [word for word in _words(expected) if word.label[0] == '"']
    if place.starts_op or (place.may_start_op and "." in place.prefix):
        # The op above may go on in this line, as with `outs` or `else`.
        is_due = expected is not None and not expected.is_complete
        words = _words(expected) if place.above and (is_due or place.prefix) else []
        return chain(words, _ops(document, place)) if is_due else chain(_ops(document, place), words)
    if place.spec is not None and place.bracket == "<" and place.leader.endswith('::Properties"'):
        return _described_properties(place, place.spec)
    if expected is not None and place.bracket != "{" and (allowed := _allowed(place, expected)):
        return allowed
    if (expected is None or place.brackets) and (cases := list(_enum_cases(registry, place))):
        return cases
    if place.bracket == "{" and place.back(1) in ("{", ","):
        return _property_names(place)
    if _expects_type(place):
        return _types(place)
    if place.back(1) == "=":
        return [*(Choice(word, "keyword") for word in _ATTRIBUTES), *_aliases(place, "#")]
    return _keywords(place) if expected is None else ()


def _words(expected: Expected | None) -> list[Choice]:
    found = {} if expected is None else expected.words()
    return [Choice(word, "case" if enum else "keyword", enum) for word, enum in found.items()]


def _allowed(place: TypingPlace, expected: Expected) -> list[Choice]:
    """What the op's syntax takes next, apart from values."""
    choices = _words(expected)
    takes_attribute = AN_ATTRIBUTE in expected.sought
    if A_TYPE in expected.sought and (not takes_attribute or _expects_type(place)):
        return [*_types(place), *choices]
    if takes_attribute:
        choices += [Choice(word, "keyword") for word, sample in _ATTRIBUTES.items() if expected.allows(sample)]
        choices += _aliases(place, "#")
    return choices


def _symbols(place: TypingPlace) -> Iterator[Choice]:
    user, tables = place.item or place.region.header, SymbolTables()
    found = tables.visible(user)
    if place.back(1) == "::":
        path = symbol_of(user, list(place.before), len(place.before) - 2)[0]
        table = tables.resolve(user, symbol_ref_attr(path[0], path[1:])) if path else None
        regions = () if table is None else table.regions
        found = {name: ops[0] for region in regions for name, ops in tables.of(region).definitions.items()}
    is_call = place.spec is not None and place.spec.has("CallOpInterface")
    for name, op in sorted(found.items(), key=lambda pair: (FunctionHandle.of(pair[1]) is not None) != is_call):
        function = FunctionHandle.of(op)
        if op is not place.item:
            yield Choice(
                symbol_text(name), "symbol", short_text(function.type) if function and function.type else op.name
            )


def _aliases(place: TypingPlace, sigil: str) -> Iterator[Choice]:
    in_location = any(index and place.before[index - 1].text == "loc" for index in place.brackets)
    for name, (alias, *_) in place.part.unit.aliases.items():
        if name[0] == sigil and alias is not place.item and isinstance(alias.value, Location) == in_location:
            if in_location and place.prefix[1:] not in name:
                continue
            detail = "" if alias.value is None or in_location else short_text(alias.value)
            yield Choice(name, "type" if sigil == "!" else "attribute", detail)


def _dialect_terms(registry: Registry, prefix: str) -> list[Choice]:
    sigil, (dialect, dot, _) = prefix[0], prefix[1:].partition(".")
    if not dot:
        return [Choice(sigil + name, "dialect") for name in sorted(registry.dialect_names()) if name != "builtin"]
    names = registry.type_names(dialect) if sigil == "!" else registry.attribute_names(dialect)
    kind: Kind = "type" if sigil == "!" else "attribute"
    return [Choice(f"{sigil}{dialect}.{name.removeprefix(f'{dialect}.')}", kind) for name in sorted(names)]


def _ops(document: Document, place: TypingPlace) -> Iterator[Choice]:
    """With no dialect typed yet: the ops of the dialects in use nearby, since loading every pack takes too long."""
    registry, default = document.registry, place.region.default_dialect.lstrip(UNKNOWN_DIALECT)
    dialect, dot, _ = place.prefix.partition(".")
    is_quoted = text_before(document.buffer, place.span.start, 1) == '"'
    rest_of_line = document.buffer.text(place.span.end, place.span.end + 2).strip(" ")
    is_bare = not is_quoted and rest_of_line[:1] in ("", "\r", "\n", "}")

    def choices(of: str, qualified: bool) -> Iterator[Choice]:
        for name in sorted(registry.op_names(of)) if registry.knows_dialect(of) else ():
            label = name if qualified else name.partition(".")[2]
            if qualified and not dot and place.prefix not in name:
                continue
            if isinstance(spec := registry.op(name), OpSpec) and (qualified or "." not in label):
                fields = snippet(spec, label) if is_bare else ""
                if label == place.prefix and fields and Expected(document, place.part.unit, spec, label).is_complete:
                    yield Choice(label, "op", spec.summary)
                yield Choice(label, "op", spec.summary, "" if fields == label else fields)

    if dot:
        yield from choices(dialect, True)
        return
    if not is_quoted:
        yield from choices(default, False)
    yield from (Choice(name, "dialect") for name in sorted(registry.dialect_names()))
    nearby = _DIALECT_USE.findall(document.buffer.text(place.span.start - 2048, place.span.end + 2048))
    for name in dict.fromkeys([*nearby, "func", "arith"]):
        yield from choices(name, True)


def _cases(enum: EnumSpec, of: str) -> Iterator[Choice]:
    return (Choice(case if case.isidentifier() else f'"{case}"', "case", of) for case in enum.cases)


def _enum_cases(registry: Registry, place: TypingPlace) -> Iterator[Choice]:
    spec = place.spec
    if place.bracket == "<" and place.leader.startswith("#"):
        dialect, _, mnemonic = place.leader[1:].partition(".")
        term = registry.attribute_spec(dialect, mnemonic or place.before[-1].text)
        for parameter in () if term is None else term.parameters:
            if parameter.enum is not None and (place.back(1) != "=" or place.back(2) == parameter.name):
                yield from _cases(parameter.enum, parameter.name)
    elif spec is not None and place.bracket == "{" and place.back(1) == "=":
        attribute = spec.attribute(place.back(2))
        if attribute is not None:
            yield from _enum_attributes(registry, attribute)
    elif spec is not None and not place.is_generic and not _expects_type(place):
        slots = slots_of(spec) or ()
        slot = active_slot(place, spec, slots)
        enum = enums_of(spec).get(slot.text) if slot is not None and slot.kind == "attribute" else None
        if slot is not None and enum is not None and (not slot.optional or place.brackets):
            yield from _cases(enum, slot.text)
        elif place.bracket == "<":
            # In syntax that we have no format for, a clause is named after its attribute, as `fastmath<...>` is.
            for attribute in spec.attributes:
                if attribute.enum is not None and attribute.term.endswith(f".{place.leader}"):
                    yield from _cases(attribute.enum, attribute.name)


def _enum_attributes(registry: Registry, attribute: AttributeSpec) -> Iterator[Choice]:
    """In a dictionary a case is written as a whole attribute, which for many enums is a bare number."""
    for case, number in {}.items() if attribute.enum is None else attribute.enum.cases.items():
        built = registry.enum_attribute(attribute, number)
        if built is not None:
            yield Choice(term_text(built), "case", case)


def _property_names(place: TypingPlace) -> Iterable[Choice]:
    spec = place.spec
    if spec is None or len(place.brackets) > 1 + (place.leader == "<"):
        return ()
    return _names_not_given(place, spec, place.leader == "<")


def _names_not_given(place: TypingPlace, spec: OpSpec, with_natives: bool) -> Iterator[Choice]:
    given = {token.text for token in place.before[place.brackets[-1] :]}
    names = [(attribute.name, attribute.optional or attribute.has_default) for attribute in spec.attributes]
    if with_natives:
        names += [(native.name, native.descriptor.has_default) for native in spec.natives]
        names += [(OPERAND_SEGMENTS, False)] * spec.operand_segments + [(RESULT_SEGMENTS, False)] * spec.result_segments
    for name, optional in sorted(names, key=lambda pair: pair[1]):
        attribute = spec.attribute(name)
        is_flag = attribute is not None and attribute.storage == "UnitAttr"
        if name not in given:
            yield Choice(name, "property", "optional" if optional else "", "" if is_flag else f"{name} = $0")


def _described_properties(place: TypingPlace, spec: OpSpec) -> Iterable[Choice]:
    """Inside the self-describing form of an op's properties, where a case is a bare word."""
    if place.back(1) in ("<", ","):
        return _names_not_given(place, spec, True)
    enum = enums_of(spec).get(place.back(2)) if place.back(1) == "=" else None
    return () if enum is None else _cases(enum, place.back(2))


def _expects_type(place: TypingPlace) -> bool:
    if place.back(1) in (":", "->") or (place.bracket == "<" and place.leader in _CONTAINERS):
        return True
    if place.back(1) == "=":
        return len(place.before) == 2 and place.before[0].text[0] == "!"
    if place.back(1) not in (",", "(", "to", "into", "from"):
        return False
    # In a list of types: one that a colon or an arrow began, and no value has ended.
    marks = [token for token in place.before if token.text in (":", "->", "=") or token.kind == "value"]
    return bool(marks) and marks[-1].text in (":", "->") and place.bracket in ("", "(")


def _types(place: TypingPlace) -> Iterator[Choice]:
    """Those of the op's operands come first, since an op most often repeats one of them."""
    if place.bracket != "<":
        values = [lookup(place.region, token.text) for token in place.before if token.kind == "value"]
        for value in values:
            if value is not None and value.type is not UNKNOWN_TYPE:
                text = short_text(value.type, 1000)
                if not text.endswith("..."):
                    yield Choice(text, "type", f"type of {value.name}")
    yield from (Choice(name, "type") for name in _SCALARS)
    for name in _CONTAINERS:
        inside = "${1:4}x${2:f32}" if name in ("tensor", "memref", "vector") else "${1:f32}"
        yield Choice(name, "type", snippet=f"{name}<{inside}>")
    yield from _aliases(place, "!")


def _keywords(place: TypingPlace) -> Iterator[Choice]:
    written = {token.text for token in place.before}
    for slot in () if place.spec is None else written_slots(place, place.spec):
        if slot.kind == "literal" and slot.text.isidentifier() and slot.text not in written:
            yield Choice(slot.text, "keyword")


def _due_slot(place: TypingPlace) -> str:
    """The kind of thing that the op's syntax has next, if none of it is typed yet."""
    spec = place.spec
    if spec is None or place.prefix or place.bracket == "{" or _expects_type(place):
        return ""
    slot = active_slot(place, spec, written_slots(place, spec))
    return "" if slot is None else slot.kind
