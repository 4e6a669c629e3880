"""Which errors a change of `release` would answer."""

from irls.base.diagnostic import Diagnostic, Span
from irls.ide.diagnostics.diagnostics import diagnostics
from irls.workspace.document import Document
from irls.workspace.releases import rests_on_shipped


def error_of_another_release(document: Document, span: Span, ignore: tuple[str, ...] = ()) -> Diagnostic | None:
    """An error on the lines of `span` that rests on a shipped definition. The document must be checked."""
    buffer = document.buffer
    start, end = buffer.line_start(buffer.line_of(span.start)), buffer.line_end(buffer.line_of(span.end))
    for error in diagnostics(document, None, ignore):
        if error.severity == "error" and error.span.start <= end and start <= error.span.end:
            part = document.part_at(error.span.start)
            alike = [found for found in document.findings(part) if found.message == error.message]
            for finding in alike:
                if document.span_of(finding.place) == error.span and rests_on_shipped(document, part, finding):
                    return error
    return None
