"""The `tosa` dialect."""
