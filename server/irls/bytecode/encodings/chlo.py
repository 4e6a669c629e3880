"""The binary entries of the `chlo` dialect. Its other attributes are stored as text."""

from typing import Final

from irls.bytecode.encodings._hlo import record_encoding

ENCODING: Final = record_encoding("chlo", {0: "comparison_direction", 1: "comparison_type"}, {})
