"""Checks for the `shard` dialect."""

from typing import Final

from irls.analysis.verifier.rules import OP_CHECK
from irls.dialects.shared.symbol_checks import names
from irls.specs.extension import Extension

_ON_A_GRID: Final = """
all_gather all_reduce all_slice all_to_all broadcast gather grid_shape neighbors_linear_indices process_linear_index
process_multi_index reduce reduce_scatter recv scatter send sharding shift update_halo
"""
EXTENSION: Final = Extension()
EXTENSION.add(OP_CHECK, *[f"shard.{name}" for name in _ON_A_GRID.split()])(names("grid", "shard.grid"))
