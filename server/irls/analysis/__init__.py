"""Facts derived from the IR, and the verifier."""
