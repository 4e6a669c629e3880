"""Editor features as plain data, free of any protocol."""
