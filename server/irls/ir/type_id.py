"""The cheap, hashable identity of a kind of type, attribute, trait or property.

A kind that has a Python class, such as a builtin type, is identified by that class. The kinds of
dialects get a token, interned by name.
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


def type_kind(name: str) -> NamedID:
    """The `type_id` of the types `!name`, where `name` is `dialect.mnemonic`."""
    return token(f"!{name}")


def attribute_kind(name: str) -> NamedID:
    """The `type_id` of the attributes `#name`."""
    return token(f"#{name}")


VOID: Final = token("void")
