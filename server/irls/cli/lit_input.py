"""What `irls run` and `irls update-checks` share: naming a test or a line of it, and showing its failures."""

import argparse
import os
import re
from dataclasses import replace
from pathlib import Path

from irls.base.buffer import Buffer
from irls.base.diagnostic import InputError
from irls.base.visible import visible
from irls.base.wording import shortened
from irls.cli.arguments import positive
from irls.cli.files import STANDARD, shown_name
from irls.cli.project import CommandProject
from irls.cli.report import diagnostic_text
from irls.lit.running.failures import Failure
from irls.lit.running.run import Bench
from irls.workspace.bench import bench_for

# Lines of output shown on each side of a place in it.
_AROUND = 2


def add_bench_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tool-path", action="append", metavar="DIR", help="search DIR before PATH (may be repeated)")
    parser.add_argument("--tool", metavar="PROGRAM", help="the project's own `*-opt`, whose folder is searched too")
    parser.add_argument("--timeout", type=positive, metavar="SECONDS", help="the time limit of a test (default: 60)")
    parser.set_defaults(dialects=[])


def split_place(place: str) -> tuple[str, int | None]:
    """`FILE[:LINE]` as the file, and the line from 0."""
    found = None if os.path.exists(place) else re.fullmatch(r"(.+):([0-9]{1,9})", place, re.DOTALL)
    return (found[1], int(found[2]) - 1) if found else (place, None)


def bench_of(name: str, line: int | None, buffer: Buffer, args: argparse.Namespace) -> tuple[Bench, list[str]]:
    """With the faults in its settings."""
    if line is not None and not 0 <= line < buffer.line_count:
        raise InputError(f"the file has no line {line + 1}")
    project = CommandProject(name, args)
    bench = bench_for(Path(os.path.abspath("stdin.mlir" if name == STANDARD else name)), project.settings)
    return replace(bench, seconds=args.timeout or bench.seconds), project.problems()


def failure_text(name: str, buffer: Buffer, failure: Failure, color: bool) -> str:
    """The diagnostic, and the output around where FileCheck looked."""
    text = diagnostic_text(shown_name(name), buffer, failure.diagnostic, color)
    lines = failure.output.splitlines()
    places = [line for line in (failure.scanned, failure.nearest) if line is not None]
    shown = sorted({near for line in places for near in range(line - _AROUND, line + _AROUND + 1)})
    for line in shown:
        if 0 <= line < len(lines):
            mark = "?" if line == failure.nearest else ">" if line == failure.scanned else " "
            text += f"{mark}{line + 1:>6} | {visible(shortened(lines[line], 200))}\n"
    return text
