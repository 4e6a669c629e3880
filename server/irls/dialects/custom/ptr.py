"""The ptr dialect."""

from irls.dialects.api import OpParser, OpState
from irls.dialects.extension import INFERENCES
from irls.ir.types import ShapedType


@INFERENCES.add("ptr.ptr_add")
def infer_sum(p: OpParser, op: OpState) -> None:
    """Several offsets from one pointer make as many pointers."""
    base, offset = op.operand_types
    if isinstance(offset, ShapedType) and not isinstance(base, ShapedType):
        base = offset.with_element(base)
    op.result_types.append(base)
