"""The diagnostics that a user sees: the findings, less what a lit test expects or a pass log leaves out.

This runs after every edit, so its cost follows the findings and expectations, not the file.
"""

import heapq
from bisect import bisect_left
from dataclasses import replace
from typing import TYPE_CHECKING

from irls.analysis.verifier.coverage import is_fully_checked
from irls.base import limits
from irls.base.diagnostic import Diagnostic, Span
from irls.ide.diagnostics.repeats import without_repeats
from irls.ir.core import Item
from irls.ir.findings import Finding
from irls.ir.offsets import item_start
from irls.ir.walk import ancestors, walk
from irls.lit.expectations import Expectation, expectations_in, find_expectation
from irls.lit.intent import passive_programs
from irls.lit.script import read_script
from irls.workspace.document import Document
from irls.workspace.parts import Part
from irls.workspace.releases import as_followed

if TYPE_CHECKING:
    from irls.workspace.judge import Judge

# Judging an expectation walks its part, which the edit path can afford only for one of a test's size.
_JUDGED_PART_LENGTH = 65536
_ELISION_MARKS = ("__elided__", "elided_large_const", '"0xDEADBEEF"')
_SEVERITY_ORDER = {"error": 0, "warning": 1, "info": 2, "hint": 3}


def diagnostics(document: Document, judge: "Judge | None" = None, ignore: tuple[str, ...] = ()) -> list[Diagnostic]:
    """In the order of the text, without the codes in `ignore`. The document must be checked."""
    expectations = [found for found in expectations_in(document.buffer) if found.kind == "error"]
    starts = [expectation.span.start for expectation in expectations]
    only_verified = bool(expectations) and passive_programs(read_script(document.buffer)) is not None
    shown: list[Finding] = []
    placed: list[Diagnostic] = []
    for part in document.parts:
        findings = without_repeats(document.findings(part))
        if part.dump is not None:
            findings = [f for f in _before_output(part, findings) if not _left_out_of_dump(document, part, f)]
        theirs: list[Diagnostic] = []
        if judge is not None and not judge.failure:
            from irls.ide.diagnostics.overruling import with_verdict

            findings, theirs = with_verdict(document, part, findings, judge)
        if expected := expectations[bisect_left(starts, part.start) : bisect_left(starts, part.end)]:
            # The tool's word is awaited before an expectation is called stale.
            verdict = None if judge is None else judge.verdict_if_ready(part)
            alone = (judge is None or bool(judge.failure)) and document.registry.follows_shipped
            may_be_stale = only_verified and (alone or bool(verdict and verdict.accepted))
            findings, unmet = _meet_expectations(document, part, findings, expected, may_be_stale)
            placed += map(_stale, unmet)
            theirs = _unexpected(document, theirs, expected, only_verified)
        placed += [found for found in theirs if found.severity == "error" or not _is_foreseen(document, found)]
        shown += as_followed(document, part, [finding for finding in findings if finding.code not in ignore])

    placed = [found for found in placed if found.code not in ignore]
    kept = heapq.nsmallest(limits.DIAGNOSTICS_PER_FILE, shown, key=lambda finding: _SEVERITY_ORDER[finding.severity])
    result = sorted([*map(document.diagnostic, kept), *placed], key=lambda found: (found.span, found.code))
    if len(kept) < len(shown) and "too-many-diagnostics" not in ignore:
        message = f"{len(shown) - len(kept):,} more diagnostics are not shown; the limit is {len(kept):,} per file"
        result.append(
            Diagnostic("too-many-diagnostics", Span(result[-1].span.end, result[-1].span.end), message, "info")
        )
    return result


def _before_output(part: Part, findings: list[Finding]) -> list[Finding]:
    """In a log made with `2>&1`, the program's output follows the last dump and defines its names again."""
    repeats = [
        item_start(finding.place.item)
        for finding in findings
        if finding.code in ("redefined-alias", "redefined-symbol") and finding.place.item.parent_op is part.unit.top
    ]
    end = min(repeats, default=None)
    return findings if end is None else [finding for finding in findings if item_start(finding.place.item) < end]


def _left_out_of_dump(document: Document, part: Part, finding: Finding) -> bool:
    unit, item = part.unit, finding.place.item
    if finding.code == "undefined-symbol":
        return unit.root is unit.top
    if finding.code == "wrong-parent":
        return item.parent_op is unit.top
    if finding.severity == "hint" or (item not in unit.syntax_errors and "resource" not in finding.code):
        return False
    text = document.own_text(item)
    return text.strip() == "..." or any(mark in text for mark in _ELISION_MARKS)


def _meet_expectations(
    document: Document, part: Part, findings: list[Finding], expected: list[Expectation], only_verified: bool
) -> tuple[list[Finding], list[Expectation]]:
    """The findings to show in a part that expects errors, and the expectations that are surely stale."""
    errors = [finding for finding in findings if finding.severity == "error"]
    others = [finding for finding in findings if finding.severity != "error"]
    lines = {expectation.line for expectation in expected}
    targets = {item for line in lines if line is not None and (item := _item_on_line(document, line)) is not None}
    unexpected = [error for error in errors if not _is_expected(document, error, lines, targets)]
    if None in lines and len(unexpected) == len(errors):
        unexpected = unexpected[1:]
    if (
        only_verified
        and len(unexpected) == len(errors)
        and not _may_be_misplaced(errors, targets)
        and _is_fully_checked(part)
    ):
        return findings, expected
    # `mlir-opt` stops at the expected error, so the test passes whatever else is wrong.
    return others + [replace(error, severity="hint") for error in unexpected], []


def _unexpected(
    document: Document, theirs: list[Diagnostic], expected: list[Expectation], only_verified: bool
) -> list[Diagnostic]:
    """The tool's diagnostics in a part that expects errors. As with ours, one beside an expected error is a hint."""
    lines = {expectation.line for expectation in expected}
    errors = [found for found in theirs if found.code == "tool" and found.severity == "error"]
    met = [error for error in errors if None in lines or document.buffer.line_of(error.span.start) in lines]
    if only_verified and not met:
        return theirs
    return [replace(found, severity="hint") if found in errors else found for found in theirs if found not in met]


def _is_foreseen(document: Document, diagnostic: Diagnostic) -> bool:
    """Whether a tool's warning or remark has an expectation of its kind on its line or beside it."""
    line = document.buffer.line_of(diagnostic.span.start)
    near = [find_expectation(document.buffer.line_text(max(line + step, 0))) for step in (-1, 0, 1)]
    kind = {"warning": "warning", "info": "remark"}.get(diagnostic.severity)
    return any(found is not None and found["kind"] == kind for found in near)


def _item_on_line(document: Document, line: int) -> Item | None:
    buffer = document.buffer
    if not 0 <= line < buffer.line_count:
        return None
    text = buffer.line_text(line)
    code = text.lstrip()
    if not code or code.startswith("//"):
        return None
    return document.item_at(buffer.line_start(line) + len(text) - len(code))[1]


def _is_expected(document: Document, error: Finding, lines: set[int | None], targets: set[Item]) -> bool:
    item = error.place.item
    if item in targets or not targets.isdisjoint(ancestors(item)):
        return True
    return document.buffer.line_of(document.span_of(error.place).start) in lines


def _may_be_misplaced(errors: list[Finding], targets: set[Item]) -> bool:
    """Whether `mlir-opt` may blame a target for a fault that we report around it, or only note there."""
    near = targets.union(*map(ancestors, targets))
    return any(error.place.item in near or any(place.item in near for place, _ in error.notes) for error in errors)


def _is_fully_checked(part: Part) -> bool:
    unit = part.unit
    if unit.opaque_ops or unit.syntax_errors or part.end - part.start > _JUDGED_PART_LENGTH:
        return False
    return all(map(is_fully_checked, walk(unit.top)))


def _stale(expectation: Expectation) -> Diagnostic:
    return Diagnostic("stale-expectation", expectation.span, "this expected error is not produced", "warning")
