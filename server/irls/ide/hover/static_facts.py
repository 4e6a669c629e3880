"""What is known about an op or a value before the program runs, in words."""

import math
from dataclasses import dataclass

from irls.analysis import views
from irls.analysis.slices import LISTS, SLICED_OPERAND, mixed_list, slice_entries
from irls.analysis.static_values import MixedEntry, constant, constant_attribute, same_entry, trip_count, wrap
from irls.analysis.verifier.rules import Unjudged
from irls.base.wording import counted
from irls.ir.core import Op, Value
from irls.ir.terms.affine_algebra import evaluate
from irls.ir.terms.attributes import ArrayAttr, FloatAttr, IntegerAttr
from irls.ir.terms.floats import float_bits, float_value
from irls.ir.terms.types import IntegerType
from irls.printer.floats import float_text
from irls.printer.terms import short_text

# Python refuses to print integers that are much longer.
_LONGEST_INTEGER_BITS = 4096


@dataclass(frozen=True)
class _Loop:
    lower: MixedEntry
    upper: MixedEntry
    step: MixedEntry
    # The processor that `mapping` gives it.
    label: str = ""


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
    """Lines for a hover, with code in backticks."""
    try:
        if op.name in SLICED_OPERAND:
            return [_lists(dict(zip(LISTS, slice_entries(op), strict=True)))]
        if op.name == "tensor.pad":
            return [_lists({side: mixed_list(op, f"static_{side}", side) for side in ("low", "high")})]
        return _iterations(op)
    except Unjudged:
        return []


def _entry_text(entry: MixedEntry) -> str:
    number = constant(entry)
    return entry.name if number is None and isinstance(entry, Value) else str(number)


def _lists(lists: dict[str, list[MixedEntry]]) -> str:
    return " · ".join(f"{name} `[{', '.join(map(_entry_text, entries))}]`" for name, entries in lists.items())


def _iterations(op: Op) -> list[str]:
    loops = _loops(op)
    if not loops:
        return []
    counter = op.form.operand_types[0] if op.name == "scf.for" else None
    width = counter.width if isinstance(counter, IntegerType) else 64
    if width > _LONGEST_INTEGER_BITS:
        return []
    unsigned = op.get("unsignedCmp") is not None
    counts = [_trips(loop, width, unsigned) for loop in loops]
    if None in counts and 0 not in counts:
        return []
    total = math.prod(count or 0 for count in counts)
    bounds = ", ".join(_bounds(loop, width, unsigned) for loop in loops)
    factors = " x ".join("?" if count is None else f"{count:,}" for count in counts) + ": "
    return [f"{counted(total, 'iteration')} ({factors if len(loops) > 1 else ''}{bounds})"]


def _trips(loop: _Loop, width: int, unsigned: bool) -> int | None:
    lower, upper, step = constant(loop.lower), constant(loop.upper), constant(loop.step)
    if same_entry(loop.lower, loop.upper):
        return 0
    if step is not None and (length := _distance(loop.lower, loop.upper, unsigned)) is not None:
        return trip_count(0, length, step, width, unsigned)
    return None if lower is None or upper is None or step is None else trip_count(lower, upper, step, width, unsigned)


def _distance(lower: MixedEntry, upper: MixedEntry, unsigned: bool) -> int | None:
    """The constant in `upper = lower + constant`, if the addition is declared not to wrap."""
    op = upper.owner if isinstance(upper, Value) else None
    if not isinstance(op, Op) or op.name != "arith.addi" or op.form.opaque or len(op.operands) != 2:
        return None
    flags = op.get("overflowFlags")
    if flags is None or ("nuw" if unsigned else "nsw") not in views.enum_case(flags):
        return None
    left, right = op.operands
    return constant(right) if left is lower else constant(left) if right is lower else None


def _bounds(loop: _Loop, width: int, unsigned: bool) -> str:
    def text(entry: MixedEntry) -> str:
        number = constant(entry)
        return f"`{_entry_text(entry)}`" if number is None else str(wrap(number, width, unsigned))

    label = f"`{loop.label}` " if loop.label else ""
    return f"{label}{text(loop.lower)} to {text(loop.upper)} step {text(loop.step)}"


def _loops(op: Op) -> list[_Loop]:
    lists: list[list[MixedEntry]]
    if op.name in ("scf.for", "scf.parallel"):
        lists = [list(views.operands(op, name)) for name in ("lowerBound", "upperBound", "step")]
    elif op.name == "scf.forall":
        lists = [mixed_list(op, f"static{name}", f"dynamic{name}") for name in ("LowerBound", "UpperBound", "Step")]
    elif op.name == "affine.for":
        lower, upper = max(_affine_bound(op, "lowerBound")), min(_affine_bound(op, "upperBound"))
        lists = [[lower], [upper], [views.integer(op.get("step"))]]
    else:
        return []
    if len({len(entries) for entries in lists}) != 1:
        return []
    return _by_mapping([_Loop(*bounds) for bounds in zip(lists[0], lists[1], lists[2], strict=True)], op.get("mapping"))


def _affine_bound(op: Op, name: str) -> list[int]:
    map_ = views.map_of(op.get(f"{name}Map"))
    inputs = [constant(value) for value in views.operands(op, f"{name}Operands")]
    results = [evaluate(result, inputs[: map_.dims], inputs[map_.dims :]) for result in map_.results]
    if not results or None in results:
        raise Unjudged
    return [result for result in results if result is not None]


def _by_mapping(loops: list[_Loop], mapping: object) -> list[_Loop]:
    """In the order of their processors' IDs: x, y, z. A mapping that we cannot read leaves them as written."""
    if not isinstance(mapping, ArrayAttr) or len(mapping.elements) < len(loops):
        return loops
    targets = [target for target in mapping.elements if not short_text(target).startswith("#gpu.mask")]
    try:
        keys = [(views.integer(target), views.enum_case(target)) for target in targets]
    except Unjudged:
        return loops
    if len(keys) != len(loops):
        return loops
    ordered = sorted(zip(keys, loops, strict=True), key=lambda pair: pair[0])
    return [_Loop(loop.lower, loop.upper, loop.step, label) for (_, label), loop in ordered]
