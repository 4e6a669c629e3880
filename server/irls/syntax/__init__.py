"""The scanner, and the parser of types, attributes and locations."""
