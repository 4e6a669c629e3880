"""The comments that make `mlir-opt -verify-diagnostics` accept an error.

An empty `{{}}` matches any wording, but the line must be the one that `mlir-opt` blames, and each
note that it attaches must be expected too.
"""

from irls.base.diagnostic import Diagnostic, Span
from irls.ide.actions.lit_fixes import verifying_edits
from irls.ide.cursor import tokens
from irls.ide.diagnostics.expected import is_in_parser
from irls.ide.diagnostics.repeats import without_repeats
from irls.ide.edits import Edit
from irls.ide.formatting import line_ending
from irls.ir.core import Op
from irls.ir.findings import Finding, Place
from irls.workspace.document import Document
from irls.workspace.parts import Part

# Editors ask for actions whenever the cursor moves.
_MOST_ERRORS = 100
_UNSURE_CODES = ("unbalanced-brace", "limit")
# Those to which MLIR attaches a note where irls has its last.
_NOTED_CODES = ("type-mismatch", "redefined-value", "redefined-symbol", "dominance", "isolation")


def expectation_edits(document: Document, diagnostic: Diagnostic) -> tuple[Edit, ...]:
    """None are given unless `mlir-opt` surely reports this error, and stops there."""
    part = document.part_at(diagnostic.span.start)
    errors = [] if part.dump is not None else _reported(document, part)
    if diagnostic not in map(document.diagnostic, errors) or not all(_has_sure_line(document, e) for e in errors):
        return ()
    in_parser = is_in_parser(part, errors[0])
    comments: dict[int, list[str]] = {}
    for kind, place in [blamed for error in errors for blamed in _blamed(error)]:
        item = place.item
        if not in_parser and isinstance(item, Op) and item.location is not None:
            return ()
        line = document.buffer.line_of(document.span_of(place if in_parser else Place(item)).start)
        comments.setdefault(line, []).append(f"// expected-{kind} @below {{{{}}}}")
    insertions = [_insertion(document, line, texts) for line, texts in comments.items()]
    return (*insertions, *verifying_edits(document.buffer))


def _reported(document: Document, part: Part) -> list[Finding]:
    """The errors that `mlir-opt` gives, or none if that depends on the order in which it verifies.

    Its parser stops at the first fault in the text, and else lists all undefined values. Only then does it verify.
    """
    found = [finding for finding in document.findings(part) if finding.severity == "error"]
    undefined = [error for error in found if error.code == "undefined-value"]
    if len(found) > _MOST_ERRORS or _has_two_types(undefined):
        return []
    errors = without_repeats(found)
    if len(errors) == 1:
        return errors
    parsed = [error for error in errors if is_in_parser(part, error)]
    at_once = [error for error in parsed if error.code != "undefined-value"]
    if not at_once:
        return parsed
    first = min(at_once, key=lambda error: document.span_of(error.place))
    # The other faults are found at the end of an op, a region or the file, and one inside may come first.
    is_sure = len(at_once) == 1 or (first.code in ("type-mismatch", "redefined-value") and not _has_regions(first))
    return [first] if is_sure else []


def _has_regions(error: Finding) -> bool:
    return isinstance(error.place.item, Op) and bool(error.place.item.regions)


def _has_two_types(undefined: list[Finding]) -> bool:
    """MLIR gives an undefined value the type of its first use, and blames a use that states another."""
    stated = {
        (value.name, type_)
        for error in undefined
        if isinstance(op := error.place.item, Op)
        for value, type_ in zip(op.operands, op.form.operand_types, strict=False)
        if value.owner is None
    }
    return len(stated) > len({name for name, _ in stated})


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
