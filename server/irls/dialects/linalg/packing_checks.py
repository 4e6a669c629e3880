"""Checks for the `linalg` dialect's `pack` and `unpack`."""

from irls.analysis import views
from irls.analysis.verifier.rules import Invalid, show
from irls.dialects.shared.common_checks import (
    expect_axes,
    expect_count,
    expect_mixed_list,
    expect_permutation,
    expect_shape,
    expect_type,
)
from irls.ir.forms import OpForm
from irls.ir.terms.types import DYNAMIC, element_type


def check_packing(form: OpForm) -> None:
    packs = form.name.name == "linalg.pack"
    plain, packed = form.operand_types[:2] if packs else form.operand_types[1::-1]
    shape, tiles = views.shape(plain), expect_mixed_list(form, "static_inner_tiles", "inner_tiles")
    axes, order = views.integers(form, "inner_dims_pos"), views.integers(form, "outer_dims_perm")
    if 0 in tiles:
        raise Invalid("a tile's size cannot be 0")
    expect_axes("inner_dims_pos", axes, len(shape))
    expect_count("tile sizes", len(tiles), len(axes))
    if order:
        expect_permutation("outer_dims_perm", order, len(shape))

    outer = list(shape)
    for axis, tile in zip(axes, tiles, strict=True):
        outer[axis] = DYNAMIC if DYNAMIC in (shape[axis], tile) else -(-shape[axis] // tile)
    expected = [outer[axis] for axis in order or range(len(shape))] + list(tiles)
    actual = views.shape(packed)
    expect_shape("the packed tensor", actual, expected, exact=False)
    expect_shape("a tile of the packed tensor", actual[len(shape) :], tiles)

    if not packs:
        return
    padding = views.operand_types(form, "padding_value")
    if padding:
        expect_type("the padding value", padding[0], element_type(plain))
        return
    for axis, tile in zip(axes, tiles, strict=True):
        if DYNAMIC not in (shape[axis], tile) and shape[axis] % tile:
            raise Invalid(
                f"tiles of {tile} do not fill dimension {axis} of {show(plain)}, so it needs a `padding_value`"
            )
