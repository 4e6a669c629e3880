"""The text that `irls size` prints. Lines are never wrapped or cut, so that they can be searched."""

from typing import Final

from irls.base.visible import visible
from irls.base.wording import counted
from irls.bytecode.report.advice import Advice
from irls.bytecode.report.changes import SizeChange, changes
from irls.bytecode.report.views import Report, Row

# Rows of each table in a summary, which should fit a screen.
_SUMMARY_ROWS: Final = 5
_SUMMARY_ADVICE: Final = 4
_BAR: Final = 12


def summary(name: str, report: Report, top: int | None, advice: list[Advice]) -> str:
    total = report.layout.total
    count = top or _SUMMARY_ROWS
    symbols = [row for row in report.rows("symbol") if row.name.startswith("@")]
    lines = [*_heading(name, report), "", "Sections", *_row_lines(report.rows("section", top), total)]
    if symbols:
        lines += ["", f"Largest symbols (of {len(symbols):,})", *_row_lines(symbols[:count], total)]
    lines += ["", "Largest entries", *_row_lines(report.largest_entries(count), total)]
    if advice:
        shown = advice[: top or _SUMMARY_ADVICE]
        lines += ["", "Advice", *[f"  - {item.message}" for item in shown]]
        if len(advice) > len(shown):
            lines.append(f"  - and {len(advice) - len(shown):,} more, which `--json` lists")
    return _text(lines)


def view(name: str, report: Report, by: str, top: int | None) -> str:
    total = report.layout.total
    rows = report.rows(by, top)
    rest = total - sum(row.size for row in rows)
    if rest:
        rows.append(Row("(all other rows)", rest))
    return _text([*_heading(name, report), "", *_row_lines(rows, total)])


def difference(old_name: str, old: Report, new_name: str, new: Report, by: str | None, top: int | None) -> str:
    before, after = old.layout.total, new.layout.total
    growth = f"{after - before:+,} B ({(after - before) / before:+.1%})"
    lines = [f"{new_name}: {after:,} B, {growth} from {before:,} B in {old_name}"]
    lines[0] += f", measured for {' and '.join(dict.fromkeys([new.layout.measured_for, old.layout.measured_for]))}"
    width = len(f"{max(before, after):+,}")
    for current in [by] if by else ["section", "symbol", "op", "entry"]:
        found = changes(old, new, current)
        changed = [change for change in found if change.before != change.after and change.moved is None]
        moved = [change for change in found if change.moved is not None]
        most = top or (None if by else _SUMMARY_ROWS)
        shown = changed[:most]
        if changed or moved:
            lines += ["", f"By {current}"]
        for change in shown:
            sizes = "new" if not change.before else f"{change.before:,} -> {change.after:,}" if change.after else "gone"
            lines.append(f"  {change.after - change.before:>+{width},} B  {change.name}  ({sizes})")
        if len(changed) > len(shown):
            rest = sum(change.after - change.before for change in changed[len(shown) :])
            lines.append(f"  {rest:>+{width},} B  in {counted(len(changed) - len(shown), 'other row')}")
        lines += _move_lines(sorted(moved, key=lambda change: -change.after), most, width)
    return _text(lines)


def _move_lines(moved: list[SizeChange], most: int | None, width: int) -> list[str]:
    shown, rest = moved[:most], moved[len(moved[:most]) :]
    lines = []
    for move in shown:
        way = " -> ".join(move.moved or ())
        lines.append(f"  {move.after - move.before:>+{width},} B  {move.name}  ({move.after:,} B, only moved: {way})")
    if rest:
        change = sum(move.after - move.before for move in rest)
        lines.append(f"  {change:>+{width},} B  in {counted(len(rest), 'other constant')} that only moved")
    return lines


def _heading(name: str, report: Report) -> list[str]:
    layout = report.layout
    ops = counted(len(layout.shapes), "op")
    lines = [f"{name}: {layout.total:,} B, {ops}, bytecode version {layout.version}, producer {layout.producer}"]
    lines[0] += f", measured for {layout.measured_for}"
    if not layout.complete:
        lines.append(
            "Some entries or properties are in encodings that are not known, so only ops count towards symbols or lines"
        )
    return lines


def _row_lines(rows: list[Row], total: int) -> list[str]:
    width = len(f"{total:,}")
    lines = []
    for row in rows:
        share = row.size / total
        bar = "#" * round(share * _BAR)
        detail = f"  ({row.detail})" if row.detail else ""
        lines.append(f"  {row.size:>{width},} B {share:>6.1%}  {bar:<{_BAR}}  {row.name}{detail}")
    return lines


def _text(lines: list[str]) -> str:
    return "".join(f"{visible(line)}\n" for line in lines)
