"""What an editor knows of the `gpu` dialect beyond its definitions."""

from typing import Final

from irls.analysis.fact_hooks import SKETCH
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

EXTENSION.put(SKETCH, {"gpu.func": "@name ( #arguments ) {}"})
