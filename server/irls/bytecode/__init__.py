"""The bytecode writer and reader, and the account of where each byte goes."""
