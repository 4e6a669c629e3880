"""How `irls dialect` shows the coverage of dialects."""

from collections.abc import Sequence
from typing import Final

from irls.base.visible import visible
from irls.specs.coverage import Coverage

COLUMNS: Final = ("Dialect", "Ops", "Exact", "Need C++", "Types and attributes", "Exact", "Need C++")


def say(*lines: str) -> None:
    for line in lines:
        print(visible(line))


def status_of(gaps: list[str]) -> str:
    return f"needs {', '.join(gaps)}" if gaps else "exact"


def counts(coverages: list[Coverage]) -> list[tuple[str, ...]]:
    rows: dict[str, list[int]] = {}
    for coverage in coverages:
        row = rows[coverage.dialect + (" (imported)" if coverage.imported else "")] = []
        for table in (coverage.ops, coverage.terms):
            lacking = sum(map(bool, table.values()))
            row += [len(table), len(table) - lacking, lacking]
    if len(rows) > 1:
        rows["all"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    return [(name, *[f"{count:,}" for count in row]) for name, row in rows.items()]


def print_table(columns: Sequence[str], rows: Sequence[Sequence[str]], style: str) -> None:
    if style == "markdown":
        say(*[f"| {' | '.join(row)} |" for row in (columns, ["---"] * len(columns), *rows)])
        return
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for column in columns:
        table.add_column(
            column, justify="left" if column in ("Dialect", "Name", "Status") else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(visible, row))
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 1000
    with console.capture() as capture:
        console.print(table)
    print("\n".join([line.rstrip() for line in capture.get().splitlines()]))
