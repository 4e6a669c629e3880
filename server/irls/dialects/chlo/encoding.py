"""The binary entries of the `chlo` dialect. Its other attributes are stored as text."""

from typing import Final

from irls.dialects.shared.hlo_encoding import record_encoding

ENCODING: Final = record_encoding("chlo", {0: "comparison_direction", 1: "comparison_type"}, {})
