"""A descriptor stands for one C++ kind of property: it parses, prints, converts and encodes its values.

A descriptor gives a kind's default, and parses, prints, describes, reads and writes its values, so that hovers,
printers and the bytecode layer know no particular property. Values are hashable, and None means absent.
The descriptor of a whole op is a `struct.StructDescriptor`.
"""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple, Protocol, cast

from irls.base.diagnostic import UNKNOWN_SYNTAX, InputError
from irls.ir.terms.attributes import (
    FALSE,
    TRUE,
    UNIT,
    DenseArrayAttr,
    DialectAttr,
    IntegerAttr,
    StringAttr,
    integer_attr,
    is_dialect_attr,
    string_attr,
)
from irls.ir.terms.term import Attribute, Pieces, Term
from irls.ir.terms.types import DYNAMIC, integer_type
from irls.ir.type_id import TypeID, attribute_kind, token
from irls.specs.enums import EnumSpec
from irls.specs.extension import Hook
from irls.syntax.terms import TermParser

OPERAND_SEGMENTS: Final = "operandSegmentSizes"
RESULT_SEGMENTS: Final = "resultSegmentSizes"
UINT64_MASK: Final = 2**64 - 1


class PropertyWriter(Protocol):
    """Where a record goes. Numbering passes one that only counts attributes."""

    @property
    def version(self) -> int: ...

    def attribute(self, attribute: Attribute) -> None: ...

    def optional_attribute(self, attribute: Attribute | None) -> None: ...

    def varint(self, value: int) -> None: ...

    def byte(self, value: int) -> None: ...

    def string(self, value: str) -> None: ...


class PropertyReader(Protocol):
    """Where a record comes from. Each method raises `InputError` at the record's end."""

    @property
    def version(self) -> int: ...

    def attribute(self) -> Attribute: ...

    def optional_attribute(self) -> Attribute | None: ...

    def varint(self) -> int: ...

    def byte(self) -> int: ...

    def string(self) -> str: ...


class Wording(NamedTuple):
    """How descriptions spell what they mention: terms, and the op's operands and results if they have names."""

    term: Callable[[Term], str]
    operands: Sequence[str] = ()
    results: Sequence[str] = ()


class PropertyDescriptor:
    """Conversions and `read` raise `InputError` for a value that does not fit; `parse` raises `ParseError`."""

    def __init__(self, name: str, default: object = None, has_default: bool = False) -> None:
        # The key in the registry, and in the text `#"name"<value>`.
        self.name = name
        self.type_id: TypeID = token(name)
        # The value of a property that was not given. Formats leave it out only if `has_default`.
        self.default = default
        self.has_default = has_default

    def from_attribute(self, attribute: Attribute) -> object:
        """The value that an entry of `<{...}>` stands for."""
        raise NotImplementedError

    def to_attribute(self, value: object) -> Attribute | None:
        raise NotImplementedError

    def starts(self, p: TermParser) -> bool:
        """Whether a value comes next, for a property that opens an optional group."""
        return False

    def parse(self, p: TermParser) -> object:
        raise NotImplementedError

    def print(self, value: object) -> Pieces:
        raise NotImplementedError

    def describe(self, value: object, wording: Wording) -> str:
        return "".join([piece if isinstance(piece, str) else wording.term(piece) for piece in self.print(value)])

    def write(self, writer: PropertyWriter, value: object) -> None:
        raise NotImplementedError

    def read(self, reader: PropertyReader) -> object:
        raise NotImplementedError


class AttributeDescriptor(PropertyDescriptor):
    """Any inherent attribute. `accepts` tests its class, which is all that MLIR checks on conversion."""

    def __init__(
        self,
        accepts: Callable[[Attribute], bool] | None = None,
        expected: str = "an attribute",
        optional: bool = False,
        default: Attribute | None = None,
        enum: EnumSpec | None = None,
    ) -> None:
        super().__init__("::mlir::Attribute", default, default is not None)
        self.accepts = accepts
        self.expected = expected
        self.optional = optional
        self.enum = enum
        # Builds the attribute of an enum's value, where a bare keyword may stand for it.
        self.of_enum: Callable[[int], Attribute | None] | None = None
        # Whether MLIR fills in a default that only C++ knows.
        self.default_is_unknown = False

    def from_attribute(self, attribute: Attribute) -> object:
        if self.accepts is not None and not self.accepts(attribute):
            raise InputError(f"expected {self.expected}")
        return attribute

    def to_attribute(self, value: object) -> Attribute | None:
        return cast(Attribute | None, value)

    def parse(self, p: TermParser) -> object:
        start = p.pos
        if self.enum is not None and self.of_enum is not None and p.peek_keyword():
            value = self.enum.parse_one(p)
            while self.enum.separator and p.accept("|"):
                value |= self.enum.parse_one(p)
            built = self.of_enum(value)
            if built is None:
                raise p.error("write this attribute in full", start)
            return built
        try:
            return self.from_attribute(p.attribute())
        except InputError as error:
            raise p.error(str(error), start) from None

    def print(self, value: object) -> Pieces:
        number = self._enum_value(value)
        if number is not None and self.enum is not None and self.of_enum is not None:
            keywords = self.enum.text(number).split(self.enum.separator or "\n")
            if all([keyword.isidentifier() for keyword in keywords]):
                return (" | ".join(keywords),)
        return (cast(Attribute, value),)

    def describe(self, value: object, wording: Wording) -> str:
        if isinstance(value, DenseArrayAttr) and DYNAMIC in value.values:
            return wording.term(value).replace(str(DYNAMIC), "?")
        number = self._enum_value(value)
        text = self.enum.text(number) if self.enum is not None and number is not None else ""
        return text or wording.term(cast(Attribute, value))

    def _enum_value(self, value: object) -> int | None:
        if self.enum is None:
            return None
        number: object = None
        if isinstance(value, IntegerAttr):
            number = value.value & ((1 << self.enum.width) - 1)
        elif isinstance(value, DialectAttr) and len(value.parameters) == 1:
            number = next(iter(value.parameters.values()))
        return number if isinstance(number, int) and self.enum.is_valid(number) else None

    def write(self, writer: PropertyWriter, value: object) -> None:
        if value is None and self.default_is_unknown:
            raise InputError("only C++ knows its default, so write it out")
        if self.optional:
            writer.optional_attribute(cast(Attribute | None, value))
        elif value is None:
            raise InputError("it is required, but missing")
        else:
            writer.attribute(cast(Attribute, value))

    def read(self, reader: PropertyReader) -> object:
        attribute = reader.optional_attribute() if self.optional else reader.attribute()
        return None if attribute is None else self.from_attribute(attribute)


class IntegerDescriptor(PropertyDescriptor):
    def __init__(self, width: int, signed: bool = True) -> None:
        super().__init__(f"::mlir::IntegerProp<{'' if signed else 'u'}int{width}_t>", 0)
        self.width = width
        self.signed = signed

    def _wrapped(self, value: int) -> int:
        value &= (1 << self.width) - 1
        return value - (1 << self.width) if self.signed and value >> (self.width - 1) else value

    def from_attribute(self, attribute: Attribute) -> object:
        if not isinstance(attribute, IntegerAttr):
            raise InputError("expected an integer")
        return self._wrapped(-attribute.value if attribute is TRUE else attribute.value)

    def to_attribute(self, value: object) -> Attribute | None:
        return integer_attr(cast(int, value), integer_type(self.width))

    def starts(self, p: TermParser) -> bool:
        return p.peek().isdigit() or p.at("-")

    def parse(self, p: TermParser) -> object:
        start = p.pos
        value = p.integer()
        if value != self._wrapped(value):
            raise p.error(f"this integer does not fit in {self.width} bits", start)
        return value

    def print(self, value: object) -> Pieces:
        return (str(value),)

    def write(self, writer: PropertyWriter, value: object) -> None:
        writer.varint(cast(int, value) & UINT64_MASK)

    def read(self, reader: PropertyReader) -> object:
        return self._wrapped(reader.varint())


class BoolDescriptor(PropertyDescriptor):
    """A boolean, or with `unit` a flag that is false unless it is there."""

    def __init__(self, unit: bool = False) -> None:
        super().__init__("::mlir::UnitProp" if unit else "::mlir::BoolProp", False, unit)
        self.unit = unit
        self._keywords = ("unit_absent", "unit") if unit else ("false", "true")

    def from_attribute(self, attribute: Attribute) -> object:
        if attribute is TRUE or attribute is FALSE or (self.unit and attribute is UNIT):
            return attribute is not FALSE
        raise InputError("expected `unit`, `true` or `false`" if self.unit else "expected `true` or `false`")

    def to_attribute(self, value: object) -> Attribute | None:
        return (UNIT if self.unit else TRUE) if value else FALSE

    def starts(self, p: TermParser) -> bool:
        return p.peek_keyword() in self._keywords

    def parse(self, p: TermParser) -> object:
        if not self.starts(p):
            raise p.expected(f"`{self._keywords[1]}` or `{self._keywords[0]}`")
        return p.keyword() == self._keywords[1]

    def print(self, value: object) -> Pieces:
        return (self._keywords[1 if value else 0],)

    def describe(self, value: object, wording: Wording) -> str:
        return "true" if value else "false"

    def write(self, writer: PropertyWriter, value: object) -> None:
        writer.byte(1 if value else 0)

    def read(self, reader: PropertyReader) -> object:
        return reader.byte() != 0


class StringDescriptor(PropertyDescriptor):
    def __init__(self) -> None:
        super().__init__("::mlir::StringProp", "")

    def from_attribute(self, attribute: Attribute) -> object:
        if not isinstance(attribute, StringAttr):
            raise InputError("expected a string")
        return attribute.value

    def to_attribute(self, value: object) -> Attribute | None:
        return string_attr(cast(str, value))

    def starts(self, p: TermParser) -> bool:
        return p.peek() == '"'

    def parse(self, p: TermParser) -> object:
        return p.string()

    def print(self, value: object) -> Pieces:
        return (string_attr(cast(str, value)),)

    def write(self, writer: PropertyWriter, value: object) -> None:
        writer.string(cast(str, value))

    def read(self, reader: PropertyReader) -> object:
        return reader.string()


class EnumDescriptor(PropertyDescriptor):
    """An enum, spelt `mnemonic<case>` if it has a mnemonic. `term` names a dialect attribute that also converts."""

    def __init__(self, enum: EnumSpec, mnemonic: str = "", term: str = "") -> None:
        super().__init__(f"::mlir::EnumProp<{enum.name}>", 0)
        self.enum = enum
        self.mnemonic = mnemonic
        self.term = term
        # Set if the generic form shows `term` rather than an integer.
        self.of_enum: Callable[[int], Attribute | None] | None = None

    def _checked(self, value: int) -> int:
        if not self.enum.is_valid(value):
            raise InputError(f"{value} is none of {self.enum.choices()}")
        return value

    def from_attribute(self, attribute: Attribute) -> object:
        if is_dialect_attr(attribute, attribute_kind(self.term)):
            return next(iter(attribute.parameters.values()))
        if not isinstance(attribute, IntegerAttr):
            raise InputError(f"expected an integer or `#{self.term}`" if self.term else "expected an integer")
        return self._checked(attribute.value & ((1 << self.enum.width) - 1))

    def to_attribute(self, value: object) -> Attribute | None:
        number = cast(int, value)
        return integer_attr(number, integer_type(self.enum.width)) if self.of_enum is None else self.of_enum(number)

    def starts(self, p: TermParser) -> bool:
        if self.mnemonic:
            return p.at_keyword(self.mnemonic)
        return p.peek() == '"' or p.peek_keyword() in self.enum.cases

    def parse(self, p: TermParser) -> object:
        if not self.mnemonic:
            return self.enum.parse(p)
        p.expect_keyword(self.mnemonic)
        p.expect("<")
        value = self.enum.parse(p)
        p.expect(">")
        return value

    def print(self, value: object) -> Pieces:
        text = self.enum.printed(cast(int, value))
        return (f"{self.mnemonic}<{text}>" if self.mnemonic else text,)

    def describe(self, value: object, wording: Wording) -> str:
        return self.enum.text(cast(int, value)) or str(value)

    def write(self, writer: PropertyWriter, value: object) -> None:
        writer.varint(cast(int, value))

    def read(self, reader: PropertyReader) -> object:
        return self._checked(reader.varint())


class UnknownDescriptor(PropertyDescriptor):
    """A kind that only C++ knows. Its value is the attribute that the text gave, and it cannot be encoded."""

    def from_attribute(self, attribute: Attribute) -> object:
        return attribute

    def to_attribute(self, value: object) -> Attribute | None:
        return cast(Attribute | None, value)

    def parse(self, p: TermParser) -> object:
        raise p.error(f"only C++ knows the syntax of a `{self.name}`", code=UNKNOWN_SYNTAX)

    def print(self, value: object) -> Pieces:
        return () if value is None else (cast(Attribute, value),)

    def write(self, writer: PropertyWriter, value: object) -> None:
        raise InputError(f"only C++ knows how a `{self.name}` is encoded")

    def read(self, reader: PropertyReader) -> object:
        raise InputError(f"only C++ knows how a `{self.name}` is encoded")


# By the C++ storage type that a pack names, for a native property that TableGen does not describe.
PROPERTY_KIND: Final[Hook[PropertyDescriptor]] = Hook("syntax")
