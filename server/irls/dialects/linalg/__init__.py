"""The `linalg` dialect."""
