"""Accounts of a `Layout` for people: size views, advice, the treemap page and the byte listing."""
