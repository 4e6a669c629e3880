"""The quant dialect's types, which TableGen does not describe.

Their `parameters` have the names of the C++ accessors. Scales and calibrated bounds are `f64` bit patterns.
"""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from irls.base.diagnostic import UNKNOWN_SYNTAX
from irls.ir.terms.attributes import DenseElementsAttr, float_attr
from irls.ir.terms.dense import dense_from_values, dense_values
from irls.ir.terms.floats import FORMATS, float_bits, float_value
from irls.ir.terms.term import Pieces, Term, Type, stripped
from irls.ir.terms.types import F64, DialectType, FloatType, IntegerType, dialect_type, integer_type, tensor_type
from irls.specs.extension import Extension
from irls.specs.formats.parameters import joined, parse_integer
from irls.specs.syntax_hooks import TYPE_SYNTAX
from irls.syntax.terms import TermParser

EXTENSION: Final = Extension()

SIGNED: Final = 1
WIDEST_STORAGE: Final = 32


class Storage(NamedTuple):
    flags: int
    type: IntegerType
    minimum: int
    maximum: int


def _full_range(flags: int, width: int) -> tuple[int, int]:
    return (-(1 << width - 1), (1 << width - 1) - 1) if flags & SIGNED else (0, (1 << width) - 1)


def _stored_type(
    mnemonic: str, storage: Storage, expressed: Type | None, tail: Pieces, parameters: dict[str, object]
) -> DialectType:
    text = f"<{'i' if storage.flags & SIGNED else 'u'}{storage.type.width}"
    if (storage.minimum, storage.maximum) != _full_range(storage.flags, storage.type.width):
        text += f"<{storage.minimum}:{storage.maximum}>"
    names = ("flags", "storageType", "storageTypeMin", "storageTypeMax")
    parameters = {**dict(zip(names, storage, strict=True)), "expressedType": expressed, **parameters}
    pieces = (f"{text}>",) if expressed is None else (f"{text}:", expressed, *tail, ">")
    # `si8` and `i8` print alike but are different types, so an empty piece keeps them apart.
    return dialect_type("quant", mnemonic, pieces + ("",) * (storage.type.prefix != "i"), parameters)


def _number(bits: int, type_: FloatType = F64) -> Term:
    return stripped(float_attr(bits, type_), True)


def _pair(scale: int, zero_point: int, type_: FloatType = F64) -> Pieces:
    return (_number(scale, type_), f":{zero_point}") if zero_point else (_number(scale, type_),)


def any_type(storage: Storage, expressed: Type | None) -> DialectType:
    return _stored_type("any", storage, expressed, (), {})


def calibrated_type(expressed: Type, minimum: int, maximum: int) -> DialectType:
    pieces = ("<", expressed, "<", _number(minimum), ":", _number(maximum), ">>")
    return dialect_type("quant", "calibrated", pieces, {"expressedType": expressed, "min": minimum, "max": maximum})


def uniform_type(storage: Storage, expressed: Type, scale: int, zero_point: int) -> DialectType:
    tail = (", ", *_pair(scale, zero_point))
    return _stored_type("uniform", storage, expressed, tail, {"scale": scale, "zeroPoint": zero_point})


def per_axis_type(
    storage: Storage, expressed: Type, axis: int, scales: Sequence[int], zero_points: Sequence[int]
) -> DialectType:
    pairs = [piece for pair in zip(scales, zero_points, strict=True) for piece in (",", *_pair(*pair))]
    parameters = {"quantizedDimension": axis, "scales": tuple(scales), "zeroPoints": tuple(zero_points)}
    return _stored_type("uniform", storage, expressed, (f":{axis}, {{", *pairs[1:], "}"), parameters)


def sub_channel_type(
    storage: Storage,
    expressed: FloatType,
    blocks: Sequence[tuple[int, int]],
    scales: DenseElementsAttr,
    zero_points: DenseElementsAttr,
) -> DialectType:
    """`blocks` has the size of the blocks along each quantized dimension."""
    count = scales.type.element_count() or 0
    pairs = zip(
        dense_values(scales) * (count if scales.splat else 1),
        dense_values(zero_points) * (count if zero_points.splat else 1),
        strict=True,
    )
    texts = [_pair(scale, zero_point, expressed) for scale, zero_point in pairs]
    for extent in reversed(scales.type.shape or ()):
        texts = [("{", *joined(texts[at : at + extent]), "}") for at in range(0, len(texts), extent)]
    parameters: dict[str, object] = {
        "quantizedDimensions": tuple([dimension for dimension, _ in blocks]),
        "blockSizes": tuple([size for _, size in blocks]),
        "scales": scales,
        "zeroPoints": zero_points,
    }
    sizes = ", ".join([f"{dimension}:{size}" for dimension, size in blocks])
    return _stored_type("uniform", storage, expressed, (f":{{{sizes}}}, ", *texts[0]), parameters)


def _parse_storage(p: TermParser) -> Storage:
    start = p.pos
    word = p.peek_keyword()
    if word[:1] == "u" and word[1:].isdecimal() and len(word) < 5:
        flags, type_ = 0, integer_type(int(p.keyword()[1:]))
    else:
        found = p.type()
        if not isinstance(found, IntegerType):
            # Later releases also store floats.
            raise p.error("expected a storage type such as `i8` or `u8`", start, UNKNOWN_SYNTAX)
        flags, type_ = 0 if found.prefix == "ui" else SIGNED, found
    if not 0 < type_.width <= WIDEST_STORAGE:
        raise p.error(f"a storage type has 1 to {WIDEST_STORAGE} bits", start)
    lowest, highest = minimum, maximum = _full_range(flags, type_.width)
    start = p.pos
    if p.accept("<"):
        minimum = p.integer()
        p.expect(":")
        maximum = p.integer()
        p.expect(">")
        if not lowest <= minimum < maximum <= highest:
            raise p.error(f"expected a rising range between {lowest} and {highest}", start)
    return Storage(flags, type_, minimum, maximum)


def _parse_expressed(p: TermParser) -> FloatType:
    start = p.pos
    found = p.type()
    if not isinstance(found, FloatType):
        raise p.error("the expressed type must be a float type", start)
    return found


def _parse_pair(p: TermParser, expressed: FloatType) -> tuple[int, int]:
    start = p.pos
    scale = p.float_bits()
    value = float_value(scale, F64)
    too_large = expressed.width < 64 and value > float_value(FORMATS[expressed.name].largest, expressed)
    if value <= 0 or too_large or math.isinf(value) or (expressed.width < 64 and value < float_value(1, expressed)):
        raise p.error(f"a scale must be a positive number that `{expressed.name}` can hold", start)
    return scale, parse_integer(p) if p.accept(":") else 0


def _parse_pairs(p: TermParser, expressed: FloatType, pairs: list[tuple[int, int]]) -> tuple[int, ...]:
    """Add the pairs of a nested list to `pairs`, and return its shape."""
    p.expect("{")
    p.enter()
    shapes: list[tuple[int, ...]] = []
    try:
        while not shapes or p.more("}", False):
            start = p.pos
            if p.at("{"):
                shapes.append(_parse_pairs(p, expressed, pairs))
            else:
                pairs.append(_parse_pair(p, expressed))
                shapes.append(())
            if shapes[-1] != shapes[0]:
                raise p.error("this element has another shape than the first", start)
    finally:
        p.leave()
    return (len(shapes), *shapes[0])


def _parse_at_least(p: TermParser, least: int, width: int, what: str) -> int:
    start = p.pos
    value = parse_integer(p, width)
    if value < least:
        raise p.error(f"{what} must be at least {least}", start)
    return value


@EXTENSION.add(TYPE_SYNTAX, "quant.any")
def parse_any(p: TermParser) -> Type:
    p.expect("<")
    storage = _parse_storage(p)
    expressed = _parse_expressed(p) if p.accept(":") else None
    p.expect(">")
    return any_type(storage, expressed)


@EXTENSION.add(TYPE_SYNTAX, "quant.calibrated")
def parse_calibrated(p: TermParser) -> Type:
    p.expect("<")
    expressed = _parse_expressed(p)
    start = p.pos
    p.expect("<")
    minimum = p.float_bits()
    p.expect(":")
    maximum = p.float_bits()
    p.expect(">")
    if float_value(maximum, F64) <= float_value(minimum, F64):
        raise p.error("the minimum must be below the maximum", start)
    p.expect(">")
    return calibrated_type(expressed, minimum, maximum)


@EXTENSION.add(TYPE_SYNTAX, "quant.uniform")
def parse_uniform(p: TermParser) -> Type:
    p.expect("<")
    storage = _parse_storage(p)
    p.expect(":")
    expressed = _parse_expressed(p)
    if p.accept(":"):
        found = _parse_sub_channel(p, storage, expressed) if p.at("{") else _parse_per_axis(p, storage, expressed)
    else:
        p.expect(",")
        found = uniform_type(storage, expressed, *_parse_pair(p, expressed))
    p.expect(">")
    return found


def _parse_per_axis(p: TermParser, storage: Storage, expressed: FloatType) -> DialectType:
    axis = _parse_at_least(p, 0, 32, "a dimension")
    p.expect(",")
    pairs: list[tuple[int, int]] = []
    _parse_pairs(p, expressed, pairs)
    return per_axis_type(storage, expressed, axis, [pair[0] for pair in pairs], [pair[1] for pair in pairs])


def _parse_sub_channel(p: TermParser, storage: Storage, expressed: FloatType) -> DialectType:
    p.expect("{")
    blocks: list[tuple[int, int]] = []
    while p.more("}", not blocks):
        dimension = _parse_at_least(p, 0, 32, "a dimension")
        p.expect(":")
        blocks.append((dimension, _parse_at_least(p, 1, 64, "a block size")))
    p.expect(",")
    pairs: list[tuple[int, int]] = []
    shape = _parse_pairs(p, expressed, pairs)
    narrowed = [float_bits(float_value(pair[0], F64), expressed) for pair in pairs]
    scales = dense_from_values(tensor_type(shape, expressed), narrowed)
    zero_points = dense_from_values(tensor_type(shape, storage.type), [pair[1] for pair in pairs])
    return sub_channel_type(storage, expressed, blocks, scales, zero_points)
