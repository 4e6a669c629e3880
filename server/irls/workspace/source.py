"""From a file's bytes to its text."""

from typing import Final

from irls.base import limits
from irls.base.diagnostic import InputError
from irls.base.patterns import regex

# How many of a file's first bytes say what kind it is.
HEAD: Final = 512
_UTF_16: Final = regex(rb"\xff\xfe|\xfe\xff|(?:[\t-~]\0){4}|(?:\0[\t-~]){4}")
# Strings and comments may hold any byte, and a log may have the escapes that colour it.
_FREE_TEXT: Final = regex(rb'"(?:[^"\\\n]|\\.)*+"?|//.*+')
_CONTROL: Final = regex(rb"[\0-\x08\x0e-\x1a\x1c-\x1f]")
_CONTROLS_IN_BINARY: Final = 4


def require_text(head: bytes) -> None:
    if _UTF_16.match(head):
        raise InputError("the file is not UTF-8 (it may be UTF-16); save it as UTF-8")
    if b"\0" in head[:2] or len(_CONTROL.findall(_FREE_TEXT.sub(b"", head))) >= _CONTROLS_IN_BINARY:
        raise InputError("this is a binary file, but not MLIR bytecode or a whole JAX export")


def decode_text(data: bytes) -> str:
    """MLIR reads bytes, so those that are not UTF-8 are kept as they are, as surrogate escapes."""
    require_text(data[:HEAD])
    if len(data) > limits.TEXT_BYTES:
        raise InputError(f"the file passes the limit of {limits.TEXT_BYTES:,} bytes of text")
    return data.decode("utf-8-sig", "surrogateescape")
