"""Shapes of structured control flow that `scf`, `affine` and `tosa` share."""

from collections.abc import Sequence

from irls.dialects.shared.clauses import (
    assignments,
    bind_assignments,
    colon_function_type,
    entry_arguments,
    terminated_region,
    types_of,
    write_assignments,
    write_list,
    write_region,
)
from irls.ir.core import Op, Value
from irls.ir.terms.types import INDEX
from irls.specs.op_parser import Argument, OpParser, OpState, Steps, Use
from irls.specs.syntax_hooks import OpPrinter


def parse_branches(p: OpParser, op: OpState, terminator: str = "") -> Steps:
    """`{...} else {...} {attributes}`, of which only the first region is required."""
    yield terminated_region(p, op, terminator) if terminator else op.add_region()
    if p.accept_keyword("else"):
        yield terminated_region(p, op, terminator) if terminator else op.add_region()
    else:
        op.add_region()
    p.attr_dict(op)


def print_branches(out: OpPrinter, op: Op, elided: Sequence[str] = (), terminators: bool = False) -> None:
    then, otherwise = op.regions
    write_region(out, " ", then, terminator=terminators)
    if otherwise.block_count:
        write_region(out, " else ", otherwise, terminator=terminators)
    out.attr_dict(op, elided)


def parse_iter_args(p: OpParser, op: OpState) -> list[Argument]:
    """An optional `iter_args(%a = %b) -> type`, which gives the op operands and results."""
    if not p.accept_keyword("iter_args"):
        return []
    arguments, uses = assignments(p)
    p.expect("->")
    op.result_types = list(p.result_types())
    bind_assignments(p, op, arguments, uses, op.result_types)
    return arguments


def print_iter_args(out: OpPrinter, op: Op, initial: Sequence[Value]) -> None:
    if initial:
        out.write(" iter_args")
        write_assignments(out, entry_arguments(op.regions[0])[1:], initial)
        write_list(out, " -> (", op.form.result_types, ")")


def parse_induction_variables(p: OpParser) -> list[Argument]:
    variables = p.arguments_in_parentheses()
    for variable in variables:
        variable.type = INDEX
    return variables


def parse_while(p: OpParser, op: OpState) -> Steps:
    """`(%a = %b) : (type) -> type {...} do {...} attributes {...}`."""
    arguments: list[Argument] = []
    uses: list[Use] = []
    if p.at("("):
        arguments, uses = assignments(p)
    signature = colon_function_type(p)
    bind_assignments(p, op, arguments, uses, signature.inputs)
    op.result_types = list(signature.results)
    yield op.add_region(arguments)
    p.expect_keyword("do")
    yield op.add_region()
    p.attr_dict(op, keyword=True)


def print_while(out: OpPrinter, op: Op) -> None:
    before, after = op.regions
    if op.operands:
        out.write(" ")
        write_assignments(out, entry_arguments(before), op.operands)
    out.write(" : ")
    out.functional_type(types_of(op.operands), op.form.result_types)
    write_region(out, " ", before, arguments=False)
    write_region(out, " do ", after)
    out.attr_dict(op, keyword=True)
