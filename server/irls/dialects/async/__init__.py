"""The `async` dialect."""
