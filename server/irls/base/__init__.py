"""Text, positions, diagnostics and jobs: what every other layer stands on."""
