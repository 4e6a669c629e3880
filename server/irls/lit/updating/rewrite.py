"""Adding and removing CHECK lines, with every other byte of the test left as it is."""

import re
from collections.abc import Sequence
from typing import Final

from irls.lit.updating.layout import OldCheck
from irls.lit.updating.patterns import Check
from irls.lit.updating.symbols import code_of

_LINE: Final = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class Rewrite:
    """Changes to whole lines. `lines` keep their endings."""

    def __init__(self, text: str) -> None:
        self.lines: list[str] = _LINE.findall(text)
        self._ending = "\r\n" if self.lines[0].endswith("\r\n") else "\n"
        self._added: dict[int, list[str]] = {}
        self._replaced: dict[int, str] = {}

    def remove(self, check: OldCheck) -> None:
        """Of a line that has code as well, only the comment."""
        line = self.lines[check.line]
        code = code_of(line.rstrip("\r\n"))
        self._replaced[check.line] = code and code + line[len(line.rstrip("\r\n")) :]

    def loosen(self, check: OldCheck) -> None:
        """Make a check a `-DAG` one."""
        written = f"{check.prefix}{check.suffix and '-'}{check.suffix}:"
        self._replaced.setdefault(check.line, self.lines[check.line].replace(written, f"{check.prefix}-DAG:", 1))

    def add(self, above: int, prefix: str, checks: Sequence[Check]) -> None:
        heads = [f"// {prefix}{check.suffix}:".ljust(len(prefix) + len("// -LABEL:")) for check in checks]
        self._added.setdefault(above, []).extend(
            f"{head} {check.pattern}{self._ending}" for head, check in zip(heads, checks, strict=True)
        )

    def changes(self) -> list[tuple[range, str]]:
        """Each run of lines that changes, and its new text."""
        touched = sorted({*self._added, *self._replaced})
        changes: list[tuple[range, str]] = []
        for line in touched:
            text = "".join(self._added.get(line, ())) + self._replaced.get(line, "")
            if line == len(self.lines) and not self.lines[-1].endswith(("\r", "\n")) and line - 1 not in self._replaced:
                text = self._ending + text
            stop = line + (line in self._replaced)
            if changes and changes[-1][0].stop == line:
                changes[-1] = range(changes[-1][0].start, stop), changes[-1][1] + text
            else:
                changes.append((range(line, stop), text))
        return [(lines, text) for lines, text in changes if text != "".join(self.lines[lines.start : lines.stop])]

    def text(self) -> str:
        lines = self.lines.copy()
        for changed, text in reversed(self.changes()):
            lines[changed.start : changed.stop] = [text]
        return "".join(lines)
