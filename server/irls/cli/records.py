"""Diagnostics as JSON."""

import json

from irls.base.buffer import Buffer
from irls.base.diagnostic import Diagnostic
from irls.base.positions import line_and_column
from irls.cli.files import shown_name


def diagnostic_record(name: str, buffer: Buffer, found: Diagnostic) -> dict[str, object]:
    start, end = (line_and_column(buffer, at) for at in (found.span.start, found.span.end))
    place = {"line": start[0], "column": start[1], "end_line": end[0], "end_column": end[1]}
    return placeless_record(name, found.severity, found.code, found.message) | place | {"source": found.source}


def placeless_record(name: str, severity: str, code: str, message: str) -> dict[str, object]:
    return {
        "path": shown_name(name),
        "line": 1,
        "column": 1,
        "end_line": 1,
        "end_column": 1,
        "severity": severity,
        "code": code,
        "message": message,
        "source": "irls",
    }


def print_records(records: list[dict[str, object]]) -> None:
    print("[" + ",".join(f"\n  {json.dumps(record)}" for record in records) + ("\n]" if records else "]"))
