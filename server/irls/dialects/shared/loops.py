"""How often a loop runs, in words for its hover."""

import math
from dataclasses import dataclass

from irls.analysis import views
from irls.analysis.fact_hooks import (
    MixedLists,
)
from irls.analysis.static_values import MixedEntry, constant, same_entry, trip_count, wrap
from irls.analysis.verifier.rules import Unjudged
from irls.base.wording import counted
from irls.dialects.shared.list_facts import entry_text
from irls.ir.core import Op, Value
from irls.ir.terms.attributes import ArrayAttr
from irls.printer.terms import short_text

# Python refuses to print integers that are much longer.
_WIDEST_COUNTER = 4096


@dataclass(frozen=True)
class _Loop:
    lower: MixedEntry
    upper: MixedEntry
    step: MixedEntry
    # The processor that `mapping` gives it.
    label: str = ""


def describe_iterations(op: Op, lists: MixedLists, width: int = 64) -> list[str]:
    """`lists` has the lower bounds, the upper bounds and the steps of the loops that `op` nests."""
    if len({len(entries) for entries in lists}) != 1 or not lists[0] or width > _WIDEST_COUNTER:
        return []
    written = [_Loop(*bounds) for bounds in zip(lists[0], lists[1], lists[2], strict=True)]
    loops = _by_mapping(written, op.get("mapping"))
    unsigned = op.get("unsignedCmp") is not None
    counts = [_trips(loop, width, unsigned) for loop in loops]
    if None in counts and 0 not in counts:
        return []
    total = math.prod(count or 0 for count in counts)
    bounds = ", ".join(_bounds(loop, width, unsigned) for loop in loops)
    factors = " x ".join("?" if count is None else f"{count:,}" for count in counts) + ": "
    return [f"{counted(total, 'iteration')} ({factors if len(loops) > 1 else ''}{bounds})"]


def _trips(loop: _Loop, width: int, unsigned: bool) -> int | None:
    lower, upper, step = constant(loop.lower), constant(loop.upper), constant(loop.step)
    if same_entry(loop.lower, loop.upper):
        return 0
    if step is not None and (length := _distance(loop.lower, loop.upper, unsigned)) is not None:
        return trip_count(0, length, step, width, unsigned)
    return None if lower is None or upper is None or step is None else trip_count(lower, upper, step, width, unsigned)


def _distance(lower: MixedEntry, upper: MixedEntry, unsigned: bool) -> int | None:
    """The constant in `upper = lower + constant`, if the addition is declared not to wrap."""
    op = upper.owner if isinstance(upper, Value) else None
    if not isinstance(op, Op) or op.name != "arith.addi" or op.form.opaque or len(op.operands) != 2:
        return None
    flags = op.get("overflowFlags")
    if flags is None or ("nuw" if unsigned else "nsw") not in views.enum_case(flags):
        return None
    left, right = op.operands
    return constant(right) if left is lower else constant(left) if right is lower else None


def _bounds(loop: _Loop, width: int, unsigned: bool) -> str:
    def text(entry: MixedEntry) -> str:
        number = constant(entry)
        return f"`{entry_text(entry)}`" if number is None else str(wrap(number, width, unsigned))

    label = f"`{loop.label}` " if loop.label else ""
    return f"{label}{text(loop.lower)} to {text(loop.upper)} step {text(loop.step)}"


def _by_mapping(loops: list[_Loop], mapping: object) -> list[_Loop]:
    """In the order of their processors' IDs: x, y, z. A mapping that we cannot read leaves them as written."""
    if not isinstance(mapping, ArrayAttr) or len(mapping.elements) < len(loops):
        return loops
    targets = [target for target in mapping.elements if not short_text(target).startswith("#gpu.mask")]
    try:
        keys = [(views.integer(target), views.enum_case(target)) for target in targets]
    except Unjudged:
        return loops
    if len(keys) != len(loops):
        return loops
    ordered = sorted(zip(keys, loops, strict=True), key=lambda pair: pair[0])
    return [_Loop(loop.lower, loop.upper, loop.step, label) for (_, label), loop in ordered]
