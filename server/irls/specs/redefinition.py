"""Which shipped code still fits an op that an imported pack defines anew.

The import may be the same op from another MLIR release, for which the code should stay, or another op under the same
name, for which it would raise false errors. Only the two definitions can tell them apart.
"""

from typing import Final

from irls.base.diagnostic import InputError
from irls.specs.formats.language import descendants, elements_of
from irls.specs.spec import OpSpec

# Interfaces through which C++ verifies an op, with or without a verifier of the op's own.
_VERIFYING: Final = ("CastOpInterface", "BranchOpInterface", "SymbolUserOpInterface", "InferTypeOpInterface")


def broken_assumptions(shipped: OpSpec, imported: OpSpec) -> frozenset[str]:
    """Each is an `Assumption`, or the name of a `custom<>` directive that now takes other arguments."""
    before, after = _directives(shipped), _directives(imported)
    broken = {name for name, counts in after.items() if not counts <= before.get(name, counts)}
    if not (_same_groups(shipped, imported) and _same_attributes(shipped, imported)):
        return frozenset({*broken, "signature", "spelling", "verifier"})
    if not imported.custom_syntax and _spelling(imported) != _spelling(shipped):
        broken.add("spelling")
    lost_verifier = shipped.custom_verifier and not imported.custom_verifier
    if lost_verifier or any([shipped.has(name) and not imported.has(name) for name in _VERIFYING]):
        broken.add("verifier")
    return frozenset(broken)


def _spelling(spec: OpSpec) -> tuple[bool, str]:
    return spec.custom_syntax, "".join((spec.format or "").split())


def _directives(spec: OpSpec) -> dict[str, set[int]]:
    """The numbers of arguments that the op's format gives to each directive."""
    try:
        elements = elements_of(spec.format, spec.format_tree)
    except InputError:
        return {}
    counts: dict[str, set[int]] = {}
    for element in descendants(elements):
        if element.kind == "custom":
            counts.setdefault(f"{spec.dialect}.{element.text}", set()).add(len(element.children))
    return counts


def _groups(spec: OpSpec) -> list[list[tuple[str, object]]]:
    return [
        [(operand.name, operand.arity) for operand in spec.operands],
        [(result.name, result.arity) for result in spec.results],
        [(region.name, region.variadic) for region in spec.regions],
        [(successor.name, successor.variadic) for successor in spec.successors],
    ]


def _same_groups(shipped: OpSpec, imported: OpSpec) -> bool:
    """A group of operands, results, regions or successors may be renamed, but not added, dropped or moved."""
    for before, after in zip(_groups(shipped), _groups(imported), strict=True):
        if [arity for _, arity in before] != [arity for _, arity in after]:
            return False
        old_names = [name for name, _ in before]
        if any([name and name != old and name in old_names for (name, _), old in zip(after, old_names, strict=True)]):
            return False
    return True


def _same_attributes(shipped: OpSpec, imported: OpSpec) -> bool:
    """One that may be absent can come or go. The others stay, and none changes its class."""
    for first, second in ((shipped, imported), (imported, shipped)):
        natives = {native.name for native in second.natives}
        for attribute in first.attributes:
            other = second.attribute(attribute.name)
            if other is None:
                if attribute.name in natives or not (attribute.optional or attribute.has_default):
                    return False
            elif len({attribute.term or attribute.storage, other.term or other.storage} - {""}) > 1:
                return False
    return True
