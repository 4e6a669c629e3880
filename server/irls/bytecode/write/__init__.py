"""Writes the bytecode that `mlir-opt` would."""
