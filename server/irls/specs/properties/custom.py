"""A kind of property that a plugin defines with functions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from irls.ir.terms.term import Attribute, Pieces
from irls.specs.properties.descriptors import PropertyDescriptor, PropertyReader, PropertyWriter
from irls.syntax.terms import TermParser


@dataclass(frozen=True, kw_only=True)
class PropertyKind:
    """Values must be hashable. `from_attribute` and `read` raise `InputError` for one that does not fit."""

    default: Any
    parse: Callable[[TermParser], object]
    print: Callable[[Any], str]
    from_attribute: Callable[[Attribute], object]
    to_attribute: Callable[[Any], Attribute | None]
    write: Callable[[PropertyWriter, Any], None]
    read: Callable[[PropertyReader], object]


class CustomDescriptor(PropertyDescriptor):
    def __init__(self, name: str, kind: PropertyKind) -> None:
        super().__init__(name, kind.default)
        self.kind = kind

    def from_attribute(self, attribute: Attribute) -> object:
        return self.kind.from_attribute(attribute)

    def to_attribute(self, value: object) -> Attribute | None:
        return self.kind.to_attribute(value)

    def parse(self, p: TermParser) -> object:
        return self.kind.parse(p)

    def print(self, value: object) -> Pieces:
        return (self.kind.print(value),)

    def write(self, writer: PropertyWriter, value: object) -> None:
        self.kind.write(writer, value)

    def read(self, reader: PropertyReader) -> object:
        return self.kind.read(reader)
