"""The diagnostics of a pass log. A dump leaves things out, and what is wrong with one has a cause that can be named."""

from irls.base.diagnostic import Diagnostic, Span
from irls.base.job import Job
from irls.ide.open_log import is_log, open_log
from irls.ir.findings import Finding
from irls.ir.offsets import item_start
from irls.passes.answers import CUT_OFF, INTERLEAVED, OUT_OF_TURN
from irls.passes.masking import PLACEHOLDERS
from irls.passes.spelling import digest
from irls.workspace.document import Document
from irls.workspace.parts import Part

_ELISION_MARKS = ("__elided__", "elided_large_const", '"0xDEADBEEF"')


def shown_in_log(document: Document, part: Part, findings: list[Finding]) -> list[Finding]:
    """Without those that printing has caused, or that `log_diagnostics` explains."""
    if part.mask.cut_at is not None:
        return []
    broken = {document.item_at(part.start + span.start)[1] for span in part.mask.placeholders}
    findings = [finding for finding in _before_output(part, findings) if finding.place.item not in broken]
    return [finding for finding in findings if part.dump is None or not _left_out_of_dump(document, part, finding)]


def _before_output(part: Part, findings: list[Finding]) -> list[Finding]:
    """In a log made with `2>&1`, the program's output follows the last dump and defines its names again."""
    repeats = [
        item_start(finding.place.item)
        for finding in findings
        if finding.code in ("redefined-alias", "redefined-symbol") and finding.place.item.parent_op is part.unit.top
    ]
    end = min(repeats, default=None) if part.dump is not None or part.mask.noise else None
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


def log_diagnostics(document: Document) -> list[Diagnostic]:
    """What the text of the parts that were read shows, and what the history shows once that is read."""
    found: list[Diagnostic] = []
    buffer, parts = document.buffer, [part for part in document.parts if part.in_log]
    log = open_log(document) if parts and is_log(document) else None
    dumps = [part for part in parts if part.dump is not None]
    in_turn = True
    for part in parts:
        for span in part.mask.placeholders:
            span = Span(part.start + span.start, part.start + span.end)
            message = (
                f"the IR is broken here: MLIR prints this for {PLACEHOLDERS[buffer.text(span.start, span.end)][0]}"
            )
            found.append(Diagnostic("broken-ir", span, message))
        step = log.step_of(part) if log else None
        header = Span(part.start, min(buffer.line_end(buffer.line_of(part.start)), part.end))
        if part.mask.cut_at is not None or (step and step.cut_off and not part.is_read):
            end = part.start + part.mask.cut_at if part.mask.cut_at else header.end
            code, message = ("cut-off", CUT_OFF) if part is dumps[-1] else ("interleaved", INTERLEAVED)
            found.append(Diagnostic(code, Span(max(end - 1, part.start), end), message))
        elif step and step.out_of_turn and in_turn:
            in_turn = False
            found.append(Diagnostic("interleaved", header, OUT_OF_TURN, "info"))
    return found


def read_distinct_dumps(document: Document) -> Job[None]:
    """Parse all that could have diagnostics: not a dump whose text had none before. Only the IR of faults is kept."""
    if not is_log(document):
        return
    sound: set[str] = set()
    log = open_log(document)
    for part in document.parts:
        if not part.is_read and (key := digest(log.log.text(log.index_of(part)))) not in sound:
            yield from document.set_read(part, True)
            faults = shown_in_log(document, part, document.findings(part))
            if not faults and not part.mask.placeholders and part.mask.cut_at is None:
                sound.add(key)
                yield from document.set_read(part, False)
    yield from log.history()
