"""Code actions: quick fixes and rewrites."""
