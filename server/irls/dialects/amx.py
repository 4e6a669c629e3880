"""The `amx` dialect."""

from typing import Final

from irls.dialects.shared.shapes import shape_text
from irls.ir.terms.term import Type
from irls.ir.terms.types import F32, FLOAT_TYPES, I8, I32, dialect_type
from irls.specs.extension import Extension
from irls.specs.syntax_hooks import TYPE_SYNTAX
from irls.syntax.terms import TermParser

EXTENSION: Final = Extension()

_ELEMENTS: Final = (F32, FLOAT_TYPES["f16"], FLOAT_TYPES["bf16"], I32, I8)


@EXTENSION.add(TYPE_SYNTAX, "amx.tile")
def parse_tile(p: TermParser) -> Type:
    p.expect("<")
    shape = tuple(p.dimension_list(dynamic=False))
    start = p.pos
    element = p.type()
    if element not in _ELEMENTS:
        raise p.error("a tile holds `f32`, `f16`, `bf16`, `i32` or `i8`", start, "bad-type")
    p.expect(">")
    pieces = (f"<{shape_text(shape) or 'x'}", element, ">")
    return dialect_type("amx", "tile", pieces, {"shape": shape, "elementType": element})
