"""Limits on input, all far above real use. Past one, irls refuses at once and names it."""

from typing import Final

REGION_DEPTH: Final = 4096
TERM_DEPTH: Final = 128
INTEGER_WIDTH: Final = 2**24 - 1
INTEGER_DIGITS: Final = 4000
RESULT_COUNT: Final = 65536
PRINTED_TERM_LENGTH: Final = 2**26
TEXT_BYTES: Final = 2**30
DIAGNOSTICS_PER_FILE: Final = 1000
AFFINE_TERMS: Final = 512
DENSE_BYTES: Final = 2**28
