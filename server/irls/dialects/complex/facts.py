"""What an editor knows of the `complex` dialect beyond its definitions."""

from typing import Final

from irls.analysis.printed_names import (
    RESULT_NAMES,
    named,
)
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

EXTENSION.put(RESULT_NAMES, {"complex.constant": named("cst")})
