"""For completion: the names of an op's attributes and properties, and the cases of their enums."""

from collections.abc import Iterable, Iterator

from irls.ide.completion.choice import Choice
from irls.ide.completion.expected import enums_of
from irls.ide.completion.op_syntax import slots_of
from irls.ide.completion.signatures import active_slot
from irls.ide.completion.term_choices import expects_type
from irls.ide.completion.typing_place import TypingPlace
from irls.printer.terms import term_text
from irls.specs.enums import EnumSpec
from irls.specs.properties.descriptors import OPERAND_SEGMENTS, RESULT_SEGMENTS
from irls.specs.registry import Registry
from irls.specs.spec import AttributeSpec, OpSpec


def case_choices(registry: Registry, place: TypingPlace) -> Iterator[Choice]:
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
    elif spec is not None and not place.is_generic and not expects_type(place):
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


def _cases(enum: EnumSpec, of: str) -> Iterator[Choice]:
    return (Choice(case if case.isidentifier() else f'"{case}"', "case", of) for case in enum.cases)


def _enum_attributes(registry: Registry, attribute: AttributeSpec) -> Iterator[Choice]:
    """In a dictionary a case is written as a whole attribute, which for many enums is a bare number."""
    for case, number in {}.items() if attribute.enum is None else attribute.enum.cases.items():
        built = registry.enum_attribute(attribute, number)
        if built is not None:
            yield Choice(term_text(built), "case", case)


def property_choices(place: TypingPlace) -> Iterable[Choice]:
    spec = place.spec
    if spec is None or len(place.brackets) > 1 + (place.leader == "<"):
        return ()
    return _names_not_given(place, spec, place.leader == "<")


def described_property_choices(place: TypingPlace, spec: OpSpec) -> Iterable[Choice]:
    """Inside the self-describing form of an op's properties, where a case is a bare word."""
    if place.back(1) in ("<", ","):
        return _names_not_given(place, spec, True)
    enum = enums_of(spec).get(place.back(2)) if place.back(1) == "=" else None
    return () if enum is None else _cases(enum, place.back(2))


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
