"""The number that starts each builtin attribute and type in bytecode, as in MLIR's `BuiltinDialectBytecode.td`."""

from typing import Final

from irls.ir.terms.term import Type
from irls.ir.terms.types import FLOAT_TYPES, INDEX, NONE

ARRAY: Final = 0
DICTIONARY: Final = 1
STRING: Final = 2
TYPED_STRING: Final = 3
FLAT_SYMBOL: Final = 4
NESTED_SYMBOL: Final = 5
TYPE_VALUE: Final = 6
UNIT_VALUE: Final = 7
INTEGER_VALUE: Final = 8
FLOAT_VALUE: Final = 9
CALL_SITE: Final = 10
FILE_POSITION: Final = 11
FUSED: Final = 12
FUSED_WITH_METADATA: Final = 13
NAMED_LOCATION: Final = 14
UNKNOWN: Final = 15
DENSE_RESOURCE: Final = 16
DENSE_ARRAY: Final = 17
DENSE_NUMBERS: Final = 18
DENSE_STRINGS: Final = 19
SPARSE: Final = 20
DISTINCT: Final = 21
FILE_RANGE: Final = 22
# Since MLIR 23. irls reads them, but writes the text that every release takes.
AFFINE_MAP: Final = 23
INTEGER_SET: Final = 24
STRIDED_LAYOUT: Final = 25

INTEGER: Final = 0
FUNCTION: Final = 2
COMPLEX: Final = 9
MEMREF: Final = 10
MEMREF_IN_SPACE: Final = 11
TENSOR: Final = 13
ENCODED_TENSOR: Final = 14
TUPLE: Final = 15
UNRANKED_MEMREF: Final = 16
UNRANKED_MEMREF_IN_SPACE: Final = 17
UNRANKED_TENSOR: Final = 18
VECTOR: Final = 19
SCALABLE_VECTOR: Final = 20
# A type that MLIR 22 lacks.
TOKEN: Final = 33

SIGNEDNESS: Final = ("i", "si", "ui")
# The types whose entry is a code and nothing more.
PLAIN_TYPES: Final[dict[int, Type]] = {
    1: INDEX,
    3: FLOAT_TYPES["bf16"],
    4: FLOAT_TYPES["f16"],
    5: FLOAT_TYPES["f32"],
    6: FLOAT_TYPES["f64"],
    7: FLOAT_TYPES["f80"],
    8: FLOAT_TYPES["f128"],
    12: NONE,
}
# MLIR 23 gave codes to the float types that were stored as text, from this one on.
FIRST_SMALL_FLOAT: Final = 21
SMALL_FLOATS_RELEASE: Final = 23
_SMALL_FLOATS: Final = (
    "tf32 f8E5M2 f8E4M3 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ f8E4M3B11FNUZ f8E3M4 f4E2M1FN f6E2M3FN f6E3M2FN f8E8M0FNU"
)
PLAIN_TYPES.update({code: FLOAT_TYPES[name] for code, name in enumerate(_SMALL_FLOATS.split(), FIRST_SMALL_FLOAT)})
