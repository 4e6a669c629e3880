"""The IR in memory: interned terms, and ops that store widths instead of offsets."""
