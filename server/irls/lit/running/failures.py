"""From what a failed RUN line printed to the lines of the test that are to blame."""

import os
import re
from dataclasses import dataclass, replace
from typing import Final

from irls.base.buffer import Buffer
from irls.base.diagnostic import Diagnostic, Note, Span
from irls.base.wording import in_backticks, shortened
from irls.lit.running.records import LineRun, StageRun
from irls.lit.script import keyword_span
from irls.toolchain.complaints import Complaint, read_complaints

_QUOTED: Final = 160
_NOT_FOUND: Final = re.compile(r"""['"](.*)['"]: command not found""")
_PLACED: Final = re.compile(r"(?P<file>\S.*?):(?P<line>[0-9]{1,9})(?::[0-9]+)?: (?P<kind>error|note): (?P<message>.*)")
# The `filecheck` package quotes a line of its input under one of these. Its numbers are not to be relied on.
_PACKAGE_QUOTE: Final = re.compile(r"(Current position at|Possible intended match at:\n|Matching at:).*\n(.*)")
_NEAREST: Final = re.compile("possible intended match here|found here|.* match was here")
_OF_EXPECTATION: Final = re.compile("unexpected (?:error|warning|remark|note):|expected .* was not produced")
_REFUSED_FLAGS: Final = re.compile(r"RuntimeError: Unconsumed arguments: .*?'(-[^']*)'")
_CRASH: Final = re.compile(r".*(?:Assertion|LLVM ERROR|UNREACHABLE).*")


@dataclass(frozen=True)
class Failure:
    diagnostic: Diagnostic
    # What FileCheck was given, the line of it where it began to look, and the line that came nearest. From 0.
    output: str = ""
    scanned: int | None = None
    nearest: int | None = None


def on_line(buffer: Buffer, line: int, code: str, message: str) -> Failure:
    return Failure(Diagnostic(code, keyword_span(buffer, line), message))


def failures_of(buffer: Buffer, source: str, ran: LineRun, unknown: tuple[str, ...], hint: str) -> list[Failure]:
    """`source` is what the programs call the test, and `hint` says where programs were looked for."""
    programs = [run for run in ran.stages if run.status and not run.checker]
    found = [failure for run in programs[:1] for failure in _of_program(buffer, source, ran, run, hint)]
    for run in ran.stages:
        # With nothing to read, FileCheck only repeats that the program before it failed.
        if run.status and run.checker and (run.checked.strip() or not programs):
            placed = _of_filecheck(buffer, source, ran.line, run)
            found += placed if placed or programs else [on_line(buffer, ran.line, "check-failed", _summary(run))]
    if unknown and all(buffer.line_of(failure.diagnostic.span.start) == ran.line for failure in found):
        message = f"no substitution is defined for {in_backticks(unknown)}; a build's lit.site.cfg.py would give it"
        causes = tuple(Note(failure.diagnostic.span, failure.diagnostic.message) for failure in found)
        return [Failure(Diagnostic("unknown-substitution", keyword_span(buffer, ran.line), message, notes=causes))]
    return found or [on_line(buffer, ran.line, "run-failed", "this command failed")]


def _of_program(buffer: Buffer, source: str, ran: LineRun, run: StageRun, hint: str) -> list[Failure]:
    if missing := _NOT_FOUND.fullmatch(run.stderr):
        return [on_line(buffer, ran.line, "missing-program", f"the program `{missing[1]}` is not {hint}")]
    # After `2>&1`, its messages went down the pipe.
    said = run.stderr.encode() or next((other.checked for other in ran.stages if other.checked), run.stdout.encode())
    name = "<stdin>" if run.stage.stdin == source else source
    errors = [found for found in read_complaints(said, name, True) if found.severity == "error" and found.position]
    placed = [Failure(_placed(buffer, error, run.stage.program)) for error in errors if not run.stage.may_fail]
    if placed and run.status > 0:
        return list(dict.fromkeys(placed))
    summary = _summary(replace(run, stderr=said.decode(errors="replace")))
    return [on_line(buffer, ran.line, "run-failed", summary), *placed]


def _placed(buffer: Buffer, error: Complaint, program: str) -> Diagnostic:
    def span(position: tuple[int, int]) -> Span:
        text, start = buffer.line_text(position[0] - 1), buffer.line_start(position[0] - 1)
        column = len(text.encode(errors="replace")[: position[1] - 1].decode(errors="ignore"))
        return Span(start + column, start + len(text))

    assert error.position is not None
    notes = tuple(Note(span(note.position or error.position), note.message) for note in error.notes)
    code = "expectation-failed" if _OF_EXPECTATION.match(error.message) else "run-failed"
    return Diagnostic(code, span(error.position), error.message, "error", notes, program)


def _summary(run: StageRun) -> str:
    program = run.stage.program
    if refused := _REFUSED_FLAGS.search(run.stderr):
        return f"the `filecheck` package has no `{refused[1]}`; put the folder of LLVM's FileCheck in `tool-path`"
    if run.stage.may_fail and run.status == 1:
        return f"`{program}` is run under `not`, but succeeded or crashed"
    how = f"crashed with signal {-run.status}" if run.status < 0 else f"exited with status {run.status}"
    lines = [line.strip() for line in run.stderr[: 2**16].splitlines() if line.strip()]
    causes = [*filter(_CRASH.match, lines), *[line for line in lines if "error" in line.lower()], *lines]
    return f"`{program}` {how}" + (f": {shortened(causes[0], 2 * _QUOTED)}" if causes else "")


def _of_filecheck(buffer: Buffer, source: str, run_line: int, run: StageRun) -> list[Failure]:
    output = run.checked.decode(errors="replace")
    lines = output.split("\n")
    report = (run.stderr + run.stdout).partition("\nInput file: ")[0]
    heads = [found for line in report.splitlines() if (found := _PLACED.fullmatch(line))]
    starts = [index for index, head in enumerate(heads) if head["kind"] == "error"]
    failures = []
    for start, end in zip(starts, [*starts[1:], len(heads)], strict=False):
        head, notes = heads[start], heads[start + 1 : end]
        places = {note["message"]: int(note["line"]) - 1 for note in notes if note["file"] != source}
        scanned = places.get("scanning from here", places.get("previous match ended here"))
        nearest = next((line for said, line in places.items() if _NEAREST.fullmatch(said)), None)
        for title, quoted in _PACKAGE_QUOTE.findall(report):
            line = next((index for index in range(scanned or 0, len(lines)) if lines[index] == quoted), None)
            scanned, nearest = (line, nearest) if title.startswith("Current") else (scanned, line)
        message = head["message"].removesuffix(".")
        for role, line in (("nearest is", nearest), ("looked from", scanned)):
            if line is not None and line < len(lines):
                message += f"; {role} output line {line + 1}: `{shortened(lines[line].strip(), _QUOTED)}`"
        if values := [said.removeprefix("with ") for said in places if said.startswith("with ")]:
            message += f"; with {', '.join(values)}"
        line = int(head["line"]) - 1
        # The pattern may be in another file, or as for `--implicit-check-not`, on the command line.
        if head["file"] != source:
            line, message = run_line, f"{os.path.basename(head['file'])}:{line + 1}: {message}"
        text = buffer.line_text(line)
        column = len(text) - len(text[text.find("//") + 1 :].lstrip("/ \t"))
        span = Span(buffer.line_start(line) + column, buffer.line_end(line))
        failures.append(
            Failure(Diagnostic("check-failed", span, message, source="FileCheck"), output, scanned, nearest)
        )
    return failures
