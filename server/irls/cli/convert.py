"""What `encode` and `print` share: inputs that must be sound, and where their outputs go."""

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import PurePath
from typing import Final

from irls.base import limits
from irls.base.diagnostic import Diagnostic, InputError
from irls.base.job import finish
from irls.bytecode.refusal import Refusal
from irls.bytecode.versions import is_bytecode
from irls.cli.batch import Outcome, add_jobs_argument, run_batch
from irls.cli.files import STANDARD, Chunks, is_special, read_bytes, shown_name, write_output
from irls.cli.project import CommandProject, add_project_arguments
from irls.cli.report import UsageError, diagnostic_text, plain_line, wants_color
from irls.ir.findings import Finding
from irls.ir.terms.attributes import string_bytes
from irls.ir.unit import Unit
from irls.workspace.document import Document
from irls.workspace.parts import Part
from irls.workspace.printing import PART_SEPARATOR
from irls.workspace.releases import sure_errors
from irls.workspace.source import decode_text

_SEPARATOR: Final = PART_SEPARATOR.encode()


class Conversion:
    """One input on its way to an output."""

    def __init__(self, name: str, args: argparse.Namespace, outcome: Outcome) -> None:
        self.name = shown_name(name)
        self.args = args
        self.outcome = outcome
        self.project = CommandProject(name, args)
        self.source_name = self.project.source_name

    def through_tool(self, data: bytes | memoryview, flags: list[str]) -> bytes | None:
        """What the tool writes, which is empty if it rejects the input. None if there is no tool to ask."""
        if self.project.judge is None:
            return None
        from irls.toolchain.tool import SPLIT

        text = None if is_bytecode(data) else decode_text(bytes(data))
        flags = [*flags, SPLIT] if self.args.split_input_file and text is not None else flags
        answer = self.project.with_tool(lambda judge: judge.ask(data if text is None else string_bytes(text), flags))
        if answer is None:
            return None
        if text is None:
            for found in answer.complaints:
                self._say(found.severity, "tool", found.message)
        else:
            placed = self.project.with_tool(lambda judge: judge.placed(text, answer, flags))
            self.report(Document(text, self.project.registry), list(placed or ()))
        self.outcome.failed = answer.output is None
        return answer.output or b""

    def report(self, document: Document, diagnostics: list[Diagnostic]) -> None:
        shown = [found for found in diagnostics if self._shows(found.severity, found.code)]
        for diagnostic in sorted(shown, key=lambda found: found.span)[: limits.DIAGNOSTICS_PER_FILE]:
            self.outcome.report += diagnostic_text(self.name, document.buffer, diagnostic, self.args.color)
            self.outcome.failed |= diagnostic.severity == "error"

    def warn(self, code: str, message: str) -> None:
        self._say("warning", code, message)

    def _say(self, severity: str, code: str, message: str) -> None:
        if self._shows(severity, code):
            self.outcome.report += plain_line(self.name, message, severity, self.args.color, code)

    def _shows(self, severity: str, code: str) -> bool:
        """An error is the reason that nothing is written, so `ignore` does not hide it."""
        return severity == "error" or code not in self.project.settings.ignore

    def verify(self, unit: Unit, strict: bool) -> bool:
        """Report what is wrong with IR from bytecode, and say whether to go on. Errors stop only a `strict` one."""
        from irls.workspace.stored_checks import check_stored

        findings = finish(check_stored(unit, self.project.registry))
        self.outcome.failed |= strict and any(finding.severity == "error" for finding in findings)
        shown = [
            found for found in findings if found.severity == "error" or found.code in ("unknown-op", "other-release")
        ]
        for found in shown[: limits.DIAGNOSTICS_PER_FILE]:
            self._say(found.severity if strict else "warning", found.code, found.message)
        return not self.outcome.failed


FromText = Callable[[Conversion, Document, Part], Chunks]
FromBytecode = Callable[[Conversion, Unit], Chunks]
# Gives None if there is no tool to ask.
WithTool = Callable[[Conversion, bytes | memoryview], Chunks | None]


def add_conversion_arguments(parser: argparse.ArgumentParser, suffix: str) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="text or bytecode; `-` is standard input")
    target = parser.add_mutually_exclusive_group()
    target.add_argument("-o", "--output", metavar="PATH", help="write to PATH; `-` is standard output")
    target.add_argument("--out-dir", metavar="DIR", help=f"write each output to DIR/NAME{suffix}")
    parser.add_argument("--force", action="store_true", help="let an output replace its own input")
    parser.add_argument("--source-name", metavar="S", help="the file name in locations (default: the path as typed)")
    parser.add_argument("--split-input-file", action="store_true", help="treat each `// -----` part as a file")
    add_project_arguments(parser)
    add_jobs_argument(parser)


def run_conversion(
    args: argparse.Namespace, suffix: str, from_text: FromText, from_bytecode: FromBytecode, with_tool: WithTool
) -> int:
    names = list(dict.fromkeys(args.files))
    if len(names) > 1 and args.output not in (None, STANDARD):
        raise UsageError("`-o` takes one input; use `--out-dir` for several")
    args.color = wants_color(sys.stderr)
    targets = {name: _target(name, args, suffix) for name in names}
    clashes = _clashes(targets, args.force)
    for name, reason in clashes.items():
        sys.stderr.write(plain_line(shown_name(name), reason, color=args.color, code="overwrite"))
    if args.out_dir is not None:
        os.makedirs(args.out_dir, exist_ok=True)
    separator: list[bytes] = []

    def deliver(name: str, outcome: Outcome) -> None:
        sys.stderr.write(outcome.report)
        if outcome.failure:
            sys.stderr.write(plain_line(shown_name(name), outcome.failure, "error", args.color, outcome.failure_code))
        if not outcome.failed:
            write_output(targets[name], [*separator, *outcome.chunks])
            separator[:] = [_SEPARATOR] if targets[name] == STANDARD else []

    work = partial(_convert, args, from_text, from_bytecode, with_tool)
    status = run_batch([name for name in names if name not in clashes], work, deliver, args.jobs)
    return 1 if clashes else status


def _convert(
    args: argparse.Namespace,
    from_text: FromText,
    from_bytecode: FromBytecode,
    with_tool: WithTool,
    name: str,
    outcome: Outcome,
) -> None:
    conversion = Conversion(name, args, outcome)
    try:
        data = read_bytes(name)
        if (chunks := with_tool(conversion, data)) is not None:
            outcome.chunks += chunks
            return
        if is_bytecode(data):
            outcome.chunks += from_bytecode(conversion, _read_unit(data, conversion))
            return
        document = Document(decode_text(bytes(data)), conversion.project.registry, split=args.split_input_file)
        del data
        finish(document.settle())
        errors = [found for part in document.parts for found in sure_errors(document, part)]
        conversion.report(document, [document.diagnostic(error) for error in errors[: limits.DIAGNOSTICS_PER_FILE]])
        for part in [] if errors else document.parts:
            try:
                outcome.chunks += [] if part is document.parts[0] else [_SEPARATOR]
                outcome.chunks += from_text(conversion, document, part)
            except Refusal as refusal:
                if refusal.place is None:
                    raise
                conversion.report(document, [document.diagnostic(Finding("refused", refusal.place, str(refusal)))])
    finally:
        outcome.problems = [found for found in conversion.project.problems() if found not in outcome.failure]


def _read_unit(data: bytes | memoryview, conversion: Conversion) -> Unit:
    from irls.bytecode.read.reader import read_bytecode

    registry = conversion.project.registry
    # The custom syntaxes are those of one release, so only generic form can be another's.
    as_written = not (registry.follows_shipped or getattr(conversion.args, "custom", False))
    loaded = finish(read_bytecode(data, registry, as_written=as_written))
    if loaded.opaque is not None:
        raise InputError(f"{loaded.opaque}; `irls size` and `irls dump` can still show its structure")
    return loaded.unit


def _target(name: str, args: argparse.Namespace, suffix: str) -> str:
    if args.out_dir is None:
        return str(args.output or STANDARD)
    return os.path.join(args.out_dir, ("stdin" if name == STANDARD else PurePath(name).stem) + suffix)


def _clashes(targets: dict[str, str], force: bool) -> dict[str, str]:
    """The inputs whose output would replace an input or an earlier output, each with the reason."""
    inputs = {_identity(name): name for name in targets if name != STANDARD}
    outputs: dict[object, str] = {}
    clashes: dict[str, str] = {}
    for name, target in targets.items():
        if target == STANDARD or is_special(target):
            continue
        identity = _identity(target)
        if inputs.get(identity, name) != name:
            clashes[name] = f"its output would replace the input {inputs[identity]}"
        elif identity in inputs and not force:
            clashes[name] = "its output would replace it; choose another place, or pass `--force`"
        elif outputs.setdefault(identity, name) != name:
            clashes[name] = f"its output {target} would replace that of {outputs[identity]}"
    return clashes


def _identity(name: str) -> object:
    try:
        status = os.stat(name)
    except OSError:
        return os.path.normcase(os.path.realpath(name))
    return status.st_dev, status.st_ino
