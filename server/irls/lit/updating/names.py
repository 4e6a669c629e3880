"""Names for FileCheck variables, from the test's own names where an output line can be traced to a line of it."""

import re
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from typing import Final

from irls.lit.script import KEYWORD
from irls.lit.updating.symbols import code_of

VALUE: Final = r"%[\w$.-]++"
ALIAS_DEFINITION: Final = re.compile(r"\s*([#!][A-Za-z_][\w$-]*+) *= *(.*)")
RESULTS: Final = re.compile(rf"\s*(?:{VALUE}(?::[0-9]+)?(?:, *| *= *))*")
_OP_NAME: Final = re.compile(r'"?(?:[\w$]+\.)*([\w$]+|\^)')
# An argument is followed by its type or its initial value.
_ARGUMENT: Final = re.compile(rf"({VALUE})(?=: | *= )")
_HEADER_ARGUMENT: Final = re.compile(rf"({VALUE})\s*:")
# Matching takes time in the square of this.
_MOST_LINES: Final = 2000


def results_end(code: str) -> int:
    found = RESULTS.match(code)
    return found.end() if found and found[0].rstrip().endswith("=") else len(code) - len(code.lstrip())


def mnemonic_of(code: str) -> str:
    found = _OP_NAME.match(code, results_end(code))
    return found[1] if found else ""


def source_names(printed: Sequence[str], written: Sequence[str]) -> dict[tuple[int, str], str]:
    """By a printed line of a function and a value that it defines, what the function as written calls that value."""
    codes = [code for line in written if (code := code_of(line))]
    if not codes or not printed:
        return {}
    body = next((index + 1 for index, code in enumerate(codes) if code.endswith("{")), len(codes))
    names = _paired(0, _HEADER_ARGUMENT.findall(printed[0]), _HEADER_ARGUMENT.findall(" ".join(codes[:body])))
    ours, theirs = printed[1:_MOST_LINES], codes[body:_MOST_LINES]
    matcher = SequenceMatcher(None, list(map(_key, ours)), list(map(_key, theirs)), autojunk=len(ours) > 400)
    for first, second, size in matcher.get_matching_blocks():
        for step in range(size):
            pairs = zip(_defined(ours[first + step]), _defined(theirs[second + step]), strict=True)
            for values, originals in pairs:
                names |= _paired(first + step + 1, values, originals)
    # Passes gather constants at the top, so these are found wherever they went.
    constants = {_key(code): _defined(code)[0] for code in theirs if " " in _key(code)}
    for index, code in enumerate(ours, 1):
        names = _paired(index, _defined(code)[0], constants.get(_key(code), [])) | names
    return names


def _key(code: str) -> str:
    """Ops without operands differ only in the rest of their text."""
    rest = code[results_end(code) :]
    return mnemonic_of(code) if "%" in rest else " ".join(rest.split())


def _defined(code: str) -> tuple[list[str], list[str]]:
    end = results_end(code)
    return re.findall(VALUE, code[:end]), _ARGUMENT.findall(code, end)


def _paired(line: int, values: list[str], originals: list[str]) -> dict[tuple[int, str], str]:
    if len(values) != len(originals):
        return {}
    return {(line, value): original for value, original in zip(values, originals, strict=True)}


def fresh_name(wishes: Sequence[str], taken: set[str], prefixes: Collection[str], lead: str = "") -> str:
    """From the first wish that is more than a number. It is added to `taken`.

    A capture puts a colon after it, so it must not be one of FileCheck's `prefixes`, or end as a keyword of lit does.
    """
    stems = (re.sub(r"\W", "_", wish.lstrip("%#!$"), flags=re.ASCII).upper() for wish in wishes)
    stem = lead + next((stem for stem in stems if re.match("_*[A-Z]", stem)), "VALUE")
    name, count = stem, 0
    while name in taken or name.removeprefix(lead) in prefixes or KEYWORD.search(f"{name}:"):
        count = count + 1 if count < 64 else max(count + 1, len(taken))
        name = f"{stem}_{count}"
    taken.add(name)
    return name
