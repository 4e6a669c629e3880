"""The `irdl` dialect."""
