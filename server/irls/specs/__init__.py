"""What a dialect's definitions are, where they come from, and how their declarative formats are read."""
