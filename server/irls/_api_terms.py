"""The public views of types and attributes, and the callbacks that give them encodings of their own."""

from collections.abc import Callable
from dataclasses import dataclass

from irls.base.diagnostic import InputError
from irls.bytecode import field_reader, field_writer
from irls.bytecode.encoding import Encoding
from irls.bytecode.write.text_entries import dialect_of
from irls.ir.terms import term as terms
from irls.printer.terms import short_text, term_text
from irls.specs.registry import Registry


@dataclass(frozen=True, repr=False)
class _Term:
    _term: terms.Term

    @property
    def dialect(self) -> str:
        return dialect_of(self._term)

    def __str__(self) -> str:
        return term_text(self._term)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({short_text(self._term, 200)})"


class Attribute(_Term):
    """An attribute or location. `str` gives MLIR's text for it, and equal attributes compare equal."""


class Type(_Term):
    """A type. `str` gives MLIR's text for it, and equal types compare equal."""


class _EntryAccess:
    def __init__(self, registry: Registry, dialect_versions: dict[str, bytes]) -> None:
        self._registry = registry
        self._dialect_versions = dialect_versions

    def dialect_version(self, dialect: str) -> bytes | None:
        return self._dialect_versions.get(dialect)

    def parse_attribute(self, text: str) -> Attribute:
        found = self._registry.read_attribute(text)
        if found is None:
            raise InputError(f"`{text}` is not an attribute")
        return Attribute(found)

    def parse_type(self, text: str) -> Type:
        found = self._registry.read_type(text)
        if found is None:
            raise InputError(f"`{text}` is not a type")
        return Type(found)


class EntryWriter(_EntryAccess):
    """Takes the fields of one entry. Set `group` to file the entry under another dialect."""

    def __init__(self, writer: field_writer.FieldWriter, registry: Registry) -> None:
        super().__init__(registry, writer.dialect_versions)
        self.group = writer.group
        self._writer = writer

    def varint(self, value: int) -> None:
        if not 0 <= value < 2**64:
            raise ValueError(f"{value} is not an unsigned 64-bit number")
        self._writer.varint(value)

    def signed(self, value: int) -> None:
        if not -(2**63) <= value < 2**63:
            raise ValueError(f"{value} is not a signed 64-bit number")
        self._writer.signed(value)

    def blob(self, data: bytes) -> None:
        self._writer.blob(bytes(memoryview(data)))

    def string(self, value: str) -> None:
        if not isinstance(value, str):
            raise TypeError("expected a str")
        self._writer.string(value)

    def attribute(self, value: Attribute) -> None:
        if not isinstance(value, Attribute) or not isinstance(value._term, terms.Attribute):
            raise TypeError("expected an irls.Attribute")
        self._writer.attribute(value._term)

    def type(self, value: Type) -> None:
        if not isinstance(value, Type) or not isinstance(value._term, terms.Type):
            raise TypeError("expected an irls.Type")
        self._writer.type(value._term)


class EntryReader(_EntryAccess):
    """Gives the fields of one entry, which is filed under the dialect `group`."""

    def __init__(self, reader: field_reader.FieldReader) -> None:
        super().__init__(reader.registry, reader.dialect_versions)
        self.group = reader.group
        self._reader = reader

    def varint(self) -> int:
        return self._reader.varint()

    def signed(self) -> int:
        return self._reader.signed()

    def blob(self) -> bytes:
        return bytes(self._reader.blob())

    def string(self) -> str:
        return self._reader.string()

    def attribute(self) -> Attribute:
        return Attribute(self._reader.attribute())

    def type(self) -> Type:
        return Type(self._reader.type())


@dataclass(frozen=True)
class Callbacks:
    """A custom encoding. `write` returns False, and the readers None, for an entry that is not theirs."""

    write: Callable[[Attribute | Type, EntryWriter], bool] | None = None
    read_attribute: Callable[[EntryReader], Attribute | None] | None = None
    read_type: Callable[[EntryReader], Type | None] | None = None


def as_encoding(callbacks: Callbacks, registry: Registry) -> Encoding:
    def write(term: terms.Term, inner: field_writer.FieldWriter) -> bool:
        writer = EntryWriter(inner, registry)
        view = Type(term) if isinstance(term, terms.Type) else Attribute(term)
        written = callbacks.write is not None and bool(callbacks.write(view, writer))
        inner.group = writer.group
        return written

    def read_attribute(inner: field_reader.FieldReader) -> terms.Attribute | None:
        found = None if callbacks.read_attribute is None else callbacks.read_attribute(EntryReader(inner))
        if found is None:
            return None
        if not isinstance(found, Attribute) or not isinstance(found._term, terms.Attribute):
            raise TypeError("`read_attribute` must return an irls.Attribute or None")
        return found._term

    def read_type(inner: field_reader.FieldReader) -> terms.Type | None:
        found = None if callbacks.read_type is None else callbacks.read_type(EntryReader(inner))
        if found is None:
            return None
        if not isinstance(found, Type) or not isinstance(found._term, terms.Type):
            raise TypeError("`read_type` must return an irls.Type or None")
        return found._term

    return Encoding(write, read_attribute, read_type)
