"""The cheap, hashable identity of a kind of type, attribute, trait or property.

A kind that has a Python class is identified by that class. Kinds that exist only in packs
get a token, interned by name.
"""

from typing import Final, TypeAlias


class Token:
    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"Token({self.name!r})"


TypeID: TypeAlias = "type | Token"

_TOKENS: Final[dict[str, Token]] = {}


def token(name: str) -> Token:
    found = _TOKENS.get(name)
    if found is None:
        found = _TOKENS[name] = Token(name)
    return found


VOID: Final = token("void")
