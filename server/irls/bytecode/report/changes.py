"""How each row of a view differs between two files.

A constant with the same type and data in both, but in rows of different names, has only moved. It gets a row of its
own, and counts in neither of those.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Final, NamedTuple

from irls.bytecode.report.blobs import SAMPLE, StoredBlob, digest, size_of
from irls.bytecode.report.labels import label
from irls.bytecode.report.views import Report

# The views whose rows say where a constant is, and not how it is stored.
_PLACING_VIEWS: Final = ("symbol", "source", "entry")


@dataclass(frozen=True)
class SizeChange:
    name: str
    before: int
    after: int
    # For a constant that only moved, the rows that it left and joined.
    moved: tuple[str, str] | None = None


class _Placed(NamedTuple):
    # 0 in the earlier file, and 1 in the later.
    side: int
    row_name: str
    blob: StoredBlob


def changes(before: Report, after: Report, view: str) -> list[SizeChange]:
    """A row for each name in either file and for each move, with the greatest change first."""
    sizes: dict[str, list[int]] = {}
    for side, report in enumerate((before, after)):
        for row in report.rows(view, traced=False):
            sizes.setdefault(row.name, [0, 0])[side] += row.size
    found: list[SizeChange] = []
    for old, new in _moves(before, after, view):
        old_size, new_size = size_of(before.layout, old.blob.row), size_of(after.layout, new.blob.row)
        sizes[old.row_name][0] -= old_size
        sizes[new.row_name][1] -= new_size
        found.append(SizeChange(label(after.layout, new.blob.row), old_size, new_size, (old.row_name, new.row_name)))
    found += [SizeChange(name, pair[0], pair[1]) for name, pair in sizes.items() if any(pair)]
    return sorted(found, key=_extent, reverse=True)


def _extent(change: SizeChange) -> tuple[int, int]:
    return abs(change.after - change.before), change.after if change.moved else 0


def _moves(before: Report, after: Report, view: str) -> list[tuple[_Placed, _Placed]]:
    if view not in _PLACING_VIEWS or (view != "entry" and not (before.layout.complete and after.layout.complete)):
        return []
    groups = [
        [
            _Placed(side, report.row_name(view, blob.row), blob)
            for side, report in enumerate((before, after))
            for blob in report.blobs().values()
        ]
    ]
    for limit in (0, SAMPLE, None):
        alike: dict[tuple[object, ...], list[_Placed]] = {}
        for placed in [placed for group in groups for placed in group]:
            blob = placed.blob
            alike.setdefault((blob.type, len(blob.data), digest(blob.data, limit)), []).append(placed)
        groups = [group for group in alike.values() if _may_hold_a_move(group, limit)]
    return [pair for group in groups for pair in zip(_strays(group, 0), _strays(group, 1), strict=False)]


def _may_hold_a_move(group: list[_Placed], limit: int | None) -> bool:
    """Weights that keep their rows are not read whole. Two of one type that swap rows are told apart by a sample."""
    return len({placed.side for placed in group}) == 2 and (limit == 0 or bool(_strays(group, 0) and _strays(group, 1)))


def _strays(group: list[_Placed], side: int) -> list[_Placed]:
    """Those of one file that have no match in a row of the same name in the other."""
    others = Counter([placed.row_name for placed in group if placed.side != side])
    strays: list[_Placed] = []
    for placed in [placed for placed in group if placed.side == side]:
        others[placed.row_name] -= 1
        if others[placed.row_name] < 0:
            strays.append(placed)
    return strays
