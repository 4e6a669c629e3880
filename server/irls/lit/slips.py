"""The slips in FileCheck lines that leave a test passing with nothing checked, or failing for no reason that shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Final

from irls.base import limits
from irls.base.buffer import Buffer
from irls.base.diagnostic import Diagnostic, Span
from irls.base.patterns import regex
from irls.base.wording import in_backticks
from irls.lit.filecheck import SUFFIXES, Variable, check_line, directives_in
from irls.lit.script import KEYWORD, Script

# A comment's first word, if it could be meant as a directive.
_FIRST_WORD: Final = regex(
    r"^[ \t]*+//[/ \t]*+(?P<word>[A-Za-z][\w-]*+)(?P<literal>\{LITERAL\})?(?P<colon>[ \t]*[:;])?(?P<rest>[^\r\n]*)",
    re.MULTILINE,
)
_SUFFIXED: Final = regex(r"(.+)-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-[0-9]+)")
# How people switch a line off on purpose.
_SWITCHED_OFF: Final = regex("TODO|FIXME|DISABLE|XFAIL|SKIP|BROKEN|^COM$|^NOTE|^X+-?CHECK|^NO-?CHECK")
_LOOKS_LIKE_IR: Final = regex(r'\s+(?:[%@#^!"]|\[\[|\{\{|[a-z_]+\.[a-z_])')


@dataclass(frozen=True)
class Slip:
    diagnostic: Diagnostic
    # What should stand in its span, if that is plain.
    mended: str = ""


def slips_in(buffer: Buffer, script: Script) -> tuple[Slip, ...]:
    """None where the RUN lines may check prefixes that they do not show."""
    is_open = any(stage.is_vague for stage in script.stages if stage.is_filecheck or not stage.names_source)
    is_unread = any(not run.pipelines for run in script.runs) or (script.is_vague and not script.prefix_groups)
    if not script.runs or is_open or is_unread or buffer.length > limits.LINTED_TEST_LENGTH:
        return ()
    text = buffer.text()
    return (*_of_directives(text, script), *_of_variables(text, script))


def _of_directives(text: str, script: Script) -> Iterator[Slip]:
    prefixes = frozenset().union(*script.prefix_groups)
    own_comments = ",".join(value for stage in script.stages for value in stage.values("comment-prefixes", True))
    told = set(own_comments.split(","))
    for found in _FIRST_WORD.finditer(text):
        word, colon = found["word"], found["colon"]
        base = suffixed[1] if (suffixed := _SUFFIXED.fullmatch(word)) else word
        is_known = word in prefixes or base in prefixes
        if (is_known and colon == ":") or base in told or not (is_known or colon):
            continue
        span = Span(found.start("word"), max(found.end("word"), found.end("literal"), found.end("colon")))
        meant = word if is_known else _meant(word, prefixes)
        if meant and (colon or suffixed or _LOOKS_LIKE_IR.match(found["rest"])):
            mended = f"{meant}{found['literal'] or ''}:"
            message = f"FileCheck skips this line: `{text[span.start : span.end]}` is no directive; `{mended}` is"
            # Taking the colon away is also how people switch a line off.
            yield Slip(Diagnostic("misspelt-directive", span, message, "warning" if colon else "info"), mended)
        elif colon and word.removesuffix("-COUNT") in prefixes:
            message = f"FileCheck skips this line: `{word}` needs a number, as in `{word}-2:`"
            yield Slip(Diagnostic("misspelt-directive", span, message, "warning"))
        elif colon == ":" and not is_known and _is_prefix(word, base, found["rest"], prefixes):
            told.add(base)
            used = f"; they use {in_backticks(sorted(prefixes))}" if prefixes else ", as none runs FileCheck"
            message = f"no RUN line checks the prefix `{base}`{used}"
            # A test that only has to end well often keeps such lines as a sketch of its output.
            yield Slip(Diagnostic("unused-prefix", span, message, "warning" if prefixes else "info"))


def _is_prefix(word: str, base: str, rest: str, prefixes: frozenset[str]) -> bool:
    if _SWITCHED_OFF.search(base) or KEYWORD.match(f"{base}:"):
        return False
    is_kin = base.startswith(("CHECK", *(f"{prefix}-" for prefix in prefixes)))
    return word != base or is_kin or (base.isupper() and "[[" in rest)


@lru_cache(1024)
def _meant(word: str, prefixes: frozenset[str]) -> str:
    """The directive that `word` is a small slip away from, if any."""
    if _SWITCHED_OFF.search(word) or KEYWORD.match(f"{word}:") or (word[1:].islower() and "-" not in word):
        return ""
    plain = word.upper().replace("_", "-")
    count = re.search("-[0-9]+$", plain)
    suffixes = ["", *(f"-{suffix}" for suffix in SUFFIXES if suffix != "COUNT"), f"-COUNT{count[0] if count else '-2'}"]
    directives = {
        (prefix + suffix).upper().replace("_", "-"): prefix + suffix for prefix in prefixes for suffix in suffixes
    }
    if plain in directives:
        return directives[plain]
    for close in get_close_matches(plain, directives, 3, 0.7):
        # `CHECK1` beside `CHECK2`, or `CHECK-A` beside `CHECK-B`, is a prefix of its own.
        is_sibling = any(re.search(r"[0-9]|-.?$", _unsuffixed(one)) for one in (plain, close))
        if (
            _is_one_slip(plain, close)
            and len(close) > 4
            and not (is_sibling and _unsuffixed(plain) != _unsuffixed(close))
        ):
            return directives[close]
    return ""


def _unsuffixed(word: str) -> str:
    return found[1] if (found := _SUFFIXED.fullmatch(word)) else word


def _is_one_slip(written: str, meant: str) -> bool:
    """A letter too many, too few or wrong, or letters in another order."""

    def shortened(word: str) -> set[str]:
        return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}

    return sorted(written) == sorted(meant) or not shortened(written).isdisjoint(shortened(meant))


def _of_variables(text: str, script: Script) -> Iterator[Slip]:
    groups = script.prefix_groups
    prefixes = set().union(*groups)
    together = {prefix: set().union(*[group for group in groups if prefix in group]) for prefix in prefixes}
    words = [word for stage in script.stages if stage.is_filecheck for word in stage.words]
    given = {found[1] for word in words if (found := re.match(r"(?:-D)?#?(?:%[^,]*,)?(\$?\w+)=", word))}
    # By name, the prefixes under which it is captured or reported by now.
    known: dict[str, set[str]] = {}
    for directive in directives_in(text, prefixes) if prefixes else ():
        if "[[" not in directive["pattern"]:
            continue
        for variable in _variables_in(directive[0], directive["prefix"]):
            holders = known.setdefault(variable.name, set())
            is_missing = variable.name not in given and holders.isdisjoint(together[variable.prefix])
            if is_missing and not variable.is_definition:
                close = get_close_matches(variable.name, [name for name in known if known[name]][-200:], 1, 0.75)
                message = f"no line before this one captures `{variable.name}`"
                mended = next((name for name in close if name != variable.name), "")
                span = Span(directive.start() + variable.span.start, directive.start() + variable.span.end)
                yield Slip(Diagnostic("undefined-variable", span, message, "warning"), mended)
            if is_missing or variable.is_definition:
                holders.add(variable.prefix)


@lru_cache(8192)
def _variables_in(line: str, prefix: str) -> tuple[Variable, ...]:
    """`line` starts with its directive. It is remembered, since an edit leaves nearly all lines as they were."""
    return check_line(next(directives_in(line, [prefix])), 0).variables
