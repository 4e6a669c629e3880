"""The words of StableHLO's specification: compatible types, bounds, quantized elements and lists of dimensions."""

from collections.abc import Iterable, Sequence
from typing import Any, Final, NamedTuple

from irls.analysis import views
from irls.analysis.static_values import compatible_shapes, constant_attribute, list_text
from irls.analysis.verifier.agreement import is_vague
from irls.analysis.verifier.rules import Invalid, Unjudged, show
from irls.ir.core import Value
from irls.ir.forms import OpForm
from irls.ir.terms.attributes import DenseElementsAttr, DialectAttr, is_dialect_attr
from irls.ir.terms.dense import dense_values
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC, ComplexType, TensorType, element_type, is_dialect_type, tensor_type
from irls.ir.type_id import attribute_kind, type_kind

Shape = tuple[int, ...]

TOKEN: Final = type_kind("stablehlo.token")
_UNIFORM: Final = type_kind("quant.uniform")
_BOUNDS: Final = attribute_kind("stablehlo.bounds")
# A longer table of integers is a splat that would take long to spell out.
_LONGEST_TABLE: Final = 2**20


class Quantized(NamedTuple):
    """`axis` is None if one scale serves the whole tensor."""

    storage: tuple[int, int]
    limits: tuple[int, int]
    expressed: Type
    axis: int | None
    scales: tuple[int, ...]
    zero_points: tuple[int, ...]


def require(condition: object, message: str) -> None:
    if not condition:
        raise Invalid(message)


def quantized(type_: Type) -> Quantized | None:
    element = element_type(type_)
    if not is_dialect_type(element, _UNIFORM):
        return None
    given: dict[str, Any] = element.parameters
    if "scale" not in given and not isinstance(given.get("scales"), tuple):
        return None
    return Quantized(
        (given["flags"], given["storageType"].width),
        (given["storageTypeMin"], given["storageTypeMax"]),
        given["expressedType"],
        given.get("quantizedDimension"),
        given.get("scales") or (given["scale"],),
        given.get("zeroPoints") or (given["zeroPoint"],),
    )


def bit_width(element: Type) -> int:
    if isinstance(element, ComplexType):
        return 2 * views.bit_width(element.element)
    return views.bit_width(element) if (found := quantized(element)) is None else found.storage[1]


def bounds(type_: Type) -> Shape:
    """The upper bounds of a tensor's dynamic sizes. Empty if it states none."""
    encoding = type_.encoding if isinstance(type_, TensorType) else None
    return views.integer_list(encoding.parameters["bounds"]) if is_dialect_attr(encoding, _BOUNDS) else ()


def largest_shape(type_: Type) -> Shape:
    """Each size, or where it is dynamic its bound, if it has one."""
    shape, limits = views.shape(type_), bounds(type_)
    return tuple([limits[axis] if size == DYNAMIC and limits else size for axis, size in enumerate(shape)])


def sizes_agree(first: int, second: int) -> bool:
    return first == second or DYNAMIC in (first, second)


def elements_agree(first: Type, second: Type) -> bool:
    """Quantized elements may differ in their scales and zero points."""
    one, other = quantized(first), quantized(second)
    if one is None or other is None:
        return element_type(first) is element_type(second)
    return one[:3] == other[:3] and (one.axis is None) == (other.axis is None)


def types_agree(first: Type, second: Type) -> bool:
    """Equal as far as both are known."""
    if is_vague(first) or is_vague(second):
        return True
    if not (isinstance(first, TensorType) and isinstance(second, TensorType)):
        return first is second
    pairs = [
        *zip(first.shape or (), bounds(second), strict=False),
        *zip(second.shape or (), bounds(first), strict=False),
    ]
    within_bounds = all(bound == DYNAMIC or size <= bound for size, bound in pairs)
    return within_bounds and compatible_shapes(first.shape, second.shape) and elements_agree(first, second)


def expect_types(what: str, actual: Sequence[Type], expected: Sequence[Type]) -> None:
    if len(actual) != len(expected) or not all(map(types_agree, actual, expected)):
        wanted, found = (", ".join(map(show, types)) or "nothing" for types in (expected, actual))
        raise Invalid(f"{what} must be {wanted}, not {found}", "type-relation")


def expect_agreeing_elements(types: Sequence[Type], exactly: bool = False) -> None:
    for other in types[1:]:
        if not elements_agree(types[0], other) or (exactly and element_type(types[0]) is not element_type(other)):
            raise Invalid(f"{show(types[0])} and {show(other)} must have the same element type", "type-relation")


def common_shape(what: str, types: Sequence[Type]) -> Shape:
    """The first one's, with which the others must agree."""
    require(types, f"expected one or more {what}")
    for other in types[1:]:
        if not compatible_shapes(views.shape(types[0]), views.shape(other)):
            raise Invalid(
                f"the {what} must have one shape, but are {show(types[0])} and {show(other)}", "type-relation"
            )
    return views.shape(types[0])


def scalar_of(type_: Type) -> TensorType:
    return tensor_type((), element_type(type_))


def reshaped(like: Type, shape: Iterable[int]) -> TensorType:
    return tensor_type(tuple(shape), element_type(like))


def without(shape: Sequence[int], *groups: Sequence[int]) -> list[int]:
    """The sizes of the dimensions that are in none of `groups`."""
    dropped = {axis for group in groups for axis in group}
    return [size for axis, size in enumerate(shape) if axis not in dropped]


def number(form: OpForm, name: str, least: int = 0) -> int:
    value = views.integer(form.get(name))
    require(value >= least, f"`{name}` must be at least {least}, but is {value}")
    return value


def dimension(form: OpForm, name: str, rank: int) -> int:
    value = views.integer(form.get(name))
    require(0 <= value < rank, f"`{name}` must be a dimension of a tensor of rank {rank}, but is {value}")
    return value


def per_dimension(form: OpForm, name: str, count: int, default: int | None = None) -> Shape:
    """A list with an entry for each of `count` dimensions. With a `default`, it may be absent or empty."""
    values = views.integers(form, name)
    if not values and default is not None:
        return (default,) * count
    require(len(values) == count, f"`{name}` must have {count} entries, but is {list_text(values)}")
    return values


def record(form: OpForm, name: str) -> dict[str, Any]:
    """The fields of an attribute such as `#stablehlo.dot<...>`."""
    stored = form.get(name)
    if not isinstance(stored, DialectAttr):
        raise Unjudged
    return stored.parameters


def table(stored: object) -> tuple[Shape, list[int]]:
    """The shape and all the elements of `dense<...>`."""
    if not isinstance(stored, DenseElementsAttr) or (count := stored.type.element_count() or 0) > _LONGEST_TABLE:
        raise Unjudged
    values = dense_values(stored)
    return views.shape(stored.type), values * count if stored.splat else values


def constant_list(value: Value) -> list[int] | None:
    stored = constant_attribute(value)
    return table(stored)[1] if isinstance(stored, DenseElementsAttr) else None
