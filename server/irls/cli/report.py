"""Messages for the terminal. Whatever comes from a file passes through `visible` first."""

import os
import sys
import unicodedata
from typing import Final, TextIO

from irls.base.buffer import Buffer
from irls.base.diagnostic import Diagnostic, InputError, Span
from irls.base.positions import line_and_column
from irls.base.visible import visible
from irls.base.wording import reason_of

# How much of a long line to show on each side of the place meant.
_CONTEXT: Final = 100
_COLORS: Final = {"error": "1;31", "warning": "1;35", "info": "1;34", "hint": "1;36", "note": "1;36"}


class UsageError(Exception):
    """A command line that cannot work, whatever the files hold."""


def wants_color(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM", "dumb") != "dumb"


def error_line(message: str, severity: str = "error") -> None:
    sys.stderr.write(plain_line("irls", message, severity, wants_color(sys.stderr)))


def plain_line(where: str, message: str, severity: str = "error", color: bool = False, code: str = "") -> str:
    label = f"{severity}[{code}]:" if code else f"{severity}:"
    return f"{visible(where)}: {_painted(label, severity, color)} {visible(message)}\n"


def describe_failure(error: Exception) -> str:
    """One line about any exception."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError):
        reason = reason_of(error)
        return f"{error.filename}: {reason}" if error.filename else reason
    if isinstance(error, MemoryError):
        return "out of memory"
    import traceback

    if os.environ.get("IRLS_TRACEBACK"):
        traceback.print_exception(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{os.path.basename(frame.filename)}:{frame.lineno}"
    return f"internal error, which is a bug in irls: {type(error).__name__}: {str(error)[:200]} ({place})"


def diagnostic_text(name: str, buffer: Buffer, diagnostic: Diagnostic, color: bool = False) -> str:
    """The message and its notes, each above its source line and a caret."""
    speaker = "" if diagnostic.source == "irls" else f"{diagnostic.source}: "
    entries: list[tuple[Span, str, str, str]] = [
        (diagnostic.span, speaker + diagnostic.message, diagnostic.severity, diagnostic.code)
    ]
    entries += [(note.span, note.message, "note", "") for note in diagnostic.notes]
    text = ""
    for span, message, severity, code in entries:
        line, column = line_and_column(buffer, span.start)
        source, marks = _excerpt(buffer, span, span.start - column + 1)
        text += plain_line(f"{name}:{line}:{column}", message, severity, color, code)
        text += f"{source}\n{_painted(marks, severity, color)}\n"
    return text


def _excerpt(buffer: Buffer, span: Span, line_start: int) -> tuple[str, str]:
    first = max(line_start, span.start - _CONTEXT)
    ahead = buffer.text(span.start, min(span.start + _CONTEXT + 1, buffer.length))
    rest = ahead.partition("\n")[0].partition("\r")[0]
    before = ("..." if first > line_start else "") + _shown(buffer.text(first, span.start))
    after = _shown(rest[:_CONTEXT]) + ("..." if len(rest) > _CONTEXT else "")
    marked = _shown(rest[: min(span.end - span.start, _CONTEXT)])
    return before + after, " " * _columns(before) + "^" + "~" * (_columns(marked) - 1)


def _shown(text: str) -> str:
    return visible(text.replace("\t", "    "))


def _columns(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _painted(text: str, severity: str, color: bool) -> str:
    return f"\x1b[{_COLORS[severity]}m{text}\x1b[0m" if color else text
