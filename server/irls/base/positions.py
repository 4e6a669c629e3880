"""Between offsets, which count code points, and lines and columns: the protocol's, and those that messages show."""

from irls.base.buffer import Buffer


def code_units(text: str, encoding: str) -> int:
    if encoding == "utf-32" or text.isascii():
        return len(text)
    if encoding == "utf-8":
        # A surrogate stands for one byte that was not UTF-8.
        return len(text.encode("utf-8", "replace"))
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def to_position(buffer: Buffer, offset: int, encoding: str) -> tuple[int, int]:
    line = buffer.line_of(offset)
    return line, code_units(buffer.text(buffer.line_start(line), offset), encoding)


def to_offset(buffer: Buffer, line: int, character: int, encoding: str) -> int:
    """A column past its line's end means that end, and one inside a character means its start."""
    start = buffer.line_start(line)
    text = buffer.text(start, min(buffer.line_end(line), start + max(character, 0)))
    excess = code_units(text, encoding) - character
    length = len(text)
    while length and excess > 0:
        length -= 1
        excess -= code_units(text[length], encoding)
    return start + length


def line_and_column(buffer: Buffer, offset: int) -> tuple[int, int]:
    """Both from 1; the column counts characters."""
    line = buffer.line_of(offset)
    return line + 1, offset - buffer.line_start(line) + 1
