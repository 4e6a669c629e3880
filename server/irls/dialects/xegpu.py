"""The `xegpu` dialect."""

from typing import Final

from irls.base.diagnostic import UNKNOWN_SYNTAX
from irls.dialects.shared.clauses import attribute_spelled, dialect_attribute
from irls.dialects.shared.index_lists import parse_index_list, print_index_list
from irls.dialects.shared.shapes import shape_text
from irls.ir.core import Op
from irls.ir.terms.attributes import DialectAttr, IntegerAttr, dialect_attr, dictionary_attr
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import I64, dialect_type
from irls.ir.type_id import attribute_kind
from irls.specs.extension import Extension
from irls.specs.formats.parameters import joined
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import (
    ATTRIBUTE_SYNTAX,
    DIRECTIVE,
    DIRECTIVE_PRINTER,
    TYPE_SYNTAX,
    OpPrinter,
    Shown,
    Slot,
)
from irls.syntax.terms import TermParser

_LAYOUT_KIND: Final = attribute_kind("xegpu.layout")
EXTENSION: Final = Extension()


@EXTENSION.add(DIRECTIVE, "xegpu.OptionalDynamicIndexList")
def parse_offsets(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    if p.at("["):
        start = p.pos
        slots[0].uses, offsets = parse_index_list(p)
        if not offsets.values:
            raise p.error("expected at least one offset", start)
        slots[1].attribute = offsets


@EXTENSION.add(DIRECTIVE_PRINTER, "xegpu.OptionalDynamicIndexList")
def print_offsets(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if shown[1].attribute is not None:
        print_index_list(out, shown[0].values, shown[1].attribute)


def _check_array_length(p: TermParser, encoding: DialectAttr, start: int) -> None:
    """MLIR may leave such an encoding out of the text, although the type differs from one without it."""
    length = encoding.parameters.get("array_length")
    if isinstance(length, IntegerAttr) and length.value == 1 and length.type is not I64:
        raise p.error("the text of a descriptor with this `array_length` is not known", start, UNKNOWN_SYNTAX)


@EXTENSION.add(TYPE_SYNTAX, "xegpu.tensor_desc")
def parse_tensor_descriptor(p: TermParser) -> Type:
    p.expect("<")
    shape = tuple(p.dimension_list())
    if not shape:
        raise p.expected("at least one dimension")
    element = p.type()
    plain = attribute_spelled(p, "#xegpu.block_tdesc_attr<>")
    encoding, layout = plain, None
    while p.more(">", False):
        start = p.pos
        found = dialect_attribute(p, "xegpu.layout", "xegpu.block_tdesc_attr", "xegpu.scatter_tdesc_attr")
        if found.type_id is _LAYOUT_KIND:
            layout = found
        else:
            _check_array_length(p, found, start)
            encoding = found
    shown = joined([(part,) for part in (element, encoding, layout) if part is not None and part is not plain])
    parameters: dict[str, object] = {"shape": shape, "elementType": element, "encoding": encoding, "layout": layout}
    return dialect_type("xegpu", "tensor_desc", (f"<{shape_text(shape)}", *shown, ">"), parameters)


@EXTENSION.add(TYPE_SYNTAX, "xegpu.mem_desc")
def parse_memory_descriptor(p: TermParser) -> Type:
    p.expect("<")
    shape = tuple(p.dimension_list(dynamic=False))
    element = p.type()
    layout = dialect_attribute(p, "xegpu.mem_layout") if p.accept(",") else None
    p.expect(">")
    pieces = (f"<{shape_text(shape) or 'x'}", *joined([(part,) for part in (element, layout) if part]), ">")
    return dialect_type("xegpu", "mem_desc", pieces, {"shape": shape, "elementType": element, "mem_layout": layout})


@EXTENSION.add(ATTRIBUTE_SYNTAX, "xegpu.mem_layout")
def parse_memory_layout(p: TermParser, type_: Type | None) -> Attribute:
    p.expect("<")
    entries: dict[str, Attribute] = {}
    while not entries or p.accept(","):
        start = p.pos
        key = p.keyword()
        if key in entries:
            raise p.error(f"`{key}` is given twice", start)
        p.expect("=")
        entries[key] = p.attribute()
    p.expect(">")
    ordered = dictionary_attr(entries)
    pieces = ("<", *joined([(f"{key} = ", value) for key, value in ordered.entries.items()]), ">")
    return dialect_attr("xegpu", "mem_layout", pieces, {"attrs": ordered})
