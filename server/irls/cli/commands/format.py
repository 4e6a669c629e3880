"""`irls format`: the editor's formatting, for files and folders."""

import argparse
import codecs
import sys
from functools import partial

from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.base.positions import line_and_column
from irls.bytecode.versions import is_bytecode
from irls.cli.batch import Outcome, add_jobs_argument, run_batch
from irls.cli.files import STANDARD, expand_paths, read_bytes, shown_name, write_output
from irls.cli.project import CommandProject, add_dialects_argument
from irls.cli.report import error_line, plain_line
from irls.ide.edits import apply_edits
from irls.ide.formatting import format_edits
from irls.workspace.document import Document
from irls.workspace.source import decode_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a file or folder to rewrite, or `-` for standard input to output"
    )
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file would change")
    add_dialects_argument(parser)
    add_jobs_argument(parser)


def run(args: argparse.Namespace) -> int:
    names = expand_paths(args.paths)
    if not names:
        error_line("found no .mlir files", "warning")
    return run_batch(names, partial(_format, args), _deliver, args.jobs)


def _format(args: argparse.Namespace, name: str, outcome: Outcome) -> None:
    data = read_bytes(name)
    if is_bytecode(data):
        raise InputError("this is bytecode, which has no layout; `irls print` turns it into text")
    project = CommandProject(name, args)
    text = decode_text(bytes(data))
    document = Document(text, project.registry)
    finish(document.repair())
    edits = finish(format_edits(document))
    outcome.problems = project.problems()
    if args.check and edits:
        line, column = line_and_column(document.buffer, edits[0].span.start)
        outcome.failed = True
        outcome.report = plain_line(f"{shown_name(name)}:{line}:{column}", "not formatted", code="format")
    elif not args.check and (edits or name == STANDARD):
        mark = codecs.BOM_UTF8 if data[:3] == codecs.BOM_UTF8 else b""
        outcome.chunks = [mark, apply_edits(text, edits).encode("utf-8", "surrogateescape")]


def _deliver(name: str, outcome: Outcome) -> None:
    sys.stdout.write(outcome.report)
    # A worker's outcome has one empty chunk where there is nothing to write.
    if any(outcome.chunks):
        try:
            write_output(name, outcome.chunks)
        except InputError as error:
            outcome.fail(str(error))
    if outcome.failure:
        sys.stderr.write(plain_line(shown_name(name), outcome.failure, code=outcome.failure_code))
