"""Ops that work on each element by itself, and those that make values from nothing."""

import math
from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import FORM_CHECK, Invalid, Unjudged, show
from irls.dialects.shared.common_checks import expect_count, expect_shape
from irls.dialects.stablehlo.checks import tensors as t
from irls.dialects.stablehlo.checks.inference import infers, ops
from irls.dialects.stablehlo.checks.tensors import require
from irls.ir.forms import OpForm
from irls.ir.terms.dense import attribute_type
from irls.ir.terms.floats import float_value
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import (
    DYNAMIC,
    F32,
    F64,
    I32,
    ComplexType,
    FloatType,
    complex_type,
    element_type,
    integer_type,
    tensor_type,
)
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

_APPROXIMATE: Final = "cbrt cosine exponential exponential_minus_one log log_plus_one logistic rsqrt sine sqrt tan tanh"


@infers(
    f"{_APPROXIMATE} negate sign not popcnt count_leading_zeros ceil floor round_nearest_afz round_nearest_even "
    "multiply maximum minimum and or xor subtract divide remainder power atan2 shift_left shift_right_arithmetic "
    "shift_right_logical reduce_precision cross-replica-sum"
)
def keeps_type(form: OpForm) -> list[Type]:
    first, *others = form.operand_types
    t.expect_types("the second operand", others, [first] * len(others))
    return [first]


@infers("add")
def _add(form: OpForm) -> list[Type]:
    found = [t.quantized(type_) for type_ in (*form.operand_types, *form.result_types)]
    known = [one for one in found if one is not None]
    if not known:
        return list(keeps_type(form))
    require(len(known) == len(found), "the operands and the result must all be quantized, or none")
    kinds = {(one.storage[1], one.expressed) for one in known}
    require(len(kinds) == 1, "the operands and the result must have one storage type and one expressed type")
    axes = {one.axis for one in known[:2]} - {None} or {None}
    require(axes == {known[2].axis}, "the result must be quantized along the same dimension as the operands")
    return list(form.result_types)


@EXTENSION.add(FORM_CHECK, *ops(_APPROXIMATE))
def _accuracy(form: OpForm) -> None:
    if form.get("result_accuracy") is None:
        return
    given = t.record(form, "result_accuracy")
    tolerances = [float_value(given.get(key, 0), F64) for key in ("atol", "rtol")] + [given.get("ulps", 0)]
    require(min(math.copysign(1, value) for value in tolerances) > 0, "a tolerance cannot be negative")
    mode = views.enum_case(given["mode"])
    require(mode.endswith("TOLERANCE") or not any(tolerances), "tolerances must be 0 unless the mode is `TOLERANCE`")


@EXTENSION.add(FORM_CHECK, "stablehlo.reduce_precision")
def _float_format(form: OpForm) -> None:
    t.number(form, "exponent_bits", 1)
    t.number(form, "mantissa_bits")


@infers("abs real imag")
def _real_part(form: OpForm) -> list[Type]:
    operand = views.tensor(form.operand_types[0])
    element = operand.element.element if isinstance(operand.element, ComplexType) else operand.element
    return [tensor_type(operand.shape, element, operand.encoding)]


@infers("complex")
def _complex(form: OpForm) -> list[Type]:
    part = views.tensor(keeps_type(form)[0])
    require(part.element in (F32, F64), f"the parts must hold `f32` or `f64`, but are {show(part)}")
    return [tensor_type(part.shape, complex_type(part.element), part.encoding)]


@EXTENSION.add(FORM_CHECK, "stablehlo.compare")
def _compared(form: OpForm) -> None:
    t.expect_agreeing_elements(form.operand_types)


@infers("select")
def _select(form: OpForm) -> list[Type]:
    predicate, on_true, on_false = form.operand_types
    t.expect_types("`on_false`", [on_false], [on_true])
    if views.rank(predicate):
        expect_shape("`pred`", views.shape(predicate), views.shape(on_true), exact=False)
    return [t.reshaped(on_true, map(max, views.shape(on_true), views.shape(on_false)))]


@infers("clamp")
def _clamp(form: OpForm) -> list[Type]:
    low, operand, high = form.operand_types
    t.expect_agreeing_elements(form.operand_types)
    for name, limit in (("`min`", low), ("`max`", high)):
        if views.rank(limit):
            expect_shape(name, views.shape(limit), views.shape(operand), exact=False)
    return [operand]


@infers("uniform_dequantize")
def _dequantize(form: OpForm) -> list[Type]:
    if (found := t.quantized(form.operand_types[0])) is None:
        raise Unjudged
    return [tensor_type(views.shape(form.operand_types[0]), found.expressed)]


@EXTENSION.add(FORM_CHECK, "stablehlo.uniform_quantize")
def _quantize(form: OpForm) -> None:
    before, after = t.quantized(form.operand_types[0]), t.quantized(form.result_types[0])
    expressed = element_type(form.operand_types[0]) if before is None else before.expressed
    require(after is None or after.expressed is expressed, f"the result's expressed type must be {show(expressed)}")


@infers("bitcast_convert")
def _bitcast(form: OpForm) -> list[Type]:
    """A wider element becomes a last dimension of narrower ones, and the other way round."""
    operand, result = views.tensor(form.operand_types[0]), views.tensor(form.result_types[0])
    if isinstance(operand.element, ComplexType) != isinstance(result.element, ComplexType):
        raise Invalid("the operand and the result must both be complex, or neither", "type-relation")
    before, after, shape = t.bit_width(operand.element), t.bit_width(result.element), views.shape(operand)
    require(
        not max(before, after) % min(before, after) or DYNAMIC in (*shape[-1:], *views.shape(result)[-1:]),
        f"elements of {before} bits do not divide into or make up ones of {after} bits",
    )
    if before < after:
        fits = shape and t.sizes_agree(shape[-1], after // before)
        require(fits, f"the operand's last dimension must have size {after // before}, but it is {show(operand)}")
        return [t.reshaped(result, shape[:-1])]
    return [t.reshaped(result, shape if before == after else (*shape, before // after))]


@infers("constant")
def holds_value(form: OpForm) -> list[Type]:
    value, result = form.get("value"), form.result_types[0]
    stated = attribute_type(value) if isinstance(value, Attribute) else None
    if stated is None:
        raise Unjudged
    # A quantized constant is spelt in its storage type.
    return [stated if t.quantized(result) is None else t.reshaped(result, views.shape(stated))]


@EXTENSION.add(FORM_CHECK, *ops("iota dynamic_iota"))
def _iota(form: OpForm) -> None:
    t.dimension(form, "iota_dimension", views.rank(form.result_types[0]))


@infers("partition_id replica_id")
def _identifier(form: OpForm) -> list[Type]:
    return [tensor_type((), integer_type(32, "ui"))]


@infers("get_dimension_size")
def _dimension_size(form: OpForm) -> list[Type]:
    t.dimension(form, "dimension", views.rank(form.operand_types[0]))
    return [tensor_type((), I32)]


@EXTENSION.add(FORM_CHECK, "stablehlo.rng")
def _rng(form: OpForm) -> None:
    low, high, shape = form.operand_types
    t.expect_agreeing_elements([low, high, *form.result_types], exactly=True)
    is_normal = "NORMAL" in views.enum_case(form.get("rng_distribution"))
    require(not is_normal or isinstance(element_type(low), FloatType), "a normal distribution takes floats")
    expect_count("the result's dimensions", views.rank(form.result_types[0]), views.shape(shape)[0])


@EXTENSION.add(FORM_CHECK, "stablehlo.rng_bit_generator")
def _generator(form: OpForm) -> None:
    expect_shape("`output_state`", views.shape(form.result_types[0]), views.shape(form.operand_types[0]), exact=False)
