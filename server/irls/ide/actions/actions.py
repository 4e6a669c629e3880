"""Code actions: fixes for the diagnostics in a range, and rewrites of the op at its start."""

from difflib import SequenceMatcher, get_close_matches
from itertools import takewhile
from operator import eq

from irls.base.diagnostic import Diagnostic, Span
from irls.base.job import Job
from irls.ide.actions.expectation_fix import expectation_edits
from irls.ide.actions.lit_fixes import lit_fixes
from irls.ide.actions.op_rewrites import rewrites
from irls.ide.actions.static_actions import static_actions
from irls.ide.completion.completion import complete
from irls.ide.cursor import Token, cursor_at
from irls.ide.diagnostics.diagnostics import diagnostics
from irls.ide.edits import Action, Edit
from irls.ide.navigation.navigation import name_span
from irls.workspace.document import Document
from irls.workspace.judge import Judge

_FIXED_AT_ONCE = 10


def code_actions(
    document: Document, span: Span, judge: Judge | None = None, ignore: tuple[str, ...] = ()
) -> Job[list[Action]]:
    """The document must be checked."""
    actions: list[Action] = []
    buffer, found = document.buffer, diagnostics(document, judge, ignore)
    lines = Span(buffer.line_start(buffer.line_of(span.start)), buffer.line_end(buffer.line_of(span.start)))
    here = _touching(found, span) or _touching(found, lines)
    for diagnostic in here[:_FIXED_AT_ONCE]:
        actions += yield from _respellings(document, diagnostic)
        actions += lit_fixes(buffer, diagnostic)
        if diagnostic.severity == "error" and (edits := expectation_edits(document, diagnostic)):
            actions.append(Action("Expect this error", edits, "quickfix", diagnostic))
    cursor = cursor_at(document, _first_code(document, span))
    if cursor.op is not None and cursor.op is cursor.item:
        yield
        actions += static_actions(document, cursor.op)
        actions += rewrites(document, cursor.part, cursor.op)
    return actions


def _touching(found: list[Diagnostic], span: Span) -> list[Diagnostic]:
    return [other for other in found if other.span.start <= span.end and span.start <= other.span.end]


def _first_code(document: Document, span: Span) -> int:
    """A range that starts in a line's indentation means the op on that line."""
    rest = document.buffer.text(span.start, span.start + 256)
    return span.start + len(rest) - len(rest.lstrip(" \t"))


def _respellings(document: Document, diagnostic: Diagnostic) -> Job[list[Action]]:
    """The names that completion would offer there, and that are close to the one written."""
    token = cursor_at(document, diagnostic.span.start).token
    if token is None or not (diagnostic.code == "syntax" or diagnostic.code.startswith(("undefined-", "unknown-"))):
        return []
    span = name_span(token)
    if token.kind == "op_name" and token.text[0] == '"':
        span = Span(span.start + 1, span.end - 1)
    elif diagnostic.code == "syntax" and span.start < diagnostic.span.start < span.end:
        # An element type, which is one word with the shape before it.
        span = Span(diagnostic.span.start, span.end)
    written = document.buffer.text(span.start, span.end)
    candidates = (yield from _candidates(document, token, span, written)) if written else []
    if written in candidates:
        return []
    # Without their shared dialect, or all of its ops would be close.
    dialect = written.partition(".")[0] + "."
    shared = dialect if all(candidate.startswith(dialect) for candidate in candidates) else ""
    rests = [candidate.removeprefix(shared) for candidate in candidates]
    qualified = [rest for rest in rests if rest.endswith(f".{written}")]
    close = qualified[:3] or _closest(written.removeprefix(shared), rests)
    # An undefined name is reported once, with notes at its other uses.
    repeats = [
        note.span for note in diagnostic.notes if document.buffer.text(note.span.start, note.span.end) == written
    ]
    spans = sorted({span, *repeats})
    return [
        Action(f"Did you mean `{name}`?", tuple(Edit(at, name) for at in spans), "quickfix", diagnostic)
        for name in (shared + rest for rest in close)
    ]


def _closest(written: str, names: list[str]) -> list[str]:
    """Swapped letters are the likeliest slip. Of equally close names, one that starts alike comes first."""

    def distance(name: str) -> tuple[bool, float, int]:
        alike = len(list(takewhile(bool, map(eq, name, written))))
        return sorted(name) != sorted(written), -SequenceMatcher(None, name, written).ratio(), -alike

    return sorted(get_close_matches(written, names, 8, 0.6), key=distance)[:3]


def _candidates(document: Document, token: Token, span: Span, written: str) -> Job[list[str]]:
    registry = document.registry
    dialect, dot, rest = written.partition(".")
    if token.kind == "op_name" and dot:
        if registry.knows_dialect(dialect):
            return list(registry.op_names(dialect))
        similar = get_close_matches(dialect, list(registry.dialect_names()), 8, 0.6)
        return [name for other in similar if (name := f"{other}.{rest}") in registry.op_names(other)]
    if token.kind in ("string", "number", "comment", "punctuation"):
        return []
    typed = len(dialect) + 1 if token.kind == "dialect_term" and dot else int(written[0] in "%^@#!")
    found = yield from complete(document, span.start + typed)
    return [choice.label for choice in found.choices if choice.kind != "dialect"] if found.span == span else []
