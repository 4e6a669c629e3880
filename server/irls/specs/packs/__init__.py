"""Packs: the JSON files that hold what TableGen says about a dialect."""
