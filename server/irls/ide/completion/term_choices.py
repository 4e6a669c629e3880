"""For completion: types and attributes, and whether a type is due."""

from collections.abc import Iterator

from irls.ide.completion.choice import Choice, Kind
from irls.ide.completion.name_choices import alias_choices
from irls.ide.completion.typing_place import TypingPlace
from irls.ir.names import lookup
from irls.ir.terms.types import FLOAT_TYPES, UNKNOWN_TYPE
from irls.printer.terms import short_text
from irls.specs.registry import Registry

_SCALARS = ("i32", "i64", "i1", "i8", "i16", "index", "f32", "f64", "f16", "bf16", *FLOAT_TYPES, "none")
CONTAINERS = ("tensor", "memref", "vector", "complex", "tuple")
# Each keyword that starts an attribute, with one such attribute, to try on the op's syntax.
ATTRIBUTE_SAMPLES = {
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


def expects_type(place: TypingPlace) -> bool:
    if place.back(1) in (":", "->") or (place.bracket == "<" and place.leader in CONTAINERS):
        return True
    if place.back(1) == "=":
        return len(place.before) == 2 and place.before[0].text[0] == "!"
    if place.back(1) not in (",", "(", "to", "into", "from"):
        return False
    # In a list of types: one that a colon or an arrow began, and no value has ended.
    marks = [token for token in place.before if token.text in (":", "->", "=") or token.kind == "value"]
    return bool(marks) and marks[-1].text in (":", "->") and place.bracket in ("", "(")


def type_choices(place: TypingPlace) -> Iterator[Choice]:
    """Those of the op's operands come first, since an op most often repeats one of them."""
    if place.bracket != "<":
        values = [lookup(place.region, token.text) for token in place.before if token.kind == "value"]
        for value in values:
            if value is not None and value.type is not UNKNOWN_TYPE:
                text = short_text(value.type, 1000)
                if not text.endswith("..."):
                    yield Choice(text, "type", f"type of {value.name}")
    yield from (Choice(name, "type") for name in _SCALARS)
    for name in CONTAINERS:
        inside = "${1:4}x${2:f32}" if name in ("tensor", "memref", "vector") else "${1:f32}"
        yield Choice(name, "type", snippet=f"{name}<{inside}>")
    yield from alias_choices(place, "!")


def dialect_term_choices(registry: Registry, prefix: str) -> list[Choice]:
    sigil, (dialect, dot, _) = prefix[0], prefix[1:].partition(".")
    if not dot:
        return [Choice(sigil + name, "dialect") for name in sorted(registry.dialect_names()) if name != "builtin"]
    names = registry.type_names(dialect) if sigil == "!" else registry.attribute_names(dialect)
    kind: Kind = "type" if sigil == "!" else "attribute"
    return [Choice(f"{sigil}{dialect}.{name.removeprefix(f'{dialect}.')}", kind) for name in sorted(names)]
