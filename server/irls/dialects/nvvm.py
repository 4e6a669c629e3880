"""The matrix multiplications of the `nvvm` dialect: `A[%a] B[%b] C[%c] {...} : (type, type, type) -> type`."""

from typing import Final

from irls.dialects.llvm.types import STRUCT_KIND, member_type
from irls.dialects.shared.clauses import attribute_spelled, operand_groups, set_segments, write_list
from irls.ir.core import Op
from irls.ir.terms.attributes import UNIT
from irls.ir.terms.term import Type
from irls.ir.terms.types import F32, F64, FLOAT_TYPES, I16, I32, IntegerType, is_dialect_type, vector_type
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import OP_PRINTER, OP_SYNTAX, NotPrintable, OpPrinter

EXTENSION: Final = Extension()

_F16: Final = FLOAT_TYPES["f16"]
_SPARSITY: Final[dict[str, tuple[Type, ...]]] = {"sparseMetadata": (I32,), "selector": (I32,)}
_SCALES: Final[dict[str, tuple[Type, ...]]] = {"scaleA": (I32, I16, I16), "scaleB": (I32, I16, I16)}
# The lists that follow the three matrices, with the types of their operands.
_FURTHER_LISTS: Final = {
    "nvvm.mma.sync": {},
    "nvvm.mma.sp.sync": _SPARSITY,
    "nvvm.mma.block_scale": _SCALES,
    "nvvm.mma.sp.block_scale": _SPARSITY | _SCALES,
}


def _ptx_type(register: Type | None, accumulates: bool) -> str | None:
    """The PTX type that a register's type stands for, if only one can be meant."""
    while is_dialect_type(register, STRUCT_KIND):
        register = member_type(register, 0)
    if register is F64:
        return "f64"
    if register is _F16 or register is vector_type((2,), _F16):
        return "f16"
    if register is F32:
        return "f32" if accumulates else "tf32"
    return "s32" if accumulates and isinstance(register, IntegerType) else None


@EXTENSION.add(OP_SYNTAX, *_FURTHER_LISTS)
def parse_mma(p: OpParser, op: OpState) -> None:
    name = op.name.name
    further = _FURTHER_LISTS[name]
    lists = {}
    for keyword in (*"ABC", *further):
        p.expect_keyword(keyword)
        lists[keyword] = p.operands_in("[", "]") if p.at("[") else []
    p.attr_dict(op)
    p.expect(":")
    start = p.pos
    signature = p.function_type()
    if len(signature.inputs) != 3 or not all(lists.values()):
        raise p.error("expected operands and one type for each of A, B and C", start, "operand-count")
    for keyword, register in zip("ABC", signature.inputs, strict=True):
        p.add_operands_of(op, lists[keyword], register)
    for keyword, types in further.items():
        p.add_operands(op, lists[keyword], types)
    set_segments(op, *[len(lists[keyword]) for keyword in "ABC"], *[1] * sum(map(len, further.values())))
    op.result_types = list(signature.results)
    if name == "nvvm.mma.sp.block_scale":
        op.attributes.setdefault("orderedMetadata", UNIT)
    for matrix, register in zip("AB", signature.inputs, strict=False):
        key = f"multiplicand{matrix}PtxType"
        # The parser of the plain op reads the multiplicands' types as it would an accumulator's.
        inferred = _ptx_type(register, accumulates=name == "nvvm.mma.sync")
        if key not in op.attributes and inferred is not None:
            op.attributes[key] = attribute_spelled(p, f"#nvvm.mma_type<{inferred}>")
        elif key not in op.attributes and name.endswith("sync"):
            raise p.error(f"`{key}` is needed, since these types do not imply it", start)


@EXTENSION.add(OP_PRINTER, *_FURTHER_LISTS)
def print_mma(out: OpPrinter, op: Op) -> None:
    groups = operand_groups(op)
    if not all(groups[:3]):
        raise NotPrintable
    for keyword, group in zip("ABC", groups, strict=False):
        write_list(out, f" {keyword}[", group, "]")
    position = sum(len(group) for group in groups[:3])
    for keyword, types in _FURTHER_LISTS[op.name].items():
        write_list(out, f" {keyword}[", op.operands[position : position + len(types)], "]")
        position += len(types)
    out.attr_dict(op)
    out.write(" : ")
    out.functional_type([group[0].type for group in groups[:3]], op.form.result_types)
