"""The raw buffer ops of the `rocdl` dialect, whose one type is that of the data."""

from typing import Final

from irls.dialects.shared.clauses import colon_type, write_list
from irls.ir.core import Op
from irls.ir.terms.types import I32, vector_type
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import OP_PRINTER, OP_SYNTAX, OpPrinter

EXTENSION: Final = Extension()

# The resource, the two offsets and the flags.
_ADDRESS: Final = (vector_type((4,), I32), I32, I32, I32)
_LOAD: Final = "rocdl.raw.buffer.load"
_WRITES: Final = tuple(
    [f"rocdl.raw.buffer.{name}" for name in ("store", "atomic.fadd", "atomic.fmax", "atomic.smax", "atomic.umin")]
)


@EXTENSION.add(OP_SYNTAX, _LOAD, *_WRITES)
def parse_raw_buffer(p: OpParser, op: OpState) -> None:
    uses = p.operands()
    data = colon_type(p)
    if op.name.name == _LOAD:
        op.result_types = [data]
        p.add_operands(op, uses, _ADDRESS)
    else:
        p.add_operands(op, uses, (data, *_ADDRESS))


@EXTENSION.add(OP_PRINTER, _LOAD, *_WRITES)
def print_raw_buffer(out: OpPrinter, op: Op) -> None:
    write_list(out, " ", op.operands)
    out.write(" : ", (op.results or op.operands)[0].type)
