"""The directives that MLIR offers to every dialect."""

from irls.dialects.api import OpParser, OpState
from irls.dialects.custom.index_lists import parse_index_list, print_index_list
from irls.dialects.extension import DIRECTIVE_PRINTERS, DIRECTIVES, OpPrinter, Shown, Slot
from irls.ir.core import Op


def _brackets(last_argument: str) -> str:
    return "()" if last_argument.endswith("Paren") else "[]"


@DIRECTIVES.add("DynamicIndexList")
def parse_dynamic_index_list(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    slots[0].uses, slots[1].attribute = parse_index_list(p, _brackets(slots[-1].name))


@DIRECTIVE_PRINTERS.add("DynamicIndexList")
def print_dynamic_index_list(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    print_index_list(out, shown[0].values, shown[1].attribute, _brackets(shown[-1].name))
