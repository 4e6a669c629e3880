"""The `stablehlo` dialect."""
