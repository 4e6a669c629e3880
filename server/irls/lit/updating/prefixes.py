"""Which prefix each run's checks are written under, so that runs whose outputs agree share their lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from irls.base.diagnostic import InputError
from irls.base.wording import in_backticks
from irls.lit.updating.patterns import Check


@dataclass(frozen=True)
class Captured:
    """What one FileCheck would have been given. `line` is that of its RUN line, from 0."""

    line: int
    prefixes: tuple[str, ...]
    text: str


def shared_out(runs: Sequence[Captured], wanted: Sequence[list[Check]], subject: str) -> list[tuple[str, list[Check]]]:
    """`wanted` has each run's checks. Every run gets its own exactly once, under as few prefixes as may be."""
    readers: dict[str, set[int]] = {}
    for index, run in enumerate(runs):
        for prefix in run.prefixes:
            readers.setdefault(prefix, set()).add(index)
    agreed = [prefix for prefix, group in readers.items() if all(wanted[one] == wanted[min(group)] for one in group)]
    agreed.sort(key=lambda prefix: -len(readers[prefix]))

    def cover(left: set[int]) -> list[str] | None:
        if not left:
            return []
        for prefix in agreed:
            if min(left) in readers[prefix] <= left and (rest := cover(left - readers[prefix])) is not None:
                return [prefix, *rest]
        return None

    needy = {index for index, checks in enumerate(wanted) if checks}
    chosen = cover(needy)
    if chosen is None:
        stuck = [index for index in needy if set(runs[index].prefixes).isdisjoint(agreed)] or needy
        run = runs[min(stuck)]
        raise InputError(
            f"the RUN line at line {run.line + 1} shares {in_backticks(run.prefixes)} with one that prints otherwise"
            f" for {subject}; give it a prefix of its own"
        )
    return [(prefix, wanted[min(readers[prefix])]) for prefix in chosen]
