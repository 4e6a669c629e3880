"""What an editor knows of the `memref` dialect beyond its definitions."""

from typing import Final

from irls.analysis import views
from irls.analysis.fact_hooks import (
    FOLDABLE_LISTS,
    HOVER_FACTS,
    RESULT_TYPE_FIX,
    FoldableLists,
    MixedLists,
    ResultTypeFix,
)
from irls.analysis.layouts import cast_conflict
from irls.analysis.printed_names import RESULT_NAMES, declared_names, named
from irls.analysis.verifier.rules import Unjudged
from irls.dialects.memref.subviews import right_subview_type, subview_axes, subview_type
from irls.dialects.shared.list_facts import describe_slice, is_valid_slice, lists_text, literals_of
from irls.dialects.shared.slices import LISTS, slice_entries, static_slice
from irls.ir.core import Op
from irls.ir.terms.term import Type
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

EXTENSION.put(
    RESULT_NAMES,
    {
        "memref.alloc": named("alloc"),
        "memref.alloca": named("alloca"),
        "memref.assume_alignment": named("assume_align"),
        "memref.cast": named("cast"),
        "memref.collapse_shape": named("collapse_shape"),
        "memref.dim": named("dim"),
        "memref.expand_shape": named("expand_shape"),
        "memref.extract_aligned_pointer_as_index": named("intptr"),
        "memref.memory_space_cast": named("memspacecast"),
        "memref.reinterpret_cast": named("reinterpret_cast"),
        "memref.reshape": named("reshape"),
        "memref.subview": named("subview"),
        "memref.transpose": named("transpose"),
        "memref.view": named("view"),
    },
)
EXTENSION.add(RESULT_NAMES, "memref.extract_strided_metadata")(declared_names)
EXTENSION.add(HOVER_FACTS, "memref.subview")(describe_slice)


@EXTENSION.add(HOVER_FACTS, "memref.reinterpret_cast")
def _describe_cast(op: Op) -> list[str]:
    """It has one offset whatever its rank, so its lists are no slice."""
    return [lists_text(LISTS, slice_entries(op))]


def _folded_subview(op: Op, lists: MixedLists) -> Type:
    source = views.memref(op.form.operand_types[0])
    axes = subview_axes(source, static_slice(op.form), views.memref(views.result_type(op.form)))
    if axes is None:
        raise Unjudged
    return subview_type(source, literals_of(lists), axes)


def _stated_type(op: Op, lists: MixedLists) -> Type:
    return views.result_type(op.form)


def _can_cast(source: Type, result: Type) -> bool:
    return not cast_conflict(views.memref(source), views.memref(result))


EXTENSION.put(
    FOLDABLE_LISTS,
    {
        "memref.subview": FoldableLists(LISTS, is_valid_slice, _folded_subview, "memref.cast"),
        "memref.reinterpret_cast": FoldableLists(LISTS, is_valid_slice, _stated_type, "memref.cast"),
    },
)
EXTENSION.add(RESULT_TYPE_FIX, "memref.subview")(
    ResultTypeFix("subview-type", right_subview_type, "memref.cast", _can_cast)
)
