"""MLIR's canonical text for terms and ops."""
