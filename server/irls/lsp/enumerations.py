"""LSP's enumerations grow. So a client may send values that we do not know, and must get only those that it knows."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, Final

from lsprotocol import types
from lsprotocol.types import CompletionItemKind, SymbolKind

# A client that lists no kinds knows only those of the first LSP. These stand in for later ones.
FIRST_SYMBOL_KINDS: Final = {
    SymbolKind.Event: SymbolKind.Namespace,
    SymbolKind.Object: SymbolKind.Variable,
    SymbolKind.Struct: SymbolKind.Class,
}
FIRST_COMPLETION_KINDS: Final = {
    CompletionItemKind.Struct: CompletionItemKind.Class,
    CompletionItemKind.Constant: CompletionItemKind.Value,
    CompletionItemKind.EnumMember: CompletionItemKind.Enum,
}


def accept_unknown_values(converter: Any) -> None:
    """Such a value stays a plain number or string, which equals no member."""

    def member_or_value(value: object, enumeration: type[Enum]) -> object:
        return next((member for member in enumeration if member.value == value), value)

    for found in vars(types).values():
        if isinstance(found, type) and issubclass(found, Enum):
            converter.register_structure_hook(found, member_or_value)


def send_instead(converter: Any, stand_ins: Mapping[Any, Enum]) -> None:
    enumeration = type(next(iter(stand_ins)))
    converter.register_unstructure_hook(enumeration, lambda member: stand_ins.get(member, member).value)
