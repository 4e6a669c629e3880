"""The builtin attributes, and the forms that other dialects' attributes take."""

from typing import Final, TypeGuard

from irls.ir.terms.term import Attribute, Pieces, Type, intern
from irls.ir.terms.types import I1, I64, FloatType, IntegerType, ShapedType
from irls.ir.type_id import TypeID, attribute_kind


class UnitAttr(Attribute):
    __slots__ = ()


class IntegerAttr(Attribute):
    """`value` is signed, except for unsigned types and `i1`. Booleans are `i1` integers."""

    __slots__ = ("type", "value")

    def __init__(self, value: int, type: Type) -> None:
        self.value = value
        self.type = type


def integer_attr(value: int, type: Type = I64) -> IntegerAttr:
    """Wrap `value` to the width of `type`, so that `255 : i8` is `-1 : i8`."""
    width = type.width if isinstance(type, IntegerType) else 64
    unsigned = type is I1 or (isinstance(type, IntegerType) and type.prefix == "ui")
    if value.bit_length() >= width or (unsigned and value < 0):
        value &= (1 << width) - 1
        if not unsigned and width and value >> (width - 1):
            value -= 1 << width
    return intern(IntegerAttr(value, type), (IntegerAttr, value, type))


class FloatAttr(Attribute):
    """Held as its bit pattern, which keeps NaN payloads and the two zeros apart."""

    __slots__ = ("bits", "type")

    def __init__(self, bits: int, type: FloatType) -> None:
        self.bits = bits
        self.type = type


def float_attr(bits: int, type: FloatType) -> FloatAttr:
    return intern(FloatAttr(bits, type), (FloatAttr, bits, type))


class StringAttr(Attribute):
    """`value` holds bytes that are not UTF-8 as surrogate escapes; see `string_bytes`."""

    __slots__ = ("type", "value")

    def __init__(self, value: str, type: Type | None) -> None:
        self.value = value
        self.type = type


def string_attr(value: str, type: Type | None = None) -> StringAttr:
    return intern(StringAttr(value, type), (StringAttr, value, type))


def string_bytes(value: str) -> bytes:
    return value.encode("utf-8", "surrogateescape")


class TypeAttr(Attribute):
    __slots__ = ("value",)

    def __init__(self, value: Type) -> None:
        self.value = value


def type_attr(value: Type) -> TypeAttr:
    return intern(TypeAttr(value), (TypeAttr, value))


class ArrayAttr(Attribute):
    __slots__ = ("elements",)

    def __init__(self, elements: tuple[Attribute, ...]) -> None:
        self.elements = elements


def array_attr(elements: tuple[Attribute, ...]) -> ArrayAttr:
    return intern(ArrayAttr(elements), (ArrayAttr, elements))


class DictionaryAttr(Attribute):
    """`entries` is in MLIR's order: by the bytes of each key."""

    __slots__ = ("entries",)

    def __init__(self, entries: dict[str, Attribute]) -> None:
        self.entries = entries


def dictionary_attr(entries: dict[str, Attribute]) -> DictionaryAttr:
    keys = list(entries)
    if len(keys) > 1:
        keys.sort(key=None if "".join(keys).isascii() else string_bytes)
    ordered: dict[str, Attribute] = {}
    fields: list[object] = [DictionaryAttr]
    for key in keys:
        value = ordered[key] = entries[key]
        fields.append(key)
        fields.append(value)
    return intern(DictionaryAttr(ordered), tuple(fields))


class SymbolRefAttr(Attribute):
    __slots__ = ("nested", "root")

    def __init__(self, root: str, nested: tuple[str, ...]) -> None:
        self.root = root
        self.nested = nested


def symbol_ref_attr(root: str, nested: tuple[str, ...] = ()) -> SymbolRefAttr:
    return intern(SymbolRefAttr(root, nested), (SymbolRefAttr, root, nested))


class DenseArrayAttr(Attribute):
    """`array<...>`. Integers are as in `IntegerAttr`, and floats are bit patterns."""

    __slots__ = ("element", "values")

    def __init__(self, element: Type, values: tuple[int, ...]) -> None:
        self.element = element
        self.values = values


def dense_array_attr(element: Type, values: tuple[int, ...]) -> DenseArrayAttr:
    return intern(DenseArrayAttr(element, values), (DenseArrayAttr, element, values))


class DenseElementsAttr(Attribute):
    """`data` is the payload as bytecode stores it: one element if `splat`, and `i1` packed as bits."""

    __slots__ = ("data", "splat", "type")

    def __init__(self, type: ShapedType, data: bytes | memoryview, splat: bool) -> None:
        self.type = type
        self.data = data
        self.splat = splat


def dense_elements_attr(type: ShapedType, data: bytes | memoryview, splat: bool) -> DenseElementsAttr:
    return intern(DenseElementsAttr(type, data, splat), (DenseElementsAttr, type, data, splat))


class DenseStringsAttr(Attribute):
    """A splat holds one value."""

    __slots__ = ("type", "values")

    def __init__(self, type: ShapedType, values: tuple[str, ...]) -> None:
        self.type = type
        self.values = values


def dense_strings_attr(type: ShapedType, values: tuple[str, ...]) -> DenseStringsAttr:
    return intern(DenseStringsAttr(type, values), (DenseStringsAttr, type, values))


class DenseResourceAttr(Attribute):
    __slots__ = ("key", "type")

    def __init__(self, type: ShapedType, key: str) -> None:
        self.type = type
        self.key = key


def dense_resource_attr(type: ShapedType, key: str) -> DenseResourceAttr:
    return intern(DenseResourceAttr(type, key), (DenseResourceAttr, type, key))


class SparseElementsAttr(Attribute):
    __slots__ = ("indices", "type", "values")

    def __init__(self, type: ShapedType, indices: DenseElementsAttr, values: Attribute) -> None:
        self.type = type
        self.indices = indices
        self.values = values


def sparse_elements_attr(type: ShapedType, indices: DenseElementsAttr, values: Attribute) -> SparseElementsAttr:
    return intern(SparseElementsAttr(type, indices, values), (SparseElementsAttr, type, indices, values))


class StridedLayoutAttr(Attribute):
    __slots__ = ("offset", "strides")

    def __init__(self, strides: tuple[int, ...], offset: int) -> None:
        self.strides = strides
        self.offset = offset


def strided_layout_attr(strides: tuple[int, ...], offset: int) -> StridedLayoutAttr:
    return intern(StridedLayoutAttr(strides, offset), (StridedLayoutAttr, strides, offset))


class DistinctAttr(Attribute):
    """`number` tells it from the others in its file; printers number them afresh."""

    __slots__ = ("number", "referenced")

    def __init__(self, number: int, referenced: Attribute) -> None:
        self.number = number
        self.referenced = referenced


def distinct_attr(number: int, referenced: Attribute) -> DistinctAttr:
    return intern(DistinctAttr(number, referenced), (DistinctAttr, number, referenced))


class DialectAttr(Attribute):
    """An attribute whose syntax we know. Its canonical text is `mnemonic`, `pieces` and any `: type`."""

    __slots__ = ("dialect", "hand_built", "mnemonic", "parameters", "pieces", "type", "type_id")

    def __init__(
        self, dialect: str, mnemonic: str, pieces: Pieces, parameters: dict[str, object], type: Type | None
    ) -> None:
        self.dialect = dialect
        self.mnemonic = mnemonic
        self.pieces = pieces
        self.parameters = parameters
        self.type = type
        self.type_id: TypeID = attribute_kind(f"{dialect}.{mnemonic}")
        # Whether `dialect_attr` has given it out. See `Definition`.
        self.hand_built = False


def dialect_attr(
    dialect: str, mnemonic: str, pieces: Pieces, parameters: dict[str, object], type: Type | None = None
) -> DialectAttr:
    """For hand-written code, as `dialect_type` is."""
    fresh = DialectAttr(dialect, mnemonic, pieces, parameters, type)
    found = intern(fresh, (fresh.type_id, pieces, type))
    found.hand_built = True
    return found


def is_dialect_attr(term: object, kind: TypeID) -> TypeGuard[DialectAttr]:
    return isinstance(term, DialectAttr) and term.type_id is kind


def unwrapped(attribute: object) -> object:
    """A dialect that keeps its attributes stable, such as `vhlo`, wraps a `value` in one of its own."""
    if isinstance(attribute, DialectAttr) and len(attribute.parameters) == 1:
        return attribute.parameters.get("value", attribute)
    return attribute


def string_in(attribute: object) -> str | None:
    """The text of a string, wrapped or not."""
    value = unwrapped(attribute)
    return value.value if isinstance(value, StringAttr) else value if isinstance(value, str) else None


class OpaqueAttr(Attribute):
    """An attribute kept as it was written. Not `exact` if MLIR knows the dialect and may print it otherwise."""

    __slots__ = ("body", "dialect", "exact", "type")

    def __init__(self, dialect: str, body: str, type: Type | None, exact: bool) -> None:
        self.dialect = dialect
        self.body = body
        self.type = type
        self.exact = exact


def opaque_attr(dialect: str, body: str, type: Type | None = None, exact: bool = True) -> OpaqueAttr:
    return intern(OpaqueAttr(dialect, body, type, exact), (OpaqueAttr, dialect, body, type, exact))


class EncodedAttr(Attribute):
    """A bytecode entry in a binary encoding that we do not know."""

    __slots__ = ("data", "dialect")

    def __init__(self, dialect: str, data: bytes) -> None:
        self.dialect = dialect
        self.data = data


def encoded_attr(dialect: str, data: bytes) -> EncodedAttr:
    return intern(EncodedAttr(dialect, data), (EncodedAttr, dialect, data))


UNIT: Final = UnitAttr()
TRUE: Final = integer_attr(1, I1)
FALSE: Final = integer_attr(0, I1)
EMPTY_DICTIONARY: Final = dictionary_attr({})
