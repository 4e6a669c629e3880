"""Ops that apply a computation over tensors. Their shapes follow from their forms, and their elements from the body."""

from typing import Final

from irls.analysis import views
from irls.analysis.verifier.rules import OP_CHECK, Context, show
from irls.dialects.shared.common_checks import expect_axes, expect_count
from irls.dialects.stablehlo.checks import tensors as t
from irls.dialects.stablehlo.checks.inference import infers, ops
from irls.dialects.stablehlo.checks.regions import (
    accumulators,
    alike,
    expect_predicate,
    expect_result_elements,
    signature_of,
)
from irls.dialects.stablehlo.checks.tensors import require
from irls.dialects.stablehlo.checks.windows import stated_padding, window_counts
from irls.ir.core import Op
from irls.ir.forms import OpForm
from irls.ir.terms.term import Type
from irls.specs.extension import Extension

EXTENSION: Final = Extension()


def one_result_per_input(form: OpForm, shape: t.Shape | list[int]) -> list[Type]:
    expect_count("results", len(form.result_types), len(views.operand_types(form, "inputs")))
    return [t.reshaped(result, shape) for result in form.result_types]


def _input_shape(form: OpForm) -> t.Shape:
    return t.common_shape("inputs", views.operand_types(form, "inputs"))


def _pooled(form: OpForm, shape: t.Shape) -> list[int]:
    window = t.per_dimension(form, "window_dimensions", len(shape))
    return window_counts(form, shape, window, stated_padding(form, len(shape)), ("base_dilations", "window_dilations"))


@infers("reduce")
def _reduce(form: OpForm) -> list[Type]:
    shape, axes = _input_shape(form), views.integers(form, "dimensions")
    expect_axes("dimensions", axes, len(shape))
    return one_result_per_input(form, t.without(shape, axes))


@infers("reduce_window")
def _reduce_window(form: OpForm) -> list[Type]:
    return one_result_per_input(form, _pooled(form, _input_shape(form)))


@EXTENSION.add(OP_CHECK, *ops("reduce reduce_window"))
def _reducer(op: Op, context: Context) -> None:
    form = op.form
    inputs, initial = views.operand_types(form, "inputs"), views.operand_types(form, "init_values")
    room = views.integers(form, "window_dimensions") or t.without(
        _input_shape(form), views.integers(form, "dimensions")
    )
    expect_result_elements(form.result_types, accumulators(op.regions[0], inputs, initial, room))


@infers("select_and_scatter")
def _select_and_scatter(form: OpForm) -> list[Type]:
    operand, source, _ = form.operand_types
    windows = t.reshaped(operand, _pooled(form, views.shape(operand)))
    require(alike(windows, source), f"`source` must be {show(windows)}, with a value per window, not {show(source)}")
    return [t.reshaped(form.result_types[0], views.shape(operand))]


@EXTENSION.add(OP_CHECK, "stablehlo.select_and_scatter")
def _selector(op: Op, context: Context) -> None:
    operand, source, initial = op.form.operand_types
    taken = signature_of(op.regions[0])[0]
    fits = len(taken) == 2 and all(alike(argument, t.scalar_of(operand)) for argument in taken)
    expect_predicate("`select`", op.regions[0], taken if fits else [t.scalar_of(operand)] * 2)
    expect_result_elements(op.form.result_types, accumulators(op.regions[1], [source], [initial]))


@infers("sort")
def _sort(form: OpForm) -> list[Type]:
    rank = len(_input_shape(form))
    axis = -1 if form.get("dimension") is None else views.integer(form.get("dimension"))
    require(-rank <= axis < rank, f"`dimension` must be from {-rank} to {rank - 1}, but is {axis}")
    return list(form.operand_types)


@EXTENSION.add(OP_CHECK, "stablehlo.sort")
def _comparator(op: Op, context: Context) -> None:
    pairs = [t.scalar_of(operand) for operand in op.form.operand_types for _ in range(2)]
    expect_predicate("the comparator", op.regions[0], pairs)


@infers("map")
def _map(form: OpForm) -> list[Type]:
    shape = _input_shape(form)
    require(views.integers(form, "dimensions") == tuple(range(len(shape))), "`dimensions` must list all, in order")
    return [t.reshaped(form.result_types[0], shape)]


@EXTENSION.add(OP_CHECK, "stablehlo.map")
def _mapper(op: Op, context: Context) -> None:
    taken, returned = signature_of(op.regions[0])
    t.expect_types("the computation's arguments", taken, [t.scalar_of(operand) for operand in op.form.operand_types])
    t.expect_types("what the computation returns", returned, [t.scalar_of(op.form.result_types[0])])
