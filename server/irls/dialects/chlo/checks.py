"""The constraints of CHLO, in the words of StableHLO's."""

from typing import Final

from irls.analysis import views
from irls.analysis.static_values import list_text
from irls.analysis.verifier.rules import FORM_CHECK, OP_CHECK, Context, show
from irls.dialects.shared.common_checks import expect_axes, expect_count, expect_shape
from irls.dialects.stablehlo.checks import tensors as t
from irls.dialects.stablehlo.checks.contractions import check_precision, product_shape
from irls.dialects.stablehlo.checks.elementwise import holds_value, keeps_type
from irls.dialects.stablehlo.checks.inference import ResultRule, result_checks
from irls.dialects.stablehlo.checks.regions import signature_of
from irls.dialects.stablehlo.checks.tensors import require
from irls.dialects.stablehlo.checks.value_kinds import ANY, kind_checks
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.terms.attributes import FloatAttr, IntegerAttr
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC, I32, element_type, tensor_type
from irls.specs.extension import Extension

_OF_FLOATS: Final = "digamma erf erf_inv erfc lgamma next_after polygamma zeta"
_OF_INEXACT: Final = "acos acosh asin asinh atan atanh bessel_i1e conj cosh sinh square tan"
_ARITHMETIC: Final = " ".join(
    f"broadcast_{name}"
    for name in (
        *("add", "atan2", "divide", "maximum", "minimum", "multiply", "next_after", "polygamma", "power", "remainder"),
        *("shift_left", "shift_right_arithmetic", "shift_right_logical", "subtract"),
    )
)
_KINDS: Final = {
    _OF_FLOATS: "f? -> f?",
    _OF_INEXACT: "fc? -> fc?",
    "_asin_acos_kernel": "c? -> c?",
    "is_inf is_neg_inf is_pos_inf": "f? -> b?",
    "mulhi": "su -> su",
    "broadcast_and broadcast_or broadcast_xor": "bsu? -> bsu?",
    "broadcast_zeta broadcast_complex": "f? -> fc?",
    f"{_ARITHMETIC} broadcast_compare broadcast_select constant_like top_k ragged_dot scan": f"{ANY}? -> {ANY}?",
}


def _broadcast(form: OpForm) -> list[Type]:
    """As in NumPy, unless `broadcast_dimensions` says where the smaller operand's dimensions go."""
    t.expect_agreeing_elements(form.operand_types)
    small, large = sorted(map(views.shape, form.operand_types), key=len)
    trailing = tuple(range(len(large) - len(small), len(large)))
    axes = views.integers(form, "broadcast_dimensions") if len(small) < len(large) else ()
    expect_axes("broadcast_dimensions", axes, len(large))
    shape = list(large)
    for size, axis in zip(small, axes or trailing, strict=False):
        sizes = {size, shape[axis]} - {1} or {1}
        require(len(sizes - {DYNAMIC}) <= 1, f"the shapes {list_text(small)} and {list_text(large)} do not broadcast")
        shape[axis] = max(sizes)
    return [t.reshaped(form.operand_types[0], shape)]


def _top_k(form: OpForm) -> list[Type]:
    operand, k = form.operand_types[0], views.integer(form.get("k"))
    shape = views.shape(operand)
    require(shape and (shape[-1] == DYNAMIC or shape[-1] >= k), f"the last dimension of {show(operand)} must hold {k}")
    return [t.reshaped(operand, (*shape[:-1], k)), tensor_type((*shape[:-1], k), I32)]


def _constant_like(form: OpForm) -> list[Type]:
    value, result = form.get("value"), form.result_types[0]
    element = value.type if isinstance(value, IntegerAttr | FloatAttr) else element_type(result)
    return [tensor_type(views.shaped(form.operand_types[0]).shape, element)]


def _ragged_dot(form: OpForm) -> list[Type]:
    left, right, groups = map(views.shape, form.operand_types)
    numbers = t.record(form, "ragged_dot_dimension_numbers")
    batch, contracted, ragged = (
        numbers.get(f"lhs_{role}_dimensions", ()) for role in ("batching", "contracting", "ragged")
    )
    grouped = numbers.get("rhs_group_dimensions", ())
    expect_count("`lhs_ragged_dimensions`", len(ragged), 1)
    expect_axes("lhs_ragged_dimensions", ragged, len(left))
    shape = product_shape(left, right, numbers, grouped)
    others = (*numbers.get("rhs_batching_dimensions", ()), *numbers.get("rhs_contracting_dimensions", ()))
    expect_axes("rhs_group_dimensions` with the other dimensions of `rhs", (*grouped, *others), len(right))
    is_free = ragged[0] not in (*batch, *contracted)
    expect_count("`rhs_group_dimensions`", len(grouped), int(is_free))

    # The sizes of the groups are given once, or for each entry of the dimensions outside the ragged one.
    order = [*batch, *(t.without(range(len(left)), batch, contracted) if is_free else contracted)]
    outer = [left[axis] for axis in order[: order.index(ragged[0])]] if len(groups) != 1 else []
    expect_shape("`group_sizes`", groups, [*outer, right[grouped[0]] if is_free else DYNAMIC], exact=False)
    return [t.reshaped(form.result_types[0], [groups[-1], *shape] if ragged[0] in contracted else shape)]


def _scan(op: Op, context: Context) -> None:
    form = op.form
    inputs, carried = views.operand_types(form, "inputs"), views.operand_types(form, "inits")
    axis = t.number(form, "dimension")
    lengths = {views.shape(input_)[t.dimension(form, "dimension", views.rank(input_))] for input_ in inputs}
    lengths |= set() if form.get("scan_dim_size") is None else {t.number(form, "scan_dim_size")}
    require(len(lengths - {DYNAMIC}) <= 1, f"the inputs and `scan_dim_size` must agree on the size of dimension {axis}")
    taken, returned = signature_of(op.regions[0])
    steps = [t.reshaped(input_, t.without(views.shape(input_), [axis])) for input_ in inputs]
    t.expect_types("the arguments of the body", taken, [*steps, *carried])
    stacked = list(returned)
    for index, step in enumerate(returned[: max(len(returned) - len(carried), 0)]):
        stacked[index] = t.reshaped(
            step, (*views.shape(step)[:axis], max(lengths, default=DYNAMIC), *views.shape(step)[axis:])
        )
    t.expect_types("the results", form.result_types, stacked)


RULES: Final[dict[str, ResultRule]] = {
    **dict.fromkeys(f"{_OF_FLOATS} {_OF_INEXACT} _asin_acos_kernel mulhi".split(), keeps_type),
    **dict.fromkeys(f"{_ARITHMETIC} broadcast_and broadcast_or broadcast_xor broadcast_zeta".split(), _broadcast),
    "constant": holds_value,
    "constant_like": _constant_like,
    "top_k": _top_k,
    "ragged_dot": _ragged_dot,
}

EXTENSION: Final = Extension(kind_checks("chlo", _KINDS), result_checks("chlo", RULES))
EXTENSION.add(FORM_CHECK, "chlo.ragged_dot")(check_precision)
EXTENSION.add(OP_CHECK, "chlo.scan")(_scan)
