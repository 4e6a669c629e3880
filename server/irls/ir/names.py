"""Which value a name means."""

from irls.ir.core import Region, Value


def lookup(region: Region | None, name: str) -> Value | None:
    """The definition in the innermost region around that has one, earlier or later in the text."""
    guess: Value | None = None
    while region is not None:
        value = region.names.get(name)
        if value is not None:
            return value
        if guess is None and region.guesses is not None:
            guess = region.guesses.get(name)
        if region.shadows:
            break
        region = region.parent_region
    return guess
