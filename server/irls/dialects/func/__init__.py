"""The `func` dialect."""
