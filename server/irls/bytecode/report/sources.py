"""The line of source that each op came from, by its location."""

from typing import Final

from irls.base.job import Job
from irls.bytecode.layout import ATTRIBUTES, ByteLayout
from irls.ir.terms.locations import CallSiteLocation, FileLocation, FusedLocation, NameLocation
from irls.ir.terms.term import Term

NO_SOURCE: Final = "(no source line)"
_SLICE: Final = 512
# A longer path keeps its end.
_LONGEST_PATH: Final = 400


class SourceLines:
    """`users` has the first user of each constant."""

    def __init__(self, layout: ByteLayout, users: dict[int, int]) -> None:
        self._layout = layout
        self._users = users
        self._by_index: dict[int, str] = {}
        self._by_term: dict[Term, str] = {}

    def of_op(self, index: int) -> str:
        """`FILE:LINE`, or empty. JAX locates a constant at the call that exported, so it counts with its first user."""
        user = self._users.get(index)
        return ("" if user is None else self._own(user)) or self._own(index)

    def of_all_ops(self) -> Job[list[str]]:
        lines: list[str] = []
        count = len(self._layout.shapes)
        for start in range(0, count, _SLICE):
            lines += [self.of_op(index) or NO_SOURCE for index in range(start, min(start + _SLICE, count))]
            yield
        return lines

    def _own(self, op: int) -> str:
        index = self._layout.locations[op]
        line = self._by_index.get(index)
        if line is None:
            location = self._layout.term_at(ATTRIBUTES, index)
            line = self._by_index[index] = "" if location is None else self._innermost(location)
        return line

    def _innermost(self, location: Term) -> str:
        """Locations share their parts and nest without limit, so each is looked at once, and without recursion."""
        known = self._by_term
        pending = [location]
        while pending:
            current = pending[-1]
            if current in known:
                pending.pop()
            elif isinstance(current, FileLocation):
                # Line 0 is where MLIR puts the module that it adds around a file.
                line = current.numbers[0] if current.numbers else 0
                known[current] = f"{current.file[-_LONGEST_PATH:]}:{line}" if line else ""
            elif unknown := [part for part in _parts(current) if part not in known]:
                pending += unknown
            else:
                known[current] = next((known[part] for part in _parts(current) if known[part]), "")
        return known[location]


def _parts(location: Term) -> tuple[Term, ...]:
    """Innermost first."""
    if isinstance(location, NameLocation):
        return (location.child,)
    if isinstance(location, CallSiteLocation):
        return (location.callee, location.caller)
    return location.members if isinstance(location, FusedLocation) else ()
