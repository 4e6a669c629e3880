"""The ptr dialect."""

from typing import Final

from irls.ir.terms.types import ShapedType
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import INFERENCE

EXTENSION: Final = Extension()


@EXTENSION.add(INFERENCE, "ptr.ptr_add")
def infer_sum(p: OpParser, op: OpState) -> None:
    """Several offsets from one pointer make as many pointers."""
    base, offset = op.operand_types
    if isinstance(offset, ShapedType) and not isinstance(base, ShapedType):
        base = offset.with_element(base)
    op.result_types.append(base)
