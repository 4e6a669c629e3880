"""How lenses and hovers count the ops in an op: at any depth, written or implicit, and without the op itself."""

from irls.base.job import Job
from irls.ir.core import Item, Op
from irls.ir.unit import Unit
from irls.ir.walk import ancestors
from irls.workspace.ties import Ties


def holders_of_unread_text(unit: Unit) -> set[Item]:
    """These have no count of irls's own: opaque or broken text may hide ops, such as an implicit terminator."""
    holders: set[Item] = set()
    for item in (*unit.opaque_ops, *unit.syntax_errors):
        holders.add(item)
        if item.parent_op not in holders:
            holders.update(ancestors(item))
    return holders


def count_ops(root: Op) -> Job[int]:
    count = 0
    pending = list(root.regions)
    while pending:
        region = pending.pop()
        count += region.op_count
        for run in region.runs:
            pending += [inner for item in run.items if isinstance(item, Op) for inner in item.regions]
            if run.index % 32 == 0:
                yield
    return count


def count_tool_ops(ties: Ties, index: int) -> int:
    return ties.structure.layout.ends[index] - index - 1
