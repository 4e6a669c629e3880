"""What the parser of one kind of term needs in order to read the terms inside it. `TermParser` supplies it."""

from irls.base import limits
from irls.ir.terms.locations import Location
from irls.ir.terms.term import Attribute, Term, Type
from irls.syntax.scanner import Scanner


class NestingParser(Scanner):
    """A base class and not a protocol, because the compiled build calls its methods directly."""

    def __init__(self, text: str, pos: int) -> None:
        super().__init__(text, pos)
        self.depth = 0

    def enter(self) -> None:
        """Go one level deeper. Pair it with `leave` in a `finally`."""
        if self.depth >= limits.TERM_DEPTH:
            raise self.error(f"this passes the limit of {limits.TERM_DEPTH} nested types and attributes", code="limit")
        self.depth += 1

    def leave(self) -> None:
        self.depth -= 1

    def type(self) -> Type:
        raise NotImplementedError

    def attribute(self, type: Type | None = None) -> Attribute:
        raise NotImplementedError

    def optional_attribute(self, type: Type | None = None) -> Attribute | None:
        raise NotImplementedError

    def inner_term(self, rule: str) -> object:
        raise NotImplementedError

    def knows_dialect(self, dialect: str) -> bool:
        raise NotImplementedError

    def as_location(self, term: Term) -> Location | None:
        raise NotImplementedError

    def defined_term(self, dialect: str, is_type: bool, type_: Type | None) -> Term | None:
        """Parse a dialect's type or attribute from its mnemonic on, or return None if its syntax is unknown."""
        raise NotImplementedError
