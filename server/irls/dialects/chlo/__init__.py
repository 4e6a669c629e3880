"""The `chlo` dialect."""
