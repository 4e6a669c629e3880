"""The `emitc` dialect."""
