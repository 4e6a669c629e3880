"""What may be typed in a lit test's comments: directives, prefixes and FileCheck's variables."""

import re

from irls.base import limits
from irls.base.buffer import Buffer
from irls.base.diagnostic import Span
from irls.ide.search import text_before
from irls.lit.filecheck import SUFFIXES, check_line, directives_in
from irls.lit.script import read_script

_DIRECTIVE = re.compile(r"\s*//[/\s]*(?P<typed>[\w-]*)")
_VARIABLE = re.compile(r"\[\[#?(?P<typed>\$?\w*)\Z")
_PREFIX_OPTION = re.compile(r"(?:RUN|DEFINE):.*-check-prefix(?:es)?[= ](?:[\w-]+,)*(?P<typed>[\w-]*)\Z")
_WRITTEN_PREFIX = re.compile(
    r"^[ \t]*+//[/ \t]*+([A-Z][A-Z0-9_-]*?)(?:-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-[0-9]+))?:", re.M
)
_OF_LIT = ("RUN", "DEFINE", "REDEFINE", "REQUIRES", "UNSUPPORTED", "XFAIL", "COM")
_REACH = 2000


def comment_choices(buffer: Buffer, offset: int) -> tuple[Span, dict[str, str]] | None:
    """What is being typed, and the choices for it, each with its detail. None outside such a place."""
    line = buffer.line_of(offset)
    before = text_before(buffer, offset, min(offset - buffer.line_start(line), _REACH))
    if "//" not in before or buffer.length > limits.LINTED_TEST_LENGTH:
        return None
    groups = read_script(buffer).prefix_groups
    prefixes = sorted(set().union(*groups)) or ["CHECK"]
    rest = buffer.text(offset, buffer.line_end(line))
    # Prose starts in lower case, and is left in peace.
    if (found := _DIRECTIVE.fullmatch(before)) and not found["typed"][1:].islower():
        suffixes = ["", *(f"-{suffix}" for suffix in SUFFIXES)]
        words = [prefix + suffix for prefix in prefixes for suffix in suffixes] + list(_OF_LIT)
        choices = {word + ("-" if word.endswith("-COUNT") else ":"): "" for word in words}
        tail = re.match(r"[\w-]*:?", rest)
    elif found := _PREFIX_OPTION.search(before):
        written = _WRITTEN_PREFIX.findall(buffer.text())
        choices = {prefix: "" for prefix in written if prefix not in (*_OF_LIT, "TODO", "FIXME", "NOTE")}
        tail = re.match(r"[\w-]*", rest)
    elif (found := _VARIABLE.search(before)) and (own := next(directives_in(before, prefixes), None)):
        together = {own["prefix"]}.union(*[group for group in groups if own["prefix"] in group])
        choices = _captured(buffer.text(0, offset), together)
        tail = re.match(r"\w*", rest)
    else:
        return None
    return Span(offset - len(found["typed"]), offset + (tail.end() if tail else 0)), choices


def _captured(text: str, prefixes: set[str]) -> dict[str, str]:
    """The nearest first. Only a variable with a `$` is sure to outlive a label."""
    captured: dict[str, str] = {}
    is_in_reach = True
    for directive in reversed(list(directives_in(text, prefixes))):
        for variable in reversed(check_line(directive, 0).variables):
            if variable.is_definition and (is_in_reach or variable.name.startswith("$")):
                captured.setdefault(variable.name, " ".join(directive["pattern"].split())[:100])
        is_in_reach &= directive["suffix"] != "LABEL"
    return captured
