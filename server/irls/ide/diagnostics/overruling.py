"""What is left of irls's findings once a project's tool has had its say."""

from typing import Final

from irls.base.diagnostic import Diagnostic, Note, Span
from irls.ir.findings import Finding
from irls.ir.walk import ancestors
from irls.workspace.document import Document
from irls.workspace.judge import Judge
from irls.workspace.parts import Part

# These say that irls cannot check something, which the tool can.
_UNCHECKED: Final = ("unknown-dialect", "unknown-syntax")
# Where the tool has read past one of these, it is false.
_OF_PARSING: Final = ("syntax", "unbalanced-brace", "unknown-op", "bad-", "out-of-range", "element-type")
_LINE_REACH: Final = 200


def with_verdict(
    document: Document, part: Part, findings: list[Finding], judge: Judge
) -> tuple[list[Finding], list[Diagnostic]]:
    """The findings that stand, and the tool's diagnostics."""
    findings = [finding for finding in findings if finding.code not in _UNCHECKED]
    verdict = judge.verdict_if_ready(part)
    if verdict is not None and verdict.accepted:
        judge.overruled.update([_key(document, finding) for finding in findings if _is_judged(finding)])
        findings = [finding for finding in findings if not _is_judged(finding)]
    elif judge.overruled:
        # Until the tool answers again, what it overruled stays away, as long as its line is the same.
        findings = [finding for finding in findings if _key(document, finding) not in judge.overruled]
    # A dump lacks what was around it, so the tool's complaints there are no faults of the log.
    if verdict is None or part.dump is not None:
        return findings, []
    theirs = [shifted(diagnostic, part.start) for diagnostic in verdict.diagnostics]
    errors = [diagnostic for diagnostic in theirs if diagnostic.code == "tool" and diagnostic.severity == "error"]
    return [found for found in findings if not any(_covers(document, error, found) for error in errors)], theirs


def shifted(diagnostic: Diagnostic, distance: int) -> Diagnostic:
    def moved(span: Span) -> Span:
        return Span(span.start + distance, span.end + distance)

    notes = tuple([Note(moved(note.span), note.message) for note in diagnostic.notes])
    return diagnostic._replace(span=moved(diagnostic.span), notes=notes)


def _is_judged(finding: Finding) -> bool:
    """Other warnings and hints are about valid IR, such as a loop that never ends."""
    return finding.severity == "error" or finding.code == "unknown-property"


def _key(document: Document, finding: Finding) -> tuple[str, str]:
    buffer, at = document.buffer, document.span_of(finding.place).start
    line = buffer.line_of(at)
    start, end = max(buffer.line_start(line), at - _LINE_REACH), min(buffer.line_end(line), at + _LINE_REACH)
    return finding.code, buffer.text(start, end).strip()


def _covers(document: Document, error: Diagnostic, finding: Finding) -> bool:
    """Whether the tool's error has the same cause as ours, or shows ours to be false."""
    if finding.severity != "error":
        return False
    start = document.span_of(finding.place).start
    # A message that names an op comes from the verifier, which runs once all has parsed.
    if finding.code.startswith(_OF_PARSING) and (start <= error.span.start or "' op " in error.message):
        return True
    line_of = document.buffer.line_of
    spans = [error.span, *[note.span for note in error.notes]]
    if line_of(start) in [line_of(span.start) for span in spans]:
        return True
    blamed = document.item_at(error.span.start)[1]
    involved = [finding.place.item, *[place.item for place, _ in finding.notes]]
    if finding.code.endswith(("-terminator", "-mismatch")) and finding.code != "type-mismatch":
        involved += ancestors(finding.place.item)[:1]
    return blamed in involved
