"""The checks that `mlir-tblgen` generates: numbers of operands, type and attribute constraints, and type relations."""

from typing import cast

from irls.analysis.verifier.agreement import differ, is_vague
from irls.analysis.verifier.rules import Invalid, Unjudged, count, show
from irls.ir.forms import OpForm, cached_per_form
from irls.ir.terms.dense import attribute_type
from irls.ir.terms.term import Attribute, Type
from irls.specs.constraints import asks_only_kind, derive, describe, judge, judge_op
from irls.specs.properties.descriptors import OPERAND_SEGMENTS, RESULT_SEGMENTS
from irls.specs.spec import AttributeSpec, OpSpec, TypeRelation, ValueSpec


def check_against_spec(spec: OpSpec, form: OpForm) -> None:
    variation = form.variation
    if variation is not None and _has_right_parts(variation.model):
        attribute, value = spec.attribute(variation.key), form.get(variation.key)
        if attribute is not None and isinstance(value, Attribute) and not asks_only_kind(attribute.constraint):
            _check_attribute(attribute, value)
    else:
        _check_parts(spec, form)
    for check in spec.checks:
        if judge_op(check, form) is False:
            raise Invalid(f"`{spec.name}` requires that {describe(check)}", "op-constraint")


@cached_per_form
def _has_right_parts(form: OpForm) -> bool:
    try:
        _check_parts(cast(OpSpec, form.name), form)
    except (Invalid, Unjudged):
        return False
    return True


def _check_parts(spec: OpSpec, form: OpForm) -> None:
    for attribute in spec.attributes:
        value = form.get(attribute.name)
        if value is None:
            if not (attribute.optional or attribute.has_default or attribute.storage == "UnitAttr"):
                raise Invalid(f"`{spec.name}` needs the attribute `{attribute.name}`", "missing-attribute")
        elif isinstance(value, Attribute):
            _check_attribute(attribute, value)

    named: dict[str, tuple[Type, ...]] = {}
    sizes = form.get(OPERAND_SEGMENTS) if spec.operand_segments else None
    _check_values(spec, "operand", spec.operands, spec.operand_groups(form), sizes, form.operand_types, named)
    sizes = form.get(RESULT_SEGMENTS) if spec.result_segments else None
    _check_values(spec, "result", spec.results, spec.result_groups(form), sizes, form.result_types, named)
    for relation in spec.relations:
        _check_relation(spec, relation, form, named)


def _check_attribute(attribute: AttributeSpec, value: Attribute) -> None:
    if judge(attribute.constraint, value) is False:
        message = f"`{attribute.name}` must be {describe(attribute.constraint)}, but is {show(value)}"
        raise Invalid(message, "attribute-constraint")


def _check_values(
    spec: OpSpec,
    kind: str,
    values: tuple[ValueSpec, ...],
    groups: list[range] | None,
    sizes: object,
    types: tuple[Type, ...],
    named: dict[str, tuple[Type, ...]],
) -> None:
    if groups is None:
        raise _miscount(spec, kind, values, sizes, len(types))
    end = 0
    for position, value in enumerate(values):
        start = end
        end += len(groups[position])
        if spec.relations:
            named[value.name] = types[start:end]
        for index in range(start, end):
            if judge(value.constraint, types[index]) is False:
                which = f"{kind} `{value.name}`" if value.name else f"{kind} {index}"
                message = f"{which} of `{spec.name}` must be {describe(value.constraint)}, but is {show(types[index])}"
                raise Invalid(message, "type-constraint")


def _miscount(spec: OpSpec, kind: str, values: tuple[ValueSpec, ...], sizes: object, actual: int) -> Exception:
    if isinstance(sizes, tuple):
        message = f"`{kind}SegmentSizes` {list(sizes)} does not fit the {count(actual, kind)} of `{spec.name}`"
        return Invalid(message, f"{kind}-count")
    fixed = sum([value.arity == "one" for value in values])
    if fixed == len(values):
        expected = count(fixed, kind)
    elif actual < fixed:
        expected = f"at least {count(fixed, kind)}"
    elif len(values) - fixed == 1:
        expected = f"at most {count(fixed + 1, kind)}"
    else:
        return Unjudged()
    return Invalid(f"`{spec.name}` must have {expected}, but has {actual}", f"{kind}-count")


def _types_of(name: str, form: OpForm, named: dict[str, tuple[Type, ...]]) -> tuple[Type, ...] | None:
    if name in named:
        return named[name]
    stored = form.get(name)
    type_ = attribute_type(stored) if isinstance(stored, Attribute) else None
    return None if type_ is None else (type_,)


def _check_relation(spec: OpSpec, relation: TypeRelation, form: OpForm, named: dict[str, tuple[Type, ...]]) -> None:
    found = [(name, _types_of(name, form, named)) for name in relation.names]
    if relation.kind == "same":
        singles = [(name, types[0]) for name, types in found if types is not None and len(types) == 1]
        for name, type_ in singles[1:]:
            if differ(type_, singles[0][1]):
                first = f"`{singles[0][0]}` ({show(singles[0][1])})"
                raise Invalid(f"{first} and `{name}` ({show(type_)}) must have the same type", "type-relation")
        return
    (source, sources), (target, targets) = found
    if relation.loose or not sources or not targets or any(map(is_vague, sources)):
        return
    derived = derive(relation, sources if spec.ranges_over(relation) else sources[0])
    if derived is None:
        return
    expected = derived if isinstance(derived, tuple) else (derived,) * len(targets)
    cause = f"since `{source}` is {', '.join([show(type_) for type_ in sources])}"
    if len(expected) != len(targets):
        message = f"`{target}` must be {count(len(expected), 'value')} {cause}, but is {len(targets)}"
        raise Invalid(message, "type-relation")
    for wanted, actual in zip(expected, targets, strict=True):
        if differ(wanted, actual):
            raise Invalid(f"`{target}` must be {show(wanted)} {cause}, but is {show(actual)}", "type-relation")
