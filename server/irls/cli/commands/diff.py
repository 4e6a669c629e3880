"""`irls diff`: how the IR of two files differs."""

import argparse

from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.cli.diff_output import add_context_argument, show_diff
from irls.cli.files import STANDARD, read_bytes, shown_name
from irls.cli.project import CommandProject, add_project_arguments
from irls.cli.report import UsageError, error_line
from irls.ide.comparing import compare_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("before", metavar="A", help="text or bytecode, or `-` for standard input")
    parser.add_argument("after", metavar="B")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_context_argument(parser)
    add_project_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.before == args.after == STANDARD:
        raise UsageError("only one of the two can be standard input")
    files = []
    for name in (args.before, args.after):
        try:
            files.append((shown_name(name), read_bytes(name)))
        except InputError as error:
            raise InputError(f"{shown_name(name)}: {error}") from None
    project = CommandProject(args.after if args.before == STANDARD else args.before, args)
    try:
        diff = project.with_tool(lambda judge: compare_files(files, project.registry, judge))
        diff = diff or finish(compare_files(files, project.registry, None))
    finally:
        for problem in project.problems():
            error_line(problem, "warning")
    return show_diff(diff, files[0][0], files[1][0], args)
