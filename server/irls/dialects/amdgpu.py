"""The `amdgpu` dialect."""

from typing import Final

from irls.dialects.shared.clauses import required
from irls.ir.core import Op
from irls.ir.terms.attributes import IntegerAttr, integer_attr
from irls.ir.terms.types import I32
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, OpPrinter, Shown, Slot

EXTENSION: Final = Extension()


@EXTENSION.add(DIRECTIVE, "amdgpu.MNKDimensionList")
def parse_dimensions(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    start = p.pos
    extents = p.dimension_list(dynamic=False, trailing_x=False)
    if len(extents) != len(slots):
        raise p.error("expected three dimensions, such as `16x16x4`", start if extents else -1)
    for slot, extent in zip(slots, extents, strict=True):
        slot.attribute = integer_attr(extent, I32)


@EXTENSION.add(DIRECTIVE_PRINTER, "amdgpu.MNKDimensionList")
def print_dimensions(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write("x".join([str(required(extent.attribute, IntegerAttr).value) for extent in shown]))
