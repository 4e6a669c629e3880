"""The `custom<>` directives that MLIR offers to every dialect."""

from typing import Final

from irls.dialects.shared.clauses import required
from irls.dialects.shared.index_lists import mixed_entries, parse_index_list
from irls.ir.core import Op
from irls.ir.terms.attributes import DenseArrayAttr, dense_array_attr
from irls.ir.terms.types import I1, I64, extent_text
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, OpPrinter, Shown, Slot

EXTENSION: Final = Extension()


def _brackets(last_argument: str) -> str:
    return "()" if last_argument.endswith("Paren") else "[]"


@EXTENSION.add(DIRECTIVE, "DynamicIndexList")
def parse_dynamic_index_list(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    """A third variable records which entries are scalable: in brackets of their own."""
    scalable: list[int] = []
    slots[0].uses, slots[1].attribute = parse_index_list(p, _brackets(slots[-1].name), scalable)
    if len(slots) > 2 and slots[2].name.isidentifier():
        slots[2].attribute = dense_array_attr(I1, tuple(scalable))


@EXTENSION.add(DIRECTIVE_PRINTER, "DynamicIndexList")
def print_dynamic_index_list(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    marks = shown[2].attribute if len(shown) > 2 else None
    scalable = marks.values if isinstance(marks, DenseArrayAttr) else ()
    brackets = _brackets(shown[-1].name)
    out.write(brackets[0])
    for index, entry in enumerate(mixed_entries(shown[0].values, shown[1].attribute)):
        marked = index < len(scalable) and scalable[index]
        out.write(", " if index else "", "[" if marked else "", entry, "]" if marked else "")
    out.write(brackets[1])


@EXTENSION.add(DIRECTIVE, "DimensionList")
def parse_dimension_list(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    """`2x?x4`, or `[]` for no dimensions."""
    extents: list[int] = []
    if p.accept("["):
        p.expect("]")
    else:
        extents = p.dimension_list(trailing_x=False)
        if not extents:
            raise p.expected("a shape such as `2x4`")
    slots[0].attribute = dense_array_attr(I64, tuple(extents))


@EXTENSION.add(DIRECTIVE_PRINTER, "DimensionList")
def print_dimension_list(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    extents = required(shown[0].attribute, DenseArrayAttr).values
    out.write("x".join([extent_text(extent) for extent in extents]) or "[]")
