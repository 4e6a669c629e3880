"""What an encoding writes an attribute, a type or a properties record to.

Table indices are not known until every use has been counted, so the writer only takes notes. One
pass over those notes counts references, and another turns them into bytes.
"""

from collections.abc import Sequence
from typing import Final

from irls.bytecode.varint import BYTES, WORD, varint, zigzag
from irls.ir.terms.term import Attribute, Term, Type

_ABSENT: Final = varint(0)


class Present:
    """A reference that might have been absent."""

    def __init__(self, term: Term) -> None:
        self.term = term


class ResourceKey:
    def __init__(self, key: str) -> None:
        self.key = key


class FieldWriter:
    def __init__(self, version: int, release: int, dialect_versions: dict[str, bytes]) -> None:
        # The format version, and the MLIR release whose encodings are wanted.
        self.version = version
        self.release = release
        self.dialect_versions = dialect_versions
        # The dialect that the entry is filed under. A callback may change it.
        self.group = ""
        # Bytes, strings, terms, `Present`s and `ResourceKey`s.
        self.parts: list[object] = []
        # What the encoding leaves out although the term has it.
        self.losses: list[str] = []

    def varint(self, value: int) -> None:
        self.parts.append(varint(value if 0 <= value < 0x80 else value & WORD))

    def signed(self, value: int) -> None:
        self.parts.append(varint(zigzag(value)))

    def flagged(self, value: int, flag: bool) -> None:
        self.varint(value * 2 + 1 if flag else value * 2)

    def byte(self, value: int) -> None:
        self.parts.append(BYTES[value])

    def blob(self, data: bytes | memoryview) -> None:
        self.varint(len(data))
        self.parts.append(data)

    def bits(self, width: int, pattern: int) -> None:
        """An integer or a float's pattern, of a width that the reader will know."""
        if pattern < 0:
            pattern &= (1 << width) - 1
        if width <= 8:
            self.byte(pattern)
        elif width <= 64:
            self.signed(pattern)
        else:
            data = pattern.to_bytes(max((pattern.bit_length() + 63) // 64, 1) * 8, "little")
            self.signed_list([int.from_bytes(data[at : at + 8], "little") for at in range(0, len(data), 8)])

    def string(self, value: str) -> None:
        self.parts.append(value)

    def attribute(self, value: Attribute) -> None:
        self.parts.append(value)

    def optional_attribute(self, value: Attribute | None) -> None:
        self.parts.append(_ABSENT if value is None else Present(value))

    def type(self, value: Type) -> None:
        self.parts.append(value)

    def resource(self, key: str) -> None:
        """One of the builtin dialect's blobs."""
        self.parts.append(ResourceKey(key))

    def signed_list(self, values: Sequence[int]) -> None:
        self.varint(len(values))
        for value in values:
            self.signed(value)

    def attributes(self, values: Sequence[Attribute]) -> None:
        self.varint(len(values))
        self.parts += values

    def types(self, values: Sequence[Type]) -> None:
        self.varint(len(values))
        self.parts += values
