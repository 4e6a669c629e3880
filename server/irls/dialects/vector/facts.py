"""What an editor knows of the `vector` dialect beyond its definitions."""

from typing import Final

from irls.analysis.fact_hooks import SKETCH
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

EXTENSION.put(
    SKETCH,
    {
        "vector.transfer_read": "%base [ %indices ] , %padding : !base , !vector",
        "vector.transfer_write": "%valueToStore , %base [ %indices ] : !vector , !base",
    },
)
