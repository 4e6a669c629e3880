"""The syntax that the `bufferization` dialect leaves to C++."""

from typing import Final

from irls.dialects.shared.clauses import operand_groups, set_segments, type_of_kind, write_list
from irls.ir.core import Op
from irls.ir.terms.types import I1, INDEX, TensorType
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.properties.descriptors import OPERAND_SEGMENTS
from irls.specs.syntax_hooks import INFERENCE, OP_PRINTER, OP_SYNTAX, OpPrinter

EXTENSION: Final = Extension()


@EXTENSION.add(OP_SYNTAX, "bufferization.alloc_tensor")
def parse_alloc_tensor(p: OpParser, op: OpState) -> None:
    sizes = p.operands_in("(", ")")
    copied = []
    if p.accept_keyword("copy"):
        p.expect("(")
        copied.append(p.operand())
        p.expect(")")
    hint = []
    if p.accept_keyword("size_hint"):
        p.expect("=")
        hint.append(p.operand())
    p.attr_dict(op)
    p.expect(":")
    result = type_of_kind(p, TensorType, "a tensor type")
    op.result_types = [result]
    p.add_operands_of(op, sizes, INDEX)
    p.add_operands_of(op, copied, result)
    p.add_operands_of(op, hint, INDEX)
    set_segments(op, len(sizes), len(copied), len(hint))


@EXTENSION.add(OP_PRINTER, "bufferization.alloc_tensor")
def print_alloc_tensor(out: OpPrinter, op: Op) -> None:
    sizes, copied, hint = operand_groups(op)
    write_list(out, "(", sizes, ")")
    if copied:
        write_list(out, " copy(", copied, ")")
    if hint:
        write_list(out, " size_hint=", hint)
    out.attr_dict(op)
    out.write(" : ", op.results[0].type)


@EXTENSION.add(INFERENCE, "bufferization.dealloc")
def infer_dealloc(p: OpParser, op: OpState) -> None:
    """One condition for each retained buffer."""
    sizes = op.natives[OPERAND_SEGMENTS]
    assert isinstance(sizes, tuple)
    op.result_types = [I1] * sizes[2]
