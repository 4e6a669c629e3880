"""Clauses that the hand-written syntaxes of many ops have in common, each with its printer."""

from collections.abc import Sequence
from typing import TypeVar

from irls.base import limits
from irls.base.diagnostic import UNKNOWN_SYNTAX, ParseError
from irls.base.wording import in_backticks
from irls.ir.core import Op, Region, Value
from irls.ir.forms import OpName
from irls.ir.terms.attributes import DenseElementsAttr, DialectAttr, IntegerAttr, OpaqueAttr
from irls.ir.terms.dense import dense_values
from irls.ir.terms.term import Attribute, Term, Type
from irls.ir.terms.types import FunctionType
from irls.ir.type_id import attribute_kind
from irls.specs.enums import EnumSpec
from irls.specs.op_parser import Argument, OpParser, OpState, Use
from irls.specs.properties.descriptors import OPERAND_SEGMENTS
from irls.specs.spec import OpSpec
from irls.specs.syntax_hooks import NotPrintable, OpPrinter, Slot
from irls.syntax.scanner import Scanner
from irls.syntax.terms import TermParser

T = TypeVar("T", bound=Type)
A = TypeVar("A", bound=Attribute)
V = TypeVar("V")


def type_of_kind(p: TermParser, kind: type[T], what: str) -> T:
    start = p.pos
    found = p.type()
    if not isinstance(found, kind):
        raise p.error(f"expected {what}", start)
    return found


def attribute_of_kind(p: TermParser, kind: type[A], what: str, type_: Type | None = None) -> A:
    start = p.pos
    found = p.attribute(type_)
    if not isinstance(found, kind):
        raise p.error(f"expected {what}", start)
    return found


def dialect_attribute(p: TermParser, *names: str) -> DialectAttr:
    """An attribute in full or as an alias, which must be one of these, each a `dialect.mnemonic`."""
    start = p.pos
    found = p.attribute()
    if isinstance(found, OpaqueAttr) and not found.exact:
        raise p.error("the syntax of this attribute is not known", start, UNKNOWN_SYNTAX)
    if not isinstance(found, DialectAttr) or found.type_id not in [attribute_kind(name) for name in names]:
        raise p.error(f"expected {' or '.join([f'a `#{name}`' for name in names])}", start)
    return found


def attribute_spelled(p: TermParser, text: str, start: int = -1) -> Attribute:
    """The attribute that a syntax implies, given its full `text`. A fault is reported on what came since `start`."""
    try:
        return TermParser(text, 0, p.dialects, p.aliases).attribute()
    except ParseError as error:
        raise p.error(error.message, start, error.code) from None


def sized_integer(p: Scanner, width: int = 64) -> int:
    """An integer that fits `width` bits, as a signed number."""
    start = p.pos
    value = p.integer()
    if not -(1 << width - 1) <= value < 1 << width - 1:
        raise p.error(f"this integer does not fit in {width} bits", start)
    return value


def integers_in_brackets(p: Scanner, width: int = 64) -> tuple[int, ...]:
    p.expect("[")
    values: list[int] = []
    while p.more("]", not values):
        values.append(sized_integer(p, width))
    return tuple(values)


def keyword_among(p: Scanner, choices: Sequence[str]) -> str:
    if p.peek_keyword() not in choices:
        for choice in choices:
            p.seek(choice)
        raise p.expected(in_backticks(choices, " or "))
    return p.keyword()


def colon_type(p: TermParser) -> Type:
    p.expect(":")
    return p.type()


def colon_types(p: TermParser, count: int = -1) -> list[Type]:
    """`: type, type...`, which must be `count` types if that is given."""
    p.expect(":")
    start = p.pos
    types = p.types()
    if count >= 0 and len(types) != count:
        raise p.error(f"expected {count} types, but found {len(types)}", start)
    return types


def colon_function_type(p: TermParser) -> FunctionType:
    p.expect(":")
    return type_of_kind(p, FunctionType, "a function type")


def optional_arrow_types(p: TermParser) -> list[Type]:
    return p.result_types() if p.accept("->") else []


def operand_then_comma(p: OpParser) -> Use:
    use = p.operand()
    p.expect(",")
    return use


def counted_operands(p: OpParser, count: int) -> list[Use]:
    uses = [p.operand()]
    while len(uses) < count:
        p.expect(",")
        uses.append(p.operand())
    return uses


def trailing_operands(p: OpParser) -> list[Use]:
    """`, %a, %b`, or nothing."""
    return p.operands() if p.accept(",") else []


def parse_typed_operand(p: OpParser, slot: Slot) -> None:
    """`%a : type`, as one more operand of a directive's argument."""
    slot.uses.append(p.operand())
    slot.types.append(colon_type(p))


def add_operand(op: OpState, use: Use, type_: Type) -> None:
    op.operands.append(use)
    op.operand_types.append(type_)


def add_typed_operands(p: OpParser, op: OpState) -> list[Type]:
    """`%a, %b : type, type`."""
    uses = p.operands()
    types = colon_types(p)
    p.add_operands(op, uses, types)
    return types


def assignments(p: OpParser) -> tuple[list[Argument], list[Use]]:
    """`(%argument = %value, ...)`."""
    p.expect("(")
    arguments: list[Argument] = []
    uses: list[Use] = []
    while p.more(")", not uses):
        arguments.append(p.argument())
        p.expect("=")
        uses.append(p.operand())
    return arguments, uses


def bind_assignments(
    p: OpParser, op: OpState, arguments: Sequence[Argument], uses: Sequence[Use], types: Sequence[Type]
) -> None:
    """Give both sides of `assignments` their types."""
    p.add_operands(op, uses, types)
    for argument, type_ in zip(arguments, types, strict=True):
        argument.type = type_


def set_attribute(p: Scanner, op: OpState, key: str, value: Attribute) -> None:
    """Set an attribute that the op's dictionary, which came earlier, must not have."""
    if key in op.attributes:
        raise p.error(f"attribute `{key}` is given twice", max(p.end - 1, 0))
    op.attributes[key] = value


def set_segments(op: OpState, *sizes: int) -> None:
    op.natives[OPERAND_SEGMENTS] = sizes


def terminated_region(p: OpParser, op: OpState, terminator: str, arguments: Sequence[Argument] = ()) -> Region:
    """Add a region that ends in `terminator` even if its text does not."""
    region = op.add_region(arguments)
    region.implicit_terminator = p.form(terminator)
    return region


def required(value: object, kind: type[V]) -> V:
    """A part of an op that its printer cannot do without."""
    if not isinstance(value, kind):
        raise NotPrintable
    return value


def all_elements(attribute: DenseElementsAttr) -> list[int]:
    """The elements of a short list of integers, with a splat spelled out."""
    count = attribute.type.element_count() or 0
    if count > limits.RESULT_COUNT and attribute.splat:
        raise NotPrintable
    return dense_values(attribute) * (count if attribute.splat else 1)


def enum_of(name: OpName, key: str) -> EnumSpec:
    """The enum that the op's attribute `key` holds."""
    attribute = name.attribute(key) if isinstance(name, OpSpec) else None
    assert attribute is not None
    enum = attribute.enum
    if enum is None:
        holder = attribute.constraint.terms.attribute_spec(*attribute.term.split(".", 1))
        enum = None if holder is None else holder.parameters[0].enum
    assert enum is not None
    return enum


def enum_text(op: Op, key: str) -> str:
    """The keyword of an enum that is stored as an integer or as a dialect's attribute. Empty if it is absent."""
    stored = op.get(key)
    if isinstance(stored, DialectAttr):
        return enum_of(op.form.name, key).text(required(next(iter(stored.parameters.values())), int))
    return "" if stored is None else enum_of(op.form.name, key).text(required(stored, IntegerAttr).value)


def split(values: Sequence[V], sizes: Sequence[int]) -> list[Sequence[V]]:
    if sum(sizes) != len(values):
        raise NotPrintable
    groups: list[Sequence[V]] = []
    start = 0
    for size in sizes:
        groups.append(values[start : start + size])
        start += size
    return groups


def operand_groups(op: Op) -> list[Sequence[Value]]:
    return split(op.operands, required(op.get(OPERAND_SEGMENTS), tuple))


def entry_arguments(region: Region) -> tuple[Value, ...]:
    entry = region.entry
    if entry is None:
        raise NotPrintable
    return entry.arguments


def induction_variable(body: Region) -> Value:
    arguments = entry_arguments(body)
    if not arguments:
        raise NotPrintable
    return arguments[0]


def types_of(values: Sequence[Value]) -> list[Type]:
    return [value.type for value in values]


def write_list(out: OpPrinter, opener: str, items: Sequence[str | Term | Value], closer: str = "") -> None:
    out.write(opener)
    out.join(items)
    out.write(closer)


def write_typed_operands(out: OpPrinter, opener: str, values: Sequence[Value], closer: str = "") -> None:
    """`%a, %b : type, type` between `opener` and `closer`, or nothing at all without values."""
    if values:
        write_list(out, opener, values)
        write_list(out, " : ", types_of(values), closer)


def write_arrow_types(out: OpPrinter, types: Sequence[Type]) -> None:
    if types:
        out.write(" -> ")
        out.result_types(types)


def write_arguments(out: OpPrinter, arguments: Sequence[Value], typed: bool = True) -> None:
    out.write("(")
    for index, argument in enumerate(arguments):
        out.write(", " if index else "")
        out.argument(argument, typed)
    out.write(")")


def write_assignments(out: OpPrinter, arguments: Sequence[Value], values: Sequence[Value]) -> None:
    if len(arguments) != len(values):
        raise NotPrintable
    out.write("(")
    for index, argument in enumerate(arguments):
        out.write(", " if index else "")
        out.argument(argument, typed=False)
        out.write(" = ", values[index])
    out.write(")")


def write_region(out: OpPrinter, opener: str, region: Region, arguments: bool = True, terminator: bool = True) -> None:
    out.write(opener)
    out.region(region, arguments, terminator)
