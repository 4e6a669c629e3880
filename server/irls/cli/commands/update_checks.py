"""`irls update-checks`: write a test's CHECK lines from what its RUN lines print."""

import argparse
import codecs
import difflib
import sys

from irls.base.buffer import Buffer
from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.cli.files import STANDARD, read_bytes, shown_name, write_output
from irls.cli.lit_input import add_bench_arguments, bench_of, failure_text, split_place
from irls.cli.report import error_line, plain_line, wants_color
from irls.lit.updating.rewrite import Rewrite
from irls.lit.updating.update import RunFailure, update_checks
from irls.workspace.source import decode_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "place", metavar="FILE[:LINE]", help="a test, or the function or else the part that holds LINE in it"
    )
    parser.add_argument("--diff", action="store_true", help="show the change and write nothing; fail if there is one")
    add_bench_arguments(parser)


def run(args: argparse.Namespace) -> int:
    name, line = split_place(args.place)
    color = wants_color(sys.stderr)
    try:
        data = bytes(read_bytes(name))
        buffer = Buffer(decode_text(data))
        bench, problems = bench_of(name, line, buffer, args)
        for problem in problems:
            error_line(problem, "warning")
        rewrite = finish(update_checks(bench, buffer, line))
        if args.diff:
            write_output(STANDARD, [_diff(shown_name(name), rewrite).encode("utf-8", "surrogateescape")])
            return int(bool(rewrite.changes()))
        if name != STANDARD and read_bytes(name) != data:
            raise InputError("nothing was changed, because the file was saved again while its test ran")
        if rewrite.changes() or name == STANDARD:
            mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
            write_output(name, [mark, rewrite.text().encode("utf-8", "surrogateescape")])
        return 0
    except RunFailure as error:
        sys.stderr.writelines(failure_text(name, buffer, failure, color) for failure in error.result.failures)
        message = "nothing was changed, because the test fails before FileCheck"
    except InputError as error:
        message = str(error)
    sys.stderr.write(plain_line(shown_name(name), message, color=color))
    return 1


def _diff(name: str, rewrite: Rewrite) -> str:
    lines = difflib.unified_diff(rewrite.lines, Rewrite(rewrite.text()).lines, name, name)
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
