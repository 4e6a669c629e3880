"""The constraints of StableHLO's specification, as far as jaxlib's verifier holds them."""

from typing import Final

from irls.dialects.stablehlo.checks import collectives, contractions, control, elementwise, indexing, layout, reductions
from irls.dialects.stablehlo.checks.inference import RULES, result_checks
from irls.dialects.stablehlo.checks.value_kinds import STABLEHLO_KINDS, kind_checks
from irls.specs.extension import Extension

_MODULES: Final = (collectives, contractions, control, elementwise, indexing, layout, reductions)

# Later checks take for granted what earlier ones have passed.
EXTENSION: Final = Extension(
    kind_checks("stablehlo", STABLEHLO_KINDS),
    *[module.EXTENSION for module in _MODULES],
    result_checks("stablehlo", RULES),
)
