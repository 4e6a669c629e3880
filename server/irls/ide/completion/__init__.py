"""Help while typing: completion and signatures."""
