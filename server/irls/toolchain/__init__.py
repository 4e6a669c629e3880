"""Finding, trusting and running a project's own programs, and reading their answers."""
