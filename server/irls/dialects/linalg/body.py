"""Builds the scalar bodies that the custom syntax of Linalg ops leaves out, with the ops that MLIR would pick.

A program is in postfix notation over the block's arguments:

    0, 1...             an argument
    ~, ~unsigned        cast to the type of the last argument
    ~i32, ~f64          cast to that type
    i64:N, f64:X        a constant
    index:N             the index of that loop
    exp, add, select    a function of the values before it
"""

from collections.abc import Sequence
from typing import Final

from irls.dialects.linalg.named import BINARY_FUNCTIONS, UNARY_FUNCTIONS
from irls.ir import runs
from irls.ir.build import new_op, set_arguments
from irls.ir.core import Item, Value
from irls.ir.terms.attributes import float_attr, integer_attr
from irls.ir.terms.floats import float_bits
from irls.ir.terms.locations import UNKNOWN_LOCATION, Location
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import F64, I32, INDEX, ComplexType, FloatType, IntegerType
from irls.specs.op_parser import OpParser, OpState

# The op for floats, integers, booleans and complex numbers. A dash means that there is none.
_BINARY_OPS: Final = {
    "add": "arith.addf arith.addi arith.ori complex.add",
    "sub": "arith.subf arith.subi - complex.sub",
    "mul": "arith.mulf arith.muli arith.andi complex.mul",
    "div": "arith.divf arith.divsi - complex.div",
    "div_unsigned": "- arith.divui - -",
    "max_signed": "arith.maximumf arith.maxsi arith.maxsi -",
    "min_signed": "arith.minimumf arith.minsi arith.minsi -",
    "max_unsigned": "- arith.maxui - -",
    "min_unsigned": "- arith.minui - -",
    "powf": "math.powf - - -",
}
_UNARY_OPS: Final = {"abs": "math.absf", "negf": "arith.negf"}
_CAST_TARGETS: Final[dict[str, Type]] = {"~i32": I32, "~f64": F64}


class ScalarBody:
    """A generated region. Errors are reported on the text from `start` on."""

    def __init__(
        self, p: OpParser, op: OpState, types: Sequence[Type], start: int, locations: Sequence[Location] = ()
    ) -> None:
        self.p = p
        self.start = start
        self.region = op.add_region()
        set_arguments(self.region.header, types, locations or [UNKNOWN_LOCATION] * len(types))
        self.arguments = self.region.header.arguments
        self.items: list[Item] = [self.region.header]
        # Of the ops. None stands for the position of the op that they are in.
        self.location: Location | None = UNKNOWN_LOCATION

    def add(
        self, name: str, operands: Sequence[Value], result: Type, attributes: dict[str, Attribute] | None = None
    ) -> Value:
        form = self.p.form(name, tuple([operand.type for operand in operands]), (result,), attributes)
        op = new_op(form, operands, self.location)
        self.items.append(op)
        return op.results[0]

    def finish(self, result: Value) -> None:
        self.items.append(new_op(self.p.form("linalg.yield", (result.type,)), (result,), self.location))
        runs.fill(self.region, self.items)

    def run(self, program: str, unsigned: bool = False) -> None:
        """`unsigned` makes every `~` an unsigned cast."""
        stack: list[Value] = []
        for word in program.split():
            if word.isdigit():
                stack.append(self.arguments[int(word)])
            elif word.startswith("~"):
                target = _CAST_TARGETS.get(word, self.arguments[-1].type)
                stack.append(self._cast(stack.pop(), target, unsigned or word == "~unsigned"))
            elif word in UNARY_FUNCTIONS:
                stack.append(self._unary(word, stack.pop()))
            elif word in BINARY_FUNCTIONS:
                stack[-2:] = [self._binary(word, stack[-2], stack[-1])]
            elif word == "select":
                stack[-3:] = [self.add("arith.select", stack[-3:], stack[-2].type)]
            else:
                stack.append(self._leaf(word))
        self.finish(stack.pop())

    def _leaf(self, word: str) -> Value:
        kind, _, text = word.partition(":")
        if kind == "f64":
            return self._float(float(text), F64)
        number = integer_attr(int(text))
        if kind == "index":
            return self.add("linalg.index", (), INDEX, {"dim": number})
        return self.add("arith.constant", (), number.type, {"value": number})

    def _float(self, value: float, type_: FloatType) -> Value:
        return self.add("arith.constant", (), type_, {"value": float_attr(float_bits(value, type_), type_)})

    def _unary(self, function: str, value: Value) -> Value:
        type_ = value.type
        if not isinstance(type_, FloatType):
            raise self.p.error(f"`{function}` needs floating-point elements", self.start, "element-type")
        if function == "reciprocal":
            return self.add("arith.divf", (self._float(1.0, type_), value), type_)
        if function == "square":
            return self.add("arith.mulf", (value, value), type_)
        return self.add(_UNARY_OPS.get(function, f"math.{function}"), (value,), type_)

    def _binary(self, function: str, left: Value, right: Value) -> Value:
        types = (left.type, right.type)
        for_floats, for_integers, for_booleans, for_complex = _BINARY_OPS[function].split()
        name = "-"
        if all(isinstance(type_, FloatType) for type_ in types):
            name = for_floats
        elif all(isinstance(type_, ComplexType) for type_ in types):
            name = for_complex
        elif isinstance(left.type, IntegerType) and isinstance(right.type, IntegerType):
            name = for_booleans if left.type.width == right.type.width == 1 else for_integers
        if name == "-":
            raise self.p.error(f"`{function}` is not defined for these element types", self.start, "element-type")
        return self.add(name, (left, right), left.type)

    def _cast(self, value: Value, target: Type, unsigned: bool) -> Value:
        """Where there is no cast, the value stays as it is, and the body does not verify."""
        source = value.type
        if source is target:
            return value
        if isinstance(target, ComplexType):
            return self._cast_to_complex(value, target, unsigned)
        name = _cast_op(source, target, unsigned)
        return value if name is None else self.add(name, (value,), target)

    def _cast_to_complex(self, value: Value, target: ComplexType, unsigned: bool) -> Value:
        source, part = value.type, target.element
        if not isinstance(part, FloatType):
            return value
        if isinstance(source, ComplexType) and isinstance(source.element, FloatType):
            parts = [self.add(name, (value,), source.element) for name in ("complex.re", "complex.im")]
            parts = [self._cast(extracted, part, unsigned) for extracted in parts]
        elif isinstance(source, FloatType | IntegerType):
            parts = [self._cast(value, part, unsigned), self._float(0.0, part)]
        else:
            return value
        return self.add("complex.create", parts, target)


def _cast_op(source: Type, target: Type, unsigned: bool) -> str | None:
    sign = "ui" if unsigned else "si"
    if isinstance(target, IntegerType):
        if isinstance(source, FloatType):
            return f"arith.fpto{sign}"
        if source is INDEX:
            return "arith.index_cast"
        if isinstance(source, IntegerType) and source.width != target.width:
            return f"arith.ext{sign}" if source.width < target.width else "arith.trunci"
    elif isinstance(target, FloatType):
        if isinstance(source, IntegerType):
            return f"arith.{sign}tofp"
        if isinstance(source, FloatType) and source.width != target.width:
            return "arith.extf" if source.width < target.width else "arith.truncf"
    return None
