"""Pieces that several dialects use. This is no dialect, and registers nothing."""
