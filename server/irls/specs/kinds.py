"""Tests for builtin classes of types and attributes, by the C++ names that constraints use, such as `TensorType`."""

from collections.abc import Callable
from typing import Final

from irls.ir.terms import attributes as a
from irls.ir.terms import types as t
from irls.ir.terms.affine import AffineMapAttr, AffineSetAttr
from irls.ir.terms.locations import (
    CallSiteLocation,
    FileLocation,
    FusedLocation,
    Location,
    NameLocation,
    UnknownLocation,
)
from irls.ir.terms.term import Attribute, Term, Type

Test = Callable[[Term], bool]


def _of(*classes: type) -> Test:
    return lambda term: isinstance(term, classes)


def _is(wanted: Term) -> Test:
    return lambda term: term is wanted


def _shaped(class_: type[t.ShapedType], ranked: bool) -> Test:
    return lambda term: isinstance(term, class_) and (term.shape is not None) == ranked


def _array(element: Type) -> Test:
    return lambda term: isinstance(term, a.DenseArrayAttr) and term.element is element


def _dense(*classes: type) -> Test:
    return lambda term: isinstance(term, a.DenseElementsAttr) and isinstance(term.type.element, classes)


_ELEMENTS: Final = (a.DenseElementsAttr, a.DenseStringsAttr, a.DenseResourceAttr, a.SparseElementsAttr)
FLOAT_CLASSES: Final = {
    {"bf16": "BFloat16Type", "tf32": "FloatTF32Type"}.get(name, f"Float{name[1:]}Type"): name for name in t.FLOAT_TYPES
}

# Each class has a test, and what messages call it.
BUILTIN_KINDS: Final[dict[str, tuple[Test, str]]] = {
    "Type": (_of(Type), "any type"),
    "IntegerType": (_of(t.IntegerType), "integer"),
    "IndexType": (_is(t.INDEX), "index"),
    "FloatType": (_of(t.FloatType), "float"),
    **{class_name: (_is(t.FLOAT_TYPES[name]), name) for class_name, name in FLOAT_CLASSES.items()},
    "NoneType": (_is(t.NONE), "none"),
    "ComplexType": (_of(t.ComplexType), "complex"),
    "TupleType": (_of(t.TupleType), "tuple"),
    "FunctionType": (_of(t.FunctionType), "function type"),
    "ShapedType": (_of(t.ShapedType), "shaped type"),
    "TensorType": (_of(t.TensorType), "tensor"),
    "RankedTensorType": (_shaped(t.TensorType, True), "ranked tensor"),
    "UnrankedTensorType": (_shaped(t.TensorType, False), "unranked tensor"),
    "BaseMemRefType": (_of(t.MemRefType), "memref"),
    "MemRefType": (_shaped(t.MemRefType, True), "ranked memref"),
    "UnrankedMemRefType": (_shaped(t.MemRefType, False), "unranked memref"),
    "VectorType": (_of(t.VectorType), "vector"),
    "FixedVectorType": (lambda term: isinstance(term, t.VectorType) and not any(term.scalable), "fixed-length vector"),
    "ScalableVectorType": (lambda term: isinstance(term, t.VectorType) and any(term.scalable), "scalable vector"),
    "ValueSemantics": (_of(t.TensorType, t.VectorType), "vector or tensor"),
    "Attribute": (_of(Attribute), "any attribute"),
    "UnitAttr": (_is(a.UNIT), "unit"),
    "BoolAttr": (lambda term: term is a.TRUE or term is a.FALSE, "boolean"),
    "IntegerAttr": (_of(a.IntegerAttr), "integer"),
    "FloatAttr": (_of(a.FloatAttr), "float"),
    "StringAttr": (_of(a.StringAttr), "string"),
    "TypeAttr": (_of(a.TypeAttr), "type"),
    "ArrayAttr": (_of(a.ArrayAttr), "array"),
    "DictionaryAttr": (_of(a.DictionaryAttr), "dictionary"),
    "SymbolRefAttr": (_of(a.SymbolRefAttr), "symbol reference"),
    "FlatSymbolRefAttr": (lambda term: isinstance(term, a.SymbolRefAttr) and not term.nested, "flat symbol reference"),
    "AffineMapAttr": (_of(AffineMapAttr), "affine map"),
    "IntegerSetAttr": (_of(AffineSetAttr), "affine set"),
    "StridedLayoutAttr": (_of(a.StridedLayoutAttr), "strided layout"),
    "MemRefLayoutAttrInterface": (_of(AffineMapAttr, a.StridedLayoutAttr), "layout"),
    "DistinctAttr": (_of(a.DistinctAttr), "distinct attribute"),
    "TypedAttr": (_of(a.IntegerAttr, a.FloatAttr, a.StringAttr, *_ELEMENTS), "typed attribute"),
    "ElementsAttr": (_of(*_ELEMENTS), "elements attribute"),
    "DenseElementsAttr": (_of(a.DenseElementsAttr, a.DenseStringsAttr), "dense elements"),
    "DenseIntOrFPElementsAttr": (_of(a.DenseElementsAttr), "dense numbers"),
    "DenseIntElementsAttr": (_dense(t.IntegerType, t.IndexType), "dense integers"),
    "DenseFPElementsAttr": (_dense(t.FloatType), "dense floats"),
    "DenseStringElementsAttr": (_of(a.DenseStringsAttr), "dense strings"),
    "DenseResourceElementsAttr": (_of(a.DenseResourceAttr), "dense resource"),
    "SparseElementsAttr": (_of(a.SparseElementsAttr), "sparse elements"),
    "DenseArrayAttr": (_of(a.DenseArrayAttr), "array<...>"),
    "DenseBoolArrayAttr": (_array(t.I1), "array<i1>"),
    **{f"DenseI{width}ArrayAttr": (_array(t.integer_type(width)), f"array<i{width}>") for width in (8, 16, 32, 64)},
    "DenseF32ArrayAttr": (_array(t.F32), "array<f32>"),
    "DenseF64ArrayAttr": (_array(t.F64), "array<f64>"),
    "LocationAttr": (_of(Location), "location"),
    "UnknownLoc": (_of(UnknownLocation), "unknown location"),
    "FileLineColLoc": (_of(FileLocation), "file location"),
    "NameLoc": (_of(NameLocation), "name location"),
    "CallSiteLoc": (_of(CallSiteLocation), "call site location"),
    "FusedLoc": (_of(FusedLocation), "fused location"),
}

# Those that a dialect's own type or attribute may also be.
OPEN_KINDS: Final = frozenset(
    {"ShapedType", "FloatType", "ValueSemantics", "TypedAttr", "ElementsAttr", "LocationAttr"}
    | {"MemRefLayoutAttrInterface"}
)
# C++ may attach an interface to any type or attribute. These, it attaches to no builtin one, nor to one that declares
# another of them.
DECLARED_INTERFACES: Final = frozenset(
    {"TransformHandleTypeInterface", "TransformParamTypeInterface", "TransformValueHandleTypeInterface"}
    | {"DeviceMappingAttrInterface", "DeviceMaskingAttrInterface", "PoisonAttrInterface", "DistributeLayoutAttr"}
)
