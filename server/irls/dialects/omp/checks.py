"""Checks for the `omp` dialect: declarations, and the clauses that name them."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import OP_CHECK, Context
from irls.dialects.shared.common_checks import expect_arguments
from irls.dialects.shared.region_checks import check_atomic_update, expect_first_arguments, expect_yields
from irls.dialects.shared.symbol_checks import names
from irls.ir.core import Op
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.add(OP_CHECK, "omp.atomic.update")(check_atomic_update)
EXTENSION.add(OP_CHECK, "omp.critical")(names("name", "omp.critical.declare"))
EXTENSION.add(OP_CHECK, "omp.parallel", "omp.simd")(names("private_syms", "omp.private"))
EXTENSION.add(OP_CHECK, "omp.single")(names("copyprivate_syms", "func.func", "llvm.func"))

# MLIR leaves the same clauses of other ops unchecked.
_REDUCING: Final = {
    "reduction_syms": ("parallel", "teams", "sections", "wsloop", "loop", "taskloop"),
    "in_reduction_syms": ("task", "taskloop"),
    "task_reduction_syms": ("taskgroup",),
}
for _key, _ops in _REDUCING.items():
    EXTENSION.add(OP_CHECK, *[f"omp.{name}" for name in _ops])(names(_key, "omp.declare_reduction"))


@EXTENSION.add(OP_CHECK, "omp.declare_reduction")
def _declare_reduction(op: Op, context: Context) -> None:
    type_ = views.held_type(op.get("type"))
    allocation, start, combiner = op.regions[:3]
    expect_first_arguments(start, "the `init` region", (type_, type_) if allocation.block_count else (type_,))
    expect_first_arguments(combiner, "the `combiner` region", ())
    expect_arguments(combiner, (type_, type_), "the `combiner` region")
    for region in (allocation, start, combiner):
        expect_yields(op, region, "omp.yield", (type_,))


@EXTENSION.add(OP_CHECK, "omp.loop_nest")
def _loop_nest(op: Op, context: Context) -> None:
    expect_arguments(op.regions[0], views.operand_types(op.form, "loop_lower_bounds"))
