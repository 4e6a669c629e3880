"""From a name to its other mentions: definitions, references, calls, links and renaming."""
