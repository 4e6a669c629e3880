"""The directives that spell StableHLO's attributes inside its ops."""

from collections.abc import Sequence
from typing import Any, Final

from irls.base.patterns import regex
from irls.dialects.shared import hlo_records as r
from irls.dialects.shared.clauses import all_elements, integers_in_brackets, keyword_among, required, sized_integer
from irls.dialects.stablehlo.terms import (
    CONVOLUTION,
    DOT,
    DOT_ALGORITHM,
    PRECISION,
    convolution_layout,
    parse_convolution_layout,
)
from irls.ir.core import Op
from irls.ir.terms.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    DenseElementsAttr,
    DialectAttr,
    IntegerAttr,
    StringAttr,
    array_attr,
    dense_array_attr,
    integer_attr,
    string_attr,
)
from irls.ir.terms.dense import dense_from_values
from irls.ir.terms.term import Attribute, stripped
from irls.ir.terms.types import I1, I32, I64, tensor_type
from irls.specs.extension import Extension
from irls.specs.formats.parameters import bare_array_text, parse_bare_array
from irls.specs.op_parser import OpParser, OpState
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, OpPrinter, Shown, Slot

EXTENSION: Final = Extension()

_FLOAT_FORMAT: Final = regex(r"e([0-9]{1,9})m([0-9]{1,9})")
_WINDOW_KEYS: Final = ("stride", "pad", "lhs_dilate", "rhs_dilate", "reverse")
_PRECISIONS: Final = r.list_of(r.PRECISIONS)


def _bracketed(numbers: Sequence[int]) -> str:
    return f"[{', '.join([str(number) for number in numbers])}]"


@EXTENSION.add(DIRECTIVE, "stablehlo.LeadingOperands")
def parse_leading_operands(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    """Operands that each have a comma after them."""
    while p.at_operand():
        slots[0].uses.append(p.operand())
        p.expect(",")


@EXTENSION.add(DIRECTIVE_PRINTER, "stablehlo.LeadingOperands")
def print_leading_operands(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if shown[0].values:
        out.join(shown[0].values)
        out.write(",")


@EXTENSION.add(DIRECTIVE, "stablehlo.CallTarget")
def parse_call_target(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    slots[0].attribute = string_attr(p.symbol_name())


@EXTENSION.add(DIRECTIVE_PRINTER, "stablehlo.CallTarget")
def print_call_target(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.symbol(required(shown[0].attribute, StringAttr).value)


@EXTENSION.add(DIRECTIVE, "stablehlo.Ranges")
def parse_ranges(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    """`[start:limit, start:limit:stride]`."""
    ranges: list[tuple[int, int, int]] = []
    p.expect("[")
    while p.more("]", not ranges):
        start = sized_integer(p)
        p.expect(":")
        ranges.append((start, sized_integer(p), sized_integer(p) if p.accept(":") else 1))
    for index, slot in enumerate(slots):
        slot.attribute = dense_array_attr(I64, tuple([numbers[index] for numbers in ranges]))


@EXTENSION.add(DIRECTIVE_PRINTER, "stablehlo.Ranges")
def print_ranges(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    starts, limits, strides = [required(part.attribute, DenseArrayAttr).values for part in shown]
    ranges = [
        f"{start}:{limit}" + ("" if stride == 1 else f":{stride}")
        for start, limit, stride in zip(starts, limits, strides, strict=False)
    ]
    out.write(f"[{', '.join(ranges)}]")


@EXTENSION.add(DIRECTIVE, "stablehlo.FloatFormat")
def parse_float_format(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    found = _FLOAT_FORMAT.fullmatch(p.peek_keyword())
    if found is None:
        raise p.expected("the bits of the exponent and mantissa, such as `e5m10`")
    p.keyword()
    for slot, digits in zip(slots, found.groups(), strict=True):
        slot.attribute = integer_attr(int(digits), I32)


@EXTENSION.add(DIRECTIVE_PRINTER, "stablehlo.FloatFormat")
def print_float_format(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    exponent, mantissa = [required(part.attribute, IntegerAttr).value for part in shown]
    out.write(f"e{exponent}m{mantissa}")


@EXTENSION.add(DIRECTIVE, "stablehlo.DotDimensions")
def parse_dot_dimensions(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    values: dict[str, Any] = {}
    for role in ("batching", "contracting") if p.at_keyword("batching_dims") else ("contracting",):
        r.expect_text(p, f"{',' if values else ''} {role}_dims =")
        values[f"lhs_{role}_dimensions"] = integers_in_brackets(p)
        p.expect_keyword("x")
        values[f"rhs_{role}_dimensions"] = integers_in_brackets(p)
    slots[0].attribute = DOT.attribute(values)


@EXTENSION.add(DIRECTIVE_PRINTER, "stablehlo.DotDimensions")
def print_dot_dimensions(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    values = required(shown[0].attribute, DialectAttr).parameters
    clauses: list[str] = []
    for role in ("batching", "contracting"):
        left, right = [required(values.get(f"{side}_{role}_dimensions"), tuple) for side in ("lhs", "rhs")]
        if left or right or role == "contracting":
            clauses.append(f"{role}_dims = {_bracketed(left)} x {_bracketed(right)}")
    out.join(clauses)


@EXTENSION.add(DIRECTIVE, "stablehlo.Precision")
def parse_precision(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    """An optional `, precision = [...]`, and with a second slot an optional `, algorithm = <...>`."""
    keys = ["precision", "algorithm"][: len(slots)]
    while keys and p.accept(","):
        key = keyword_among(p, keys)
        del keys[: keys.index(key) + 1]
        p.expect("=")
        if key == "precision":
            slots[0].attribute = array_attr(tuple([PRECISION.attribute({"value": x}) for x in _PRECISIONS.parse(p)]))
        else:
            slots[1].attribute = r.bare(DOT_ALGORITHM).parse(p)


@EXTENSION.add(DIRECTIVE_PRINTER, "stablehlo.Precision")
def print_precision(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if shown[0].attribute is not None:
        elements = required(shown[0].attribute, ArrayAttr).elements
        values = [required(required(element, DialectAttr).parameters.get("value"), int) for element in elements]
        out.write(", precision = ", *_PRECISIONS.pieces(values))
    for algorithm in shown[1:]:
        if algorithm.attribute is not None:
            out.write(", algorithm = ", stripped(algorithm.attribute))


@EXTENSION.add(DIRECTIVE, "stablehlo.ConvolutionLayout")
def parse_layout(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    slots[0].attribute = CONVOLUTION.attribute(parse_convolution_layout(p))


@EXTENSION.add(DIRECTIVE_PRINTER, "stablehlo.ConvolutionLayout")
def print_layout(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write(convolution_layout(required(shown[0].attribute, DialectAttr).parameters))


def _parse_padding(p: OpParser) -> Attribute:
    numbers: list[int] = []
    p.expect("[")
    while p.more("]", not numbers):
        start = p.pos
        pair = integers_in_brackets(p)
        if len(pair) != 2:
            raise p.error("expected two numbers: the padding before and after", start)
        numbers += pair
    return dense_from_values(tensor_type((len(numbers) // 2, 2), I64), numbers)


@EXTENSION.add(DIRECTIVE, "stablehlo.Window")
def parse_window(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    unseen = dict(zip(_WINDOW_KEYS, slots, strict=True))
    while unseen and p.peek_keyword():
        key = keyword_among(p, list(unseen))
        p.expect("=")
        value = _parse_padding(p) if key == "pad" else parse_bare_array(p, I1 if key == "reverse" else I64)
        unseen.pop(key).attribute = value
        if not p.accept(","):
            break


@EXTENSION.add(DIRECTIVE_PRINTER, "stablehlo.Window")
def print_window(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    clauses: list[str] = []
    for key, part in zip(_WINDOW_KEYS, shown, strict=True):
        if isinstance(part.attribute, DenseElementsAttr):
            numbers = all_elements(part.attribute)
            pairs = [_bracketed(numbers[at : at + 2]) for at in range(0, len(numbers), 2)]
            clauses.append(f"{key} = [{', '.join(pairs)}]")
        elif part.attribute is not None:
            clauses.append(f"{key} = {bare_array_text(required(part.attribute, DenseArrayAttr))}")
    out.join(clauses)
