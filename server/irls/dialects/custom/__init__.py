"""Syntax that TableGen leaves to C++, one module per dialect, loaded on first use."""
