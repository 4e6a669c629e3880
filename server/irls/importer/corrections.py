"""Facts about upstream dialects that MLIR states only in C++. They apply to whichever release is imported."""

from typing import Any, Final

from irls.importer.classes import ClassIndex, CppClass
from irls.importer.vocabulary import IT
from irls.specs.spec import Expression

# Projects add their own ops to `transform`; the others accept unknown ops in MLIR too.
_OPEN_DIALECTS: Final = frozenset({"llvm", "nvvm", "rocdl", "shape", "spirv", "transform"})
_DEFAULT_DIALECTS: Final = {"pdl.pattern": "pdl", "pdl.rewrite": "pdl"}
_CPP_OPS: Final = {"affine.dma_start": "AffineDmaStartOp", "affine.dma_wait": "AffineDmaWaitOp"}

# By dialect, section and mnemonic: the class, and whether there is more to its syntax than the mnemonic.
_CPP_TERMS: Final[dict[tuple[str, str, str], tuple[str, bool]]] = {
    ("gpu", "types", "async.token"): ("gpu::AsyncTokenType", False),
    ("gpu", "types", "mma_matrix"): ("gpu::MMAMatrixType", True),
    ("gpu", "types", "sparse.dntensor_handle"): ("gpu::SparseDnTensorHandleType", False),
    ("gpu", "types", "sparse.spgemmop_handle"): ("gpu::SparseSpGEMMOpHandleType", False),
    ("gpu", "types", "sparse.spmat_handle"): ("gpu::SparseSpMatHandleType", False),
    ("llvm", "types", "label"): ("LLVM::LLVMLabelType", False),
    ("llvm", "types", "metadata"): ("LLVM::LLVMMetadataType", False),
    ("llvm", "types", "token"): ("LLVM::LLVMTokenType", False),
    ("llvm", "types", "void"): ("LLVM::LLVMVoidType", False),
    ("quant", "types", "any"): ("quant::AnyQuantizedType", True),
    ("quant", "types", "calibrated"): ("quant::CalibratedQuantizedType", True),
    ("quant", "types", "uniform"): ("quant::UniformQuantizedType", True),
    ("spirv", "types", "arm.tensor"): ("spirv::TensorArmType", True),
    ("spirv", "types", "array"): ("spirv::ArrayType", True),
    ("spirv", "types", "coopmatrix"): ("spirv::CooperativeMatrixType", True),
    ("spirv", "types", "image"): ("spirv::ImageType", True),
    ("spirv", "types", "matrix"): ("spirv::MatrixType", True),
    ("spirv", "types", "ptr"): ("spirv::PointerType", True),
    ("spirv", "types", "rtarray"): ("spirv::RuntimeArrayType", True),
    ("spirv", "types", "sampled_image"): ("spirv::SampledImageType", True),
    ("spirv", "types", "struct"): ("spirv::StructType", True),
    ("spirv", "attributes", "interface_var_abi"): ("spirv::InterfaceVarABIAttr", True),
    ("spirv", "attributes", "target_env"): ("spirv::TargetEnvAttr", True),
    ("spirv", "attributes", "vce"): ("spirv::VerCapExtAttr", True),
}
_SHAPED_TERMS: Final = frozenset({"spirv::TensorArmType", "spirv::CooperativeMatrixType"})

_LAST_EXTENT: Final = ["at", ["shape", IT], -1]
# Type functions whose C++ has branches, by op and target.
_TYPE_FUNCTIONS: Final[dict[tuple[str, str], Expression]] = {
    ("vector.interleave", "result"): [
        "if",
        ["==", ["rank", IT], 0],
        ["vector", ["list", 2], ["element", IT]],
        ["with_extent", IT, -1, ["*", _LAST_EXTENT, 2]],
    ],
    ("vector.deinterleave", "res1"): ["with_extent", IT, -1, ["/", _LAST_EXTENT, 2]],
}


def add_missing_classes(classes: ClassIndex) -> None:
    for (dialect, section, mnemonic), (class_name, _) in _CPP_TERMS.items():
        classes.add(f"::mlir::{class_name}", CppClass(section.removesuffix("s"), f"{dialect}.{mnemonic}"))


def correct(pack: dict[str, Any]) -> None:
    dialect = pack["dialect"]
    if dialect in _OPEN_DIALECTS:
        pack["unknown_ops"] = True
    for (owner, section, mnemonic), (class_name, has_syntax) in _CPP_TERMS.items():
        if owner == dialect:
            entry: dict[str, Any] = {"class": f"::mlir::{class_name}"}
            entry |= {"custom_syntax": True} if has_syntax else {}
            entry |= {"traits": ["ShapedType"]} if class_name in _SHAPED_TERMS else {}
            pack[section].setdefault(mnemonic, entry)
    for name, class_name in _CPP_OPS.items():
        if name.startswith(f"{dialect}."):
            operands = [["operands", {"arity": "variadic"}]]
            entry = {"class": f"::mlir::{dialect}::{class_name}", "operands": operands}
            pack["ops"].setdefault(name.partition(".")[2], entry | {"custom_syntax": True, "custom_verifier": True})
    for mnemonic, op in pack["ops"].items():
        name = f"{dialect}.{mnemonic}"
        if name in _DEFAULT_DIALECTS:
            op["default_dialect"] = _DEFAULT_DIALECTS[name]
        for relation in op.get("relations", ()):
            if (name, relation.get("to")) in _TYPE_FUNCTIONS:
                relation["function"] = _TYPE_FUNCTIONS[name, relation["to"]]
