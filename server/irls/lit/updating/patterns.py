"""From printed lines to the FileCheck patterns that match them, line for line, whatever the values are called."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from irls.lit.updating.names import ALIAS_DEFINITION, VALUE, fresh_name, mnemonic_of, results_end
from irls.lit.updating.symbols import STRING, SymbolLines, code_of

_TOKEN: Final = re.compile(rf"(?P<place>{STRING}:[0-9]+:[0-9]+)|{STRING}|(?P<name>{VALUE}|[#!][A-Za-z_][\w$.-]*+)")
_BRACKETS: Final = re.compile(r"\[(?=\[)|(?<=\[)\[|\{(?=\{)|(?<=\{)\{")
_ARGUMENT_START: Final = re.compile(r"(?<=, )(?=(?:(?:in|out|inout) )?%)")
_LINE_NUMBER: Final = re.compile(r"^\S+\.mlir:[0-9]+:[0-9]+")
_ANY_NAME: Final = "[-$.0-9A-Z_a-z]+"
_ANY_PLACE: Final = "{{.*}}:{{[0-9]+}}:{{[0-9]+}}"
# What lit, FileCheck or `mlir-opt` would obey if it stood in a CHECK line. A CHECK line of another prefix is added.
_OBEYED: Final = r"RUN:|XFAIL:|REQUIRES:|UNSUPPORTED:|ALLOW_RETRIES:|END\.|DEFINE:|expected-|(?<=// )-----"


@dataclass(frozen=True)
class Check:
    """`suffix` is such as `-NEXT`, or empty."""

    suffix: str
    pattern: str


class PatternWriter:
    """Writes the patterns of one part's output, in order.

    The first mention of a value in its region captures it, so no syntax needs to be known, and a use may come first.
    """

    def __init__(self, lines: Sequence[str], prefixes: Sequence[str], alias_names: Mapping[str, str]) -> None:
        self._lines = lines
        self._prefixes = prefixes
        self._obeyed = re.compile("|".join([_OBEYED, *(rf"\b{re.escape(one)}[-A-Z0-9]*:" for one in prefixes)]))
        self._alias_names = alias_names
        # The aliases that are captured by now, and those that any line so far has mentioned.
        self.captured: set[str] = set()
        self.mentioned: set[str] = set()
        self._regions: list[dict[str, str]] = [{}]
        self._taken: set[str] = set()
        # A `module {` says nothing, and the tool adds one unasked.
        braces = [index for index, line in enumerate(lines) if line in ("module {", "}")]
        self._skipped = set(braces) if len(braces) == 2 and lines[braces[0]] != "}" else set()

    def block(self, within: range, op: SymbolLines | None, wishes: Mapping[tuple[int, str], str]) -> list[Check]:
        """`op` starts at the first line. `wishes` has names, by line within the block and by value."""
        # FileCheck may be told to forget its variables at each label.
        has_label = op is not None and not any(self._regions)
        if has_label:
            self._taken = set()
        checks: list[Check] = []
        follows = False
        for index in within:
            line = self._lines[index].rstrip()
            if line.lstrip().startswith("^"):
                line = code_of(line)
            if not line or index in self._skipped:
                follows = False
                continue
            indent = line[: len(line) - len(line.lstrip())]
            pattern = self._pattern(line.lstrip(), index - within.start, wishes)
            if op is not None and has_label and index == within.start:
                checks += self._labelled(indent, line[len(indent) : op.label_length], pattern)
            elif ALIAS_DEFINITION.match(line):
                checks.append(Check("", pattern))
            else:
                checks.append(Check("-NEXT" if follows else "", indent + pattern))
            follows = True
        return checks

    def _labelled(self, indent: str, head: str, pattern: str) -> list[Check]:
        label = self._literal(head)
        if "[[" not in pattern:
            return [Check("-LABEL", indent + pattern)]
        if not pattern.startswith(label):
            return [Check("", indent + pattern)]
        pieces = _ARGUMENT_START.split(pattern[len(label) :])
        return [Check("-LABEL", indent + label), *(Check("-SAME", f"{indent}    {one.strip()}") for one in pieces)]

    def _pattern(self, line: str, number: int, wishes: Mapping[tuple[int, str], str]) -> str:
        if line.startswith("}") and len(self._regions) > 1:
            self._regions.pop()
        outer, results = self._regions[-1], results_end(line)
        if line.endswith("{"):
            self._regions.append({})
        pieces, done = [], 0
        if place := _LINE_NUMBER.match(line):
            pieces, done = [_ANY_PLACE], place.end()
        for token in _TOKEN.finditer(line, done):
            name = token["name"]
            if token["place"] and ".mlir" in token[0]:
                # Adding CHECK lines moves the ops, and the path is another on each machine.
                text = '"{{[^"]*}}":{{[0-9]+}}:{{[0-9]+}}'
            elif name in self._alias_names:
                capture = "" if name in self.captured else f":{'.+' if token.start() == 0 else _ANY_NAME}"
                self.captured.add(name)
                self.mentioned.add(name)
                text = f"{name[0]}[[{self._alias_names[name]}{capture}]]"
            elif name and name[0] == "%":
                is_result = token.start() < results
                known = next((region[name] for region in reversed(self._regions) if name in region), None)
                if known is not None and not (is_result and name not in outer):
                    text = f"%[[{known}]]"
                else:
                    wanted = [wishes.get((number, name), ""), name, mnemonic_of(line) if is_result else ""]
                    variable = (outer if is_result else self._regions[-1])[name] = fresh_name(
                        wanted, self._taken, self._prefixes
                    )
                    text = f"%[[{variable}:{_capture(is_result, line[token.end() : token.end() + 1])}]]"
            else:
                continue
            pieces += [self._literal(line[done : token.start()]), text]
            done = token.end()
        return "".join([*pieces, self._literal(line[done:])])

    def _literal(self, text: str) -> str:
        text = _BRACKETS.sub(lambda found: f"\0\\{found[0]}\1", text).replace("\1\0", "")
        text = self._obeyed.sub(lambda found: f"\0{found[0][0]}\1{found[0][1:]}", text)
        return text.replace("{\0", "\0\\{").replace("\0", "{{").replace("\1", "}}")


def _capture(is_result: bool, following: str) -> str:
    if is_result:
        return ".+"
    return f"[^{following}]+" if following and following in ": ,)" else _ANY_NAME
