"""What an editor knows of the `scf` dialect beyond its definitions."""

from typing import Final

from irls.analysis import views
from irls.analysis.fact_hooks import FOLDABLE_BOUNDS, HOVER_FACTS, SKETCH, USUAL_OPERAND_TYPE, MixedLists
from irls.dialects.shared.loops import describe_iterations
from irls.ir.core import Op
from irls.ir.terms.types import INDEX, IntegerType
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

EXTENSION.put(
    SKETCH,
    {
        "scf.execute_region": "{}",
        "scf.for": "%iv = %lowerBound to %upperBound step %step {}",
        "scf.forall": "_ ( %iv ) in _ ( #upper ) {}",
        "scf.if": "%condition {}",
        "scf.parallel": "_ ( %iv ) = _ ( %lowerBound ) to _ ( %upperBound ) step _ ( %step ) {}",
        "scf.while": "_ ( %arg = %inits ) : _ ( !inits ) -> !results {} do {}",
    },
)
# Bounds may be any integers, but are indices unless the loop says otherwise.
EXTENSION.put(USUAL_OPERAND_TYPE, {"scf.for": INDEX})
EXTENSION.add(FOLDABLE_BOUNDS, "scf.forall")(("dynamicLowerBound", "dynamicUpperBound", "dynamicStep"))


@EXTENSION.add(HOVER_FACTS, "scf.for", "scf.parallel")
def _iterations(op: Op) -> list[str]:
    lists: MixedLists = [list(views.operands(op, name)) for name in ("lowerBound", "upperBound", "step")]
    counter = op.form.operand_types[0] if op.name == "scf.for" else None
    return describe_iterations(op, lists, counter.width if isinstance(counter, IntegerType) else 64)


@EXTENSION.add(HOVER_FACTS, "scf.forall")
def _parallel_iterations(op: Op) -> list[str]:
    names = ("LowerBound", "UpperBound", "Step")
    return describe_iterations(op, [views.mixed_list(op, f"static{name}", f"dynamic{name}") for name in names])
