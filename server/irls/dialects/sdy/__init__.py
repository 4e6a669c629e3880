"""The `sdy` dialect: Shardy, in which JAX says how tensors are split over devices."""
