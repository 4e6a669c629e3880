"""Op properties: how each kind is parsed, printed, converted to an attribute and stored in bytecode."""
