"""Limits on input, all far above real use. Past one, irls refuses at once and names it."""

from typing import Final

REGION_DEPTH: Final = 4096
REGION_COUNT: Final = 4096
OPS_PER_LINE: Final = 2**17
SYNTAX_ERRORS: Final = 50_000
# Of a file that markers divide. The dumps of a log do not count.
PARTS: Final = 2**15
TERM_DEPTH: Final = 128
INTEGER_WIDTH: Final = 2**24 - 1
# A negative number or an element takes the full width of its type, however short its spelling.
FILLED_WIDTH: Final = 2**14
INTEGER_DIGITS: Final = 4000
RESULT_COUNT: Final = 65536
# `%a:1000` is short, so a text may define this many results more than it has characters.
GROUPED_RESULTS: Final = 2**20
PRINTED_TERM_LENGTH: Final = 2**26
# How many times a term's own text may be spelt out before its copies count towards that length.
REPEATS: Final = 16
TEXT_BYTES: Final = 2**30
DIAGNOSTICS_PER_FILE: Final = 1000
AFFINE_TERMS: Final = 512
DENSE_BYTES: Final = 2**28
# One run of a project's tool gets this long, and as long again for each `TOOL_BYTES_IN_TIME` of input.
TOOL_SECONDS: Final = 15
TOOL_BYTES_IN_TIME: Final = 5_000_000
# It may print this much, and `TOOL_OUTPUT_GROWTH` bytes more for each byte of input.
TOOL_OUTPUT_BYTES: Final = 2**26
TOOL_OUTPUT_GROWTH: Final = 100
# One run of a lit test gets this long, and may hand back this much.
TEST_SECONDS: Final = 60
TEST_OUTPUT_BYTES: Final = 2**29
# Of a test whose CHECK lines are written, and of its output.
UPDATED_LENGTH: Final = 2**22
# Of a test whose CHECK lines are looked over after each edit.
LINTED_TEST_LENGTH: Final = 2**19
