"""From a file's bytes to its text."""

from irls.base import limits
from irls.base.diagnostic import InputError


def decode_text(data: bytes) -> str:
    """MLIR reads bytes, so those that are not UTF-8 are kept as they are, as surrogate escapes."""
    if len(data) > limits.TEXT_BYTES:
        raise InputError(f"the file passes the limit of {limits.TEXT_BYTES:,} bytes of text")
    if data.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in data[:2]:
        raise InputError("the file is not UTF-8 (it may be UTF-16); save it as UTF-8")
    return data.decode("utf-8-sig", "surrogateescape")
