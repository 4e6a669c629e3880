"""Where the functions and other named ops are, in a test or in what it printed.

Only brackets and the shape of a line are looked at: the text may be of any dialect or release, or no MLIR at all.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

STRING: Final = r'"(?:[^"\\]|\\.)*+"'
_STRING_OR_COMMENT: Final = re.compile(rf"({STRING})|//.*")
_CUSTOM: Final = re.compile(
    rf'\s*(?P<op>[A-Za-z_][\w.$]*+)(?: ++[^\s@%"(){{}}=]++)*+ +@(?P<name>[\w$.-]++|{STRING})(?P<open> ?[(<])?'
)
_GENERIC: Final = re.compile(rf'\s*"(?P<op>[\w.$]+)"\(\).*?\bsym_name = (?P<name>{STRING})')
_USES_A_SYMBOL: Final = re.compile("call|launch|invoke")
_GOES_ON: Final = ("{", "->", "attributes")


@dataclass
class SymbolLines:
    name: str
    # Its first and last lines, and how much of the first leads up to and includes its name.
    line: int
    last_line: int
    label_length: int
    is_function: bool


def code_of(line: str) -> str:
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or "", line).rstrip()


def named_ops(lines: Sequence[str], within: range) -> list[SymbolLines]:
    """Functions, and what has a name and a body, in the order of the text. Nothing inside a function counts."""
    found: list[SymbolLines] = []
    opened: list[tuple[SymbolLines, int]] = []
    depth = 0
    codes = [(line, code) for line in within if (code := code_of(lines[line]))]
    for index, (line, code) in enumerate(codes):
        if not (opened and opened[-1][0].is_function) and (op := _header(code, line)):
            found.append(op)
            opened.append((op, depth))
        bare = _STRING_OR_COMMENT.sub("", code)
        depth += sum(map(bare.count, "({")) - sum(map(bare.count, ")}"))
        for op, _ in opened:
            op.last_line = line
        following = codes[index + 1][1].lstrip() if index + 1 < len(codes) else ""
        while opened and depth <= opened[-1][1] and not (following.startswith(_GOES_ON) or code.endswith(_GOES_ON)):
            opened.pop()
    return found


def _header(code: str, line: int) -> SymbolLines | None:
    if found := _CUSTOM.match(code):
        is_function = bool(found["open"])
    elif found := _GENERIC.match(code):
        is_function = "function_type = " in code
    if found is None or _USES_A_SYMBOL.search(found["op"]) or not (is_function or code.endswith("{")):
        return None
    return SymbolLines(found["name"].strip('"'), line, line, found.end(), is_function)
