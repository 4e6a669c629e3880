"""The quick fix for a result type that the operands contradict."""

from typing import Final

from irls.dialects.chlo.checks import RULES
from irls.dialects.stablehlo.facts import result_fixes

EXTENSION: Final = result_fixes("chlo", RULES)
