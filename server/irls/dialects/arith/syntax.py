"""The syntax that the `arith` dialect leaves to C++."""

from typing import Final

from irls.dialects.shared.clauses import colon_type, counted_operands, write_list
from irls.ir.core import Op
from irls.ir.terms.term import Type
from irls.ir.terms.types import I1
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import OP_PRINTER, OP_SYNTAX, OpPrinter

EXTENSION: Final = Extension()


@EXTENSION.add(OP_SYNTAX, "arith.select")
def parse_select(p: OpParser, op: OpState) -> None:
    uses = counted_operands(p, 3)
    p.attr_dict(op)
    condition: Type = I1
    result = colon_type(p)
    if p.accept(","):
        condition, result = result, p.type()
    p.add_operands(op, uses, (condition, result, result))
    op.result_types = [result]


@EXTENSION.add(OP_PRINTER, "arith.select")
def print_select(out: OpPrinter, op: Op) -> None:
    write_list(out, " ", op.operands)
    out.attr_dict(op)
    condition, result = op.operands[0].type, op.results[0].type
    write_list(out, " : ", (result,) if condition is I1 else (condition, result))
