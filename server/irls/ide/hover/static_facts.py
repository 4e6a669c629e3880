"""What a hover can say before the program runs: a value's constant, and what an op's dialect knows of it."""

import math
from contextlib import suppress

from irls.analysis.fact_hooks import HOVER_FACTS
from irls.analysis.static_values import constant_attribute
from irls.analysis.verifier.rules import Unjudged
from irls.bytecode.kernels import Kernel, kernel_of
from irls.ir.core import Op, Value
from irls.ir.terms.attributes import FloatAttr, IntegerAttr
from irls.ir.terms.floats import float_bits, float_value
from irls.printer.floats import float_text
from irls.printer.terms import short_text
from irls.specs.spec import OpSpec

# Python refuses to print integers that are much longer.
_LONGEST_INTEGER_BITS = 4096


def constant_of(value: Value) -> int | float | str | None:
    """A number if the constant is a finite one, and else its text."""
    stored = constant_attribute(value)
    if stored is None:
        return None
    if isinstance(stored, IntegerAttr):
        return stored.value if stored.value.bit_length() <= _LONGEST_INTEGER_BITS else None
    if isinstance(stored, FloatAttr):
        number = float_value(stored.bits, stored.type)
        if stored.type.width > 64:
            return float_text(stored.bits, stored.type)
        return _shortest(number, stored) if math.isfinite(number) else str(number)
    return short_text(stored)


def _shortest(number: float, stored: FloatAttr) -> float:
    """`0.1 : f32` is 0.1, though its bits are not quite that."""
    candidates = [float(f"{number:.{digits}g}") for digits in range(6, 18)]
    return next((short for short in candidates if float_bits(short, stored.type) == stored.bits), number)


def describe(op: Op) -> list[str]:
    """What the op's dialect has to say about it, as lines with code in backticks."""
    spec = op.form.name
    lines: list[str] = []
    for facts in spec.find_all(HOVER_FACTS) if isinstance(spec, OpSpec) and not op.form.opaque else ():
        with suppress(Unjudged):
            lines += facts(op)
    return lines + describe_kernel(kernel_of(op.form))


def describe_kernel(kernel: Kernel | None) -> list[str]:
    if kernel is None:
        return []
    return [f"holds a Pallas kernel: {kernel.summary}. Its lens, its code action and `irls extract` open it"]
