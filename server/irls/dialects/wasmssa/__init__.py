"""The `wasmssa` dialect."""
