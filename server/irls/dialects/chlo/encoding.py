"""The binary entries of the `chlo` dialect. Its other attributes are stored as text."""

from typing import Final

from irls.bytecode.encoding import ENCODING
from irls.dialects.chlo import syntax
from irls.dialects.shared.hlo_encoding import record_encoding
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

EXTENSION.add(ENCODING, "chlo")(
    record_encoding(syntax.EXTENSION, "chlo", {0: "comparison_direction", 1: "comparison_type"}, {})
)
