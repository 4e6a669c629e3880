"""Which definitions irls can read and encode exactly, and which C++ it lacks for the others: `irls dialect list`."""

from dataclasses import dataclass, field

from irls.specs.formats import op_formats, term_formats
from irls.specs.properties.descriptors import PropertyDescriptor, UnknownDescriptor
from irls.specs.properties.wrappers import ArrayDescriptor, DefaultedDescriptor, OptionalDescriptor
from irls.specs.registry import Registry
from irls.specs.spec import OpSpec, TermSpec

_BROKEN = "a valid entry in its pack"


@dataclass
class Coverage:
    """Each table maps a name to what irls lacks for it, which is nothing if it is exact."""

    dialect: str
    imported: bool
    ops: dict[str, list[str]] = field(default_factory=dict)
    # With `!` or `#`.
    terms: dict[str, list[str]] = field(default_factory=dict)


def gaps_of_op(registry: Registry, spec: OpSpec) -> list[str]:
    """What keeps irls from reading the op in its own syntax, or from encoding it."""
    gaps = op_formats.missing_for_op(registry, spec)
    if spec.custom_encoding:
        gaps.append("the C++ encoding of its properties")
    gaps += [f"the property kind `{x.descriptor.name}`" for x in spec.natives if _is_unknown(x.descriptor)]
    gaps += [
        f"the C++ default of `{x.name}`" for x in spec.attributes if x.has_default and not (x.default or x.optional)
    ]
    return gaps


def _is_unknown(descriptor: PropertyDescriptor) -> bool:
    while isinstance(descriptor, ArrayDescriptor | DefaultedDescriptor | OptionalDescriptor):
        descriptor = descriptor.inner
    return isinstance(descriptor, UnknownDescriptor)


def gaps_of_term(registry: Registry, spec: TermSpec | None) -> list[str]:
    return [_BROKEN] if spec is None else term_formats.missing_for_term(registry, spec)


def coverage_of(registry: Registry, dialect: str) -> Coverage:
    coverage = Coverage(dialect, not all([pack.shipped for pack in registry.packs(dialect)]))
    for name in registry.op_names(dialect):
        spec = registry.op(name)
        coverage.ops[name] = gaps_of_op(registry, spec) if isinstance(spec, OpSpec) else [_BROKEN]
    for mnemonic in registry.type_names(dialect):
        coverage.terms[f"!{dialect}.{mnemonic}"] = gaps_of_term(registry, registry.type_spec(dialect, mnemonic))
    for mnemonic in registry.attribute_names(dialect):
        coverage.terms[f"#{dialect}.{mnemonic}"] = gaps_of_term(registry, registry.attribute_spec(dialect, mnemonic))
    return coverage
