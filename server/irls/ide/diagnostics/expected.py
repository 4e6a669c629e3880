"""What a lit test makes of the errors in a part: those that it expects or tolerates, and expectations that fail."""

import re
from bisect import bisect_left
from typing import TYPE_CHECKING, Final

from irls.analysis.verifier.coverage import is_fully_checked
from irls.base.diagnostic import Diagnostic, Span
from irls.ir.core import Item
from irls.ir.findings import Finding
from irls.ir.walk import ancestors, walk
from irls.lit.expectations import Expectation, expectations_in, find_expectation
from irls.lit.intent import passive_programs, tolerance, verifies_expectations
from irls.lit.script import read_script
from irls.specs.spec import OpSpec
from irls.workspace.document import Document
from irls.workspace.parts import Part

if TYPE_CHECKING:
    from irls.workspace.judge import Judge

# Judging an expectation walks its part, which the edit path can afford only for one of a test's size.
_JUDGED_PART_LENGTH: Final = 65536
# Faults that MLIR's parser finds, and reports at a token. The verifier reports at the op's location.
_PARSER_CODES: Final = (
    "undefined-value", "undefined-block", "undefined-alias", "type-mismatch", "redefined-value", "redefined-block",
    "redefined-alias", "not-a-location",
)  # fmt: skip
_UPSTREAM: Final = re.compile(r"mlir-opt(?:-22)?(?:\.exe)?")
_DIALECT_TERM: Final = re.compile(r"//.*|([!#]\w+[.<])")
# irls always lets a tool pass over what it does not know, which a RUN line need not.
_OF_UNKNOWN: Final = re.compile(r"regist|[Uu]nknown|not found|[Dd]ialect|\{\{\}\}")


def is_in_parser(part: Part, error: Finding) -> bool:
    return error.code in _PARSER_CODES or error.place.item in part.unit.syntax_errors


class LitReading:
    """One is made for each text."""

    def __init__(self, document: Document, judge: "Judge | None") -> None:
        self._document = document
        self._judge = None if judge is None or judge.failure else judge
        self.script = read_script(document.buffer)
        self._all = expectations_in(document.buffer)
        self._is_verified = bool(self._all) and verifies_expectations(self.script)
        self._errors = [one for one in self._all if one.kind == "error" and one.trailing is None and self._is_verified]
        self._starts = [expectation.span.start for expectation in self._errors]
        self._programs = passive_programs(self.script) if self._errors else None
        sections = {part.section for part in document.parts}
        self._tolerances = {section: tolerance(self.script, section) for section in sections}

    def of_part(
        self, part: Part, findings: list[Finding], theirs: list[Diagnostic]
    ) -> tuple[list[Finding], list[Diagnostic]]:
        """What is left to show of irls's findings and of the tool's diagnostics, with the stale expectations."""
        document = self._document
        if expected := self._errors[bisect_left(self._starts, part.start) : bisect_left(self._starts, part.end)]:
            findings, unmet = self._meet(part, findings, expected)
            theirs = [*self._unexpected(theirs, expected), *map(_stale, unmet)]
        theirs = [found for found in theirs if found.source == "irls" or not _is_foreseen(document, found)]
        tolerated = self._tolerances[part.section]
        if tolerated == "none":
            return findings, theirs

        def stands(finding: Finding) -> bool:
            return finding.severity != "error" or (tolerated == "verifier" and is_in_parser(part, finding))

        # The tool does not say who found a fault, so its error is the parser's only if irls has such a one.
        errors = [finding for finding in document.findings(part) if finding.severity == "error"]
        if not any(map(stands, errors)):
            theirs = [found._replace(severity="hint") if found.severity == "error" else found for found in theirs]
        return [finding if stands(finding) else finding._replace(severity="hint") for finding in findings], theirs

    def unseen(self) -> list[Diagnostic]:
        """The expectations that the test's programs will not look at."""
        buffer, found = self._document.buffer, []
        for expectation in self._all:
            lead = buffer.text(buffer.line_start(buffer.line_of(expectation.span.start)), expectation.span.start)
            # With other words before it, it may only be spoken of.
            if not lead.rstrip().endswith("//") or self._document.part_at(expectation.span.start).in_log:
                continue
            if not self._is_verified:
                message = "this expectation is not checked: no RUN line has `--verify-diagnostics`"
                found.append(Diagnostic("unverified-expectation", expectation.span, message, "warning"))
            elif expectation.trailing is not None:
                message = "`mlir-opt` does not see an expectation that has text after its braces"
                span = Span(expectation.span.start, expectation.trailing.end)
                found.append(Diagnostic("unseen-expectation", span, message, "warning"))
        return found

    def _meet(
        self, part: Part, findings: list[Finding], expected: list[Expectation]
    ) -> tuple[list[Finding], list[Expectation]]:
        """The findings to show in a part that expects errors, and the expectations that are surely stale."""
        document = self._document
        errors = [finding for finding in findings if finding.severity == "error"]
        others = [finding for finding in findings if finding.severity != "error"]
        lines = {expectation.line for expectation in expected}
        targets = {item for line in lines if line is not None and (item := _item_on_line(document, line)) is not None}
        unexpected = [error for error in errors if not _is_expected(document, error, lines, targets)]
        if None in lines and len(unexpected) == len(errors):
            unexpected = unexpected[1:]
        is_unmet = len(unexpected) == len(errors) and not _may_be_misplaced(errors, targets)
        if is_unmet and self._knows_all_checks(part, expected):
            return findings, expected
        # `mlir-opt` stops at the expected error, so the test passes whatever else is wrong.
        return others + [error._replace(severity="hint") for error in unexpected], []

    def _knows_all_checks(self, part: Part, expected: list[Expectation]) -> bool:
        """Whether each error that the RUN lines' programs could report in the part is one that irls would show."""
        document, judge, programs = self._document, self._judge, self._programs
        if programs is None or part.end - part.start > _JUDGED_PART_LENGTH:
            return False
        if judge is not None:
            # The tool's word is awaited.
            verdict = judge.verdict_if_ready(part)
            if verdict is None or not verdict.accepted:
                return False
            is_same = all(judge.tool.name.startswith(program) for program in programs)
            texts = (document.buffer.text(one.span.start, one.span.end) for one in expected)
            if is_same and not any(map(_OF_UNKNOWN.search, texts)):
                return True
            if not (is_same or all(map(_UPSTREAM.fullmatch, programs))):
                return False
        elif not (document.registry.follows_shipped and all(map(_UPSTREAM.fullmatch, programs))):
            return False
        unit = part.unit
        # A dialect's types and attributes have verifiers too.
        if (
            unit.opaque_ops
            or unit.syntax_errors
            or any(_DIALECT_TERM.findall(document.buffer.text(part.start, part.end)))
        ):
            return False
        return all(
            op is unit.top or (isinstance(op.form.name, OpSpec) and is_fully_checked(op)) for op in walk(unit.top)
        )

    def _unexpected(self, theirs: list[Diagnostic], expected: list[Expectation]) -> list[Diagnostic]:
        """The tool's diagnostics in a part that expects errors. As with ours, one beside such an error is a hint."""
        lines = {expectation.line for expectation in expected}
        errors = [found for found in theirs if found.code == "tool" and found.severity == "error"]
        met = [error for error in errors if None in lines or self._document.buffer.line_of(error.span.start) in lines]
        if self._programs is not None and not met:
            return theirs
        return [found._replace(severity="hint") if found in errors else found for found in theirs if found not in met]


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


def _stale(expectation: Expectation) -> Diagnostic:
    return Diagnostic("stale-expectation", expectation.span, "this expected error is not produced", "warning")
