"""Properties made of another: `DefaultValuedProp`, `OptionalProp`, `ArrayProp`, and segment sizes."""

from typing import Final, cast

from irls.base.diagnostic import InputError
from irls.ir.terms.attributes import UNIT, ArrayAttr, DenseArrayAttr, array_attr, dense_array_attr
from irls.ir.terms.term import Attribute, Pieces, Term
from irls.ir.terms.types import I32, integer_type
from irls.ir.type_id import token
from irls.specs.properties.descriptors import (
    UINT64_MASK,
    IntegerDescriptor,
    PropertyDescriptor,
    PropertyReader,
    PropertyWriter,
    Wording,
)
from irls.syntax.terms import TermParser

_PACKED_SEGMENTS_VERSION: Final = 6
_LAST_SPARSE_POSITION: Final = 256


class DefaultedDescriptor(PropertyDescriptor):
    """Another kind, with a default of its own."""

    def __init__(self, inner: PropertyDescriptor, default: object) -> None:
        super().__init__(inner.name, default, True)
        self.type_id = token(f"::mlir::DefaultValuedProp<{inner.name}, {default!r}>")
        self.inner = inner

    def from_attribute(self, attribute: Attribute) -> object:
        return self.inner.from_attribute(attribute)

    def to_attribute(self, value: object) -> Attribute | None:
        return self.inner.to_attribute(value)

    def starts(self, p: TermParser) -> bool:
        return self.inner.starts(p)

    def parse(self, p: TermParser) -> object:
        return self.inner.parse(p)

    def print(self, value: object) -> Pieces:
        return self.inner.print(value)

    def describe(self, value: object, wording: Wording) -> str:
        return self.inner.describe(value, wording)

    def write(self, writer: PropertyWriter, value: object) -> None:
        self.inner.write(writer, value)

    def read(self, reader: PropertyReader) -> object:
        return self.inner.read(reader)


class OptionalDescriptor(PropertyDescriptor):
    """Another kind or `none`. A present value is spelt `some<value>` unless it is `bare`."""

    def __init__(self, inner: PropertyDescriptor, bare: bool = True) -> None:
        super().__init__(f"::mlir::OptionalProp<{inner.name}>", None, True)
        self.inner = inner
        self.bare = bare

    def from_attribute(self, attribute: Attribute) -> object:
        if not isinstance(attribute, ArrayAttr) or len(attribute.elements) > 1:
            raise InputError("expected an array of one element or none")
        return self.inner.from_attribute(attribute.elements[0]) if attribute.elements else None

    def to_attribute(self, value: object) -> Attribute | None:
        inner = None if value is None else self.inner.to_attribute(value)
        return array_attr(() if inner is None else (inner,))

    def starts(self, p: TermParser) -> bool:
        return p.at_keyword("none") or (self.inner.starts(p) if self.bare else p.at_keyword("some"))

    def parse(self, p: TermParser) -> object:
        if p.accept_keyword("none"):
            return None
        if self.bare:
            return self.inner.parse(p)
        p.expect_keyword("some")
        p.expect("<")
        value = self.inner.parse(p)
        p.expect(">")
        return value

    def print(self, value: object) -> Pieces:
        if value is None:
            return ("none",)
        return self.inner.print(value) if self.bare else ("some<", *self.inner.print(value), ">")

    def describe(self, value: object, wording: Wording) -> str:
        return "none" if value is None else self.inner.describe(value, wording)

    def write(self, writer: PropertyWriter, value: object) -> None:
        writer.byte(0 if value is None else 1)
        if value is not None:
            self.inner.write(writer, value)

    def read(self, reader: PropertyReader) -> object:
        return self.inner.read(reader) if reader.byte() else None


class ArrayDescriptor(PropertyDescriptor):
    """A tuple of another kind. `dense` integers convert to `array<...>` rather than to `[...]`."""

    def __init__(self, inner: PropertyDescriptor, dense: bool = False) -> None:
        super().__init__(f"::mlir::{'Int' if dense else ''}ArrayProp<{inner.name}>", ())
        self.inner = inner
        self._dense = integer_type(inner.width) if dense and isinstance(inner, IntegerDescriptor) else None

    def from_attribute(self, attribute: Attribute) -> object:
        if self._dense is not None:
            if not isinstance(attribute, DenseArrayAttr) or attribute.element is not self._dense:
                raise InputError(f"expected `array<i{self._dense.width}: ...>`")
            return attribute.values
        if not isinstance(attribute, ArrayAttr):
            raise InputError("expected an array")
        return tuple([self.inner.from_attribute(element) for element in attribute.elements])

    def to_attribute(self, value: object) -> Attribute | None:
        if self._dense is not None:
            return dense_array_attr(self._dense, cast(tuple[int, ...], value))
        return array_attr(tuple([self.inner.to_attribute(item) or UNIT for item in cast(tuple[object, ...], value)]))

    def starts(self, p: TermParser) -> bool:
        return p.at("[")

    def parse(self, p: TermParser) -> object:
        p.expect("[")
        items: list[object] = []
        while p.more("]", not items):
            items.append(self.inner.parse(p))
        return tuple(items)

    def print(self, value: object) -> Pieces:
        pieces: list[str | Term] = []
        for item in cast(tuple[object, ...], value):
            pieces += (", ", *self.inner.print(item))
        return ("[", *pieces[1:], "]")

    def write(self, writer: PropertyWriter, value: object) -> None:
        items = cast(tuple[object, ...], value)
        writer.varint(len(items))
        for item in items:
            self.inner.write(writer, item)

    def read(self, reader: PropertyReader) -> object:
        # Each item takes a byte at least, so a false count stops at the record's end.
        return tuple([self.inner.read(reader) for _ in range(reader.varint())])


class SegmentsDescriptor(ArrayDescriptor):
    """How many operands or results each of the named groups has."""

    def __init__(self, groups: tuple[str, ...], of_results: bool) -> None:
        super().__init__(IntegerDescriptor(32), dense=True)
        self.default = (0,) * len(groups)
        self.groups = groups
        self.of_results = of_results

    def from_attribute(self, attribute: Attribute) -> object:
        if not isinstance(attribute, DenseArrayAttr) or attribute.element is not I32:
            raise InputError("expected `array<i32: ...>`")
        if len(attribute.values) != len(self.groups):
            raise InputError(f"expected {len(self.groups)} sizes, but found {len(attribute.values)}")
        return attribute.values

    def describe(self, value: object, wording: Wording) -> str:
        sizes = cast(tuple[int, ...], value)
        names = wording.results if self.of_results else wording.operands
        if len(names) != sum(sizes) or min(sizes, default=0) < 0:
            return str(list(sizes))
        parts: list[str] = []
        start = 0
        for group, size in zip(self.groups, sizes, strict=True):
            shown = " ".join(names[start : start + min(size, 8)]) + (" ..." if size > 8 else "")
            parts.append(f"{group} {shown}" if size else f"no {group}")
            start += size
        return f"{list(sizes)}: {', '.join(parts)}"

    def write(self, writer: PropertyWriter, value: object) -> None:
        sizes = cast(tuple[int, ...], value)
        if writer.version < _PACKED_SEGMENTS_VERSION:
            writer.attribute(dense_array_attr(I32, sizes))
            return
        used = [position for position, size in enumerate(sizes) if size]
        if len(used) > len(sizes) // 2 or (used and used[-1] > _LAST_SPARSE_POSITION):
            writer.varint(len(sizes) * 2)
            for size in sizes:
                writer.varint(size & UINT64_MASK)
            return
        writer.varint(len(used) * 2 + 1)
        if used:
            bits = used[-1].bit_length()
            writer.varint(bits)
            for position in used:
                writer.varint((sizes[position] << bits | position) & UINT64_MASK)

    def read(self, reader: PropertyReader) -> object:
        if reader.version < _PACKED_SEGMENTS_VERSION:
            return self.from_attribute(reader.attribute())
        count, sparse = divmod(reader.varint(), 2)
        sizes = [0] * len(self.groups)
        bits = reader.varint() if sparse and count else 0
        if count > len(sizes) or bits > 9:
            raise InputError(f"expected at most {len(sizes)} sizes")
        for position in range(count):
            size = reader.varint()
            if sparse:
                size, position = divmod(size, 1 << bits)
            if position >= len(sizes) or size >> 31:
                raise InputError(f"expected {len(sizes)} sizes of 32 bits")
            sizes[position] = size
        return tuple(sizes)
