"""The shard dialect."""

from irls.dialects.api import OpParser, OpState
from irls.dialects.custom.clauses import required
from irls.dialects.extension import DIRECTIVE_PRINTERS, DIRECTIVES, PARAMETER_SYNTAXES, OpPrinter, Shown, Slot
from irls.dialects.term_formats_parameters import bare_array_text, parse_bare_array
from irls.ir.attributes import DenseArrayAttr, dense_array_attr
from irls.ir.core import Op
from irls.ir.terms import Pieces
from irls.ir.types import I16, I64, extent_text
from irls.syntax.terms import TermParser


@DIRECTIVES.add("shard.DimensionList")
def parse_grid_shape(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    """`2x?x4`, or `[]` for no dimensions."""
    extents: list[int] = []
    if p.accept("["):
        p.expect("]")
    else:
        extents = p.dimension_list(trailing_x=False)
        if not extents:
            raise p.expected("a shape such as `2x4`")
    slots[0].attribute = dense_array_attr(I64, tuple(extents))


@DIRECTIVE_PRINTERS.add("shard.DimensionList")
def print_grid_shape(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    extents = required(shown[0].attribute, DenseArrayAttr).values
    out.write("x".join([extent_text(extent) for extent in extents]) or "[]")


@PARAMETER_SYNTAXES.add("shard.axisarray:axes")
def parse_axes(p: TermParser) -> tuple[object, Pieces]:
    groups: list[DenseArrayAttr] = []
    while not groups or p.accept(","):
        start = p.pos
        group = parse_bare_array(p, I16)
        if not isinstance(group, DenseArrayAttr) or group.element is not I16:
            raise p.error("expected a list of axes such as `[0, 1]`", start)
        groups.append(group)
    return tuple(groups), (", ".join([bare_array_text(group) for group in groups]),)
