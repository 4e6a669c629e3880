"""The line that MLIR prints before each dump, in the spelling of any release."""

from typing import Final, Literal, NamedTuple

from irls.base.patterns import regex

# Every header holds this, so a search for it finds them all.
HEADER_MARK: Final = "IR Dump "
COLOUR_CODE: Final = regex(r"\x1b\[[0-9;]*+[mK]")
# LLVM's own dumps start with `; ***` or `# ***`, or name a function after `on`.
_HEADER: Final = regex(
    r"(?:// -----// |// \*\*\* |(?<![;#] )\*\*\* (?![^*]* on ))IR Dump (Before|After) (.+?)( Failed)?"
    r"(?: \(([^\s()']*+)\)|: ([^\s{]*+)(?:\{(.*)\})?)?( Failed)?"
    r"(?: \*\*\*)?(?: \('([^']++)' operation(?:: @(.*))?\))?(?: //-----.*| *$)"
)


class DumpHeader(NamedTuple):
    when: Literal["Before", "After", "Failed"]
    pass_name: str
    # The pass's flag, such as `cse`, and its options. Older releases print neither.
    argument: str = ""
    options: str = ""
    # With `--mlir-print-ir-module-scope`, the op that the pass ran on, and its symbol.
    op_name: str = ""
    symbol: str = ""
    # It is spelt as by no release that irls ships, but by later ones: `CSEPass: cse`.
    is_newer: bool = False

    @property
    def title(self) -> str:
        return f"{self.when} {self.pass_name}"


def find_header(line: str) -> tuple[int, DumpHeader] | None:
    """The header on a line, and the column where it starts. Other output may have left the line unfinished."""
    plain = COLOUR_CODE.sub("", line).rstrip("\r\n")
    found = _HEADER.search(plain)
    if found is None:
        return None
    lead = plain[: found.start()]
    # In a string or a comment, such as a test's CHECK line, it is only quoted.
    if '"' in lead or "//" in lead:
        return None
    header = DumpHeader(
        "Failed" if found[3] or found[7] else "Before" if found[1] == "Before" else "After",
        found[2],
        found[4] or found[5] or "",
        " ".join((found[6] or "").split()),
        found[8] or "",
        found[9] or "",
        found[5] is not None,
    )
    return max(line.find(found.group()[:3]), 0), header
