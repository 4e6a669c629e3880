"""A language server and bytecode toolkit for MLIR."""
