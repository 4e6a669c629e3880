"""FileCheck lines: their directives, patterns and variables."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from irls.base.buffer import Buffer
from irls.base.diagnostic import Span
from irls.lit.script import read_script

SUFFIXES = ("NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY", "COUNT")
_SUFFIX = r"(?:-(?P<suffix>NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-[0-9]+))?"
_NAME = r"\$?[A-Za-z_]\w*+"
# A regular expression may hold brackets of its own, as in `[[A:[a-z]+]]`.
_CAPTURE = r"(?:\[:\w+:\]|\\.|\[\^?\]?(?:\[:\w+:\]|[^\]\n])*+\]|[^\[\]\\\n])*+"
_PATTERN = re.compile(
    rf"\{{\{{(?P<regex>.*?)\}}\}}(?!\}})|\[\[(?P<name>{_NAME})(?::(?P<capture>{_CAPTURE}))?\]\]|\[\[#(?P<number>[^\[\]\n]*+)\]\]"
)
_NUMERIC_NAME = re.compile(rf"(?<![\w%@.])({_NAME})(?!\s*\()(\s*:)?")


@dataclass(frozen=True)
class Variable:
    """One mention of a variable. `span` covers the name alone."""

    name: str
    span: Span
    prefix: str
    is_definition: bool


@dataclass(frozen=True)
class CheckLine:
    directive: Span
    variables: tuple[Variable, ...]
    regexes: tuple[Span, ...]


def prefix_groups(buffer: Buffer) -> list[set[str]]:
    return read_script(buffer).prefix_groups


def _directive(prefixes: Iterable[str]) -> str:
    choices = "|".join(map(re.escape, sorted(prefixes, reverse=True)))
    return rf"(?P<directive>(?P<prefix>{choices}){_SUFFIX}(?P<literal>\{{LITERAL\}})?:)"


def directive_pattern(buffer: Buffer) -> re.Pattern[str]:
    """Matches a comment from its `//` to the colon of its directive."""
    return re.compile(r"//[/ \t]*+" + _directive({"CHECK", "RUN"}.union(*prefix_groups(buffer))))


def directives_in(text: str, prefixes: Iterable[str]) -> Iterator[re.Match[str]]:
    """Each directive that FileCheck would obey, wherever in a line it stands, with the rest of that as `pattern`."""
    obeyed = set(prefixes)
    pattern = rf"(?<![\w-]){_directive(obeyed | {'COM', 'RUN'})}(?P<pattern>[^\r\n]*)"
    return (found for found in re.finditer(pattern, text) if found["prefix"] in obeyed)


def check_line(directive: re.Match[str], base: int) -> CheckLine:
    """Read the rest of the line that `directive` was found in. The text that was searched starts at `base`."""
    variables: list[Variable] = []
    regexes: list[Span] = []
    prefix = directive["prefix"]

    def span(found: re.Match[str], group: str | int) -> Span:
        return Span(base + found.start(group), base + found.end(group))

    if prefix != "RUN" and not directive["literal"]:
        end = directive.end() if "pattern" in directive.re.groupindex else len(directive.string)
        for found in _PATTERN.finditer(directive.string, directive.end("directive"), end):
            if found["name"]:
                variables.append(Variable(found["name"], span(found, "name"), prefix, found["capture"] is not None))
                if found["capture"]:
                    regexes.append(span(found, "capture"))
            elif found["number"] is None:
                regexes.append(span(found, 0))
            else:
                for name in _NUMERIC_NAME.finditer(directive.string, *found.span("number")):
                    variables.append(Variable(name[1], span(name, 1), prefix, bool(name[2])))
    return CheckLine(span(directive, "directive"), tuple(variables), tuple(regexes))


def _variables_on(buffer: Buffer, pattern: re.Pattern[str], line: int) -> tuple[Variable, ...]:
    directive = pattern.search(buffer.line_text(line))
    return () if directive is None else check_line(directive, buffer.line_start(line)).variables


def variable_at(buffer: Buffer, offset: int) -> Variable | None:
    line = buffer.line_of(offset)
    if "[[" not in buffer.line_text(line):
        return None
    variables = _variables_on(buffer, directive_pattern(buffer), line)
    # The brackets and a sigil before them count as the variable.
    inside = (variable for variable in variables if variable.span.start - 2 <= offset <= variable.span.end + 1)
    return next(inside, None)


def mentions_of(buffer: Buffer, variable: Variable) -> list[Variable]:
    """The definition that `variable` refers to, if it has one, and all that refer to the same."""
    groups = prefix_groups(buffer)
    definitions: list[Variable] = []
    by_definition: dict[Variable | None, list[Variable]] = {}
    for mention in variables_named(buffer, variable.name):
        if mention.is_definition:
            definitions.append(mention)
        # A variable holds what was last captured under a prefix of the same FileCheck run.
        visible = {mention.prefix}.union(*[group for group in groups if mention.prefix in group])
        latest = next((found for found in reversed(definitions) if found.prefix in visible), None)
        by_definition.setdefault(latest, []).append(mention)
    return next((mentions for mentions in by_definition.values() if variable in mentions), [])


def variables_named(buffer: Buffer, name: str) -> Iterator[Variable]:
    pattern = directive_pattern(buffer)
    for line in dict.fromkeys(map(buffer.line_of, buffer.find_all("[["))):
        if name in buffer.line_text(line):
            yield from (variable for variable in _variables_on(buffer, pattern, line) if variable.name == name)
