"""The `math` dialect, which TableGen describes in full."""

from typing import Final

from irls.analysis.verifier.rules import DECLARATIVE, INFERS_EXACT_TYPES
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.mark(DECLARATIVE, "math")
EXTENSION.mark(INFERS_EXACT_TYPES, "math")
