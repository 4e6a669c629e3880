"""`python -m irls`, which is the `irls` command."""

from irls.cli.main import main

if __name__ == "__main__":
    main()
