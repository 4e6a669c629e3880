"""The hooks through which a dialect tells an editor about its ops. All are by op name.

Any function here may raise `Unjudged`, and the editor then shows or offers nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, TypeAlias

from irls.analysis.static_values import MixedEntry
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.terms.term import Type
from irls.specs.extension import Hook

MixedLists: TypeAlias = list[list[MixedEntry]]


@dataclass(frozen=True)
class FoldableLists:
    """Lists such as `[%i, 4]` whose constant operands can become literals, which may make a type more static."""

    # Each is a group of operands, beside the attribute `static_NAME`.
    names: tuple[str, ...]
    # Whether the op is valid with these lists in place of its own.
    accepts: Callable[[Op, MixedLists], bool]
    # The type that such lists give to the result, or with `types_source` to the first operand.
    folded_type: Callable[[Op, MixedLists], Type]
    # The op that converts between the old type and the new.
    cast: str
    types_source: bool = False


@dataclass(frozen=True)
class ResultTypeFix:
    """The quick fix for the diagnostic `code`, which says that an op's result type is wrong."""

    code: str
    right_type: Callable[[OpForm], Type]
    # The op that gives users the old type back, where `can_cast(new, old)`.
    cast: str = ""
    can_cast: Callable[[Type, Type], bool] | None = None
    # The word before the result type in the op's own syntax.
    after: str = "to"


# Lines for the op's hover, with code in backticks. The lines of all its functions are shown.
HOVER_FACTS: Final[Hook[Callable[[Op], list[str]]]] = Hook("facts")
# For completion and signature help, the usual spelling of an op that has no format. Its words are `%operand`,
# `#attribute`, `!type`, `^successor`, `@symbol`, `{}` for a region, `_` for a space, and literals.
SKETCH: Final[Hook[str]] = Hook("facts")
# The type that completion prefers for operands that must share a type, until one of them is written.
USUAL_OPERAND_TYPE: Final[Hook[Type]] = Hook("facts")
FOLDABLE_LISTS: Final[Hook[FoldableLists]] = Hook("facts")
# The groups of operands with a loop's lower bounds, upper bounds and steps, where literals may stand for constants.
FOLDABLE_BOUNDS: Final[Hook[tuple[str, str, str]]] = Hook("facts")
RESULT_TYPE_FIX: Final[Hook[ResultTypeFix]] = Hook("facts")
# A mark: the op's operands are its function's results, so a change of their types changes the function's.
GIVES_FUNCTION_RESULTS: Final[Hook[bool]] = Hook("facts")
