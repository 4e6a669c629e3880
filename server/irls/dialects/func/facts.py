"""What an editor knows of the `func` dialect beyond its definitions."""

from typing import Final

from irls.analysis.fact_hooks import GIVES_FUNCTION_RESULTS, SKETCH
from irls.analysis.printed_names import RESULT_NAMES, named
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

EXTENSION.put(SKETCH, {"func.func": "@name ( #arguments ) {}"})
EXTENSION.put(RESULT_NAMES, {"func.constant": named("f")})
EXTENSION.mark(GIVES_FUNCTION_RESULTS, "func.return")
