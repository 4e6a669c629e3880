"""The dimensions that start a dialect's shaped type."""

from collections.abc import Sequence

from irls.ir.types import DYNAMIC


def shape_text(shape: Sequence[int]) -> str:
    """`4x?x`, as `TermParser.dimension_list` reads it."""
    return "".join(["?x" if extent == DYNAMIC else f"{extent}x" for extent in shape])
