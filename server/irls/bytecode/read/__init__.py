"""Reads bytecode into IR, or only far enough to say where its bytes go."""
