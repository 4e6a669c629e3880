"""Whether an op's regions are isolated from above, as bytecode records it.

The writer isolates an op that declares the trait, and also any op that happens to capture nothing.
"""

from typing import NamedTuple

from irls.ir.core import Op, Region, Value
from irls.ir.traits import ISOLATED_FROM_ABOVE


class Isolation(NamedTuple):
    # None where opaque or broken text leaves it open.
    isolated: bool | None
    # None for an op without a pack.
    declared: bool | None
    # The outer values used inside, in order of first use.
    captures: tuple[Value, ...]


def restarts_numbering(op: Op) -> bool:
    """Whether the op is written as isolated, taking its text at face value."""
    if op.has(ISOLATED_FROM_ABOVE):
        return True
    captures = 0
    for region in op.regions:
        captures += region.captures
    return captures == 0


def isolation_of(op: Op) -> Isolation | None:
    """None for an op without regions. It visits only the regions that capture something."""
    if not op.regions:
        return None
    declared = op.has(ISOLATED_FROM_ABOVE) if op.form.name.registered else None
    captures, certain = _captures(op)
    isolated: bool | None = None
    if declared or (restarts_numbering(op) and not op.form.opaque):
        isolated = True
    elif certain:
        isolated = False
    return Isolation(isolated, declared, captures)


def _captures(op: Op) -> tuple[tuple[Value, ...], bool]:
    """The captured values, and whether any is used where no opaque op might bind its name afresh."""
    found: dict[Value, None] = {}
    certain = False
    inside: set[Region] = set()
    stack = [(op, op.form.opaque)]
    while stack:
        user, doubtful = stack.pop()
        if user is not op:
            for operand in user.operands:
                if operand.owner is not None and operand.region not in inside:
                    found[operand] = None
                    certain = certain or not doubtful
        for region in user.regions[::-1]:
            if not region.captures:
                continue
            inside.add(region)
            for run in region.runs[::-1]:
                for item in run.items[::-1]:
                    if isinstance(item, Op):
                        stack.append((item, doubtful or (item.form.opaque and bool(item.regions))))
    return tuple(found), certain
