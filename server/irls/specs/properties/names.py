"""Descriptors by name, and the self-describing form of a property that names one: `#"DESCRIPTOR NAME"<value>`."""

from typing import Final, Protocol

from irls.base.patterns import regex
from irls.ir.forms import OpName
from irls.ir.terms.attributes import DialectAttr, dialect_attr
from irls.specs.dialect import Dialect
from irls.specs.enums import EnumSpec
from irls.specs.packs.pack import Pack
from irls.specs.properties.descriptors import (
    PROPERTY_KIND,
    AttributeDescriptor,
    BoolDescriptor,
    EnumDescriptor,
    IntegerDescriptor,
    PropertyDescriptor,
    StringDescriptor,
)
from irls.specs.properties.struct import SELF_DESCRIBING
from irls.specs.properties.wrappers import ArrayDescriptor, OptionalDescriptor
from irls.syntax.terms import TermParser

_INSTANCE: Final = regex(r"::mlir::(Optional|Array|IntArray|Enum)Prop<(.+)>")
_LONGEST_NAME: Final = 400


class PackSource(Protocol):
    """What finding a descriptor by its C++ name needs of a registry."""

    def likely_dialects(self, class_name: str) -> list[str]: ...

    def dialect(self, name: str) -> Dialect: ...

    def packs(self, dialect: str) -> list[Pack]: ...

    def op(self, name: str) -> OpName: ...

    def enum(self, name: str, dialect: str = "") -> EnumSpec | None: ...


def self_describing(descriptor: PropertyDescriptor, value: object) -> DialectAttr:
    """The attribute whose text is the self-describing form of `value`."""
    return dialect_attr(SELF_DESCRIBING, descriptor.name, ("<", *descriptor.print(value), ">"), {"value": value})


class DescriptorRegistry:
    """Instances of wrapping descriptors, and the structs of ops, are made when they are first named."""

    def __init__(self, registry: PackSource) -> None:
        self._registry = registry
        self._named: dict[str, PropertyDescriptor] = {}
        for descriptor in (AttributeDescriptor(), BoolDescriptor(), BoolDescriptor(unit=True), StringDescriptor()):
            self.add(descriptor)
        for width in (8, 16, 32, 64):
            self.add(IntegerDescriptor(width, signed=True))
            self.add(IntegerDescriptor(width, signed=False))

    def add(self, descriptor: PropertyDescriptor) -> None:
        """Registering a name again changes nothing."""
        self._named.setdefault(descriptor.name, descriptor)

    def find(self, name: str) -> PropertyDescriptor | None:
        if name not in self._named and len(name) <= _LONGEST_NAME:
            if name.endswith("::Properties"):
                self._load_op(name.removesuffix("::Properties"))
            elif (instance := self._written(name) or self._instance(name)) is not None:
                self.add(instance)
        return self._named.get(name)

    def _written(self, name: str) -> PropertyDescriptor | None:
        """A shipped kind is looked for in the dialects that its namespaces name. A plugin's is found in any."""
        for namespace in name.lower().split("::"):
            if (found := self._registry.dialect(namespace).find(PROPERTY_KIND, name)) is not None:
                return found
        return None

    def _load_op(self, class_name: str) -> None:
        for dialect in self._registry.likely_dialects(class_name):
            for pack in self._registry.packs(dialect):
                for mnemonic, entry in pack.sections["ops"].items():
                    if isinstance(entry, dict) and entry.get("class") == class_name:
                        self._registry.op(f"{dialect}.{mnemonic}")
                        return

    def _instance(self, name: str) -> PropertyDescriptor | None:
        found = _INSTANCE.fullmatch(name)
        if found is None:
            return None
        wrapper, argument = found.groups()
        if wrapper == "Enum":
            enum = self._registry.enum(argument)
            return None if enum is None else EnumDescriptor(enum)
        inner = self.find(argument)
        if inner is None:
            return None
        return OptionalDescriptor(inner) if wrapper == "Optional" else ArrayDescriptor(inner, wrapper == "IntArray")

    def parse_self_describing(self, p: TermParser) -> DialectAttr:
        """From the name on."""
        start = p.pos
        name = p.string()
        descriptor = self.find(name)
        if descriptor is None:
            raise p.error(f"there is no property descriptor called `{name}`", start, "unknown-descriptor")
        p.expect("<")
        value = descriptor.parse(p)
        p.expect(">")
        return self_describing(descriptor, value)
