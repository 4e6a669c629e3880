"""Checks that MLIR writes in C++, a module per dialect. Each has a `CHECKS`, and is loaded on first use."""
