"""Writing CHECK lines from what a test prints."""
