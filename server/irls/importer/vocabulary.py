"""The meaning of the C++ methods and helper functions that predicates call, in the language of `expressions`."""

from collections.abc import Callable
from typing import Final

from irls.specs.spec import Expression

IT: Final = ["it"]


def _is(*kinds: str) -> Expression:
    return ["is", IT, *kinds]


def _unary(operator: str) -> Callable[[Expression], Expression]:
    return lambda subject: [operator, subject]


def _number(subject: Expression) -> Expression:
    return subject if isinstance(subject, list) and subject[0] == "number" else ["number", subject]


def _any_scalable(subject: Expression) -> Expression:
    return ["in", True, ["scalable", subject]]


def _without_first(vector: Expression, position: Expression) -> Expression:
    rest = [["slice", [part, vector], 1, 0] for part in ("shape", "scalable")]
    return ["vector", rest[0], ["element", vector], rest[1]] if position == 0 else None


def _widened(vector: Expression, factor: Expression) -> Expression:
    element = ["element", vector]
    wider = ["same_shape", vector, ["integer_type", ["*", ["width", element], factor]]]
    return ["if", ["is", element, "IntegerType"], wider, None]


# By name and number of arguments. Each takes the receiver and the arguments.
METHODS: Final[dict[tuple[str, int], Callable[..., Expression]]] = {
    ("getType", 0): lambda x: x if isinstance(x, list) and x[0] == "at" else ["type_of", x],
    ("getTypes", 0): lambda x: x,
    ("asArrayRef", 0): lambda x: x,
    ("getElementType", 0): _unary("element"),
    ("getShape", 0): _unary("shape"),
    ("getRank", 0): _unary("rank"),
    ("hasRank", 0): _unary("ranked"),
    ("hasStaticShape", 0): _unary("static"),
    ("getNumElements", 0): _unary("count"),
    ("getScalableDims", 0): _unary("scalable"),
    ("isStrided", 0): _unary("strided"),
    ("getInputs", 0): _unary("inputs"),
    ("getResults", 0): _unary("results"),
    ("getWidth", 0): _unary("width"),
    ("getIntOrFloatBitWidth", 0): _unary("width"),
    ("size", 0): _unary("size"),
    ("empty", 0): lambda x: ["==", ["size", x], 0],
    ("front", 0): lambda x: ["at", x, 0],
    ("back", 0): lambda x: ["at", x, -1],
    ("drop_front", 0): lambda x: ["slice", x, 1, 0],
    ("drop_back", 0): lambda x: ["slice", x, 0, 1],
    ("getDimSize", 1): lambda x, position: ["at", ["shape", x], position],
    ("getElementTypeBitWidth", 0): lambda x: ["width", ["element", x]],
    ("isScalable", 0): _any_scalable,
    ("allDimsScalable", 0): lambda x: ["and", _any_scalable(x), ["not", ["in", False, ["scalable", x]]]],
    ("isIndex", 0): lambda x: ["is", x, "IndexType"],
    ("isIntOrIndex", 0): lambda x: ["is", x, "IntegerType", "IndexType"],
    ("isIntOrFloat", 0): lambda x: ["is", x, "IntegerType", "FloatType"],
    ("isIntOrIndexOrFloat", 0): lambda x: ["is", x, "IntegerType", "IndexType", "FloatType"],
    ("isSignlessIntOrIndex", 0): lambda x: ["or", ["integer", x, "i", 0], ["is", x, "IndexType"]],
    ("isSignlessIntOrFloat", 0): lambda x: ["or", ["integer", x, "i", 0], ["is", x, "FloatType"]],
    ("getInt", 0): _number,
    ("getSExtValue", 0): _number,
    ("eq", 1): lambda x, other: ["==", _number(x), other],
    ("isNegative", 0): lambda x: ["<", _number(x), 0],
    ("isStrictlyPositive", 0): lambda x: [">", _number(x), 0],
    ("isPowerOf2", 0): lambda x: ["power_of_two", _number(x)],
    ("clone", 1): lambda x, element: ["same_shape", x, element],
    ("setElementType", 1): lambda x, element: ["same_shape", x, element],
    ("cloneWith", 2): lambda x, shape, element: ["same_shape", x, element] if shape == ["list"] else None,
    ("setDim", 2): lambda x, position, extent: ["with_extent", x, position, extent],
    ("dropDim", 1): _without_first,
    ("scaleElementBitwidth", 1): _widened,
}

_SIGNLESS: Final = ["integer", IT, "i", 0]
_I1: Final = ["type", "i1"]
_LLVM_FLOAT: Final = _is(
    *[f"{name}Type" for name in ("BFloat16", "Float16", "Float32", "Float64", "Float80", "Float128")]
)
_FLAT_VECTOR: Final = ["and", _is("VectorType"), ["==", ["rank", IT], 1]]
_LLVM_OUTER: Final = ["or", _SIGNLESS, _LLVM_FLOAT, _FLAT_VECTOR, _is("llvm.", "ptr.ptr")]
_LLVM_LANE: Final = ["or", _SIGNLESS, _LLVM_FLOAT, _is("llvm.ptr", "llvm.ppc_fp128", "ptr.ptr")]
_C_INTEGER: Final = ["and", _is("IntegerType"), ["in", ["width", IT], ["list", 1, 8, 16, 32, 64]]]
_C_FLOAT: Final = _is("Float16Type", "BFloat16Type", "Float32Type", "Float64Type")
_C_INDEX: Final = _is("IndexType", "emitc.opaque", "emitc.size_t", "emitc.ssize_t", "emitc.ptrdiff_t")
_SMT_VALUE: Final = _is("smt.bool", "smt.bv", "smt.array", "smt.int", "smt.sort")


def llvm_struct(*members: Expression) -> Expression:
    return ["type", f"!llvm.struct<({', '.join([f'!_{index}' for index in range(len(members))])})>", *members]


def _pdl_range(kind: str, otherwise: Expression) -> Expression:
    return ["if", _is(f"pdl.{kind}"), ["type", f"!pdl.range<{kind}>"], otherwise]


PDL_RANGE: Final = _pdl_range("type", _pdl_range("value", _pdl_range("operation", _pdl_range("attribute", None))))

# Functions of one argument, which is `it`. A key may start with the innermost namespace.
FUNCTIONS: Final[dict[str, Expression]] = {
    "getElementTypeOrSelf": ["element_or_self", IT],
    "getI1SameShape": ["same_shape", IT, _I1],
    "is_sorted": ["sorted", IT],
    "isStrided": ["strided", IT],
    "spirv::getUnaryOpResultType": ["if", _is("VectorType"), ["same_shape", IT, _I1], _I1],
    "LLVM::isCompatibleOuterType": _LLVM_OUTER,
    "LLVM::isCompatibleType": ["and", _LLVM_OUTER, None],
    "LLVM::isLoadableType": ["and", _LLVM_OUTER, ["or", ["not", _is("llvm.")], None]],
    "LLVM::isCompatibleFloatingPointType": ["or", _LLVM_FLOAT, _is("llvm.ppc_fp128")],
    "LLVM::isCompatibleVectorType": ["and", _FLAT_VECTOR, ["with", ["element", IT], _LLVM_LANE]],
    "LLVM::getValAndBoolStructType": llvm_struct(IT, _I1),
    "LLVM::isScalableVectorType": _is("ScalableVectorType"),
    "emitc::isSupportedFloatType": _C_FLOAT,
    "emitc::isIntegerIndexOrOpaqueType": ["or", _C_INTEGER, _C_INDEX],
    "emitc::isSupportedEmitCType": [
        "or",
        _C_INTEGER,
        _C_FLOAT,
        _C_INDEX,
        ["and", _is("emitc.ptr", "emitc.array", "TensorType", "TupleType"), None],
    ],
    "smt::isAnyNonFuncSMTValueType": _SMT_VALUE,
    "smt::isAnySMTValueType": ["or", _SMT_VALUE, _is("smt.func")],
    "tosa::isa_tosa_shape_type": _is("tosa.shape"),
    "sparse_tensor::getSparseTensorEncoding": [
        "and",
        _is("RankedTensorType"),
        ["is", ["encoding", IT], "sparse_tensor.encoding"],
    ],
    "pdl_interp::getGetValueTypeOpValueType": [
        "if",
        _is("pdl.range"),
        ["type", "!pdl.range<value>"],
        ["make_type", "pdl.value"],
    ],
}

# Base classes of all the types of a dialect.
CLASS_FAMILIES: Final = {"quant::QuantizedType": "quant.", "pdl::PDLType": "pdl."}
