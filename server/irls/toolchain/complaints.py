"""The diagnostics that a tool prints on standard error."""

from dataclasses import dataclass, field
from typing import Final

from irls.base import limits
from irls.base.diagnostic import Severity
from irls.base.patterns import regex
from irls.base.wording import shortened

_HEAD: Final = regex(r"(?:(?P<where>.*?): )??(?P<kind>error|warning|remark|note): (?P<message>.*)")
_POSITION: Final = regex(r"(?:within split at (.*):([0-9]{1,9}) offset |(.*?)):([0-9]{1,9})(?::([0-9]{1,9}))?")
_CARET: Final = regex(r"[ \t~]*\^~*")
_COLOUR: Final = regex("\x1b\\[[0-9;]*m")
_SEVERITIES: Final[dict[str, Severity]] = {"error": "error", "warning": "warning", "remark": "info", "note": "info"}
_LONGEST_MESSAGE: Final = 2000
# The op as the tool prints it says no more than the text does. And some tools call every expectation unmet when
# they are not asked to verify them.
_NOISE: Final = regex("see current operation")
_UNMET: Final = regex(r'expected (?:error|warning|note|remark) ".*" was not produced')


@dataclass
class Complaint:
    severity: Severity
    message: str
    # The line and the column in bytes, from 1. None if it lies in another file, or nowhere.
    position: tuple[int, int] | None
    notes: list["Complaint"] = field(default_factory=list)


def read_complaints(stderr: bytes, name: str, verifying: bool = False) -> list[Complaint]:
    """`name` is what the tool calls its input. `verifying` if it may have been asked to verify expectations."""
    lines = _COLOUR.sub("", stderr.decode("utf-8", "surrogateescape")).replace("\r\n", "\n").split("\n")
    found: list[Complaint] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        # A quoted source line may hold anything, such as `expected-error: ...`.
        head = None if _CARET.fullmatch(following) else _HEAD.match(line[: 2 * _LONGEST_MESSAGE])
        if head is None or line.startswith(" ") or _NOISE.match(head["message"]):
            continue
        if not verifying and _UNMET.match(head["message"]):
            continue
        message = shortened(head["message"].strip(), _LONGEST_MESSAGE)
        complaint = Complaint(_SEVERITIES[head["kind"]], message, _position(head["where"] or "", name))
        if head["kind"] != "note":
            if len(found) == limits.DIAGNOSTICS_PER_FILE:
                break
            found.append(complaint)
        elif found:
            found[-1].notes.append(complaint)
    return found


def _position(where: str, name: str) -> tuple[int, int] | None:
    found = _POSITION.fullmatch(where)
    if found is None or name not in (found[1], found[3]) or not int(found[4]):
        return None
    # Releases up to 20 count the lines of a part from its own start.
    return int(found[4]) + int(found[2] or 1) - 1, int(found[5] or 1)
