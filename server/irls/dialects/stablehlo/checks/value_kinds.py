"""Which tensors each operand and result may be.

A *kind* lists the letters of the allowed elements, as in `_ELEMENTS`. A digit fixes the rank, `!` asks for a static
shape and `~` for one with at most a single bounded dimension, and `?` allows an unranked tensor. Kinds are about
tensors only: the pack says where a token or a tuple may stand.
"""

from collections.abc import Mapping
from functools import partial
from typing import Final

from irls.analysis.verifier.rules import FORM_CHECK, Invalid, show
from irls.dialects.stablehlo.checks.tensors import bounds, quantized
from irls.ir.forms import OpForm
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC, F32, F64, I1, INDEX, ComplexType, FloatType, IntegerType, TensorType
from irls.specs.extension import Extension
from irls.specs.spec import OpSpec

_ELEMENTS: Final = {
    "b": "booleans",
    "s": "signless integers of 2 to 64 bits",
    "u": "unsigned integers of 2 to 64 bits",
    "f": "floats of up to 64 bits",
    "c": "complex numbers of `f32` or `f64`",
    "q": "integers quantized per tensor",
    "a": "integers quantized per axis",
    "x": "indices",
    "n": "other integers",
}
_WIDTHS: Final = (2, 4, 8, 16, 32, 64)
PLAIN: Final = "bsufcq"
ANY: Final = PLAIN + "a"

# By mnemonics: the kinds of the groups of operands, then after `->` those of results. The last of each repeats.
STABLEHLO_KINDS: Final = {
    "abs sign": "sfcq -> sfcq",
    "cbrt cosine exponential exponential_minus_one log log_plus_one logistic rsqrt sine sqrt tan tanh atan2 "
    "cholesky": "fcq -> fcq",
    "ceil floor round_nearest_afz round_nearest_even reduce_precision": "fq -> fq",
    "convert": "bsufc -> bsufc",
    "count_leading_zeros popcnt shift_left shift_right_arithmetic shift_right_logical": "su -> su",
    "not and or xor": "bsu -> bsu",
    "real imag": "fc -> f",
    "is_finite": "fq -> b",
    "negate divide power remainder subtract": "sufcq -> sufcq",
    "complex": "f -> c",
    "uniform_quantize": "fqa -> qa",
    "uniform_dequantize": "qa -> f",
    "maximum minimum multiply compare slice broadcast clamp concatenate collective_broadcast collective_permute "
    "cross-replica-sum einsum unary_einsum map select select_and_scatter sort reverse reduce reduce_window all_gather "
    "all_reduce all_to_all reduce_scatter torch_index_select optimization_barrier": f"{PLAIN} -> {PLAIN}",
    "add bitcast_convert transpose get_dimension_size outfeed send while return tuple get_tuple_element "
    "composite": f"{ANY} -> {ANY}",
    "custom_call": f"{ANY}? -> {ANY}?",
    "constant infeed recv": f"{ANY} -> {ANY}!",
    "iota": "s -> sufcq!",
    "dynamic_iota": f"sux1! -> {PLAIN}",
    "broadcast_in_dim reshape": f"{ANY} -> {ANY}~",
    "dynamic_broadcast_in_dim dynamic_reshape": f"{ANY} sux1! -> {ANY}",
    "dynamic_slice": f"{PLAIN} su0 -> {PLAIN}",
    "dynamic_update_slice": f"{PLAIN} {PLAIN} su0 -> {PLAIN}",
    "real_dynamic_slice": f"{PLAIN} sux1 -> {PLAIN}",
    "pad dynamic_pad": f"{PLAIN} {PLAIN}0 sux1! -> {PLAIN}",
    "set_dimension_size": f"{PLAIN} s0 -> {PLAIN}",
    "gather dynamic_gather": f"{PLAIN} su su1! -> {PLAIN}",
    "scatter": f"{PLAIN} bsunx {PLAIN} -> {PLAIN}",
    "dot dot_general convolution": f"{PLAIN} {ANY} -> {ANY}",
    "dynamic_conv": f"{PLAIN} {PLAIN} su2! -> {PLAIN}",
    "fft triangular_solve": "fc -> fc",
    "batch_norm_inference batch_norm_training": "fq fq1 -> fq fq1",
    "batch_norm_grad": "fq fq1 fq1 fq1 fq -> fq fq1",
    "rng": "bsuf0 bsuf0 sux1! -> bsuf",
    "rng_bit_generator": "suf -> suf suf!",
    "if": f"b0 -> {ANY}",
    "case": f"s0 -> {ANY}",
}


def kind_checks(dialect: str, kinds: Mapping[str, str]) -> Extension:
    extension = Extension()
    for mnemonics, signature in kinds.items():
        operands, results = (side.split() for side in signature.split("->"))
        names = [f"{dialect}.{mnemonic}" for mnemonic in mnemonics.split()]
        extension.add(FORM_CHECK, *names)(partial(_check_kinds, operands, results))
    return extension


def _check_kinds(operand_kinds: list[str], result_kinds: list[str], form: OpForm) -> None:
    spec = form.name
    assert isinstance(spec, OpSpec)
    for noun, types, groups, kinds in (
        ("operand", form.operand_types, spec.operand_groups(form), operand_kinds),
        ("result", form.result_types, spec.result_groups(form), result_kinds),
    ):
        for number, group in enumerate(groups or ()):
            for index in group:
                if need := _unmet_need(types[index], kinds[min(number, len(kinds) - 1)]):
                    raise Invalid(f"{noun} {index} must {need}, but is {show(types[index])}", "type-constraint")


def _unmet_need(type_: Type, kind: str) -> str:
    if not isinstance(type_, TensorType):
        return ""
    if _letter(type_.element) not in kind:
        *others, last = [_ELEMENTS[letter] for letter in kind if letter in _ELEMENTS]
        return f"hold {', '.join(others)} or {last}" if others else f"hold {last}"
    shape, limits, found = type_.shape, bounds(type_), quantized(type_)
    if shape is None:
        return "" if "?" in kind else "have a known rank"
    if (rank := kind.strip("bsufcqaxn!~?")) and int(rank) != len(shape):
        return f"have rank {rank}"
    if limits and (len(limits) != len(shape) or any(DYNAMIC not in pair for pair in zip(shape, limits, strict=True))):
        return "have one bound for each dimension, and `?` as that of a static one"
    singly_bounded = shape.count(DYNAMIC) == 1 == len(limits) - limits.count(DYNAMIC)
    if DYNAMIC in shape and ("!" in kind or ("~" in kind and not singly_bounded)):
        return "have a static shape" + (", or a single bounded dimension" if "~" in kind else "")
    if found is not None and not all(found.limits[0] <= point <= found.limits[1] for point in found.zero_points):
        return "have zero points within the range of its storage"
    if found is not None and found.axis is not None:
        fits = found.axis < len(shape) and shape[found.axis] in (DYNAMIC, len(found.scales))
        return "" if fits else "have one scale for each entry of its quantized dimension"
    return ""


def _letter(element: Type) -> str:
    if isinstance(element, IntegerType):
        usual = element.width in _WIDTHS and element.prefix != "si"
        return "b" if element is I1 else "n" if not usual else "s" if element.prefix == "i" else "u"
    if isinstance(element, FloatType) and element.name not in ("tf32", "f80", "f128"):
        return "f"
    if isinstance(element, ComplexType) and element.element in (F32, F64):
        return "c"
    if (found := quantized(element)) is not None and found.storage[1] in _WIDTHS[:-1]:
        return "q" if found.axis is None else "a"
    return "x" if element is INDEX else "-"
