"""`irls extract`: the bytecode files inside a file, which are a JAX export's modules and Pallas kernels."""

import argparse
import os
import sys
from typing import NamedTuple

from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.base.visible import visible
from irls.bytecode.jax_export import is_export, modules_of
from irls.bytecode.kernels import kernel_in
from irls.bytecode.layout import STRINGS, node
from irls.bytecode.read.reader import read_bytecode
from irls.bytecode.report.labels import KERNEL
from irls.bytecode.report.views import Report
from irls.cli.files import STANDARD, write_output
from irls.cli.report import UsageError, error_line
from irls.cli.size_input import BytecodeSubject, Subject, add_input_arguments, open_subject
from irls.ir.terms.attributes import string_bytes
from irls.toolchain.tool import GENERIC, WITH_LOCATIONS
from irls.workspace.printing import print_stored


class _Inner(NamedTuple):
    what: str
    data: bytes | memoryview


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("number", nargs="?", type=int, metavar="N", help="print the Nth as text (default: list them)")
    parser.add_argument("-o", "--output", metavar="PATH", help="write its bytecode to PATH; `-` is standard output")
    parser.add_argument("--locations", action="store_true", help="print the location of each op and argument")


def run(args: argparse.Namespace) -> int:
    if args.output is not None and args.number is None:
        raise UsageError("`-o` needs the number of what to write; without both, they are listed")
    if args.output == STANDARD and sys.stdout.isatty():
        raise UsageError("bytecode is not for a terminal; give `-o PATH`, or leave it out to see the text")
    if args.output and all(map(os.path.exists, (args.file, args.output))) and os.path.samefile(args.file, args.output):
        raise InputError(f"the output would replace the input {args.file}")
    subject = open_subject(args.file, args)
    found = _modules(subject) + _kernels(subject)
    subject.report_problems()
    if args.number is None:
        lines = [f"{number}  {len(data):,} B  {visible(what)}\n" for number, (what, data) in enumerate(found, 1)]
        write_output(STANDARD, ["".join(lines).encode()])
        if not found:
            error_line(f"{subject.name} is no JAX export, and has no Pallas kernel", "note")
    elif not 1 <= args.number <= len(found):
        raise InputError(f"{subject.name} has no number {args.number}; `irls extract` without one lists what it has")
    elif args.output is not None:
        write_output(args.output, [found[args.number - 1].data])
    else:
        write_output(STANDARD, [string_bytes(_text(subject, found[args.number - 1].data, args.locations))])
    return 0


def _modules(subject: Subject) -> list[_Inner]:
    if not isinstance(subject, BytecodeSubject) or not is_export(subject.data()):
        return []
    subject.layout()
    data = memoryview(subject.data())
    return [
        _Inner(f"VJP of order {order}" if order else "the exported module", data[start:end])
        for order, (start, end) in enumerate(modules_of(data))
    ]


def _kernels(subject: Subject) -> list[_Inner]:
    """In the order of the ops that hold them, where those are known."""
    report = Report(subject.layout())
    found: list[tuple[int, _Inner]] = []
    for index, string in enumerate(report.layout.strings):
        if kernel := kernel_in(string):
            use = report.use_of(node(STRINGS, index))
            found.append((use.index if use else 0, _Inner(f"{KERNEL}, used {use}" if use else KERNEL, kernel.data)))
    return [inner for _, inner in sorted(found, key=lambda pair: pair[0])]


def _text(subject: Subject, data: bytes | memoryview, locations: bool) -> str:
    """A tool comes second here, since the one that suits the outer file seldom has a kernel's dialects."""
    loaded = finish(read_bytecode(data, subject.project.registry))
    flags = [GENERIC, WITH_LOCATIONS] if locations else [GENERIC]
    if loaded.opaque is None:
        text = print_stored(loaded.unit, subject.project.registry, False, locations)
    elif (printed := subject.project.with_tool(lambda judge: judge.output(data, flags))) is not None:
        text = printed.decode("utf-8", "surrogateescape")
    else:
        raise InputError(f"{loaded.opaque}; `-o` writes it for `irls size` and `irls dump`")
    return "\n".join(map(visible, text.split("\n"))) if sys.stdout.isatty() else text
