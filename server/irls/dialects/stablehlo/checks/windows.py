"""A window that slides over a tensor, as in convolutions and pooling."""

from collections.abc import Sequence

from irls.analysis.static_values import list_text
from irls.dialects.stablehlo.checks import tensors as t
from irls.dialects.stablehlo.checks.tensors import require
from irls.ir.forms import OpForm
from irls.ir.terms.types import DYNAMIC


def stated_padding(form: OpForm, count: int) -> list[int]:
    """Low and high for each of `count` dimensions, in one list."""
    if form.get("padding") is None:
        return [0, 0] * count
    shape, values = t.table(form.get("padding"))
    require(shape in ((count, 2), (0, 2)), f"`padding` must have the shape [{count}, 2], but has {list_text(shape)}")
    return values or [0, 0] * count


def window_counts(
    form: OpForm, sizes: Sequence[int], window: Sequence[int], padding: Sequence[int], dilations: tuple[str, str]
) -> list[int]:
    """How many windows fit along each dimension. `dilations` names those of the tensor and of the window."""
    require(all(size > 0 or size == DYNAMIC for size in window), f"a window cannot have the sizes {list_text(window)}")
    factors = {name: t.per_dimension(form, name, len(sizes), 1) for name in ("window_strides", *dilations)}
    for name, values in factors.items():
        require(min(values, default=1) > 0, f"`{name}` must be positive, but is {list_text(values)}")
    counts: list[int] = []
    for axis, (size, width, stride, spread, gaps) in enumerate(zip(sizes, window, *factors.values(), strict=True)):
        length = padding[2 * axis] + max((size - 1) * spread + 1, 0) + padding[2 * axis + 1]
        reach = (width - 1) * gaps + 1
        counts.append(DYNAMIC if DYNAMIC in (size, width) else max((length - reach) // stride + 1, 0))
    return counts
