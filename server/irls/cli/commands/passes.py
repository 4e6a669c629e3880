"""`irls passes`: what each pass of a log changed, and which pass made an op."""

import argparse
import json
import os
import re
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from irls.base.diagnostic import InputError
from irls.base.job import Job, finish
from irls.base.visible import visible
from irls.base.wording import counted, reason_of, shortened
from irls.bytecode.versions import is_bytecode
from irls.cli.diff_output import add_context_argument, show_diff
from irls.cli.files import STANDARD, shown_name, write_output
from irls.cli.project import CommandProject, add_dialects_argument
from irls.cli.report import UsageError, error_line, wants_color
from irls.ir.terms.attributes import string_bytes
from irls.passes import answers
from irls.passes.blame import Tracer
from irls.passes.extract import last_module
from irls.passes.history import History, Step
from irls.passes.log import NO_DUMPS, PassLog, log_in_folder, log_in_stream
from irls.specs.registry import Registry
from irls.workspace.source import decode_text

_WARNINGS_SHOWN = 5
_COLUMN_WIDTH = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", metavar="LOG", help="a file, a folder of `--mlir-print-ir-tree-dir`, or `-`")
    question = parser.add_mutually_exclusive_group()
    question.add_argument("--changed", action="store_true", help="list only the passes that changed something")
    question.add_argument("--diff", type=int, metavar="N", help="show what the pass of dump N changed")
    question.add_argument(
        "--blame",
        type=_place,
        metavar="LINE",
        help="name the passes that made and removed the op on LINE; in a folder, FILE:LINE",
    )
    question.add_argument("--extract", type=int, metavar="N", help="write the whole module as it stood at dump N")
    parser.add_argument("-o", "--output", default=STANDARD, metavar="FILE", help="where `--extract` writes")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_context_argument(parser)
    add_dialects_argument(parser)


def _place(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(?:(.+):)?(-?[0-9]{1,18})", text)
    if found is None:
        raise argparse.ArgumentTypeError("expected a line number")
    return found[1] or "", int(found[2])


def run(args: argparse.Namespace) -> int:
    if args.extract is None and args.output != STANDARD:
        raise UsageError("`--output` goes with `--extract`")
    if args.extract is not None and args.json:
        raise UsageError("`--extract` writes IR, so it does not go with `--json`")
    project = CommandProject(args.log, args)
    try:
        with ExitStack() as stack:
            return _answer(_open(args.log, project.registry, stack), args)
    except InputError as error:
        raise InputError(f"{shown_name(args.log)}: {error}") from None
    finally:
        for problem in project.problems():
            error_line(problem, "warning")


def _open(name: str, registry: Registry, stack: ExitStack) -> PassLog:
    if name != STANDARD and os.path.isdir(name):
        return log_in_folder(Path(name), registry)
    try:
        stream: BinaryIO = sys.stdin.buffer if name == STANDARD else stack.enter_context(open(name, "rb"))  # noqa: SIM115
        if name == STANDARD or not stream.seekable():
            # Dumps are read again when they are asked about, and the log may not fit in memory.
            piped, stream = stream, stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            shutil.copyfileobj(piped, stream)
        stream.seek(0)
        start = stream.read(4)
    except OSError as error:
        raise InputError(f"cannot read the file: {reason_of(error)}") from None
    if is_bytecode(start):
        raise InputError(f"this is bytecode, and {NO_DUMPS}")
    decode_text(start)
    return log_in_stream(stream, registry)


def _answer(log: PassLog, args: argparse.Namespace) -> int:
    history = History(log)
    if args.extract is not None:
        _read(history, _index(log, args.extract) + 1)
        extracted = last_module(history)
        write_output(args.output, [string_bytes(extracted.text)])
        if extracted.caveat:
            error_line(extracted.caveat, "warning")
        return 0
    if args.diff is not None:
        index = _index(log, args.diff)
        # The result of a Before dump comes later.
        _read(history, None if log.dumps[index].header.when == "Before" else index + 1)
        return _diff(history, history.steps[index], args)
    if args.blame is not None:
        return _blame(history, args)
    _read(history, None)
    steps = answers.changing_steps(history) if args.changed else history.steps
    if args.json:
        print("[" + ",".join(f"\n  {json.dumps(answers.record(step))}" for step in steps) + "\n]")
    else:
        _table(steps, args.log)
    sys.stdout.flush()
    for step, message in answers.warnings(history)[:_WARNINGS_SHOWN]:
        error_line(f"dump {step.index + 1}, at {_where(step, args.log)}: {message}", "warning")
    return 0


def _index(log: PassLog, number: int) -> int:
    if not 1 <= number <= len(log.dumps):
        raise InputError(f"there is no dump {number}; the log has {counted(len(log.dumps), 'dump')}, counted from 1")
    return number - 1


def _read(history: History, count: int | None) -> None:
    if not sys.stderr.isatty():
        finish(history.read(count))
        return
    from rich.console import Console
    from rich.progress import Progress

    def reading() -> Job[None]:
        for awaited in history.read(count):
            progress.update(task, completed=len(history.steps))
            yield awaited

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Reading dumps", total=count or len(history.log.dumps))
        finish(reading())


def _where(step: Step, log: str) -> str:
    return os.path.relpath(step.dump.path, log) if step.dump.path else f"line {step.dump.line + 1}"


def _table(steps: list[Step], log: str) -> None:
    rows = [("dump", "where", "pass", "on", "ops", "result")]
    for step in steps:
        names = [shortened(name, _COLUMN_WIDTH) for name in (step.header.title, step.subject)]
        counts = answers.op_counts(step).rpartition(" ")[0]
        rows.append((str(step.index + 1), _where(step, log), names[0], names[1], counts, answers.outcome(step) or "?"))
    cells = [list(map(visible, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    color = wants_color(sys.stdout)
    for row in cells:
        line = "  ".join([row[0].rjust(widths[0]), *map(str.ljust, row[1:], widths[1:])]).rstrip()
        print(f"\x1b[2m{line}\x1b[0m" if color and row[-1] == "unchanged" else line)


def _diff(history: History, step: Step, args: argparse.Namespace) -> int:
    name = f"{step.header.pass_name} on {step.subject} (dump {step.index + 1})"
    status = show_diff(finish(answers.pass_diff(history, step)), f"before {name}", f"after {name}", args)
    if not status and not args.json:
        error_line(f"{name} changed nothing", "note")
    return status


def _blame(history: History, args: argparse.Namespace) -> int:
    (file, line), dumps = args.blame, history.log.dumps
    if bool(file) != (dumps[0].path is not None):
        raise InputError("give `--blame` only a line" if file else "in a folder, give `--blame` a FILE:LINE")
    named = {os.path.realpath(name) for name in (file, os.path.join(args.log, file))}
    own = [index for index, dump in enumerate(dumps) if dump.path is None or os.path.realpath(dump.path) in named]
    if not own:
        raise InputError(f"`{file}` is not one of the dumps")
    last = dumps[own[-1]].line + 1 + len(history.log.text(own[-1]).splitlines())
    if not 1 <= line <= last:
        raise InputError(f"there is no line {line}; the last is {last}")
    index = max((index for index in own if dumps[index].line < line), default=own[0])
    _read(history, None)
    if history.steps[index].cut_off:
        raise InputError(f"line {line} is in dump {index + 1}, which is cut off")
    blame = finish(Tracer(history).blame(index, line - dumps[index].line - 2))
    if blame is None:
        raise InputError(f"there is no op on line {line}")
    if args.json:
        print(json.dumps(answers.blame_record(blame), indent=2))
    else:
        print(visible(f"`{blame.op_name}` on line {line}, in dump {index + 1}"))
        for sentence in answers.blame_sentences(blame):
            print(f"  {visible(sentence)}")
    return 0
