"""The cheap, hashable identity of a kind of type, attribute, trait or property.

A kind that has a Python class is identified by that class. Kinds that exist only in packs
get a token, interned by name.
"""

from typing import Final, TypeAlias


class NamedID:
    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"NamedID({self.name!r})"


TypeID: TypeAlias = "type | NamedID"

_TOKENS: Final[dict[str, NamedID]] = {}


def token(name: str) -> NamedID:
    found = _TOKENS.get(name)
    if found is None:
        found = _TOKENS[name] = NamedID(name)
    return found


VOID: Final = token("void")
