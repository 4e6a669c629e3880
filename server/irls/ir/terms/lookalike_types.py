"""Types that act as a builtin function or shaped type does, but which bytecode stores in another way."""

from irls.ir.terms.term import Type, intern
from irls.ir.terms.types import DialectType, FunctionType, ShapedType


class GraphType(FunctionType):
    """The signature of a graph. It has a function type's text and no binary encoding, so no text reads as one."""

    __slots__ = ()


def graph_type(inputs: tuple[Type, ...], results: tuple[Type, ...]) -> GraphType:
    return intern(GraphType(inputs, results), (GraphType, inputs, results))


class DialectShape(ShapedType):
    """Stands for a dialect's shaped type in an attribute of elements, and nowhere else."""

    __slots__ = ("actual",)

    def __init__(self, shape: tuple[int, ...] | None, element: Type, actual: DialectType) -> None:
        super().__init__(shape, element)
        self.actual = actual


def as_shaped(type_: Type) -> ShapedType | None:
    """The type as an attribute of elements holds it, or None if it has no shape."""
    if not isinstance(type_, DialectType):
        return type_ if isinstance(type_, ShapedType) else None
    shape, element = type_.parameters.get("shape", False), type_.parameters.get("elementType")
    if not isinstance(element, Type) or not (shape is None or isinstance(shape, tuple)):
        return None
    return intern(DialectShape(shape, element, type_), (DialectShape, type_))


def actual_type(type_: ShapedType) -> Type:
    """Undoes `as_shaped`."""
    return type_.actual if isinstance(type_, DialectShape) else type_
