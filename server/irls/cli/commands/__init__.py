"""One module per subcommand, with `add_arguments` and `run`."""
