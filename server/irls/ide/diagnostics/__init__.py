"""The diagnostics that a user sees: irls's own findings, weighed against a lit test and the project's tool."""
