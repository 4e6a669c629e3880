"""What an editor knows of the `tensor` dialect beyond its definitions."""

from typing import Final

from irls.analysis import views
from irls.analysis.fact_hooks import FOLDABLE_LISTS, HOVER_FACTS, FoldableLists, MixedLists
from irls.analysis.printed_names import NUMBERS_ITS_ARGUMENTS, RESULT_NAMES, named
from irls.analysis.static_values import add, split
from irls.analysis.verifier.rules import Unjudged
from irls.dialects.shared.list_facts import describe_slice, is_valid_slice, lists_text, literals_of
from irls.dialects.shared.slices import LISTS, kept_sizes, static_slice
from irls.ir.core import Op
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC, tensor_type
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

EXTENSION.put(
    RESULT_NAMES,
    {
        "tensor.cast": named("cast"),
        "tensor.collapse_shape": named("collapsed"),
        "tensor.concat": named("concat"),
        "tensor.dim": named("dim"),
        "tensor.expand_shape": named("expanded"),
        "tensor.extract": named("extracted"),
        "tensor.extract_slice": named("extracted_slice"),
        "tensor.from_elements": named("from_elements"),
        "tensor.gather": named("gather"),
        "tensor.generate": named("generated"),
        "tensor.insert": named("inserted"),
        "tensor.insert_slice": named("inserted_slice"),
        "tensor.pad": named("padded"),
        "tensor.rank": named("rank"),
        "tensor.reshape": named("reshape"),
        "tensor.scatter": named("scatter"),
        "tensor.splat": named("splat"),
    },
)
EXTENSION.mark(NUMBERS_ITS_ARGUMENTS, "tensor")

_INSERTS: Final = ("tensor.insert_slice", "tensor.parallel_insert_slice")
_SIDES: Final = ("low", "high")

EXTENSION.add(HOVER_FACTS, "tensor.extract_slice", *_INSERTS)(describe_slice)


@EXTENSION.add(HOVER_FACTS, "tensor.pad")
def _describe_padding(op: Op) -> list[str]:
    return [lists_text(_SIDES, [views.mixed_list(op, f"static_{side}", side) for side in _SIDES])]


def _padded_shape(op: Op, lists: MixedLists) -> tuple[int, ...] | None:
    """None if the paddings contradict the result's type."""
    shape = []
    low, high = [split(entries)[0] for entries in lists]
    stated = views.shape(views.result_type(op.form))
    for extent, before, after, known in zip(views.shape(op.form.operand_types[0]), low, high, stated, strict=True):
        total = add(add(extent, before), after)
        if DYNAMIC < min(before, after, total) < 0 or (DYNAMIC not in (total, known) and total != known):
            return None
        shape.append(known if total == DYNAMIC else total)
    return tuple(shape)


def _reshaped(old: Type, shape: tuple[int, ...] | None) -> Type:
    if shape is None:
        raise Unjudged
    return tensor_type(shape, views.tensor(old).element, views.tensor(old).encoding)


def _is_valid_padding(op: Op, lists: MixedLists) -> bool:
    return _padded_shape(op, lists) is not None


def _folded_padding(op: Op, lists: MixedLists) -> Type:
    return _reshaped(views.result_type(op.form), _padded_shape(op, lists))


def _folded_slice(op: Op, lists: MixedLists) -> Type:
    old = op.form.operand_types[0] if op.name in _INSERTS else views.result_type(op.form)
    axes = kept_sizes(static_slice(op.form).sizes, views.shape(old))
    return _reshaped(old, None if axes is None else tuple(literals_of(lists).sizes[axis] for axis in axes))


EXTENSION.add(FOLDABLE_LISTS, "tensor.pad")(FoldableLists(_SIDES, _is_valid_padding, _folded_padding, "tensor.cast"))
EXTENSION.add(FOLDABLE_LISTS, "tensor.extract_slice")(
    FoldableLists(LISTS, is_valid_slice, _folded_slice, "tensor.cast")
)
EXTENSION.add(FOLDABLE_LISTS, *_INSERTS)(
    FoldableLists(LISTS, is_valid_slice, _folded_slice, "tensor.cast", types_source=True)
)
