"""Regenerates the shipped packs: `python -m irls.importer.upstream INCLUDE_22 INCLUDE_19 FOLDER`.

An older release gets only the ops whose properties are laid out otherwise, so that its bytecode can be read.
"""

import argparse
import sys
from pathlib import Path
from typing import Any, Final

from irls.base.diagnostic import InputError
from irls.importer.assemble import PackBuilder, pack_text
from irls.importer.entries import Entry
from irls.importer.records import RecordDump
from irls.importer.tool import ToolError, dump_json, find_tblgen
from irls.specs.formats.language import parse_format
from irls.specs.packs.pack import CURRENT_RELEASE, SECTIONS

# Under mlir/Dialect. A release has most of them.
_ROOTS: Final = """
AMDGPU/IR/AMDGPU AMX/AMX Affine/IR/AffineOps Arith/IR/ArithOps ArmNeon/ArmNeon ArmSME/IR/ArmSMEIntrinsicOps
ArmSME/IR/ArmSMEOps ArmSVE/IR/ArmSVE Async/IR/AsyncOps Bufferization/IR/BufferizationOps
Complex/IR/ComplexAttributes Complex/IR/ComplexOps ControlFlow/IR/ControlFlowOps DLTI/DLTIAttrs EmitC/IR/EmitC
Func/IR/FuncOps GPU/IR/GPUOps IRDL/IR/IRDLOps Index/IR/IndexOps LLVMIR/LLVMIntrinsicOps LLVMIR/LLVMOps
LLVMIR/LLVMTypes LLVMIR/NVVMOps LLVMIR/ROCDLOps LLVMIR/XeVMOps Linalg/IR/LinalgOps Linalg/IR/LinalgRelayoutOps
Linalg/IR/LinalgStructuredOps MLProgram/IR/MLProgramOps MPI/IR/MPIOps Math/IR/MathOps MemRef/IR/MemRefOps
NVGPU/IR/NVGPUOps OpenACC/OpenACCOps OpenMP/OpenMPOps PDL/IR/PDLOps PDLInterp/IR/PDLInterpOps Ptr/IR/PtrOps
Quant/IR/QuantOps SCF/IR/SCFOps SMT/IR/SMT SPIRV/IR/SPIRVAttributes SPIRV/IR/SPIRVOps Shape/IR/ShapeOps
Shard/IR/ShardOps SparseTensor/IR/SparseTensorOps Tensor/IR/TensorOps Tosa/IR/TosaOps Transform/IR/TransformOps
Transform/IR/TransformTypes UB/IR/UBOps Vector/IR/VectorOps WasmSSA/IR/WasmSSAOps X86Vector/X86Vector XeGPU/IR/XeGPU
Mesh/IR/MeshOps NVGPU/IR/NVGPU Polynomial/IR/Polynomial XeGPU/IR/XeGPUOps
"""
_EXTENSION_ROOTS: Final = ("*/TransformOps/*Ops.td", "Transform/*Extension/*Ops.td")

# Pages of https://mlir.llvm.org/docs/Dialects/.
_PAGES: Final = """
acc:OpenACCDialect affine:Affine amdgpu:AMDGPU amx:AMX arith:ArithOps arm_neon:ArmNeon arm_sme:ArmSME arm_sve:ArmSVE
async:AsyncDialect bufferization:BufferizationOps builtin:Builtin cf:ControlFlowDialect complex:ComplexOps
dlti:DLTIDialect emitc:EmitC func:Func gpu:GPU index:IndexOps irdl:IRDL linalg:Linalg llvm:LLVM math:MathOps
memref:MemRef ml_program:MLProgramOps mpi:MPI nvgpu:NVGPU nvvm:NVVMDialect omp:OpenMPDialect/ODS pdl:PDLOps
pdl_interp:PDLInterpOps ptr:PtrOps quant:QuantDialect rocdl:ROCDLDialect scf:SCFDialect shape:ShapeDialect shard:Shard
smt:SMT sparse_tensor:SparseTensorOps spirv:SPIR-V tensor:TensorOps tosa:TOSA transform:Transform ub:UBOps
vector:Vector wasmssa:WasmSSAOps x86vector:X86Vector xegpu:XeGPU xevm:XeVMDialect
"""
_OLD_RELEASE: Final = 19


def import_release(include: Path, tblgen: str) -> dict[str, Entry]:
    dialects = include / "mlir" / "Dialect"
    roots = [include / "mlir" / "IR" / "BuiltinOps.td"]
    roots += [path for name in _ROOTS.split() if (path := dialects / f"{name}.td").is_file()]
    roots += sorted([path for pattern in _EXTENSION_ROOTS for path in dialects.glob(pattern)])
    texts = [dump_json(tblgen, root, [include]) for root in roots]
    builder = PackBuilder(documented=False)
    for text in texts:
        builder.index(RecordDump(text))
    for text in texts:
        builder.add(RecordDump(text))
    return builder.finish()


def _layout(op: Entry) -> Any:
    """All that an op's properties record depends on, and what its fields mean."""
    attributes = [
        (name, bool(x.get("optional") or "default" in x), x.get("storage"), x.get("term"), x.get("default"))
        for name, x in sorted(op.get("attributes", ()), key=lambda pair: str(pair[0]))
    ]
    segments = [
        len(op.get(side, ()))
        for side, trait in (("operands", "AttrSizedOperandSegments"), ("results", "AttrSizedResultSegments"))
        if trait in op.get("traits", ())
    ]
    return attributes, op.get("natives"), segments, op.get("plain_attributes")


def _differences(old: Entry, current: Entry | None) -> Entry:
    """`old` without what the pack of the current release says as well."""
    if current is None:
        return old
    ops = {
        name: op
        for name, op in old["ops"].items()
        if name not in current["ops"] or _layout(op) != _layout(current["ops"][name])
    }
    terms = {
        section: {name: term for name, term in old[section].items() if name not in current[section]}
        for section in ("attributes", "types")
    }
    kept = str([ops, terms])
    enums = {name: enum for name, enum in old["enums"].items() if repr(name) in kept}
    return {**old, **terms, "ops": ops, "enums": enums}


def _write(folder: Path, packs: dict[str, Entry]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("*.json"):
        if stale.stem not in packs:
            stale.unlink()
    for dialect, pack in packs.items():
        temporary = folder / f"{dialect}.new"
        temporary.write_bytes(pack_text(pack).encode())
        temporary.replace(folder / f"{dialect}.json")


def regenerate(include: Path, old_include: Path, folder: Path, tblgen: str) -> None:
    packs = import_release(include, tblgen)
    pages = dict([pair.split(":") for pair in _PAGES.split()])
    for dialect, pack in packs.items():
        pack["url"] = f"https://mlir.llvm.org/docs/Dialects/{pages[dialect]}/"
        for entry in [entry for section in SECTIONS for entry in pack[section].values() if "format" in entry]:
            entry["format_tree"] = parse_format(entry["format"])
    _write(folder / str(CURRENT_RELEASE), packs)
    older = {name: _differences(pack, packs.get(name)) for name, pack in import_release(old_include, tblgen).items()}
    _write(folder / str(_OLD_RELEASE), {name: x for name, x in older.items() if any([x[key] for key in SECTIONS])})


def main() -> None:
    parser = argparse.ArgumentParser(description="Regenerate the packs that irls ships.")
    parser.add_argument("include", type=Path, help=f"the include folder of MLIR {CURRENT_RELEASE}")
    parser.add_argument("old_include", type=Path, help=f"the include folder of MLIR {_OLD_RELEASE}")
    parser.add_argument("folder", type=Path, help="grammar/dialects")
    arguments = parser.parse_args()
    try:
        regenerate(arguments.include, arguments.old_include, arguments.folder, find_tblgen("llvm-tblgen-22"))
    except ToolError as error:
        sys.exit("\n".join([f"error: {error}", *error.report]))
    except InputError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
