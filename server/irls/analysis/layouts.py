"""The strides and offset of a memref, and those that views of it get."""

from collections.abc import Sequence
from typing import NamedTuple

from irls.analysis.static_values import add, compatible_shapes, merge_extents, multiply
from irls.analysis.verifier.rules import Unjudged
from irls.ir.terms.affine import AffineBinary, AffineDim, AffineExpr, AffineMapAttr
from irls.ir.terms.affine_algebra import evaluate, is_symbolic
from irls.ir.terms.attributes import StridedLayoutAttr, strided_layout_attr
from irls.ir.terms.types import DYNAMIC, MemRefType, memref_type


class Strided(NamedTuple):
    strides: tuple[int, ...]
    offset: int

    def of(self, shape: Sequence[int], like: MemRefType) -> MemRefType:
        """A memref with this layout, and the element type and memory space of `like`."""
        return memref_type(tuple(shape), like.element, strided_layout_attr(self.strides, self.offset), like.space)


def strided(type_: MemRefType) -> Strided | None:
    """None if the layout is not strided. Raises `Unjudged` if only MLIR could tell."""
    shape, layout = type_.shape, type_.layout
    if shape is None:
        raise Unjudged
    if layout is None:
        strides: list[int] = []
        running = 1
        for extent in shape[::-1]:
            strides.append(running)
            # MLIR gives up on the outer strides of an empty memref.
            running = multiply(running, extent) if extent > 0 else DYNAMIC
        return Strided(tuple(strides[::-1]), 0)
    if isinstance(layout, StridedLayoutAttr):
        return Strided(layout.strides, layout.offset)
    if not isinstance(layout, AffineMapAttr) or layout.dims != len(shape):
        raise Unjudged
    if len(layout.results) != 1:
        if layout.symbols or not layout.results:
            raise Unjudged
        return None
    return _linear(layout.results[0], len(shape))


def _value(expr: AffineExpr) -> int:
    number = evaluate(expr, (), ())
    return DYNAMIC if number is None else number


def _linear(expr: AffineExpr, rank: int) -> Strided:
    strides = [0] * rank
    offset = 0
    pending = [(expr, 1)]
    while pending:
        expr, factor = pending.pop()
        if isinstance(expr, AffineDim):
            strides[expr.position] = add(strides[expr.position], factor)
        elif is_symbolic(expr):
            offset = add(offset, multiply(factor, _value(expr)))
        elif isinstance(expr, AffineBinary) and expr.operator == "+":
            pending += [(expr.left, factor), (expr.right, factor)]
        elif isinstance(expr, AffineBinary) and expr.operator == "*":
            scale, rest = (expr.left, expr.right) if is_symbolic(expr.left) else (expr.right, expr.left)
            pending.append((rest, multiply(factor, _value(scale))))
        else:
            # MLIR simplifies first, which may remove a division.
            raise Unjudged
    return Strided(tuple(strides), offset)


def cast_conflict(source: MemRefType, result: MemRefType) -> str:
    """Why `memref.cast` cannot turn one into the other, or nothing if it can."""
    if source.element is not result.element:
        return "their element types differ"
    if source.space is not result.space:
        return "their memory spaces differ"
    if source.shape is None and result.shape is None:
        return "one of them must be ranked"
    if not compatible_shapes(source.shape, result.shape):
        return "their shapes conflict"
    if source.shape is None or result.shape is None or source.layout is result.layout:
        return ""
    before, after = strided(source), strided(result)
    if before is None or after is None:
        return "layouts that differ must both be strided"
    if merge_extents(before.offset, after.offset) is None:
        return "their offsets conflict"
    for axis, stride in enumerate(before.strides):
        if merge_extents(stride, after.strides[axis]) is None and 1 not in (source.shape[axis], result.shape[axis]):
            return "their strides conflict"
    return ""


def sliced(source: Strided, offsets: Sequence[int], steps: Sequence[int]) -> Strided:
    """The layout of a subview, before any dimension is dropped."""
    offset = source.offset
    for start, stride in zip(offsets, source.strides, strict=True):
        offset = add(offset, multiply(start, stride))
    return Strided(tuple([multiply(a, b) for a, b in zip(source.strides, steps, strict=True)]), offset)


def expanded(source: Strided, groups: list[tuple[int, ...]], shape: tuple[int, ...]) -> Strided:
    strides = [1] * len(shape)
    for group, stride in zip(groups, source.strides, strict=True):
        for axis in group[::-1]:
            strides[axis] = stride
            stride = multiply(stride, shape[axis])
    return Strided(tuple(strides), source.offset)


def collapsed(source: Strided, groups: list[tuple[int, ...]], shape: tuple[int, ...]) -> Strided | None:
    """None if the dimensions of a group are known not to be contiguous."""
    strides: list[int] = []
    for group in groups:
        inner = len(group) - 1
        while inner and shape[group[inner]] == 1:
            inner -= 1
        # A dynamic extent may be 1 at run time, and then its stride means nothing.
        stride = DYNAMIC if inner and shape[group[inner]] == DYNAMIC else source.strides[group[inner]]
        strides.append(stride)
        for axis in group[:0:-1]:
            stride = multiply(stride, shape[axis])
            outer = source.strides[axis - 1]
            if shape[axis - 1] != 1 and DYNAMIC not in (stride, outer) and stride != outer:
                return None
    return Strided(tuple(strides), source.offset)
