"""Finding a spelling in part of a text, a slice at a time."""

from irls.base.buffer import Buffer
from irls.base.diagnostic import Span
from irls.base.job import Job

_CHUNK = 1 << 18


def search(buffer: Buffer, needle: str, span: Span) -> Job[list[int]]:
    """The offsets at which `needle` starts within `span`."""
    offsets: list[int] = []
    for start in range(span.start, span.end, _CHUNK):
        text = buffer.text(start, min(start + _CHUNK + len(needle) - 1, span.end))
        at = text.find(needle)
        while at >= 0:
            offsets.append(start + at)
            at = text.find(needle, at + 1)
        yield
    return offsets


def text_from(buffer: Buffer, start: int, length: int) -> str:
    return buffer.text(start, start + length)


def text_before(buffer: Buffer, end: int, length: int) -> str:
    return buffer.text(end - length, end)
