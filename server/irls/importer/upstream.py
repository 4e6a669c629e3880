"""Regenerates the shipped packs: `python -m irls.importer.upstream FOLDER 22=INCLUDE [RELEASE=INCLUDE...]`.

Any other release gets only its differences from the current one, so that its bytecode can be read.
"""

import argparse
import sys
from pathlib import Path
from typing import Final

from irls.base.diagnostic import InputError
from irls.importer.assemble import PackBuilder, pack_text
from irls.importer.bindings import import_bindings
from irls.importer.differences import differences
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


def _write(folder: Path, packs: dict[str, Entry]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("*.json"):
        if stale.stem not in packs:
            stale.unlink()
    for dialect, pack in packs.items():
        temporary = folder / f"{dialect}.new"
        temporary.write_bytes(pack_text(pack).encode())
        temporary.replace(folder / f"{dialect}.json")


def regenerate(sources: dict[int, Path], folder: Path, tblgen: str) -> None:
    packs = import_release(sources[CURRENT_RELEASE], tblgen)
    for release in sorted(sources.keys() - {CURRENT_RELEASE}):
        later = release > CURRENT_RELEASE
        other = import_bindings(sources[release], packs) if later else import_release(sources[release], tblgen)
        changed = differences(release, other, packs)
        # For a later release, an empty pack says that its dialect was compared.
        _write(folder / str(release), {name: x for name, x in changed.items() if later or any(map(x.get, SECTIONS))})
    pages = dict([pair.split(":") for pair in _PAGES.split()])
    for dialect, pack in packs.items():
        pack["url"] = f"https://mlir.llvm.org/docs/Dialects/{pages[dialect]}/"
        for entry in [entry for section in SECTIONS for entry in pack[section].values() if "format" in entry]:
            entry["format_tree"] = parse_format(entry["format"])
    _write(folder / str(CURRENT_RELEASE), packs)


def _source(text: str) -> tuple[int, Path]:
    release, _, folder = text.partition("=")
    if not (release.isdigit() and folder and Path(folder).is_dir()):
        raise argparse.ArgumentTypeError(f"`{text}` is not a release and a folder, as in `22=/usr/lib/llvm-22/include`")
    return int(release), Path(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description="Regenerate the packs that irls ships.")
    parser.add_argument("folder", type=Path, help="grammar/dialects")
    about = f"an include folder; after {CURRENT_RELEASE}, the `dialects` folder of the Python bindings"
    parser.add_argument("sources", nargs="+", type=_source, metavar="RELEASE=FOLDER", help=about)
    arguments = parser.parse_args()
    if CURRENT_RELEASE not in dict(arguments.sources):
        parser.error(f"release {CURRENT_RELEASE} is always needed")
    try:
        regenerate(dict(arguments.sources), arguments.folder, find_tblgen("llvm-tblgen-22"))
    except ToolError as error:
        sys.exit("\n".join([f"error: {error}", *error.report]))
    except InputError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
