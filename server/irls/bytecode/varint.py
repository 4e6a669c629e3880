"""MLIR's variable-width integers: the first byte's trailing zeros say how many more bytes follow."""

from typing import Final

from librt.strings import BytesWriter, write_u16_le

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


def append_varint(output: BytesWriter, value: int) -> None:
    """Compiled, this makes no object, and is several times quicker than `varint`."""
    if value < 0x80:
        output.append(value * 2 + 1)
    elif value < 0x4000:
        write_u16_le(output, value * 4 + 2)
    elif value < 0x200000:
        write_u16_le(output, (value * 8 + 4) & 0xFFFF)
        output.append(value >> 13)
    else:
        output.write(varint(value))


def flagged(value: int, flag: bool) -> bytes:
    return varint(value * 2 + 1 if flag else value * 2)


def zigzag(value: int) -> int:
    """Move the sign of a 64-bit pattern to its lowest bit."""
    value &= WORD
    return (value << 1) & WORD ^ (WORD if value >> 63 else 0)


def unzigzag(value: int) -> int:
    return -(value >> 1) - 1 if value & 1 else value >> 1
