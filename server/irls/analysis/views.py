"""Reads an op's operands and attributes by their TableGen names, as its generated C++ accessors would.

Each function raises `Unjudged` if the op is not as asked, so a check need not guard its reads.
"""

from irls.analysis.static_values import MixedEntry, merge
from irls.analysis.verifier.rules import Unjudged
from irls.ir.core import Op, Region, Value
from irls.ir.forms import OpForm, cached_per_form
from irls.ir.terms.affine import AffineDim, AffineMapAttr
from irls.ir.terms.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    DialectAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import (
    INDEX,
    DialectType,
    FloatType,
    IntegerType,
    MemRefType,
    ShapedType,
    TensorType,
    VectorType,
)
from irls.specs.spec import OpSpec


@cached_per_form
def _segments(form: OpForm) -> list[range] | None:
    return form.name.operand_groups(form) if isinstance(form.name, OpSpec) else None


def positions(form: OpForm, name: str) -> range:
    """Where the operands called `name` are."""
    spec = form.name
    if isinstance(spec, OpSpec) and not form.opaque:
        groups = _segments(form) if spec.operand_segments else spec.operand_groups(form)
        for index, operand in enumerate(spec.operands):
            if groups is not None and operand.name == name:
                return groups[index]
    raise Unjudged


def operands(op: Op, name: str) -> tuple[Value, ...]:
    group = positions(op.form, name)
    return op.operands[group.start : group.stop]


def operand_types(form: OpForm, name: str) -> tuple[Type, ...]:
    group = positions(form, name)
    return form.operand_types[group.start : group.stop]


def operand_type(form: OpForm, name: str) -> Type:
    return only(operand_types(form, name))


def only(types: tuple[Type, ...]) -> Type:
    if len(types) != 1:
        raise Unjudged
    return types[0]


def result_type(form: OpForm) -> Type:
    return only(form.result_types)


def shaped(type_: Type) -> ShapedType:
    if not isinstance(type_, ShapedType):
        raise Unjudged
    return type_


def shape(type_: Type) -> tuple[int, ...]:
    extents = shaped(type_).shape
    if extents is None:
        raise Unjudged
    return extents


def rank(type_: Type) -> int:
    return len(shape(type_))


def memref(type_: Type) -> MemRefType:
    if not isinstance(type_, MemRefType):
        raise Unjudged
    return type_


def tensor(type_: Type) -> TensorType:
    if not isinstance(type_, TensorType):
        raise Unjudged
    return type_


def vector(type_: Type) -> VectorType:
    if not isinstance(type_, VectorType):
        raise Unjudged
    return type_


def bit_width(type_: Type) -> int:
    """An `index` has the 64 bits that it has without a data layout."""
    if type_ is INDEX:
        return 64
    if not isinstance(type_, (IntegerType, FloatType)):
        raise Unjudged
    return type_.width


def integer_list(stored: object) -> tuple[int, ...]:
    """`array<i64: ...>`, `[1, 2]` or a native list."""
    if isinstance(stored, DenseArrayAttr):
        return stored.values
    if isinstance(stored, ArrayAttr):
        stored = stored.elements
    if not isinstance(stored, tuple):
        raise Unjudged
    return tuple([integer(element) for element in stored])


def integers(form: OpForm, name: str) -> tuple[int, ...]:
    """A list of integers, which is empty if the attribute is absent."""
    stored = form.get(name)
    return () if stored is None else integer_list(stored)


def integer(stored: object) -> int:
    """An integer attribute, a native integer, or the value of an enum attribute."""
    if isinstance(stored, DialectAttr) and len(stored.parameters) == 1:
        stored = next(iter(stored.parameters.values()))
    if isinstance(stored, IntegerAttr):
        return stored.value
    if isinstance(stored, int):
        return stored
    raise Unjudged


def enum_case(stored: object) -> str:
    """The keyword of an enum attribute such as `#vector.kind<add>`."""
    if isinstance(stored, StringAttr):
        return stored.value
    if not isinstance(stored, DialectAttr):
        raise Unjudged
    return "".join([piece for piece in stored.pieces if isinstance(piece, str)]).strip("<> ")


def elements(stored: object) -> tuple[Attribute, ...]:
    if not isinstance(stored, ArrayAttr):
        raise Unjudged
    return stored.elements


def map_of(stored: object) -> AffineMapAttr:
    if not isinstance(stored, AffineMapAttr):
        raise Unjudged
    return stored


def dimensions(map_: AffineMapAttr) -> tuple[int, ...]:
    """The dimension that each result is, or -1 where it is any other expression."""
    return tuple([result.position if isinstance(result, AffineDim) else -1 for result in map_.results])


def held_type(stored: object) -> Type:
    if not isinstance(stored, TypeAttr):
        raise Unjudged
    return stored.value


def inner_type(type_: Type, parameter: str) -> Type:
    """A type that a dialect's type holds."""
    found = type_.parameters.get(parameter) if isinstance(type_, DialectType) else None
    if not isinstance(found, Type):
        raise Unjudged
    return found


def reference(stored: object) -> SymbolRefAttr:
    if not isinstance(stored, SymbolRefAttr):
        raise Unjudged
    return stored


def parent(op: Op) -> Op:
    owner = op.parent_op
    if owner is None or owner.form.opaque:
        raise Unjudged
    return owner


def ancestor(op: Op, name: str) -> Op:
    """The nearest op of this name around `op`."""
    owner = parent(op)
    while owner.name != name:
        owner = parent(owner)
    return owner


def argument_types(region: Region) -> tuple[Type, ...]:
    entry = region.entry
    if entry is None:
        raise Unjudged
    return tuple([argument.type for argument in entry.arguments])


def mixed_list(op: Op, static: str, dynamic: str) -> list[MixedEntry]:
    """A list such as `[%i, 4]`, from the attribute `static` and the operands called `dynamic`."""
    entries = merge(integers(op.form, static), operands(op, dynamic))
    if entries is None:
        raise Unjudged
    return entries
