"""MLIR's variable-width integers: the first byte's trailing zeros say how many more bytes follow."""

from typing import Final

WORD: Final[int] = (1 << 64) - 1
BYTES: Final = [bytes([value]) for value in range(256)]


def varint(value: int) -> bytes:
    if value < 0x80:
        return BYTES[value * 2 + 1]
    if value < 0x4000:
        return (value * 4 + 2).to_bytes(2, "little")
    if value < 0x200000:
        return (value * 8 + 4).to_bytes(3, "little")
    width = varint_width(value)
    if width > 8:
        return b"\0" + value.to_bytes(8, "little")
    return ((value * 2 + 1) << (width - 1)).to_bytes(width, "little")


def varint_width(value: int) -> int:
    if value < 0x4000:
        return 1 if value < 0x80 else 2
    return 3 if value < 0x200000 else min((value.bit_length() + 6) // 7, 9)


def append_varint(output: list[int], value: int) -> None:
    """`varint` for a list of bytes. Compiled, it makes no object, which is several times quicker."""
    if value < 0x80:
        output.append(value * 2 + 1)
    elif value < 0x4000:
        output.append((value * 4 + 2) & 0xFF)
        output.append(value >> 6)
    elif value < 0x200000:
        output.append((value * 8 + 4) & 0xFF)
        output.append((value >> 5) & 0xFF)
        output.append(value >> 13)
    else:
        output.extend(varint(value))


def flagged(value: int, flag: bool) -> bytes:
    return varint(value * 2 + 1 if flag else value * 2)


def zigzag(value: int) -> int:
    """Move the sign of a 64-bit pattern to its lowest bit."""
    value &= WORD
    return (value << 1) & WORD ^ (WORD if value >> 63 else 0)


def unzigzag(value: int) -> int:
    return -(value >> 1) - 1 if value & 1 else value >> 1
