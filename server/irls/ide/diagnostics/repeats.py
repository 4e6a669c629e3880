"""A name that nothing defines is one fault, however many ops use it."""

from irls.base.wording import counted
from irls.ir.core import Item
from irls.ir.findings import Finding
from irls.ir.traits import ISOLATED_FROM_ABOVE
from irls.ir.walk import ancestors

_NOTED_USES = 10


def without_repeats(findings: list[Finding]) -> list[Finding]:
    """Keep an undefined value, block or alias at its first use, as `mlir-opt` does, with notes at the next ones."""
    kept: list[Finding] = []
    groups: dict[tuple[str, object], list[Finding]] = {}
    for finding in findings:
        if finding.code in ("undefined-value", "undefined-block", "undefined-alias"):
            groups.setdefault((finding.message, _scope(finding)), []).append(finding)
        else:
            kept.append(finding)
    return kept + [group[0] if len(group) == 1 else _merged(group) for group in groups.values()]


def _scope(finding: Finding) -> object:
    item = finding.place.item
    if finding.code == "undefined-value":
        # An unknown op may be a function.
        return next((op for op in ancestors(item) if op.has(ISOLATED_FROM_ABOVE) or not op.form.name.registered), None)
    return item.run.region if finding.code == "undefined-block" and item.run is not None else None


def _merged(group: list[Finding]) -> Finding:
    first, *others = sorted(group, key=lambda finding: text_order(finding.place.item))
    notes = tuple((other.place, "it is also used here") for other in others[:_NOTED_USES])
    return first._replace(message=f"{first.message} (and is used in {counted(len(others), 'more place')})", notes=notes)


def text_order(item: Item) -> list[int]:
    """Sorts items as their offsets would, which cost far more to find."""
    path: list[int] = []
    current: Item | None = item
    while current is not None and (run := current.run) is not None:
        owner = run.region.owner
        path += [run.items.index(current), run.index, 0 if owner is None else owner.regions.index(run.region)]
        current = owner
    return path[::-1]
