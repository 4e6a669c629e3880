"""A page that shows a file's bytes as a zoomable treemap. It holds all that it needs, and loads nothing.

A click on a tile with a place in the source posts `{command: "reveal", line, column}`, counted
from 1, to the VS Code webview that shows the page.
"""

import base64
import hashlib
import html
import json
from collections.abc import Callable
from importlib.resources import files
from string import Template
from typing import Final, TypeAlias

from irls.base.visible import visible
from irls.base.wording import counted
from irls.bytecode.layout import node
from irls.bytecode.report.labels import TABLE_NAMES
from irls.bytecode.report.owners import LOCATIONS, Owner
from irls.bytecode.report.views import Report, Row, op_rows
from irls.ir.core import Op

# Gives the line and column of an op, counted from 1.
Locate: TypeAlias = Callable[[Op], tuple[int, int]]

# Past these, the smallest tiles are merged into one.
_OWNERS: Final = 400
_ROWS: Final = 24


class Tile:
    """`kind` picks its colour: ops, entries, locations or other."""

    def __init__(self, row: Row, kind: str) -> None:
        self.row = row
        self.kind = kind
        self.children: list[Tile] = []


def tiles(report: Report, view: str = "symbol") -> list[Tile]:
    """Symbols or lines of source, then what they share. Each tile with children is exactly their sum."""
    listed, owners = report.owners(view)
    located = report.locations().rows
    # By owner, with the shared rows of each table after them.
    rows: list[list[tuple[int, int, int]]] = [[] for _ in range(len(listed) + len(TABLE_NAMES))]
    locations = [0] * len(rows)
    for table, sizes in enumerate(report.sizes):
        for index, size in enumerate(sizes):
            owner = owners.rows[table][index]
            owner = owner if owner >= 0 else len(listed) + table
            if located[table][index] == LOCATIONS:
                locations[owner] += size
            else:
                rows[owner].append((size, node(table, index), owners.first_ops[table][index]))

    totals = [
        locations[number] + sum([row[0] for row in rows[number]]) + sum([tally[1] for tally in subject.ops.values()])
        for number, subject in enumerate(listed)
    ]
    ranked = sorted(range(len(listed)), key=totals.__getitem__, reverse=True)
    found = [_owner_tile(report, listed[number], rows[number], locations[number]) for number in ranked[:_OWNERS]]
    rest = sum([totals[number] for number in ranked[_OWNERS:]])
    noun = "smaller line" if view == "source" else "smaller symbol"
    found.append(Tile(Row(f"({counted(len(ranked[_OWNERS:]), noun)})", rest), "other"))
    for table in range(len(TABLE_NAMES)):
        owner = len(listed) + table
        found.append(_group(report.shared_name(table), "", -1, _row_tiles(report, rows[owner], locations[owner])))
    found += [Tile(row, "other") for row in report.overhead()]
    return [tile for tile in found if tile.row.size]


def _owner_tile(report: Report, subject: Owner, rows: list[tuple[int, int, int]], locations: int) -> Tile:
    ops = counted(sum([tally[0] for tally in subject.ops.values()]), "op")
    children = [Tile(row, "ops") for row in op_rows(subject.ops)]
    return _group(subject.name, ops, subject.op, children + _row_tiles(report, rows, locations))


def _row_tiles(report: Report, rows: list[tuple[int, int, int]], locations: int) -> list[Tile]:
    rows.sort(reverse=True)
    shown = [report.entry_row(row, size, op) for size, row, op in rows[:_ROWS]]
    shown.append(Row(f"({len(rows[_ROWS:]):,} smaller entries)", sum([row[0] for row in rows[_ROWS:]])))
    found = [*[Tile(row, "entries") for row in shown], Tile(Row("(locations)", locations), "locations")]
    return [tile for tile in found if tile.row.size]


def _group(name: str, detail: str, op: int, children: list[Tile]) -> Tile:
    group = Tile(Row(name, sum([child.row.size for child in children]), detail, op), "other")
    group.children = children
    return group


def treemap_page(report: Report, title: str, locate: Locate | None = None, view: str = "symbol") -> str:
    """With `locate`, and a layout that has its ops, tiles know their place in the source."""
    layout = report.layout
    data = {
        "title": visible(title),
        "subtitle": visible(f"{layout.total:,} B for {layout.measured_for} · bytecode version {layout.version}"),
        "total": layout.total,
        "tiles": [_plain(tile, layout.ops, locate) for tile in tiles(report, view)],
    }
    scripts = [_asset("echarts.min.js"), _asset("treemap.js")]
    hashes = [base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts]
    return Template(_asset("treemap.html")).substitute(
        title=html.escape(visible(title)),
        hashes=" ".join([f"'sha256-{digest}'" for digest in hashes]),
        # Without a `<`, nothing in a name can end the script element that holds the data.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        library=scripts[0],
        script=scripts[1],
    )


def _plain(tile: Tile, ops: list[Op], locate: Locate | None) -> dict[str, object]:
    row = tile.row
    plain: dict[str, object] = {"name": visible(row.name), "value": row.size, "detail": row.detail, "kind": tile.kind}
    if locate is not None and 0 <= row.op < len(ops):
        plain["line"], plain["column"] = locate(ops[row.op])
    if tile.children:
        plain["children"] = [_plain(child, ops, locate) for child in tile.children]
    return plain


def _asset(name: str) -> str:
    return (files("irls.bytecode.report") / "page" / name).read_text(encoding="utf-8")
