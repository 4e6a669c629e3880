"""The `complex` dialect."""

from irls.dialects.custom.clauses import type_of_kind
from irls.dialects.extension import ATTRIBUTE_SYNTAXES
from irls.ir.attributes import dialect_attr, float_attr
from irls.ir.floats import float_bits, float_value
from irls.ir.terms import Attribute, Type, stripped
from irls.ir.types import F64, FloatType, complex_type
from irls.syntax.terms import TermParser


@ATTRIBUTE_SYNTAXES.add("complex.number")
def parse_number(p: TermParser, type_: Type | None) -> Attribute:
    """`<:f32 1.0, 2.0>`. The parts are read as `f64`, even in hexadecimal, and then rounded."""
    p.expect("<")
    p.expect(":")
    element = type_of_kind(p, FloatType, "a floating-point type")
    parts = []
    for closer in ",>":
        parts.append(float_attr(float_bits(float_value(p.float_bits(), F64), element), element))
        p.expect(closer)
    real, imaginary = parts
    pieces = ("<:", element, " ", stripped(real, True), ", ", stripped(imaginary, True), ">")
    return dialect_attr("complex", "number", pieces, {"real": real, "imag": imaginary}, complex_type(element))
