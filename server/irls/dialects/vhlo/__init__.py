"""The `vhlo` dialect."""
