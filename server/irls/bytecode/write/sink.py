"""Output that is gathered in chunks, so that large blobs are never copied."""

from typing import Final, TypeAlias

Chunk: TypeAlias = bytes | bytearray | memoryview

_LARGE: Final = 1 << 16


class Sink:
    def __init__(self) -> None:
        # Small writes go straight here.
        self.tail = bytearray()
        self._chunks: list[Chunk] = []
        self._closed = 0

    def size(self) -> int:
        return self._closed + len(self.tail)

    def write(self, data: Chunk) -> None:
        if len(data) < _LARGE:
            self.tail += data
        else:
            self.fill(self.reserve(), data)

    def skip(self, size: int) -> None:
        """Count bytes that nobody will read."""
        self._closed += size

    def write_all(self, pieces: list[Chunk], size: int) -> None:
        """Write many pieces that take `size` bytes together."""
        if size < _LARGE:
            self.tail += b"".join(pieces)
        else:
            for piece in pieces:
                self.write(piece)

    def reserve(self) -> int:
        """Leave a gap here, which counts towards the size once `fill` closes it."""
        self._closed += len(self.tail)
        self._chunks.append(self.tail)
        self._chunks.append(b"")
        self.tail = bytearray()
        return len(self._chunks) - 1

    def fill(self, gap: int, data: Chunk) -> None:
        self._chunks[gap] = data
        self._closed += len(data)

    def chunks(self) -> list[Chunk]:
        return [chunk for chunk in [*self._chunks, self.tail] if chunk]
