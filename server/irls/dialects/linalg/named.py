"""What each named Linalg op computes: its scalar body, its loops and its indexing maps.

A body is in postfix notation. A digit is that argument, `~` casts to the type of the last argument,
and the other words are described in `body`.

Loops are `p` (parallel) or `r` (reduction). Maps have `|` between them, and list their results as loop
numbers. In the n-th result that is a sum, the first loop has the n-th stride and the second the n-th dilation.
"""

from collections.abc import Callable
from typing import Final, NamedTuple

from irls.dialects.shared.clauses import all_elements
from irls.ir.forms import OpForm
from irls.ir.terms.affine import AffineExpr, AffineMapAttr, affine_constant, affine_dim, affine_map, identity_map
from irls.ir.terms.affine_algebra import add, multiply
from irls.ir.terms.attributes import ArrayAttr, DenseArrayAttr, DenseElementsAttr
from irls.ir.terms.term import Type
from irls.ir.terms.types import I64, MemRefType, TensorType

MEMOIZED_MAPS: Final = "linalg.memoized_indexing_maps"


class NamedOp(NamedTuple):
    """Without `maps`, the op is elementwise, and has as many parallel loops as its output has dimensions."""

    body: str
    loops: str = ""
    maps: str = ""

    @property
    def operand_count(self) -> int:
        if self.maps:
            return self.maps.count("|") + 1
        return 2 + max(int(word) for word in self.body.split() if word.isdigit())


_PRODUCT: Final = "2 0 ~ 1 ~ mul add"
_QUANTIZED: Final = "4 0 ~ 2 ~ sub 1 ~ 3 ~ sub mul add"
# Two rounds of a linear congruential generator over the indices and the seed, scaled to lie between the bounds.
_SCRAMBLE: Final = "i64:1103515245 ~i32 mul i64:12345 ~i32 add"
_RANDOM: Final = (
    f"i64:2147483647 ~f64 index:1 ~i32 index:0 ~i32 2 add {_SCRAMBLE} add {_SCRAMBLE} ~f64 add"
    " 1 0 sub f64:2.3283064e-10 ~f64 mul mul 0 add ~"
)
UNARY_FUNCTIONS: Final = (
    "exp",
    "log",
    "abs",
    "ceil",
    "floor",
    "negf",
    "reciprocal",
    "round",
    "sqrt",
    "rsqrt",
    "square",
    "tanh",
    "erf",
)
BINARY_FUNCTIONS: Final = (
    "add",
    "sub",
    "mul",
    "div",
    "div_unsigned",
    "max_signed",
    "min_signed",
    "max_unsigned",
    "min_unsigned",
    "powf",
)


def _pool(combiner: str) -> str:
    return f"2 0 {'~unsigned' if combiner.endswith('unsigned') else '~'} {combiner}"


# These state their maps in `indexing_maps`, which the ones here are the default for.
MATMUL_OPS: Final = {
    "matmul": NamedOp(_PRODUCT, "ppr", "0 2|2 1|0 1"),
    "batch_matmul": NamedOp(_PRODUCT, "pppr", "0 1 3|0 3 2|0 1 2"),
    "batch_reduce_matmul": NamedOp(_PRODUCT, "rppr", "0 1 3|0 3 2|1 2"),
    "contract": NamedOp(_PRODUCT, "", "||"),
}

NAMED_OPS: Final = {
    **{name: NamedOp(f"0 {name}") for name in UNARY_FUNCTIONS},
    **{name: NamedOp(f"0 1 {name}") for name in ("add", "sub", "mul", "div", "div_unsigned", "powf")},
    "max": NamedOp("0 1 max_signed"),
    "min": NamedOp("0 1 min_signed"),
    "select": NamedOp("0 1 2 select"),
    "copy": NamedOp("0 ~"),
    "fill": NamedOp("0"),
    "fill_rng_2d": NamedOp(_RANDOM, "pp", "|||0 1"),
    "quantized_matmul": NamedOp(_QUANTIZED, "ppr", "0 2|2 1|||0 1"),
    "mmt4d": NamedOp(_PRODUCT, "pprppr", "0 2 3 5|1 2 4 5|0 1 3 4"),
    "batch_mmt4d": NamedOp(_PRODUCT, "ppprppr", "0 1 3 4 6|0 2 3 5 6|0 1 2 4 5"),
    "quantized_batch_matmul": NamedOp(_QUANTIZED, "pppr", "0 1 3|0 3 2|||0 1 2"),
    "matvec": NamedOp(_PRODUCT, "pr", "0 1|1|0"),
    "vecmat": NamedOp(_PRODUCT, "pr", "1|1 0|0"),
    "batch_matvec": NamedOp(_PRODUCT, "ppr", "0 1 2|0 2|0 1"),
    "batch_vecmat": NamedOp(_PRODUCT, "ppr", "0 2|0 2 1|0 1"),
    "dot": NamedOp(_PRODUCT, "r", "0|0|"),
    "conv_1d": NamedOp(_PRODUCT, "pr", "0+1|1|0"),
    "conv_2d": NamedOp(_PRODUCT, "pprr", "0+2 1+3|2 3|0 1"),
    "conv_3d": NamedOp(_PRODUCT, "ppprrr", "0+3 1+4 2+5|3 4 5|0 1 2"),
    "conv_1d_nwc_wcf": NamedOp(_PRODUCT, "ppprr", "0 1+3 4|3 4 2|0 1 2"),
    "conv_1d_ncw_fcw": NamedOp(_PRODUCT, "ppprr", "0 3 2+4|1 3 4|0 1 2"),
    "conv_2d_nhwc_hwcf": NamedOp(_PRODUCT, "pppprrr", "0 1+4 2+5 6|4 5 6 3|0 1 2 3"),
    "conv_2d_nhwc_fhwc": NamedOp(_PRODUCT, "pppprrr", "0 1+4 2+5 6|3 4 5 6|0 1 2 3"),
    "conv_2d_nhwc_hwcf_q": NamedOp(_QUANTIZED, "pppprrr", "0 1+4 2+5 6|4 5 6 3|||0 1 2 3"),
    "conv_2d_nhwc_fhwc_q": NamedOp(_QUANTIZED, "pppprrr", "0 1+4 2+5 6|3 4 5 6|||0 1 2 3"),
    "conv_2d_nchw_fchw_q": NamedOp(_QUANTIZED, "pppprrr", "0 4 2+5 3+6|1 4 5 6|||0 1 2 3"),
    "conv_2d_nchw_fchw": NamedOp(_PRODUCT, "pppprrr", "0 4 2+5 3+6|1 4 5 6|0 1 2 3"),
    "conv_2d_ngchw_fgchw": NamedOp(_PRODUCT, "ppppprrr", "0 1 5 3+6 4+7|2 1 5 6 7|0 1 2 3 4"),
    "conv_2d_ngchw_gfchw": NamedOp(_PRODUCT, "ppppprrr", "0 1 5 3+6 4+7|1 2 5 6 7|0 1 2 3 4"),
    "conv_2d_nhwgc_gfhwc": NamedOp(_PRODUCT, "ppppprrr", "0 1+5 2+6 3 7|3 4 5 6 7|0 1 2 3 4"),
    "conv_2d_nhwgc_gfhwc_q": NamedOp(_QUANTIZED, "ppppprrr", "0 1+5 2+6 3 7|3 4 5 6 7|||0 1 2 3 4"),
    "conv_2d_ngchw_gfchw_q": NamedOp(_QUANTIZED, "ppppprrr", "0 1 5 3+6 4+7|1 2 5 6 7|||0 1 2 3 4"),
    "conv_3d_ndhwc_dhwcf": NamedOp(_PRODUCT, "ppppprrrr", "0 1+5 2+6 3+7 8|5 6 7 8 4|0 1 2 3 4"),
    "conv_3d_ndhwc_dhwcf_q": NamedOp(_QUANTIZED, "ppppprrrr", "0 1+5 2+6 3+7 8|5 6 7 8 4|||0 1 2 3 4"),
    "conv_3d_ncdhw_fcdhw": NamedOp(_PRODUCT, "ppppprrrr", "0 5 2+6 3+7 4+8|1 5 6 7 8|0 1 2 3 4"),
    "depthwise_conv_1d_nwc_wc": NamedOp(_PRODUCT, "pppr", "0 1+3 2|3 2|0 1 2"),
    "depthwise_conv_1d_ncw_cw": NamedOp(_PRODUCT, "pppr", "0 2 1+3|2 3|0 2 1"),
    "depthwise_conv_1d_nwc_wcm": NamedOp(_PRODUCT, "ppppr", "0 1+4 2|4 2 3|0 1 2 3"),
    "depthwise_conv_2d_nhwc_hwc": NamedOp(_PRODUCT, "pppprr", "0 1+4 2+5 3|4 5 3|0 1 2 3"),
    "depthwise_conv_2d_nchw_chw": NamedOp(_PRODUCT, "pppprr", "0 3 1+4 2+5|3 4 5|0 3 1 2"),
    "depthwise_conv_2d_nhwc_hwc_q": NamedOp(_QUANTIZED, "pppprr", "0 1+4 2+5 3|4 5 3|||0 1 2 3"),
    "depthwise_conv_2d_nhwc_hwcm": NamedOp(_PRODUCT, "ppppprr", "0 1+5 2+6 3|5 6 3 4|0 1 2 3 4"),
    "depthwise_conv_2d_nhwc_hwcm_q": NamedOp(_QUANTIZED, "ppppprr", "0 1+5 2+6 3|5 6 3 4|||0 1 2 3 4"),
    "depthwise_conv_3d_ndhwc_dhwc": NamedOp(_PRODUCT, "pppprrrp", "0 1+4 2+5 3+6 7|4 5 6 7|0 1 2 3 7"),
    "depthwise_conv_3d_ncdhw_cdhw": NamedOp(_PRODUCT, "pppprrrp", "0 7 1+4 2+5 3+6|7 4 5 6|0 7 1 2 3"),
    "depthwise_conv_3d_ndhwc_dhwcm": NamedOp(_PRODUCT, "ppppprrrp", "0 1+5 2+6 3+7 8|5 6 7 8 4|0 1 2 3 8 4"),
    "pooling_nhwc_sum": NamedOp(_pool("add"), "pppprr", "0 1+4 2+5 3|4 5|0 1 2 3"),
    "pooling_nchw_sum": NamedOp(_pool("add"), "pppprr", "0 1 2+4 3+5|4 5|0 1 2 3"),
    "pooling_nhwc_max": NamedOp(_pool("max_signed"), "pppprr", "0 1+4 2+5 3|4 5|0 1 2 3"),
    "pooling_nhwc_max_unsigned": NamedOp(_pool("max_unsigned"), "pppprr", "0 1+4 2+5 3|4 5|0 1 2 3"),
    "pooling_nchw_max": NamedOp(_pool("max_signed"), "pppprr", "0 1 2+4 3+5|4 5|0 1 2 3"),
    "pooling_nhwc_min": NamedOp(_pool("min_signed"), "pppprr", "0 1+4 2+5 3|4 5|0 1 2 3"),
    "pooling_nhwc_min_unsigned": NamedOp(_pool("min_unsigned"), "pppprr", "0 1+4 2+5 3|4 5|0 1 2 3"),
    "pooling_nwc_sum": NamedOp(_pool("add"), "pppr", "0 1+3 2|3|0 1 2"),
    "pooling_ncw_sum": NamedOp(_pool("add"), "pppr", "0 1 2+3|3|0 1 2"),
    "pooling_nwc_max": NamedOp(_pool("max_signed"), "pppr", "0 1+3 2|3|0 1 2"),
    "pooling_nwc_max_unsigned": NamedOp(_pool("max_unsigned"), "pppr", "0 1+3 2|3|0 1 2"),
    "pooling_ncw_max": NamedOp(_pool("max_signed"), "pppr", "0 1 2+3|3|0 1 2"),
    "pooling_nwc_min": NamedOp(_pool("min_signed"), "pppr", "0 1+3 2|3|0 1 2"),
    "pooling_nwc_min_unsigned": NamedOp(_pool("min_unsigned"), "pppr", "0 1+3 2|3|0 1 2"),
    "pooling_ndhwc_sum": NamedOp(_pool("add"), "ppppprrr", "0 1+5 2+6 3+7 4|5 6 7|0 1 2 3 4"),
    "pooling_ndhwc_max": NamedOp(_pool("max_signed"), "ppppprrr", "0 1+5 2+6 3+7 4|5 6 7|0 1 2 3 4"),
    "pooling_ndhwc_min": NamedOp(_pool("min_signed"), "ppppprrr", "0 1+5 2+6 3+7 4|5 6 7|0 1 2 3 4"),
}


def _window_factors(stored: object, count: int) -> list[int] | None:
    """The strides or dilations, or None if they are not `count` 64-bit integers."""
    if stored is None or not count:
        return [1] * count
    if isinstance(stored, DenseElementsAttr) and stored.type.shape == (count,) and stored.type.element is I64:
        return all_elements(stored)
    return None


def fixed_maps(named: NamedOp, get: Callable[[str], object]) -> list[AffineMapAttr] | None:
    """The maps of an op that is not elementwise, whose attributes `get` looks up. None if those are malformed."""
    count = named.maps.count("+")
    strides, dilations = _window_factors(get("strides"), count), _window_factors(get("dilations"), count)
    if strides is None or dilations is None:
        return None
    windows = iter(zip(strides, dilations, strict=True))
    maps = []
    for text in named.maps.split("|"):
        results: list[AffineExpr] = []
        for word in text.split():
            result: AffineExpr = affine_dim(int(word[0]))
            if "+" in word:
                stride, dilation = next(windows)
                offset = multiply(affine_dim(int(word[2])), affine_constant(dilation))
                result = add(multiply(result, affine_constant(stride)), offset)
            results.append(result)
        maps.append(affine_map(len(named.loops), 0, tuple(results)))
    return maps


def rank_of(type_: Type) -> int:
    """Linalg takes a vector for an element."""
    return len(type_.shape or ()) if isinstance(type_, (MemRefType, TensorType)) else 0


def _dims(rank: int, positions: list[int]) -> AffineMapAttr:
    return affine_map(rank, 0, tuple([affine_dim(position) for position in positions]))


def indexing_maps(form: OpForm) -> list[AffineMapAttr] | None:
    """One map per operand of a structured op, or None for any other op and where its attributes are malformed."""
    name = form.name.name.removeprefix("linalg.")
    types = form.operand_types
    if form.name.dialect != "linalg" or not types:
        return None
    if name in MATMUL_OPS or name in ("generic", "elementwise"):
        stored = form.get("indexing_maps")
        if stored is None and name in MATMUL_OPS and MATMUL_OPS[name].loops:
            return fixed_maps(MATMUL_OPS[name], form.get)
        if isinstance(stored, ArrayAttr) and all(isinstance(element, AffineMapAttr) for element in stored.elements):
            return [element for element in stored.elements if isinstance(element, AffineMapAttr)]
        return None
    named = NAMED_OPS.get(name)
    if named is not None and named.maps:
        return fixed_maps(named, form.get)
    sizes = form.get("operandSegmentSizes")
    first_output = sizes[0] if isinstance(sizes, tuple) and sizes[0] < len(types) else -1
    rank = rank_of(types[0 if name == "reduce" else first_output])
    if named is not None or name == "map":
        return [identity_map(rank) if rank_of(type_) else _dims(rank, []) for type_ in types]
    listed = form.get("permutation" if name == "transpose" else "dimensions")
    if not isinstance(listed, DenseArrayAttr):
        return None
    if name == "transpose" and sorted(listed.values) == list(range(rank)):
        return [_dims(rank, [listed.values.index(position) for position in range(rank)]), identity_map(rank)]
    rest = _dims(rank, [position for position in range(rank) if position not in listed.values])
    if name == "reduce":
        return [identity_map(rank)] * (len(types) // 2) + [rest] * (len(types) // 2)
    return [rest, identity_map(rank)] if name == "broadcast" else None
