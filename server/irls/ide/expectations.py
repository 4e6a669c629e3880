"""What a lit test says about itself: its `expected-error` comments and its RUN lines."""

import re
import shlex
from dataclasses import dataclass

from irls.base.buffer import Buffer
from irls.base.diagnostic import Span

_EXPECTATION = re.compile(
    r"expected-(?P<kind>error|note|remark|warning)(?:-re)? *"
    r"(?:@(?P<target>[+-][0-9]{1,9}|above|below|unknown))? *\{\{.*\}\}"
)
# The options of `mlir-opt` under which it only parses, verifies and prints.
_PASSIVE_OPTION = re.compile(
    r"--?(?:o|split-input-file|output-split-marker|verify-(?:diagnostics|roundtrip|each)|allow-unregistered-dialect"
    r"|emit-bytecode(?:-version)?|mlir-(?:print-[\w-]+|elide-[\w-]+|disable-threading|pretty-debuginfo|use-nameloc-as-prefix))"
    r"(?:=.*)?"
)


@dataclass(frozen=True)
class Expectation:
    """An `expected-error`. `line` is where it expects one, or None for `@unknown`."""

    span: Span
    line: int | None


def find_expectation(line: str) -> re.Match[str] | None:
    # Past the last `}}`, each start would search the rest of the line in vain.
    return _EXPECTATION.search(line, 0, line.rfind("}}") + 2)


def expected_errors(buffer: Buffer) -> list[Expectation]:
    """In the order of the text."""
    found: dict[int, re.Match[str]] = {}
    for line in dict.fromkeys(map(buffer.line_of, buffer.find_all("expected-"))):
        if match := find_expectation(buffer.line_text(line)):
            found[line] = match
    # `@above` and `@below` skip every line that has an expectation of its own.
    above: dict[int, int] = {}
    below: dict[int, int] = {}
    for line in found:
        above[line] = above.get(line - 1, line - 1)
    for line in reversed(found):
        below[line] = below.get(line + 1, line + 1)

    expectations = []
    for line, match in found.items():
        if match["kind"] == "error":
            named = {"above": above[line], "below": below[line], "unknown": None}
            written = match["target"] or "0"
            start = buffer.line_start(line)
            span = Span(start + match.start(), start + match.end())
            expectations.append(Expectation(span, named[written] if written in named else line + int(written)))
    return expectations


def run_commands(buffer: Buffer) -> list[str]:
    """The RUN lines, with continued ones joined."""
    lines = dict.fromkeys(map(buffer.line_of, buffer.find_all("RUN:")))
    script = "\n".join(buffer.line_text(line).partition("RUN:")[2].strip() for line in lines)
    return script.replace("\\\n", " ").splitlines()


def runs_a_pass(buffer: Buffer) -> bool:
    """Whether a RUN line may do more to the file than parse, verify and print it."""
    return not all(map(_only_verifies, run_commands(buffer)))


def _only_verifies(command: str) -> bool:
    for stage in re.split(r"\|\|?|&&|;", command):
        try:
            words = [word for word in shlex.split(stage) if word != "not"]
        except ValueError:
            return False
        if not words or words[0].lower().startswith("filecheck"):
            continue
        if not re.search(r"-opt(?:-\d+)?$", words[0]):
            return False
        # A lit substitution such as `%{pipeline}` may hold anything.
        options = [word for word in words[1:] if word.startswith(("-", "%")) and word not in ("-", "%s", "%t")]
        if not all(map(_PASSIVE_OPTION.fullmatch, options)):
            return False
    return True
