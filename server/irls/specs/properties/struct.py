"""All the properties of one op, as the `Properties` struct that `mlir-tblgen` generates for it."""

from collections.abc import Collection
from typing import Final, NamedTuple, cast

from irls.base.diagnostic import InputError
from irls.ir.forms import UNREGISTERED_PROPERTIES
from irls.ir.terms.attributes import DialectAttr, DictionaryAttr, dictionary_attr, string_bytes
from irls.ir.terms.term import Attribute, Pieces, Term
from irls.ir.type_id import attribute_kind
from irls.specs.properties.descriptors import (
    OPERAND_SEGMENTS,
    RESULT_SEGMENTS,
    AttributeDescriptor,
    PropertyDescriptor,
    PropertyReader,
    PropertyWriter,
    Wording,
)
from irls.specs.properties.wrappers import SegmentsDescriptor
from irls.syntax.terms import TermParser

OLD_SPELLINGS: Final = {"operand_segment_sizes": OPERAND_SEGMENTS, "result_segment_sizes": RESULT_SEGMENTS}
# The dialect of the attribute that `#"DESCRIPTOR NAME"<value>` parses to. Its mnemonic is the name.
SELF_DESCRIBING: Final = ""


class PropertyField(NamedTuple):
    name: str
    descriptor: PropertyDescriptor


class PropertyFact(NamedTuple):
    name: str
    decoded: str
    is_default: bool


def is_self_describing(attribute: Attribute | None) -> bool:
    return isinstance(attribute, DialectAttr) and attribute.dialect == SELF_DESCRIBING


def convert(descriptor: PropertyDescriptor, attribute: Attribute) -> object:
    """The value that `attribute` gives a property, whether it is plain or self-describing."""
    if not isinstance(attribute, DialectAttr) or attribute.dialect != SELF_DESCRIBING:
        return descriptor.from_attribute(attribute)
    if attribute.type_id is not attribute_kind(f"{SELF_DESCRIBING}.{descriptor.name}"):
        raise InputError(f"expected a `{descriptor.name}`, but found a `{attribute.mnemonic}`")
    value = attribute.parameters["value"]
    if isinstance(descriptor, StructDescriptor):
        return value
    # A name does not say everything, such as an attribute's class or the number of segments.
    plain = descriptor.to_attribute(value)
    return value if plain is None else descriptor.from_attribute(plain)


class StructDescriptor(PropertyDescriptor):
    """Its value is `PropertyRef.data`. `fields` are in record order: attributes by name, natives, segment sizes."""

    def __init__(self, name: str, fields: tuple[PropertyField, ...], initial: tuple[object, ...]) -> None:
        super().__init__(name, initial)
        self.fields = fields
        self.index = {field.name: position for position, field in enumerate(fields)}
        # The fields that a dictionary of attributes may also give: all but the natives.
        self.inherent = {
            field.name: position
            for position, field in enumerate(fields)
            if isinstance(field.descriptor, AttributeDescriptor | SegmentsDescriptor)
        }
        natives = [position for position, field in enumerate(fields) if field.name not in self.inherent]
        # In version 5, segment sizes are attributes, and sort in among the others.
        self._order_in_5 = [self.inherent[key] for key in sorted(self.inherent, key=string_bytes)] + natives
        # Why the record's layout is not known, if it is not.
        self.unknown_layout = ""

    def apply(self, data: list[object], attribute: Attribute) -> tuple[str, ...]:
        """Set in `data` what `<attribute>` gives, and return the keys that MLIR would drop."""
        if is_self_describing(attribute):
            given = cast(tuple[object, ...], convert(self, attribute))
            data[:] = [old if new is None else new for old, new in zip(data, given, strict=True)]
            return ()
        if not isinstance(attribute, DictionaryAttr):
            raise InputError("an op's properties must be a dictionary")
        dropped: list[str] = []
        for key, entry in attribute.entries.items():
            position = self.index.get(key)
            if position is None and OLD_SPELLINGS.get(key) not in attribute.entries:
                position = self.index.get(OLD_SPELLINGS.get(key, key))
            if position is None:
                dropped.append(key)
                continue
            try:
                data[position] = convert(self.fields[position].descriptor, entry)
            except InputError as error:
                raise InputError(f"bad property `{key}`: {error}") from None
        return tuple(dropped)

    def from_attribute(self, attribute: Attribute) -> object:
        data = list(cast(tuple[object, ...], self.default))
        self.apply(data, attribute)
        return tuple(data)

    def to_attribute(self, value: object) -> Attribute | None:
        """What the generic form shows between `<` and `>`, or None if it shows nothing."""
        entries = self.entries(value)
        return dictionary_attr(entries) if entries else None

    def entries(self, value: object, without: Collection[str] = ()) -> dict[str, Attribute]:
        """Each present field as an attribute, apart from the chosen keys, as `prop-dict` needs."""
        entries: dict[str, Attribute] = {}
        for field, item in zip(self.fields, cast(tuple[object, ...], value), strict=True):
            attribute = None if field.name in without else field.descriptor.to_attribute(item)
            if attribute is not None:
                entries[field.name] = attribute
        return entries

    def inherent_entries(self, value: object) -> dict[str, Attribute]:
        """What joins the op's dictionary below bytecode version 5, and in `attr-dict`."""
        return self.entries(value, self.index.keys() - self.inherent.keys())

    def lost_below_version_5(self, value: object) -> list[str]:
        """The names of the properties that bytecode without records would not give back."""
        return [
            field.name
            for field, item in zip(self.fields, cast(tuple[object, ...], value), strict=True)
            if field.name not in self.inherent and item != field.descriptor.default
        ]

    def parse(self, p: TermParser) -> object:
        """`name = value, ...`, with None for each field that is left out."""
        data: list[object] = [None] * len(self.fields)
        seen: set[str] = set()
        while not p.at(">"):
            if seen:
                p.expect(",")
            start = p.pos
            key = p.keyword_or_string()
            if key not in self.index or key in seen:
                problem = "is given twice" if key in seen else f"is not in `{self.name}`"
                raise p.error(f"property `{key}` {problem}", start)
            seen.add(key)
            p.expect("=")
            descriptor = self.fields[self.index[key]].descriptor
            start = p.pos
            try:
                item = convert(descriptor, p.attribute()) if p.at('#"') else descriptor.parse(p)
                if isinstance(descriptor, SegmentsDescriptor):
                    descriptor.from_attribute(cast(Attribute, descriptor.to_attribute(item)))
            except InputError as error:
                raise p.error(str(error), start) from None
            data[self.index[key]] = item
        return tuple(data)

    def print(self, value: object) -> Pieces:
        pieces: list[str | Term] = []
        for field, item in zip(self.fields, cast(tuple[object, ...], value), strict=True):
            if item is not None:
                pieces += (", ", f"{field.name} = ", *field.descriptor.print(item))
        return tuple(pieces[1:])

    def facts(self, value: object, wording: Wording) -> list[PropertyFact]:
        """Each present property, decoded for people."""
        facts: list[PropertyFact] = []
        for field, item in zip(self.fields, cast(tuple[object, ...], value), strict=True):
            if item is not None:
                is_default = field.descriptor.has_default and item == field.descriptor.default
                facts.append(PropertyFact(field.name, field.descriptor.describe(item, wording), is_default))
        return facts

    def _order(self, version: int) -> list[int]:
        if self.unknown_layout:
            raise InputError(self.unknown_layout)
        return self._order_in_5 if version == 5 else list(range(len(self.fields)))

    def write(self, writer: PropertyWriter, value: object) -> None:
        data = cast(tuple[object, ...], value)
        for position in self._order(writer.version):
            field = self.fields[position]
            try:
                field.descriptor.write(writer, data[position])
            except InputError as error:
                if type(error) is not InputError:
                    raise
                raise InputError(f"property `{field.name}`: {error}") from None

    def read(self, reader: PropertyReader) -> object:
        data = list(cast(tuple[object, ...], self.default))
        for position in self._order(reader.version):
            field = self.fields[position]
            try:
                item = field.descriptor.read(reader)
            except InputError as error:
                if type(error) is not InputError:
                    raise
                raise InputError(f"property `{field.name}`: {error}") from None
            if item is not None or not isinstance(field.descriptor, AttributeDescriptor):
                data[position] = item
        return tuple(data)


class UnregisteredDescriptor(StructDescriptor):
    """The `<attribute>` of an op that has no pack: one attribute, of any kind."""

    def __init__(self) -> None:
        super().__init__(
            "::mlir::UnregisteredProperties", (PropertyField("properties", AttributeDescriptor()),), (None,)
        )
        self.type_id = UNREGISTERED_PROPERTIES

    def to_attribute(self, value: object) -> Attribute | None:
        data = cast(tuple[object, ...], value)
        return cast(Attribute, data[0]) if data else None

    def entries(self, value: object, without: Collection[str] = ()) -> dict[str, Attribute]:
        stored = self.to_attribute(value)
        entries = stored.entries if isinstance(stored, DictionaryAttr) else {}
        return {key: entry for key, entry in entries.items() if key not in without}

    def inherent_entries(self, value: object) -> dict[str, Attribute]:
        return {}

    def lost_below_version_5(self, value: object) -> list[str]:
        stored = self.to_attribute(value)
        return list(stored.entries) if isinstance(stored, DictionaryAttr) else ["properties"] if stored else []

    def facts(self, value: object, wording: Wording) -> list[PropertyFact]:
        stored = self.to_attribute(value)
        if isinstance(stored, DictionaryAttr):
            return [PropertyFact(key, wording.term(entry), False) for key, entry in stored.entries.items()]
        return [] if stored is None else super().facts(value, wording)

    def write(self, writer: PropertyWriter, value: object) -> None:
        stored = self.to_attribute(value)
        entries = stored.entries.values() if isinstance(stored, DictionaryAttr) else ()
        if is_self_describing(stored) or any([is_self_describing(entry) for entry in entries]):
            raise InputError("without a pack for the op, the layout of a self-describing property is not known")
        super().write(writer, value)
