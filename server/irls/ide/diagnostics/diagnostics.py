"""The diagnostics that a user sees: the findings, less what a lit test expects or a pass log leaves out.

This runs after every edit, so its cost follows the findings and expectations, not the file. Only the comments of
a lit test, whose size is limited, are read again.
"""

import heapq
from typing import TYPE_CHECKING

from irls.base import limits
from irls.base.diagnostic import Diagnostic, Span
from irls.ide.diagnostics.expected import LitReading
from irls.ide.diagnostics.logs import log_diagnostics, shown_in_log
from irls.ide.diagnostics.repeats import without_repeats
from irls.ir.findings import Finding
from irls.workspace.document import Document
from irls.workspace.releases import as_followed

if TYPE_CHECKING:
    from irls.workspace.judge import Judge

_SEVERITY_ORDER = {"error": 0, "warning": 1, "info": 2, "hint": 3}


def diagnostics(document: Document, judge: "Judge | None" = None, ignore: tuple[str, ...] = ()) -> list[Diagnostic]:
    """In the order of the text, without the codes in `ignore`. The document must be checked."""
    reading = LitReading(document, judge)
    shown: list[Finding] = []
    placed = reading.unseen()
    if reading.script.runs:
        from irls.lit.slips import slips_in

        placed += [slip.diagnostic for slip in slips_in(document.buffer, reading.script)]
    placed += log_diagnostics(document)
    del placed[limits.DIAGNOSTICS_PER_FILE :]
    for part in document.parts:
        if not part.is_mlir:
            continue
        findings = without_repeats(document.findings(part))
        if part.in_log:
            findings = shown_in_log(document, part, findings)
        theirs: list[Diagnostic] = []
        if judge is not None and not judge.failure:
            from irls.ide.diagnostics.overruling import with_verdict

            findings, theirs = with_verdict(document, part, findings, judge)
        findings, theirs = reading.of_part(part, findings, theirs)
        placed += theirs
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
