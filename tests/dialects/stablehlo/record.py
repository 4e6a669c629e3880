"""Records in a folder what jaxlib makes of the `generic.mlir` there. It needs a Python with `jax==0.10.2`."""

import sys
from pathlib import Path

from jax._src.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

FOLDER = Path(sys.argv[1])
CONTEXT = make_ir_context()


def parsed(name):
    return ir.Module.parse((FOLDER / name).read_bytes(), CONTEXT)


def write_bytecode(source, name):
    with (FOLDER / name).open("wb") as output:
        parsed(source).operation.write_bytecode(output)


(FOLDER / "custom.mlir").write_text(parsed("generic.mlir").operation.get_asm())
write_bytecode("generic.mlir", "generic.mlirbc")
write_bytecode("custom.mlir", "custom.mlirbc")

portable = parsed("generic.mlir")
for op in list(portable.body.operations[1].body.blocks[0]):
    if op.operation.name.startswith("chlo."):
        op.erase()
(FOLDER / "portable.mlirbc").write_bytes(
    stablehlo.serialize_portable_artifact(portable, stablehlo.get_current_version())
)
(FOLDER / "portable.mlir").write_text(parsed("portable.mlirbc").operation.get_asm())
