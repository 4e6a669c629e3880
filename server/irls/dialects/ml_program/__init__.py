"""The `ml_program` dialect."""
