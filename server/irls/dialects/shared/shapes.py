"""The dimensions that start a dialect's shaped type."""

from collections.abc import Sequence

from irls.ir.terms.types import extent_text


def shape_text(shape: Sequence[int]) -> str:
    """`4x?x`, as `TermParser.dimension_list` reads it."""
    return "".join([f"{extent_text(extent)}x" for extent in shape])
