"""Markdown or plain text, in which whatever comes from a file stays text."""

import re
from typing import Final

from irls.base.visible import visible

_BACKTICKS: Final = re.compile("`+")
_QUOTED: Final = re.compile("`([^`]+)`")
# What could open emphasis, a link, HTML, an entity, maths or an editor's icon; and what would start a block.
_MARKUP: Final = re.compile(
    r"[\\`*<&~|$]|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[:])|:(?=//)|(?<=www)\.|(?<=\w)@|^[#>+=-]|(?<=^\d)[.)](?= )"
)
_WEB_ADDRESS: Final = re.compile(r"https://[\w./#%-]+")


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in _BACKTICKS.findall(text))])


def code(text: str) -> str:
    """A Markdown code span that shows exactly `text`."""
    text = visible(text)
    fence = _fence(text, 1)
    pad = " " if len(fence) > 1 or not text else ""
    return f"{fence}{pad}{text}{pad}{fence}"


class Style:
    def __init__(self, markdown: bool) -> None:
        self.markdown = markdown

    def code(self, text: str) -> str:
        return code(text) if self.markdown else visible(text)

    def ir(self, text: str) -> str:
        """A line of IR as a block of its own, which editors colour."""
        text = visible(text)
        fence = _fence(text, 3)
        return f"{fence}mlir\n{text}\n{fence}" if self.markdown else text

    def fact(self, label: str, text: str) -> str:
        """`text` is in this style already."""
        return (f"**{label}:** {text}" if self.markdown else f"{label}: {text}").rstrip()

    def prose(self, text: str) -> str:
        """A sentence that may quote names in backticks, and has no other markup."""
        pieces = _QUOTED.split(text)
        return "".join(self.code(piece) if index % 2 else self._literal(piece) for index, piece in enumerate(pieces))

    def _literal(self, text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", visible(text)) if self.markdown else visible(text)

    def link(self, label: str, url: str) -> str:
        return f"[{label}]({url})" if self.markdown and _WEB_ADDRESS.fullmatch(url) else self.code(url)

    def page(self, paragraphs: list[list[str]]) -> str:
        line_break = "  \n" if self.markdown else "\n"
        return "\n\n".join(line_break.join(lines) for lines in paragraphs if lines)


def share(part: int, whole: int) -> str:
    """Rounding never makes something look like nothing, or like everything."""
    percent = 100 * part / whole
    if 0 < percent < 0.1:
        return "under 0.1%"
    return f"{min(percent, 99.9):.1f}%" if part < whole else "100%"
