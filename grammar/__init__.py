"""PEG grammars and dialect packs, shipped as package data."""
