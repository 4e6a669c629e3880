"""What a test's RUN lines say, as far as the text alone tells. Nothing here runs one.

A project's lit configuration may define substitutions, and reading it would run it. So a word that looks like one
makes its stage `vague`, and no conclusion is drawn from what a vague stage seems to lack.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Final, NamedTuple

from irls.base.buffer import Buffer
from irls.base.diagnostic import Span
from irls.base.patterns import regex

# lit finds these anywhere in a line.
KEYWORD: Final = regex(r"(RUN:|XFAIL:|REQUIRES:|UNSUPPORTED:|ALLOW_RETRIES:|END\.|(?:RE)?DEFINE:)(.*)")
_NEEDLES: Final = ("RUN:", "DEFINE:", "XFAIL:", "END.")
_DEFINITION: Final = regex(r"\s*(%\{[\w:-]+\})\s*=\s*(.*)")
_CONDITION: Final = regex(r"%if [^%]*%\{|%\}(?:\s*%else\s*%\{)?")
_SUBSTITUTION: Final = regex(r"%(?!%|[/:]?[sSp]\b|[/:]?[tT]|basename_t|\{/?[sSpt]:|\{(?:pathsep|fs-)|\()[{A-Za-z]")
_SOURCE: Final = regex(r"%/?s\b")
_FILECHECK: Final = regex(r"(?i)(?:.*[/\\%])?filecheck(?:-[0-9]+)?(?:\.exe)?")
_LONGEST_COMMAND: Final = 2**16
_MOST_DIRECTIVES: Final = 2000


class Stage(NamedTuple):
    """One program of a pipeline, without any `not` or `env` before it."""

    words: tuple[str, ...]
    # The file that `<` gives it.
    stdin: str = ""
    # It is under `not`, or before `||`.
    may_fail: bool = False

    @property
    def program(self) -> str:
        return re.split(r"[/\\]", self.words[0])[-1]

    @property
    def is_filecheck(self) -> bool:
        return _FILECHECK.fullmatch(self.words[0]) is not None

    @property
    def is_vague(self) -> bool:
        hides_flags = self.program.isupper() or self.program.endswith((".sh", ".py")) or self.program in ("sh", "bash")
        return hides_flags or any(map(_SUBSTITUTION.match, self.words[self.is_filecheck :]))

    @property
    def names_source(self) -> bool:
        return any(map(_SOURCE.search, (*self.words, self.stdin)))

    def values(self, option: str, spaced: bool = False) -> list[str]:
        """One for each use of an option, with one dash or two. Empty where it has none; `spaced` if it must."""
        found = []
        for word, following in zip(self.words, [*self.words[1:], ""], strict=True):
            name, equals, value = word.partition("=")
            if name in (f"-{option}", f"--{option}"):
                found.append(following if spaced and not equals else value)
        return found

    @property
    def prefixes(self) -> tuple[str, ...]:
        """Those that it checks, if it is FileCheck."""
        named = ",".join(self.values("check-prefix", True) + self.values("check-prefixes", True))
        return tuple(dict.fromkeys(filter(None, named.split(",")))) or ("CHECK",)


class RunLine(NamedTuple):
    """A command, with its continuations joined and its `DEFINE`s expanded. Lines count from 0."""

    line: int
    last_line: int
    text: str
    pipelines: tuple[tuple[Stage, ...], ...]


class Script(NamedTuple):
    runs: tuple[RunLine, ...] = ()
    stages: tuple[Stage, ...] = ()
    # It has `XFAIL: *`.
    expects_failure: bool = False
    # Some command could not be read, or may do more than it shows.
    is_vague: bool = False

    @property
    def prefix_groups(self) -> list[set[str]]:
        """The prefixes that each FileCheck checks together."""
        return [set(stage.prefixes) for stage in self.stages if stage.is_filecheck]


def read_script(buffer: Buffer) -> Script:
    """Cheap enough for every edit: pages remember where the keywords are, and equal lines are read once."""
    if not buffer.find_all("RUN:"):
        return Script()
    offsets = [offset for needle in _NEEDLES for offset in buffer.find_all(needle)[:_MOST_DIRECTIVES]]
    lines = sorted(set(map(buffer.line_of, offsets)))
    return _script_of(tuple((line, buffer.line_text(line)[:_LONGEST_COMMAND]) for line in lines))


def run_commands(buffer: Buffer) -> list[str]:
    return [run.text for run in read_script(buffer).runs]


def keyword_span(buffer: Buffer, line: int) -> Span:
    """From a line's keyword, or else its first word, to its end."""
    text, start = buffer.line_text(line), buffer.line_start(line)
    found = KEYWORD.search(text)
    return Span(start + (found.start() if found else len(text) - len(text.lstrip())), start + len(text))


@lru_cache(16)
def _script_of(lines: tuple[tuple[int, str], ...]) -> Script:
    runs: list[RunLine] = []
    defined: dict[str, str] = {}
    expects_failure = is_vague = False
    for keyword, first, last, text in _joined(lines):
        if keyword == "XFAIL:":
            expects_failure |= "*" in map(str.strip, text.split(","))
        elif keyword.endswith("DEFINE:") and (definition := _DEFINITION.match(text)):
            defined[definition[1]] = definition[2].strip()
        elif keyword == "RUN:":
            # As in lit, the newest comes first, so that it can use the older ones.
            for name, value in reversed(defined.items()):
                if text.count(name) * len(value) <= _LONGEST_COMMAND:
                    text = text.replace(name, value)
            pipelines = _pipelines_in(text[:_LONGEST_COMMAND])
            is_vague |= not pipelines or "%else" in text
            runs.append(RunLine(first, last, text.strip(), pipelines))
    stages = tuple(stage for run in runs for pipeline in run.pipelines for stage in pipeline)
    return Script(tuple(runs), stages, expects_failure, is_vague or any(stage.is_vague for stage in stages))


def _joined(lines: Sequence[tuple[int, str]]) -> Iterator[tuple[str, int, int, str]]:
    first, pending = None, ""
    for line, text in lines:
        found = KEYWORD.search(text)
        if found is None:
            continue
        if found[1] == "END." and not found[2].strip():
            return
        first, pending = line if first is None else first, pending + found[2].rstrip()
        if pending.endswith("\\"):
            pending = pending[:-1]
        else:
            yield found[1], first, line, pending
            first, pending = None, ""


@lru_cache(256)
def _pipelines_in(command: str) -> tuple[tuple[Stage, ...], ...]:
    from lit.ShUtil import ShParser

    try:
        parsed = ShParser(_CONDITION.sub(" ", command)).parse()
    except (ValueError, AssertionError, AttributeError, IndexError):
        # lit's lexer has no one way to refuse an open quote.
        return ()
    return tuple(
        tuple(stage_of(one.args, one.redirects, may_fail) for one in pipeline.commands)
        for pipeline, may_fail in pipelines_of(parsed)
    )


def pipelines_of(parsed: Any) -> list[tuple[Any, bool]]:
    """The pipelines in a command that lit has parsed, in order, and whether `||` follows each."""
    found, operator = [], ""
    while hasattr(parsed, "op"):
        found.append((parsed.rhs, operator == "||"))
        parsed, operator = parsed.lhs, parsed.op
    return [(parsed, operator == "||"), *reversed(found)]


def stage_of(arguments: Sequence[object], redirects: Sequence[tuple[Any, object]], may_fail: bool = False) -> Stage:
    words = [str(word) for word in arguments]
    start = 0
    while start + 1 < len(words) and re.fullmatch(r"(?:.*/)?not|!|--crash|env|\w+=.*", words[start]):
        may_fail |= words[start].rpartition("/")[2] in ("not", "!")
        start += 1
    stdin = next((str(name) for operator, name in redirects if operator == ("<",)), "")
    return Stage(tuple(words[start:]), stdin, may_fail)
