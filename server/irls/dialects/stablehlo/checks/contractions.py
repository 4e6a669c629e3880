"""Products, convolutions and the rest of linear algebra."""

from collections.abc import Sequence
from typing import Any, Final

from irls.analysis import views
from irls.analysis.static_values import list_text
from irls.analysis.verifier.rules import FORM_CHECK, Invalid, show
from irls.dialects.shared.common_checks import expect_axes, expect_count, expect_permutation, expect_shape
from irls.dialects.stablehlo.checks import tensors as t
from irls.dialects.stablehlo.checks.inference import infers, ops
from irls.dialects.stablehlo.checks.tensors import require
from irls.dialects.stablehlo.checks.windows import stated_padding, window_counts
from irls.ir.forms import OpForm
from irls.ir.terms.attributes import DialectAttr
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC, F32, F64, ComplexType, FloatType, complex_type, element_type, tensor_type
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

# By the type of both sides and that of the sum: the numbers of primitive operations that some hardware has.
_ALGORITHMS: Final = {
    ("f16", "f16"): (1,),
    ("f16", "f32"): (1,),
    ("bf16", "bf16"): (1,),
    ("bf16", "f32"): (1, 3, 6, 9),
    ("tf32", "f32"): (1, 3),
    ("f32", "f32"): (1,),
    ("f64", "f64"): (1,),
}


@EXTENSION.add(FORM_CHECK, *ops("dot dot_general convolution dynamic_conv"))
def check_precision(form: OpForm) -> None:
    entries = () if form.get("precision_config") is None else views.elements(form.get("precision_config"))
    are_precisions = all(isinstance(entry, DialectAttr) and "precision" in entry.mnemonic for entry in entries)
    require(are_precisions and len(entries) <= 2, "`precision_config` must list at most two precisions")
    are_default = all(views.enum_case(entry).endswith("DEFAULT") for entry in entries)
    require(are_default or form.get("algorithm") is None, "with an `algorithm`, each precision must be `DEFAULT`")


@EXTENSION.add(FORM_CHECK, "stablehlo.dot_general")
def _algorithm(form: OpForm) -> None:
    if form.get("algorithm") is None:
        return
    given = t.record(form, "algorithm")
    types = [given[key] for key in ("lhs_precision_type", "rhs_precision_type", "accumulation_type")]
    left, right, total = [type_.name if isinstance(type_, FloatType) else "" for type_ in types]
    steps = given["num_primitive_operations"]
    if all(name.startswith("f8") and name != "f8E8M0FNU" for name in (left, right)):
        known = (total, steps) == ("f32", 1)
    else:
        known = (
            left == right and steps in _ALGORITHMS.get((left, total), ()) and not given["allow_imprecise_accumulation"]
        )
    is_whole = given["lhs_component_count"] == given["rhs_component_count"] == 1
    require(known and is_whole, "this `algorithm` is none that any hardware is known to have")


def _check_quantization(form: OpForm) -> None:
    """Either all three tensors are quantized, or only the weights on the right are."""
    types = (*form.operand_types[:2], form.result_types[0])
    left, right, result = map(t.quantized, types)
    if right is None:
        require(left is None and result is None, "`rhs` must be quantized if `lhs` or the result is")
    elif left is None or result is None:
        are_expressed = element_type(types[0]) is element_type(types[2]) is right.expressed
        require(are_expressed, f"`lhs` and the result must both be quantized, or both hold {show(right.expressed)}")
    else:
        require(left.storage[1] == right.storage[1], "`lhs` and `rhs` must have one storage type")
        require(left.expressed is right.expressed is result.expressed, "all must have one expressed type")
        require(right.axis is not None or result.axis is None, "the result must be quantized per tensor, as `rhs` is")


def product_shape(left: t.Shape, right: t.Shape, numbers: dict[str, Any], unused: Sequence[int] = ()) -> list[int]:
    """The batch, then what is left of each side. `unused` are further dimensions of the right that go."""
    batch, contracted = (
        [numbers.get(f"{side}_{role}_dimensions", ()) for side in ("lhs", "rhs")]
        for role in ("batching", "contracting")
    )
    for side, (name, shape) in enumerate((("lhs", left), ("rhs", right))):
        listed = (*batch[side], *contracted[side])
        expect_axes(f"{name}_batching_dimensions` with `{name}_contracting_dimensions", listed, len(shape))
    for role, (on_left, on_right) in (("batching", batch), ("contracting", contracted)):
        sizes = [left[axis] for axis in on_left], [right[axis] for axis in on_right]
        if len(on_left) != len(on_right) or not all(map(t.sizes_agree, *sizes)):
            found = " and ".join(map(list_text, sizes))
            raise Invalid(f"the {role} dimensions must have equal sizes, but have {found}", "shape-mismatch")
    shared = [max(left[one], right[other]) for one, other in zip(*batch, strict=True)]
    return shared + t.without(left, batch[0], contracted[0]) + t.without(right, batch[1], contracted[1], unused)


@infers("dot_general")
def _dot_general(form: OpForm) -> list[Type]:
    left, right = form.operand_types
    numbers = t.record(form, "dot_dimension_numbers")
    shape = product_shape(views.shape(left), views.shape(right), numbers)
    _check_quantization(form)
    if (weights := t.quantized(right)) is not None:
        require(not any(weights.zero_points), "the zero points of `rhs` must be 0")
        is_kept = weights.axis not in numbers.get("rhs_contracting_dimensions", ())
        require(is_kept, "`rhs` cannot be quantized along a contracting dimension")
    return [t.reshaped(form.result_types[0], shape)]


@infers("dot")
def _dot(form: OpForm) -> list[Type]:
    left, right = map(views.shape, form.operand_types)
    require({len(left), len(right)} <= {1, 2}, "the operands must be vectors or matrices")
    numbers = {"lhs_contracting_dimensions": (len(left) - 1,), "rhs_contracting_dimensions": (0,)}
    return [t.reshaped(form.result_types[0], product_shape(left, right, numbers))]


def _divided(size: int, groups: int, what: str) -> int:
    require(size == DYNAMIC or not size % groups, f"{what}, {size}, must be a multiple of the group count {groups}")
    return size if size == DYNAMIC else size // groups


@infers("convolution dynamic_conv")
def _convolution(form: OpForm) -> list[Type]:
    left, right = form.operand_types[:2]
    source, kernel = views.shape(left), views.shape(right)
    expect_count("the kernel's dimensions", len(kernel), len(source))
    numbers = t.record(form, "dimension_numbers")
    orders: list[list[int]] = []
    for part, roles in (
        ("input", "batch feature"),
        ("kernel", "input_feature output_feature"),
        ("output", "batch feature"),
    ):
        named = [numbers.get(f"{part}_{role}_dimension", 0) for role in roles.split()]
        orders.append([*named, *numbers.get(f"{part}_spatial_dimensions", ())])
        expect_permutation(f"dim_numbers` of the `{part}", orders[-1], len(source))
    batch, features, *extents = [source[axis] for axis in orders[0]]
    inputs, outputs, *window = [kernel[axis] for axis in orders[1]]

    feature_groups, batch_groups = t.number(form, "feature_group_count", 1), t.number(form, "batch_group_count", 1)
    require(1 in (feature_groups, batch_groups), "`feature_group_count` or `batch_group_count` must be 1")
    _divided(outputs, feature_groups * batch_groups, "the kernel's output features")
    per_group = _divided(features, feature_groups, "the input's features")
    require(t.sizes_agree(per_group, inputs), f"the kernel must have {per_group} input features, but has {inputs}")
    t.per_dimension(form, "window_reversal", len(window), 0)
    if any(map(t.quantized, (left, right, *form.result_types))):
        _check_quantization(form)
        for type_, axis in ((right, orders[1][1]), (form.result_types[0], orders[2][1])):
            found = t.quantized(type_)
            require(
                found is None or found.axis in (None, axis), f"{show(type_)} must be quantized along dimension {axis}"
            )
    else:
        t.expect_agreeing_elements([left, right])

    if len(form.operand_types) > 2:
        expect_shape("`padding`", views.shape(form.operand_types[2]), (len(window), 2))
        extents = [DYNAMIC] * len(extents)
    counts = window_counts(form, extents, window, stated_padding(form, len(window)), ("lhs_dilation", "rhs_dilation"))
    sizes = [_divided(batch, batch_groups, "the input's batch"), outputs, *counts]
    return [t.reshaped(form.result_types[0], [sizes[orders[2].index(axis)] for axis in range(len(sizes))])]


def _square(form: OpForm) -> t.Shape:
    shape = views.shape(form.operand_types[0])
    require(len(shape) >= 2 and t.sizes_agree(*shape[-2:]), f"`a` must be square matrices, but has {list_text(shape)}")
    return shape


@infers("cholesky")
def _cholesky(form: OpForm) -> list[Type]:
    _square(form)
    return [form.operand_types[0]]


@infers("triangular_solve")
def _triangular_solve(form: OpForm) -> list[Type]:
    *batch, _, order = _square(form)
    t.expect_agreeing_elements(form.operand_types)
    matrix = (order, DYNAMIC) if views.integer(form.get("left_side")) else (DYNAMIC, order)
    expect_shape("`b`", views.shape(form.operand_types[1]), (*batch, *matrix), exact=False)
    require("INVALID" not in views.enum_case(form.get("transpose_a")), "`transpose_a` cannot be `TRANSPOSE_INVALID`")
    return [form.operand_types[1]]


@infers("fft")
def _fft(form: OpForm) -> list[Type]:
    shape, element = views.shape(form.operand_types[0]), element_type(form.operand_types[0])
    lengths, kind = views.integers(form, "fft_length"), views.enum_case(form.get("fft_type")).split()[-1]
    require(1 <= len(lengths) <= min(3, len(shape)), "`fft_length` must have 1 to 3 entries, and no more than the rank")
    outer = shape[: len(shape) - len(lengths)]
    # A real signal's spectrum is symmetric, so only half of it is kept.
    half = lengths[-1] and lengths[-1] // 2 + 1
    if kind == "RFFT":
        require(element in (F32, F64), f"the operand must hold `f32` or `f64`, not {show(element)}")
        expect_shape("the operand", shape, (*outer, *lengths), exact=False)
        return [tensor_type((*shape[:-1], half), complex_type(element))]
    if not isinstance(element, ComplexType):
        raise Invalid(f"the operand must hold complex numbers, not {show(element)}", "type-constraint")
    if kind != "IRFFT":
        return [form.operand_types[0]]
    expect_shape("the operand", shape, (*outer, *lengths[:-1], half or min(shape[-1], 1)), exact=False)
    return [tensor_type((*shape[:-1], lengths[-1]), element.element)]


@infers("batch_norm_inference batch_norm_training batch_norm_grad")
def _batch_norm(form: OpForm) -> list[Type]:
    operand, *others = form.operand_types
    t.expect_agreeing_elements(form.operand_types)
    shape = t.common_shape(
        "operand and `grad_output`", [operand, others.pop()] if form.name.name.endswith("grad") else [operand]
    )
    features = t.reshaped(operand, [shape[t.dimension(form, "feature_index", len(shape))]])
    t.expect_types("the operands per feature", others, [features] * len(others))
    return [operand, features, features][: len(form.result_types)]
