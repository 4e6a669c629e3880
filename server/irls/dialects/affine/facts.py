"""What an editor knows of the `affine` dialect beyond its definitions."""

from typing import Final

from irls.analysis import views
from irls.analysis.fact_hooks import HOVER_FACTS, SKETCH
from irls.analysis.static_values import constant
from irls.analysis.verifier.rules import Unjudged
from irls.dialects.shared.loops import describe_iterations
from irls.ir.core import Op
from irls.ir.terms.affine_algebra import evaluate
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

EXTENSION.put(
    SKETCH,
    {
        "affine.apply": "#map ( %mapOperands )",
        "affine.for": "%iv = #lower to #upper {}",
        "affine.if": "#condition ( %operands ) {}",
        "affine.load": "%memref [ %indices ] : !memref",
        "affine.max": "#map ( %operands )",
        "affine.min": "#map ( %operands )",
        "affine.store": "%value , %memref [ %indices ] : !memref",
    },
)


def _affine_bound(op: Op, name: str) -> list[int]:
    map_ = views.map_of(op.get(f"{name}Map"))
    inputs = [constant(value) for value in views.operands(op, f"{name}Operands")]
    results = [evaluate(result, inputs[: map_.dims], inputs[map_.dims :]) for result in map_.results]
    if not results or None in results:
        raise Unjudged
    return [result for result in results if result is not None]


@EXTENSION.add(HOVER_FACTS, "affine.for")
def _iterations(op: Op) -> list[str]:
    lower, upper = max(_affine_bound(op, "lowerBound")), min(_affine_bound(op, "upperBound"))
    return describe_iterations(op, [[lower], [upper], [views.integer(op.get("step"))]])
