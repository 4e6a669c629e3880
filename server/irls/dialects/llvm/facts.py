"""What an editor knows of the `llvm` dialect beyond its definitions."""

from typing import Final

from irls.analysis.fact_hooks import SKETCH
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

EXTENSION.put(SKETCH, {"llvm.func": "@name ( #arguments ) {}"})
