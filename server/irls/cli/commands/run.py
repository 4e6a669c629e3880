"""`irls run`: run lit tests, and blame the lines that fail."""

import argparse
import os
import sys
from functools import partial

from irls.base.buffer import Buffer
from irls.base.job import finish
from irls.base.visible import visible
from irls.cli.batch import Outcome, add_jobs_argument, run_batch
from irls.cli.files import STANDARD, expand_paths, read_text, shown_name, write_output
from irls.cli.lit_input import add_bench_arguments, bench_of, failure_text, split_place
from irls.cli.records import diagnostic_record, placeless_record, print_records
from irls.cli.report import UsageError, error_line, plain_line, wants_color
from irls.lit.running.run import run_test, trace_test


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "places", nargs="+", metavar="FILE[:LINE]", help="a test, a folder of tests, or the part that holds LINE"
    )
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("--trace", metavar="OUT", help="also write the pass log of the first RUN line to OUT")
    parser.add_argument("--output", metavar="OUT", help="also write what FileCheck was given to OUT")
    add_bench_arguments(parser)
    add_jobs_argument(parser)


def run(args: argparse.Namespace) -> int:
    places = list(dict.fromkeys(place for given in args.places for place in _tests_in(given)))
    if (args.trace or args.output) and len(places) != 1:
        raise UsageError("`--trace` and `--output` take one test")
    for written in filter(None, (args.trace, args.output)):
        if written != STANDARD and os.path.realpath(written) == os.path.realpath(split_place(places[0])[0]):
            raise UsageError(f"`{written}` is the test itself")
    if not places:
        error_line("found no .mlir files with RUN lines", "warning")
    # Standard output may be taken.
    args.has_stdout = args.format == "text" and STANDARD not in (args.trace, args.output)
    stream = sys.stdout if args.has_stdout else sys.stderr
    args.color = wants_color(stream)
    records: list[dict[str, object]] = []
    failed = 0

    def deliver(place: str, outcome: Outcome) -> None:
        nonlocal failed
        failed += outcome.failed
        records.extend(outcome.records)
        stream.write(outcome.report)
        if outcome.failure:
            name = split_place(place)[0]
            records.append(placeless_record(name, "error", outcome.failure_code, outcome.failure))
            stream.write(plain_line(shown_name(name), outcome.failure, "error", args.color, outcome.failure_code))
        stream.flush()

    status = run_batch(places, partial(_run, args), deliver, args.jobs or os.cpu_count())
    if args.format == "json":
        print_records(records)
    if len(places) > 1:
        stream.write(f"{failed:,} of {len(places):,} tests failed\n")
    return status


def _tests_in(place: str) -> list[str]:
    if not os.path.isdir(place):
        return [place]
    # As in LLVM's suites, `Inputs` holds what tests read, and `Output` what they wrote.
    inside = [
        name for name in expand_paths([place]) if {"Inputs", "Output"}.isdisjoint(name[len(place) :].split(os.sep))
    ]
    return [name for name in inside if _may_be_test(name)]


def _may_be_test(name: str) -> bool:
    try:
        with open(name, "rb") as stream:
            return any(b"RUN:" in line for line in stream)
    except OSError:
        return True


def _run(args: argparse.Namespace, place: str, outcome: Outcome) -> None:
    name, line = split_place(place)
    buffer = Buffer(read_text(name))
    bench, outcome.problems = bench_of(name, line, buffer, args)
    result = finish(run_test(bench, buffer, line))
    outcome.failed = result.failed
    outcome.problems += filter(None, [result.setup.problem])
    for failure in result.failures:
        outcome.records.append(diagnostic_record(name, buffer, failure.diagnostic))
        if args.format == "text":
            outcome.report += failure_text(name, buffer, failure, args.color)
    remarks = f" ({'; '.join(result.remarks)})" if result.remarks else ""
    outcome.report += visible(f"{result.status}: {shown_name(place)}{remarks}") + "\n"
    if args.output:
        write_output(args.output, [result.output.encode()])
    if args.trace:
        write_output(args.trace, [finish(trace_test(bench, buffer, line)).encode()])
