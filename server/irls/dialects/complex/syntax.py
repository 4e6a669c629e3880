"""The syntax that the `complex` dialect leaves to C++."""

from typing import Final

from irls.dialects.shared.clauses import type_of_kind
from irls.ir.terms.attributes import dialect_attr, float_attr
from irls.ir.terms.floats import float_bits, float_value
from irls.ir.terms.term import Attribute, Type, stripped
from irls.ir.terms.types import F64, FloatType, complex_type
from irls.specs.extension import Extension
from irls.specs.syntax_hooks import ATTRIBUTE_SYNTAX
from irls.syntax.terms import TermParser

EXTENSION: Final = Extension()


@EXTENSION.add(ATTRIBUTE_SYNTAX, "complex.number")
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
