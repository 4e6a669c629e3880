"""The `builtin` dialect."""
