"""Text from a file, made safe to show."""

import re
from typing import Final

from irls.base.patterns import regex

# Control characters, those that reorder text or break a line, and bytes that were not UTF-8.
_HIDDEN: Final = regex("[\x00-\x08\x0a-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str) -> str:
    """`text` on one line, with an escape for whatever a terminal would act on or cannot encode."""
    return _HIDDEN.sub(_escape, text)


def _escape(found: re.Match[str]) -> str:
    code = ord(found.group())
    if code < 0x80 or 0xDC80 <= code <= 0xDCFF:
        return f"\\{code & 0xFF:02X}"
    return f"\\u{code:04X}"
