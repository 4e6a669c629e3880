"""The signature of a region, and what the computation of a reduction must look like."""

from collections.abc import Sequence

from irls.analysis import views
from irls.analysis.static_values import compatible_shapes, list_text
from irls.analysis.verifier.agreement import is_vague
from irls.analysis.verifier.rules import Invalid, Unjudged, show
from irls.dialects.shared.common_checks import expect_count
from irls.dialects.stablehlo.checks import tensors as t
from irls.dialects.stablehlo.checks.tensors import require
from irls.ir.core import Region
from irls.ir.runs import last_op
from irls.ir.terms.term import Type
from irls.ir.terms.types import I1, FloatType, TensorType, element_type, tensor_type
from irls.ir.traits import TERMINATOR


def signature_of(region: Region) -> tuple[tuple[Type, ...], tuple[Type, ...]]:
    """What it takes and what it returns."""
    last = None if region.entry is None else last_op(region.entry)
    if last is None or last.form.opaque or not last.has(TERMINATOR):
        raise Unjudged
    arguments = views.argument_types(region)
    if any(map(is_vague, (*arguments, *last.form.operand_types))):
        raise Unjudged
    return arguments, last.form.operand_types


def expect_predicate(what: str, region: Region, arguments: Sequence[Type]) -> None:
    taken, returned = signature_of(region)
    t.expect_types(f"the arguments of {what}", taken, arguments)
    t.expect_types(f"what {what} returns", returned, [tensor_type((), I1)])


def alike(first: Type, second: Type) -> bool:
    """As `types_agree`, but floats may differ in precision."""
    both_floats = all(isinstance(element_type(type_), FloatType) for type_ in (first, second))
    return compatible_shapes(views.shape(first), views.shape(second)) if both_floats else t.types_agree(first, second)


def _promotes(narrow: Type, wide: Type) -> bool:
    before, after = element_type(narrow), element_type(wide)
    expressed = [found and found.expressed for found in map(t.quantized, (before, after))]
    if type(before) is not type(after) or expressed[0] is not expressed[1]:
        return False
    return isinstance(before, FloatType) or t.bit_width(before) <= t.bit_width(after)


def accumulators(
    region: Region, inputs: Sequence[Type], initial: Sequence[Type], room: Sequence[int] = ()
) -> tuple[Type, ...]:
    """Check a computation that combines two sets of values into one, and give the types that it combines in.

    They may be wider than the inputs, and tensors whose sizes are among `room`.
    """
    arguments, returned = signature_of(region)
    expect_count("the computation's arguments", len(arguments), 2 * len(inputs))
    expect_count("values that the computation returns", len(returned), len(inputs))
    for type_ in (*arguments, *returned):
        if not isinstance(type_, TensorType):
            raise Invalid(f"the computation must take and return tensors, not {show(type_)}", "type-constraint")
    for index, total in enumerate(returned):
        earlier, later = arguments[index], arguments[len(inputs) + index]
        fits = t.types_agree(earlier, total) and alike(later, total)
        require(
            fits,
            f"the computation returns {show(total)}, so must take two of it, not {show(earlier)} and {show(later)}",
        )
        fits = compatible_shapes(views.shape(initial[index]), views.shape(total))
        require(fits, f"the computation must return the shape of {show(initial[index])}, not {show(total)}")
        for source in (initial[index], inputs[index]):
            require(_promotes(source, total), f"the elements of {show(source)} do not widen to those of {show(total)}")
        remaining = iter(room)
        fits = all(any(t.sizes_agree(size, offered) for offered in remaining) for size in views.shape(later))
        require(fits, f"the computation must take scalars, or sizes among {list_text(room)}, not {show(later)}")
    return returned


def expect_result_elements(results: Sequence[Type], computed: Sequence[Type]) -> None:
    expected = [t.reshaped(source, views.shape(result)) for result, source in zip(results, computed, strict=False)]
    t.expect_types("the results, by what the computation returns,", results, expected)
