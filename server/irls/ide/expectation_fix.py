"""The comments that make `mlir-opt -verify-diagnostics` accept an error.

An empty `{{}}` matches any wording, but the line must be the one that `mlir-opt` blames, and each
note that it attaches must be expected too.
"""

from irls.base.diagnostic import Diagnostic, Span
from irls.ide.cursor import tokens
from irls.ide.edits import Edit
from irls.ide.formatting import line_ending
from irls.ir.core import Op
from irls.ir.findings import Finding, Place
from irls.workspace.document import Document

# Faults that MLIR's parser finds, and reports at a token. The verifier reports at the op's location.
_PARSER_CODES = (
    "undefined-value", "undefined-block", "undefined-alias", "type-mismatch", "redefined-value", "redefined-block",
    "redefined-alias", "not-a-location",
)  # fmt: skip
_UNSURE_CODES = ("unbalanced-brace", "limit")
# Those to which MLIR attaches a note where irls has its last.
_NOTED_CODES = ("type-mismatch", "redefined-value", "redefined-symbol", "dominance", "isolation")


def expectation_edits(document: Document, diagnostic: Diagnostic) -> tuple[Edit, ...]:
    """None are given unless it is the part's only error, since `mlir-opt` may stop at any of several."""
    part = document.part_at(diagnostic.span.start)
    errors = [finding for finding in document.findings(part) if finding.severity == "error"]
    if len(errors) != 1 or part.dump is not None:
        return ()
    (error,) = errors
    in_parser = error.code in _PARSER_CODES or error.place.item in part.unit.syntax_errors
    if not _has_sure_line(document, error):
        return ()
    comments: dict[int, list[str]] = {}
    for kind, place in _blamed(error):
        item = place.item
        if not in_parser and isinstance(item, Op) and item.location is not None:
            return ()
        line = document.buffer.line_of(document.span_of(place if in_parser else Place(item)).start)
        comments.setdefault(line, []).append(f"// expected-{kind} @below {{{{}}}}")
    return tuple(_insertion(document, line, texts) for line, texts in comments.items())


def _has_sure_line(document: Document, error: Finding) -> bool:
    """MLIR finds that something is missing only further on, and may blame any use of a value in an op."""
    item = error.place.item
    if error.code in _UNSURE_CODES or (error.code == "bad-literal" and "decimal point" not in error.message):
        return False
    if error.code == "yield-mismatch":
        return isinstance(item, Op) and item.name.endswith(".return")
    if error.code == "syntax" and "but found `" not in error.message:
        return False
    uses = [token for token in tokens(document, item) if token.text == error.place.token]
    return error.code != "type-mismatch" or len({document.buffer.line_of(use.start) for use in uses}) < 2


def _blamed(error: Finding) -> list[tuple[str, Place]]:
    notes = [place for place, _ in error.notes[-1:]] if error.code in _NOTED_CODES else []
    if error.code == "bad-literal":
        notes = [error.place]
    elif error.code == "signature-mismatch" and " as result " in error.message:
        notes = [error.place] * 2
    return [("error", error.place), *(("note", place) for place in notes)]


def _insertion(document: Document, line: int, comments: list[str]) -> Edit:
    text, start = document.buffer.line_text(line), document.buffer.line_start(line)
    indent = text[: len(text) - len(text.lstrip())]
    return Edit(Span(start, start), "".join(indent + comment + line_ending(document) for comment in comments))
