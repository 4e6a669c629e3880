"""The aliases that a parser may read, and the record of which ones it did."""

from collections.abc import Callable

from irls.ir.terms.term import Term


class AliasScope:
    def __init__(self, earlier: Callable[[str], Term | None] | None = None) -> None:
        # What this parse has defined, by name with sigil.
        self.defined: dict[str, Term] = {}
        # Finds definitions from before the text being parsed.
        self.earlier = earlier
        # Every name looked up, found or not. The parser of ops empties it between items.
        self.read: list[str] = []

    def lookup(self, name: str) -> Term | None:
        """Caches must look up again the aliases behind a hit: that both validates and records them."""
        self.read.append(name)
        return self.peek(name)

    def peek(self, name: str) -> Term | None:
        found = None if self.earlier is None else self.earlier(name)
        return self.defined.get(name) if found is None else found
