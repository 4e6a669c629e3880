"""`irls size`: where the bytes of the bytecode go."""

import argparse
import json
import os
import re
from decimal import Decimal
from typing import Final

from irls.base.diagnostic import InputError
from irls.bytecode.report.advice import advise
from irls.bytecode.report.changes import changes
from irls.bytecode.report.treemap import treemap_page
from irls.bytecode.report.views import VIEWS, Report, Row
from irls.cli import size_tables
from irls.cli.arguments import positive
from irls.cli.files import STANDARD, write_output
from irls.cli.report import UsageError, error_line
from irls.cli.size_input import Subject, add_input_arguments, open_subject

_UNITS: Final = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "ki": 2**10, "mi": 2**20, "gi": 2**30}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("--by", choices=VIEWS, help="show one view in full, instead of a summary")
    parser.add_argument("--top", type=positive, metavar="N", help="show only the N largest rows")
    parser.add_argument("--diff", metavar="OTHER", help="explain how FILE has grown since OTHER")
    parser.add_argument("--budget", type=_byte_count, metavar="BYTES", help="fail if FILE is larger (4096, 20kB, 3MiB)")
    parser.add_argument(
        "--html", metavar="OUT", help="also write a page with a treemap, by symbol or by source, to OUT"
    )
    parser.add_argument("--json", action="store_true", help="print JSON; the default view is by section")


def _byte_count(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,18}(?:\.[0-9]{1,9})?) ?((?:[kmg]i?)?)b?", text.lower())
    if found is None:
        raise argparse.ArgumentTypeError("expected a number of bytes, such as 4096, 20kB or 3MiB")
    return int(Decimal(found[1]) * _UNITS[found[2]])


def run(args: argparse.Namespace) -> int:
    if args.file == args.diff == STANDARD:
        raise UsageError("standard input can be only one of the two files")
    if args.html == STANDARD and args.json:
        raise UsageError("`--html -` and `--json` cannot share standard output")
    for name in (args.file, args.diff):
        if (
            name
            and args.html
            and os.path.exists(name)
            and os.path.exists(args.html)
            and os.path.samefile(name, args.html)
        ):
            raise InputError(f"the page would replace the input {name}")
    subject = open_subject(args.file, args)
    report = Report(subject.layout())
    if args.diff is None:
        text = _json(subject, report, args) if args.json else _tables(subject, report, args)
    else:
        text = _difference(subject, report, open_subject(args.diff, args), args)
    if args.html is not None:
        page = treemap_page(report, subject.name, subject.locator(), args.by or "symbol")
        write_output(args.html, [page.encode()])
    if args.html != STANDARD:
        write_output(STANDARD, [text.encode()])
    subject.report_problems()
    total = report.layout.total
    if args.budget is not None and total > args.budget:
        error_line(f"{subject.name}: {total:,} B is {total - args.budget:,} B over the budget of {args.budget:,} B")
        return 1
    return 0


def _tables(subject: Subject, report: Report, args: argparse.Namespace) -> str:
    if args.by is not None:
        return size_tables.view(subject.name, report, args.by, args.top)
    return size_tables.summary(subject.name, report, args.top, advise(report, subject.stripped_total()))


def _json(subject: Subject, report: Report, args: argparse.Namespace) -> str:
    layout = report.layout
    rows = [_row_json(row) for row in report.rows(args.by or "section", args.top)]
    result: dict[str, object] = {"total": layout.total, "rows": rows, "measured_for": layout.measured_for}
    if args.by is None:
        advice = advise(report, subject.stripped_total())
        result["advice"] = [{"code": item.code, "bytes": item.size, "message": item.message} for item in advice]
        result |= {"producer": layout.producer, "version": layout.version}
    return json.dumps(result) + "\n"


def _row_json(row: Row) -> dict[str, object]:
    facts = {"type": row.type}
    if use := row.use:
        facts |= {"op": use.op, "user": use.user, "symbol": use.symbol, "source": use.source}
    return {"name": row.name, "bytes": row.size} | {key: value for key, value in facts.items() if value}


def _difference(subject: Subject, report: Report, other: Subject, args: argparse.Namespace) -> str:
    before = Report(other.layout())
    if not args.json:
        return size_tables.difference(other.name, before, subject.name, report, args.by, args.top)
    rows = [
        {"name": row.name, "bytes": row.after, "other_bytes": row.before, "change": row.after - row.before}
        | ({} if row.moved is None else {"moved_from": row.moved[0], "moved_to": row.moved[1]})
        for row in changes(before, report, args.by or "section")[: args.top]
    ]
    return json.dumps({"total": report.layout.total, "other_total": before.layout.total, "rows": rows}) + "\n"
