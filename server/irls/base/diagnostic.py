"""What irls reports about its input."""

from typing import Final, Literal, NamedTuple

Severity = Literal["error", "warning", "info", "hint"]


class Span(NamedTuple):
    """A half-open range of code points in a document."""

    start: int
    end: int


class Note(NamedTuple):
    span: Span
    message: str


class Diagnostic(NamedTuple):
    code: str
    span: Span
    message: str
    severity: Severity = "error"
    notes: tuple[Note, ...] = ()
    # Who says so: irls, or a project's tool by its file name.
    source: str = "irls"


class InputError(Exception):
    """Bad input outside any document's text, with a message fit to show as it is."""


class ParseError(Exception):
    """Text that does not parse. It never leaves the `parse` layer, which makes it a finding."""

    def __init__(self, message: str, start: int, end: int, code: str = "syntax") -> None:
        super().__init__(message)
        self.message = message
        self.start = start
        self.end = end
        self.code = code


# The code of a `ParseError` for text that may be right, but in a syntax that irls lacks.
UNKNOWN_SYNTAX: Final = "unknown-syntax"
