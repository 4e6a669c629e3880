"""What MLIR's dialects write in C++, written here in Python: a folder for each, or one file for a small one."""
