"""The Language Server Protocol edge."""
