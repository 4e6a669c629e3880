"""Checks for the `scf` dialect."""

from typing import Final

from irls.analysis import views
from irls.analysis.static_values import constant, known, list_text
from irls.analysis.verifier.rules import (
    FORM_CHECK,
    FULLY_CHECKED,
    OP_CHECK,
    Context,
    Invalid,
)
from irls.dialects.shared.common_checks import (
    expect_arguments,
    expect_count,
    expect_handed,
    expect_mixed_list,
    expect_terminator,
    expect_type,
)
from irls.ir.core import Op
from irls.ir.findings import Place
from irls.ir.forms import OpForm
from irls.ir.runs import ops_in
from irls.ir.terms.attributes import ArrayAttr
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC, INDEX
from irls.ir.type_id import token
from irls.specs.extension import Extension

EXTENSION: Final = Extension()
EXTENSION.mark(FULLY_CHECKED, "scf.for", "scf.if", "scf.yield", "scf.while", "scf.condition")


def _expect_results(form: OpForm, carried: tuple[Type, ...], noun: str) -> None:
    expect_count(f"results, one for each {noun},", len(form.result_types), len(carried))
    for index, type_ in enumerate(carried):
        expect_type(f"result {index}, like its {noun},", form.result_types[index], type_)


def _step_message(step: int) -> str:
    return f"the step is {step}, but must be positive"


@EXTENSION.add(FORM_CHECK, "scf.for")
def _for_results(form: OpForm) -> None:
    _expect_results(form, form.operand_types[3:], "initial value")


@EXTENSION.add(OP_CHECK, "scf.for")
def _for(op: Op, context: Context) -> None:
    expect_arguments(op.regions[0], op.form.operand_types[2:])
    step = constant(op.operands[2])
    if step is not None and (step == 0 or (step < 0 and op.get("unsignedCmp") is None)):
        context.report(op, "invalid-step", _step_message(step), "warning")


@EXTENSION.add(OP_CHECK, "scf.if")
def _if(op: Op, context: Context) -> None:
    if op.results and not op.regions[1].block_count:
        raise Invalid("an `scf.if` with results needs an `else` region", "block-count")


@EXTENSION.add(OP_CHECK, "scf.execute_region")
def _execute_region(op: Op, context: Context) -> None:
    if not op.regions[0].block_count:
        raise Invalid("the body must have at least one block", "block-count")
    expect_arguments(op.regions[0], ())


@EXTENSION.add(OP_CHECK, "scf.while")
def _while(op: Op, context: Context) -> None:
    before, after = op.regions
    expect_terminator(before, "scf.condition", "the first region")
    expect_terminator(after, "scf.yield", "the `do` region")
    expect_arguments(before, op.form.operand_types, "the first region")
    expect_arguments(after, op.form.result_types, "the `do` region")


@EXTENSION.add(OP_CHECK, "scf.condition")
def _condition(op: Op, context: Context) -> None:
    loop = views.parent(op)
    if op.parent_region is loop.regions[0]:
        expect_handed(op, op.form.operand_types[1:], loop.form.result_types, loop)


@EXTENSION.add(OP_CHECK, "scf.yield")
def _yield(op: Op, context: Context) -> None:
    owner = views.parent(op)
    if owner.name != "scf.while":
        expect_handed(op, op.form.operand_types, owner.form.result_types, owner)
    elif op.parent_region is not owner.regions[0]:
        expect_handed(op, op.form.operand_types, owner.form.operand_types, owner)


@EXTENSION.add(OP_CHECK, "scf.index_switch")
def _index_switch(op: Op, context: Context) -> None:
    cases = views.integers(op.form, "cases")
    expect_count("case regions", len(op.regions) - 1, len(cases))
    if len(set(cases)) != len(cases):
        raise Invalid(f"the cases {list_text(cases)} must all differ")
    for region in op.regions:
        expect_arguments(region, (), "a case")


@EXTENSION.add(FORM_CHECK, "scf.parallel")
def _parallel_operands(form: OpForm) -> None:
    if not views.positions(form, "step"):
        raise Invalid("there must be at least one loop")
    _expect_results(form, views.operand_types(form, "initVals"), "initial value")


@EXTENSION.add(OP_CHECK, "scf.parallel")
def _parallel(op: Op, context: Context) -> None:
    steps = known(views.operands(op, "step"))
    for step in steps:
        if DYNAMIC < step <= 0:
            raise Invalid(_step_message(step), "invalid-step")
    expect_arguments(op.regions[0], (INDEX,) * len(steps))
    # Only the custom syntax compares these, so MLIR accepts them in generic form.
    for side in ("lower", "upper"):
        bounds = len(views.positions(op.form, f"{side}Bound"))
        if bounds != len(steps):
            message = f"the number of {side} bounds should be {len(steps)}, but is {bounds}"
            context.report(op, "invalid-op", message, "warning")


@EXTENSION.add(OP_CHECK, "scf.reduce")
def _reduce(op: Op, context: Context) -> None:
    loop = views.parent(op)
    types = op.form.operand_types
    expect_handed(op, types, loop.form.result_types, loop)
    expect_count("reduction regions", len(op.regions), len(types))
    for region, type_ in zip(op.regions, types, strict=True):
        expect_arguments(region, (type_, type_), "a reduction")
        expect_terminator(region, "scf.reduce.return", "a reduction")


@EXTENSION.add(OP_CHECK, "scf.reduce.return")
def _reduce_return(op: Op, context: Context) -> None:
    reduce = views.parent(op)
    for region, type_ in zip(reduce.regions, reduce.form.operand_types, strict=False):
        if region is op.parent_region:
            expect_handed(op, op.form.operand_types, (type_,), reduce)


@EXTENSION.add(FORM_CHECK, "scf.forall")
def _forall_operands(form: OpForm) -> None:
    loops = len(views.integers(form, "staticLowerBound"))
    for part, noun in (("LowerBound", "lower bounds"), ("UpperBound", "upper bounds"), ("Step", "steps")):
        expect_count(noun, len(expect_mixed_list(form, f"static{part}", f"dynamic{part}")), loops)
    _expect_results(form, views.operand_types(form, "outputs"), "shared output")
    mapping = form.get("mapping")
    # A mask may come beside the one entry for each loop.
    if isinstance(mapping, ArrayAttr) and mapping.elements and len(mapping.elements) != loops + 1:
        expect_count("entries in `mapping`", len(mapping.elements), loops)


@EXTENSION.add(OP_CHECK, "scf.forall")
def _forall(op: Op, context: Context) -> None:
    steps = known(views.mixed_list(op, "staticStep", "dynamicStep"))
    expect_arguments(op.regions[0], (INDEX,) * len(steps) + op.form.result_types)
    wrong = [step for step in steps if DYNAMIC < step <= 0]
    if wrong:
        context.report(op, "invalid-step", _step_message(wrong[0]), "warning")


@EXTENSION.add(OP_CHECK, "scf.forall.in_parallel")
def _in_parallel(op: Op, context: Context) -> None:
    for inner in ops_in(op.regions[0]):
        if (
            inner.form.name.registered
            and not inner.form.opaque
            and not inner.has(token("ParallelCombiningOpInterface"))
        ):
            notes = ((Place(inner), f"this is the `{inner.name}`"),)
            message = f"`{inner.name}` cannot be in `{op.name}`, which holds ops such as `tensor.parallel_insert_slice`"
            raise Invalid(message, "wrong-parent", notes=notes)
