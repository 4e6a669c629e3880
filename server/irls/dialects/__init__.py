"""What MLIR's dialects write in C++, written here in Python: a folder for each, or one file for a small one.

A folder has any of `syntax`, `checks`, `facts` and `encoding`, each with an `EXTENSION` that `specs.dialect` finds
by name. `docs/architecture.md` has a worked example.
"""
