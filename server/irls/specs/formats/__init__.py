"""Parsers made from the `assemblyFormat` of an op, a type or an attribute."""
