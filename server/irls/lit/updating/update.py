"""Renewing the CHECK lines of a file, a part or a function. New lines are tried before they are given out."""

import re
from typing import Final

from irls.base import limits
from irls.base.buffer import Buffer
from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.lit.expectations import expectations_in
from irls.lit.filecheck import directives_in
from irls.lit.running.run import Bench, LitResult, run_test
from irls.lit.splitting import MARKER, part_holding, part_lines
from irls.lit.updating.blocks import function_checks, part_checks
from irls.lit.updating.layout import ALIAS_CAPTURE, PREAMBLE, PartLayout
from irls.lit.updating.patterns import Check
from irls.lit.updating.prefixes import Captured, shared_out
from irls.lit.updating.rewrite import Rewrite

_SEPARATOR: Final = re.compile(rf"^{MARKER}\n", re.MULTILINE)


def update_checks(bench: Bench, buffer: Buffer, line: int | None = None, whole_part: bool = False) -> Job[Rewrite]:
    """With `line`, only those of the function there, or else of its part. Raises `InputError` if it cannot."""
    if buffer.length > limits.UPDATED_LENGTH:
        raise InputError(f"the test passes the limit of {limits.UPDATED_LENGTH:,} characters")
    runs = _captured((yield from run_test(bench, buffer, line, "capture")))
    prefixes = list(dict.fromkeys(prefix for run in runs for prefix in run.prefixes))
    rewrite = Rewrite(buffer.text())
    lines = [text.rstrip("\r\n") for text in rewrite.lines]
    parts = [range(part.start, min(part.stop, len(lines))) for part in part_lines(buffer)]
    part_number = 0 if line is None else parts.index(part_holding(parts, line))
    chosen = parts if line is None else [parts[part_number]]
    outputs = [_SEPARATOR.split(run.text) if len(chosen) > 1 else [run.text] for run in runs]
    if any(len(output) != len(chosen) for output in outputs):
        chosen, outputs = [range(len(lines))], [[run.text] for run in runs]

    expectations = [(buffer.line_of(found.span.start), found) for found in expectations_in(buffer)]
    function = None
    for index, part in enumerate(chosen):
        layout = PartLayout(lines, part, prefixes, expectations)
        printed = [output[index].split("\n") for output in outputs]
        function = None if line is None or whole_part else layout.function_for(line)
        if function is None or len(layout.ops) == 1:
            function = None
            yield from _renew_part(rewrite, layout, runs, printed, prefixes)
        else:
            _renew_function(rewrite, layout, runs, printed, prefixes, function)
    # FileCheck refuses a prefix that has no line. This one matches anything.
    used = {found["prefix"] for found in directives_in(rewrite.text(), prefixes)}
    for prefix in prefixes:
        if prefix not in used and line is None:
            rewrite.add(len(lines), prefix, [Check("", "{{.*}}")])

    updated = Buffer(rewrite.text())
    result = yield from run_test(bench, updated, None if line is None else part_lines(updated)[part_number].start)
    for failure in result.failures:
        text = updated.line_text(updated.line_of(failure.diagnostic.span.start))
        # The other functions of the part may have failed before.
        if function is None or failure.diagnostic.code != "check-failed" or text not in lines:
            raise InputError(f"the new CHECK lines would not pass: at `{text.strip()}`, {failure.diagnostic.message}")
    return rewrite


class RunFailure(InputError):
    """The RUN lines fail before FileCheck, so their output is not to be believed."""

    def __init__(self, result: LitResult) -> None:
        super().__init__(f"nothing was changed, because the test fails: {result.failures[0].diagnostic.message}")
        self.result = result


def _captured(result: LitResult) -> list[Captured]:
    if result.failures:
        raise RunFailure(result)
    if result.status == "UNSUPPORTED":
        raise InputError(f"nothing was changed, because the test is not run here: {result.reason}")
    runs = [
        Captured(ran.line, run.stage.prefixes, run.checked.decode(errors="surrogateescape").replace("\r\n", "\n"))
        for ran in result.lines
        for run in ran.stages
        if run.stage.is_filecheck and not run.checker
    ]
    if not runs:
        raise InputError("no RUN line gives its output to `FileCheck %s`")
    if sum(len(run.text) for run in runs) > limits.UPDATED_LENGTH:
        raise InputError(f"the output passes the limit of {limits.UPDATED_LENGTH:,} characters")
    return runs


def _renew_part(
    rewrite: Rewrite, layout: PartLayout, runs: list[Captured], printed: list[list[str]], prefixes: list[str]
) -> Job[None]:
    for check in layout.checks:
        rewrite.remove(check)
    wanted = [part_checks(lines, layout, prefixes) for lines in printed]
    owners = sorted({owner for checks in wanted for owner, found in checks.items() if found})
    # FileCheck reads in order, so no block may come above an earlier one.
    places = [layout.place_for(owner) for owner in owners]
    if owners[:1] == [PREAMBLE]:
        places[0] = min(places[:2])
    place = 0
    for owner, wish in zip(owners, places, strict=True):
        place = max(place, wish)
        for prefix, checks in shared_out(runs, [found.get(owner, []) for found in wanted], _subject(layout, owner)):
            rewrite.add(place, prefix, checks)
        yield


def _renew_function(
    rewrite: Rewrite,
    layout: PartLayout,
    runs: list[Captured],
    printed: list[list[str]],
    prefixes: list[str],
    index: int,
) -> None:
    wanted = [
        function_checks(lines, layout, prefixes, run.prefixes, index) for run, lines in zip(runs, printed, strict=True)
    ]
    subject = _subject(layout, index)
    if not any(wanted):
        raise InputError(f"the output has no {subject}; update its whole part")
    others = [check for check in layout.checks if check.owner != index]
    after = max((check.line + 1 for check in others if check.owner < index), default=0)
    before = min((check.line for check in others if check.owner > index), default=len(layout.lines))
    place = min(max(layout.place_for(index), after), before)
    blocks = shared_out(runs, [found.get(index, []) for found in wanted], subject)

    # A capture that only the old lines used goes with them.
    old = " ".join(check.pattern for check in layout.checks if check.owner == index)
    staying = [check.pattern for check in others] + [check.pattern for _, checks in blocks for check in checks]
    staying += [check.pattern for found in wanted for check in found.get(PREAMBLE, [])]
    captures = [(check, found[1]) for check in others if (found := ALIAS_CAPTURE.match(check.pattern))]
    for check, name in captures:
        if f"[[{name}]]" in old and not any(f"[[{name}]]" in pattern for pattern in staying):
            rewrite.remove(check)
    # Where a new alias stands among the old ones is not known, so from now on they match in any order.
    top = min((check.line for check in layout.checks), default=place)
    for prefix, checks in shared_out(runs, [found.get(PREAMBLE, []) for found in wanted], subject):
        rewrite.add(min(top, place), prefix, [Check("-DAG", check.pattern) for check in checks])
        for check, _ in captures:
            rewrite.loosen(check)
    for check in layout.checks:
        if check.owner == index:
            rewrite.remove(check)
    for prefix, checks in blocks:
        rewrite.add(place, prefix, checks)


def _subject(layout: PartLayout, owner: int) -> str:
    return (
        f"the start of the part at line {layout.within.start + 1}"
        if owner == PREAMBLE
        else f"`@{layout.ops[owner].name}`"
    )
