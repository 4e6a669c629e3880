"""The cases of a multi-way branch, `42: ^block(%a : type)`, as `cf` and `llvm` write them."""

from collections.abc import Sequence

from irls.dialects.shared.clauses import all_elements, colon_types, required, split, write_typed_operands
from irls.ir.core import Block, Value
from irls.ir.terms.attributes import DenseElementsAttr
from irls.ir.terms.dense import dense_from_values
from irls.ir.terms.term import Type
from irls.ir.terms.types import IntegerType, vector_type
from irls.specs.op_parser import OpParser
from irls.specs.syntax_hooks import OpPrinter, Shown, Slot


def parse_operand_group(p: OpParser, operands: Slot) -> None:
    """`%a, %b : type, type)`, which becomes one more group of `operands`."""
    start = p.pos
    uses = p.operands()
    types = colon_types(p)
    if len(uses) != len(types):
        raise p.error(f"there are {len(uses)} values here, but {len(types)} types", start, "operand-count")
    p.expect(")")
    operands.uses += uses
    operands.types += types
    operands.sizes += (len(uses),)


def parse_destination(p: OpParser, blocks: Slot, operands: Slot) -> None:
    """`^block` or `^block(%a : type)`."""
    blocks.uses.append(p.successor())
    if p.accept("("):
        parse_operand_group(p, operands)
    else:
        operands.sizes += (0,)


def case_values(p: OpParser, flag: Type, values: Sequence[int], start: int) -> DenseElementsAttr:
    if not isinstance(flag, IntegerType):
        raise p.error("these cases need a value of an integer type to select one", start)
    return dense_from_values(vector_type((len(values),), flag), values)


def print_destination(out: OpPrinter, block: Block, operands: Sequence[Value]) -> None:
    out.write(block)
    write_typed_operands(out, "(", operands, ")")


def print_cases(out: OpPrinter, values: Shown, blocks: Shown, operands: Shown, first_separator: str) -> None:
    if values.attribute is None:
        return
    numbers = all_elements(required(values.attribute, DenseElementsAttr))
    groups = split(operands.values, operands.sizes)
    for index, block in enumerate(blocks.blocks):
        out.write("," if index else first_separator)
        out.newline(1)
        out.write(f"{numbers[index]}: ")
        print_destination(out, block, groups[index])
