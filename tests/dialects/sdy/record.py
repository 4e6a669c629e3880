"""Records in a folder what jaxlib makes of the `every_op.mlir` there. It needs a Python with `jax==0.10.2`."""

import sys
from pathlib import Path

from jax._src.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir

FOLDER = Path(sys.argv[1])
MODULE = ir.Module.parse((FOLDER / "every_op.mlir").read_bytes(), make_ir_context()).operation

(FOLDER / "custom.mlir").write_text(MODULE.get_asm())
(FOLDER / "generic.mlir").write_text(MODULE.get_asm(print_generic_op_form=True))
with (FOLDER / "every_op.mlirbc").open("wb") as output:
    MODULE.write_bytecode(output)
