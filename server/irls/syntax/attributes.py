"""The builtin attributes that start with a keyword and have a body: elements, arrays, layouts and `distinct`."""

from irls.ir.terms.attributes import UNIT, dense_resource_attr, distinct_attr, strided_layout_attr
from irls.ir.terms.dense import scalar_width
from irls.ir.terms.lookalike_types import as_shaped
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import DYNAMIC, ShapedType
from irls.syntax import dense, numbers, peg
from irls.syntax.nesting import NestingParser


def parse_dense_array(p: NestingParser) -> Attribute:
    p.keyword()
    p.expect("<")
    start = p.pos
    element = p.type()
    width = scalar_width(element)
    if not numbers.is_scalar(element) or (width != 1 and width % 8):
        raise p.error("the elements of `array` must be `i1`, or numbers of whole bytes", start, "bad-type")
    return dense.dense_array(p, element)


def parse_elements(p: NestingParser, keyword: str, type_: Type | None) -> Attribute:
    start = p.pos
    if keyword == "sparse":
        parts = peg.match("attributes", "sparse_body", p, p.inner_term)
        found = [part.value for part in parts if isinstance(part.value, dense.Literal)]
        indices, values = found or [dense.Literal(start), dense.Literal(start)]
        return dense.sparse_attribute(p.text, indices, values, _elements_type(p, type_, start, True))
    p.keyword()
    p.expect("<")
    if keyword == "dense_resource":
        key = p.keyword_or_string()
        p.expect(">")
        return dense_resource_attr(_elements_type(p, type_, start, False), key)
    literal = dense.Literal(p.pos) if p.at(">") else dense.scan_literal(p)
    p.expect(">")
    return dense.dense_attribute(p.text, literal, _elements_type(p, type_, start, True))


def _elements_type(p: NestingParser, type_: Type | None, start: int, static: bool) -> ShapedType:
    if type_ is None:
        p.expect(":")
        start = p.pos
        type_ = p.type()
    shaped = as_shaped(type_)
    if shaped is None:
        raise p.error("these elements need a tensor, vector or memref type", start, "bad-type")
    if static and (shaped.shape is None or DYNAMIC in shaped.shape):
        raise p.error("these elements need a type with a static shape", start, "bad-type")
    return shaped


def parse_strided_layout(p: NestingParser) -> Attribute:
    values: list[int] = []
    parts = peg.match("attributes", "strided_layout", p, p.inner_term)
    for part in parts:
        digits = part.children[-1]
        if digits.rule == "question":
            values.append(DYNAMIC)
        else:
            value = numbers.bounded_integer(p.text, digits.start, digits.end, 63, "a stride or offset")
            values.append(-value if len(part.children) > 1 else value)
    has_offset = bool(parts) and "]" not in p.text[parts[-1].end : p.end]
    return strided_layout_attr(tuple(values[:-1] if has_offset else values), values[-1] if has_offset else 0)


def parse_distinct(p: NestingParser, type_: Type | None) -> Attribute:
    parts = peg.match("attributes", "distinct", p, lambda _: p.optional_attribute(type_))
    number = numbers.bounded_integer(p.text, parts[0].start, parts[0].end, 64, "this number")
    referenced = parts[-1].value
    return distinct_attr(number, referenced if isinstance(referenced, Attribute) else UNIT)
