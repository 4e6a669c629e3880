"""`irls check`: the editor's diagnostics, for files and folders."""

import argparse
import sys
from functools import partial
from typing import TYPE_CHECKING

from irls.base import limits
from irls.base.diagnostic import InputError
from irls.base.job import Job, finish
from irls.bytecode.jax_export import is_export, modules_of
from irls.bytecode.versions import is_bytecode
from irls.cli.batch import Outcome, add_jobs_argument, run_batch
from irls.cli.files import expand_paths, read_bytes, shown_name
from irls.cli.project import CommandProject, add_project_arguments
from irls.cli.records import diagnostic_record, placeless_record, print_records
from irls.cli.report import diagnostic_text, error_line, plain_line, wants_color
from irls.ide.diagnostics.diagnostics import diagnostics
from irls.ide.diagnostics.logs import read_distinct_dumps
from irls.workspace.document import Document
from irls.workspace.source import decode_text

if TYPE_CHECKING:
    from irls.workspace.judge import Judge


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder, or `-` for standard input")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    add_project_arguments(parser)
    add_jobs_argument(parser)


def run(args: argparse.Namespace) -> int:
    names = expand_paths(args.paths, (".mlir", ".mlirbc", ".jaxexport"))
    if not names:
        error_line("found no .mlir or .mlirbc files", "warning")
    args.color = wants_color(sys.stdout)
    records: list[dict[str, object]] = []

    def deliver(name: str, outcome: Outcome) -> None:
        if outcome.failure:
            _add_placeless(args, name, outcome, "error", outcome.failure_code, outcome.failure)
        records.extend(outcome.records)
        sys.stdout.write(outcome.report)

    status = run_batch(names, partial(_check, args), deliver, args.jobs)
    if args.format == "json":
        print_records(records)
    return status


def _check(args: argparse.Namespace, name: str, outcome: Outcome) -> None:
    project = CommandProject(name, args)
    try:
        data = read_bytes(name)
        if is_bytecode(data):
            _check_bytecode(args, name, data, project, outcome)
            for order, (start, end) in enumerate(modules_of(data)[1:] if is_export(data) else [], 1):
                where = f"in the VJP of order {order}: "
                try:
                    _check_bytecode(args, name, data[start:end], project, outcome, where)
                except InputError as error:
                    raise InputError(f"{where}{error}") from None
            return
        document = Document(decode_text(bytes(data)), project.registry)
        del data
        document.lazy_length = 0
        finish(document.settle())
        finish(read_distinct_dumps(document))
        project.with_tool(lambda judge: _judge_parts(document, judge))
        for found in diagnostics(document, project.judge, project.settings.ignore):
            outcome.failed |= found.severity == "error"
            if args.format == "text":
                outcome.report += diagnostic_text(shown_name(name), document.buffer, found, args.color)
            else:
                outcome.records.append(diagnostic_record(name, document.buffer, found))
    finally:
        outcome.problems = project.problems()


def _judge_parts(document: Document, judge: "Judge") -> Job[None]:
    """Of a log, only the dumps in which irls finds errors are sent."""
    for part in document.parts:
        if not part.in_log or any(finding.severity == "error" for finding in document.findings(part)):
            yield from judge.verdict(document, part)


def _check_bytecode(
    args: argparse.Namespace,
    name: str,
    data: bytes | memoryview,
    project: CommandProject,
    outcome: Outcome,
    where: str = "",
) -> None:
    from irls.toolchain.tool import CHECKING
    from irls.workspace.stored_checks import StoredFinding, check_bytecode

    if answer := project.with_tool(lambda judge: judge.ask(data, CHECKING)):
        code = "tool-crash" if answer.crashed else "tool"
        findings = [StoredFinding(found.severity, code, found.message) for found in answer.complaints]
        outcome.failed |= answer.output is None and code not in project.settings.ignore
    else:
        findings = finish(check_bytecode(data, project.registry))
    findings = [finding for finding in findings if finding.code not in project.settings.ignore]
    outcome.failed |= any(finding.severity == "error" for finding in findings)
    for finding in findings[: limits.DIAGNOSTICS_PER_FILE]:
        _add_placeless(args, name, outcome, finding.severity, finding.code, where + finding.message)


def _add_placeless(
    args: argparse.Namespace, name: str, outcome: Outcome, severity: str, code: str, message: str
) -> None:
    if args.format == "text":
        outcome.report += plain_line(shown_name(name), message, severity, args.color, code)
    else:
        outcome.records.append(placeless_record(name, severity, code, message))
