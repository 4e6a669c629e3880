"""Lists that mix integers and values, such as `[0, %i, 4]`. A value is stored as `DYNAMIC` among the integers."""

from collections.abc import Sequence

from irls.dialects.shared.clauses import required, sized_integer, write_list
from irls.ir.core import Value
from irls.ir.terms.attributes import DenseArrayAttr, dense_array_attr
from irls.ir.terms.types import DYNAMIC, I64
from irls.specs.op_parser import OpParser, Use
from irls.specs.syntax_hooks import NotPrintable, OpPrinter


def parse_index_list(
    p: OpParser, brackets: str = "[]", scalable: list[int] | None = None
) -> tuple[list[Use], DenseArrayAttr]:
    """Any entry may be marked as scalable, as in `[[4], 8]`. The marks are lost unless `scalable` collects them."""
    p.expect(brackets[0])
    uses: list[Use] = []
    numbers: list[int] = []
    while p.more(brackets[1], not numbers):
        marked = p.accept("[")
        if scalable is not None:
            scalable.append(int(marked))
        if p.peek() == "%":
            uses.append(p.operand())
            numbers.append(DYNAMIC)
        elif p.peek() == "-" or p.peek().isdigit():
            numbers.append(sized_integer(p))
        else:
            raise p.expected("a value or an integer")
        if marked:
            p.expect("]")
    return uses, dense_array_attr(I64, tuple(numbers))


def mixed_entries(values: Sequence[Value], numbers: object, marker: int = DYNAMIC) -> list[str | Value]:
    """The entries of such a list, for printing."""
    stored = required(numbers, DenseArrayAttr).values
    if stored.count(marker) != len(values):
        raise NotPrintable
    remaining = iter(values)
    return [next(remaining) if number == marker else str(number) for number in stored]


def print_index_list(out: OpPrinter, values: Sequence[Value], numbers: object, brackets: str = "[]") -> None:
    write_list(out, brackets[0], mixed_entries(values, numbers), brackets[1])
