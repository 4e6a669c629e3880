"""Checks for the `acc` dialect: recipes, and what names them."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import OP_CHECK, Context
from irls.dialects.shared.region_checks import check_atomic_update, expect_first_arguments, expect_yields
from irls.dialects.shared.symbol_checks import names
from irls.ir.core import Op
from irls.ir.terms.types import MemRefType, is_dialect_type
from irls.ir.type_id import type_kind
from irls.specs.extension import Extension

_POINTER_KIND: Final = type_kind("llvm.ptr")
EXTENSION: Final = Extension()
EXTENSION.add(OP_CHECK, "acc.atomic.update")(check_atomic_update)
EXTENSION.add(OP_CHECK, "acc.reduction")(names("recipe", "acc.reduction.recipe"))


@EXTENSION.add(OP_CHECK, "acc.private", "acc.firstprivate")
def _private(op: Op, context: Context) -> None:
    """A type that can make its own recipe needs none, and only C++ knows which those are."""
    type_ = views.operand_type(op.form, "var")
    if isinstance(type_, MemRefType) or is_dialect_type(type_, _POINTER_KIND):
        names("recipe", f"{op.name}.recipe")(op, context)


@EXTENSION.add(OP_CHECK, "acc.private.recipe", "acc.firstprivate.recipe")
def _private_recipe(op: Op, context: Context) -> None:
    type_ = views.held_type(op.get("type"))
    expect_first_arguments(op.regions[0], "the `init` region", (type_,))
    if op.name == "acc.firstprivate.recipe":
        expect_first_arguments(op.regions[1], "the `copy` region", (type_,))
    if op.regions[-1].block_count:
        expect_first_arguments(op.regions[-1], "the `destroy` region", (type_,))


@EXTENSION.add(OP_CHECK, "acc.reduction.recipe")
def _reduction_recipe(op: Op, context: Context) -> None:
    type_ = views.held_type(op.get("type"))
    expect_first_arguments(op.regions[0], "the `init` region", (type_,))
    expect_first_arguments(op.regions[1], "the `combiner` region", (type_, type_))
    expect_yields(op, op.regions[1], "acc.yield", (type_,))


@EXTENSION.add(OP_CHECK, "acc.loop")
def _loop(op: Op, context: Context) -> None:
    expect_first_arguments(op.regions[0], "the body", ())
