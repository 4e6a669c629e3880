"""The builtin types, and the forms that other dialects' types take."""

import math
from typing import Final, TypeGuard

from irls.ir.terms.affine import identity_map
from irls.ir.terms.term import Attribute, Pieces, Type, intern
from irls.ir.type_id import TypeID, type_kind

# An extent, offset or stride that is known only at run time: `?`.
DYNAMIC: Final[int] = -(2**63)


class IntegerType(Type):
    """`prefix` is `i` (signless), `si` or `ui`."""

    __slots__ = ("prefix", "width")

    def __init__(self, width: int, prefix: str) -> None:
        self.width = width
        self.prefix = prefix


def integer_type(width: int, prefix: str = "i") -> IntegerType:
    return intern(IntegerType(width, prefix), (IntegerType, width, prefix))


class IndexType(Type):
    __slots__ = ()


class NoneType(Type):
    __slots__ = ()


class UnknownType(Type):
    """Stands for a type that is hidden in opaque or broken text. It agrees with every type."""

    __slots__ = ()


class FloatType(Type):
    __slots__ = ("name", "width")

    def __init__(self, name: str, width: int) -> None:
        self.name = name
        self.width = width


class ComplexType(Type):
    __slots__ = ("element",)

    def __init__(self, element: Type) -> None:
        self.element = element


def complex_type(element: Type) -> ComplexType:
    return intern(ComplexType(element), (ComplexType, element))


class TupleType(Type):
    __slots__ = ("members",)

    def __init__(self, members: tuple[Type, ...]) -> None:
        self.members = members


def tuple_type(members: tuple[Type, ...]) -> TupleType:
    return intern(TupleType(members), (TupleType, members))


class FunctionType(Type):
    __slots__ = ("inputs", "results")

    def __init__(self, inputs: tuple[Type, ...], results: tuple[Type, ...]) -> None:
        self.inputs = inputs
        self.results = results


def function_type(inputs: tuple[Type, ...], results: tuple[Type, ...]) -> FunctionType:
    return intern(FunctionType(inputs, results), (FunctionType, inputs, results))


class ShapedType(Type):
    """`shape` is None when the type is unranked."""

    __slots__ = ("element", "shape")

    def __init__(self, shape: tuple[int, ...] | None, element: Type) -> None:
        self.shape = shape
        self.element = element

    def with_element(self, element: Type) -> "ShapedType":
        raise NotImplementedError

    def element_count(self) -> int | None:
        """The number of elements, if the shape is static."""
        if self.shape is None or DYNAMIC in self.shape:
            return None
        return math.prod(self.shape)


class TensorType(ShapedType):
    __slots__ = ("encoding",)

    def __init__(self, shape: tuple[int, ...] | None, element: Type, encoding: Attribute | None) -> None:
        super().__init__(shape, element)
        self.encoding = encoding

    def with_element(self, element: Type) -> ShapedType:
        return tensor_type(self.shape, element, self.encoding)


def tensor_type(shape: tuple[int, ...] | None, element: Type, encoding: Attribute | None = None) -> TensorType:
    return intern(TensorType(shape, element, encoding), (TensorType, shape, element, encoding))


class MemRefType(ShapedType):
    """`layout` is None for the plain identity map, and `space` for memory space 0."""

    __slots__ = ("layout", "space")

    def __init__(
        self, shape: tuple[int, ...] | None, element: Type, layout: Attribute | None, space: Attribute | None
    ) -> None:
        super().__init__(shape, element)
        self.layout = layout
        self.space = space

    def with_element(self, element: Type) -> ShapedType:
        return memref_type(self.shape, element, self.layout, self.space)


def memref_type(
    shape: tuple[int, ...] | None, element: Type, layout: Attribute | None = None, space: Attribute | None = None
) -> MemRefType:
    if shape is not None and layout is identity_map(len(shape)):
        layout = None
    return intern(MemRefType(shape, element, layout, space), (MemRefType, shape, element, layout, space))


class VectorType(ShapedType):
    """`scalable` has one flag per dimension."""

    __slots__ = ("scalable",)

    def __init__(self, shape: tuple[int, ...], element: Type, scalable: tuple[bool, ...]) -> None:
        super().__init__(shape, element)
        self.scalable = scalable

    def with_element(self, element: Type) -> ShapedType:
        return vector_type(self.shape or (), element, self.scalable)


def vector_type(shape: tuple[int, ...], element: Type, scalable: tuple[bool, ...] = ()) -> VectorType:
    scalable = scalable or (False,) * len(shape)
    return intern(VectorType(shape, element, scalable), (VectorType, shape, element, scalable))


class DialectType(Type):
    """A type whose syntax we know. Its canonical text is `mnemonic` followed by `pieces`."""

    __slots__ = ("dialect", "hand_built", "mnemonic", "parameters", "pieces", "type_id")

    def __init__(self, dialect: str, mnemonic: str, pieces: Pieces, parameters: dict[str, object]) -> None:
        self.dialect = dialect
        self.mnemonic = mnemonic
        self.pieces = pieces
        self.parameters = parameters
        self.type_id: TypeID = type_kind(f"{dialect}.{mnemonic}")
        # Whether `dialect_type` has given it out. See `Definition`.
        self.hand_built = False


def dialect_type(dialect: str, mnemonic: str, pieces: Pieces, parameters: dict[str, object]) -> DialectType:
    """For hand-written code, which is the same in every project. A pack's format goes through its `Definition`."""
    fresh = DialectType(dialect, mnemonic, pieces, parameters)
    found = intern(fresh, (fresh.type_id, pieces))
    found.hand_built = True
    return found


def is_dialect_type(term: object, kind: TypeID) -> TypeGuard[DialectType]:
    return isinstance(term, DialectType) and term.type_id is kind


class OpaqueType(Type):
    """A type kept as it was written. Not `exact` if MLIR knows the dialect and may print it otherwise."""

    __slots__ = ("body", "dialect", "exact")

    def __init__(self, dialect: str, body: str, exact: bool) -> None:
        self.dialect = dialect
        self.body = body
        self.exact = exact


def opaque_type(dialect: str, body: str, exact: bool = True) -> OpaqueType:
    return intern(OpaqueType(dialect, body, exact), (OpaqueType, dialect, body, exact))


class EncodedType(Type):
    """A bytecode entry in a binary encoding that we do not know."""

    __slots__ = ("data", "dialect")

    def __init__(self, dialect: str, data: bytes) -> None:
        self.dialect = dialect
        self.data = data


def encoded_type(dialect: str, data: bytes) -> EncodedType:
    return intern(EncodedType(dialect, data), (EncodedType, dialect, data))


INDEX: Final = IndexType()
NONE: Final = NoneType()
UNKNOWN_TYPE: Final = UnknownType()
I1: Final = integer_type(1)
I8: Final = integer_type(8)
I16: Final = integer_type(16)
I32: Final = integer_type(32)
I64: Final = integer_type(64)

_FLOAT_NAMES: Final = {
    4: "f4E2M1FN",
    6: "f6E2M3FN f6E3M2FN",
    8: "f8E5M2 f8E4M3 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ f8E4M3B11FNUZ f8E3M4 f8E8M0FNU",
    16: "bf16 f16",
    19: "tf32",
    32: "f32",
    64: "f64",
    80: "f80",
    128: "f128",
}
FLOAT_TYPES: Final = {name: FloatType(name, width) for width, names in _FLOAT_NAMES.items() for name in names.split()}
F32: Final = FLOAT_TYPES["f32"]
F64: Final = FLOAT_TYPES["f64"]


def element_type(type_: Type) -> Type:
    """The element type of a shaped type, or the type itself."""
    return type_.element if isinstance(type_, ShapedType) else type_


def extent_text(extent: int) -> str:
    """An extent, offset or stride as MLIR prints it."""
    return "?" if extent == DYNAMIC else str(extent)
