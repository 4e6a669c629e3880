import random
import re

import pytest

from irls.base.buffer import PAGE_LENGTH, Buffer
from irls.base.positions import to_offset, to_position

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def random_text(chance, pieces):
    return "".join(chance.choices(["a" * 40, "é", "😀", "\n", "\r", "\r\n", "needle"], k=pieces))


def test_edits_across_pages_agree_with_a_plain_string():
    chance = random.Random(1)
    text = random_text(chance, PAGE_LENGTH // 2)
    buffer = Buffer(text)
    for _ in range(60):
        start = chance.randint(0, len(text))
        end = min(len(text), start + chance.choice([0, 1, 50, PAGE_LENGTH + 100]))
        new = random_text(chance, chance.choice([0, 2, PAGE_LENGTH // 6]))
        buffer, text = buffer.replace(start, end, new), text[:start] + new + text[end:]
        lines = re.split(r"\r\n|\r|\n", text)
        line = chance.randrange(len(lines))
        assert (buffer.text(), buffer.length, buffer.line_count) == (text, len(text), len(lines))
        assert buffer.line_text(line) == lines[line]
        assert buffer.line_of(buffer.line_start(line)) == buffer.line_of(buffer.line_end(line)) == line
    assert buffer.find_all("needle") == [found.start() for found in re.finditer("needle", text)]


def test_an_edit_leaves_the_old_buffer_as_it_was():
    old = Buffer("one\ntwo\n")
    assert (old.replace(0, 3, "1").text(), old.text()) == ("1\ntwo\n", "one\ntwo\n")


@pytest.mark.parametrize("encoding", CODECS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_columns_count_code_units(encoding, newline):
    codec, unit = CODECS[encoding]
    line = "aé😀z"
    buffer = Buffer(f"first{newline}{line}{newline}")
    for index in range(len(line) + 1):
        offset, column = 5 + len(newline) + index, len(line[:index].encode(codec)) // unit
        assert to_position(buffer, offset, encoding) == (1, column)
        assert to_offset(buffer, 1, column, encoding) == offset


def test_positions_outside_the_text_are_clamped():
    buffer = Buffer("a😀\r\nb")
    assert to_offset(buffer, 0, 99, "utf-16") == 2
    assert to_offset(buffer, 0, 2, "utf-16") == 1
    assert to_offset(buffer, 7, 0, "utf-16") == 5
