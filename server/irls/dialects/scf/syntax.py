"""The syntax that the `scf` dialect leaves to C++."""

from typing import Final

from irls.dialects.shared.clauses import (
    add_operand,
    assignments,
    bind_assignments,
    entry_arguments,
    induction_variable,
    operand_groups,
    optional_arrow_types,
    required,
    set_segments,
    sized_integer,
    terminated_region,
    write_arguments,
    write_arrow_types,
    write_assignments,
    write_list,
    write_region,
)
from irls.dialects.shared.control_flow import (
    parse_branches,
    parse_induction_variables,
    parse_iter_args,
    parse_while,
    print_branches,
    print_iter_args,
    print_while,
)
from irls.dialects.shared.index_lists import parse_index_list, print_index_list
from irls.ir.core import Op
from irls.ir.terms.attributes import UNIT, DenseArrayAttr, dense_array_attr
from irls.ir.terms.types import I1, I64, INDEX
from irls.specs.extension import Extension
from irls.specs.op_parser import Argument, OpParser, OpState, Steps
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, OP_PRINTER, OP_SYNTAX, OpPrinter, Shown, Slot

EXTENSION: Final = Extension()

_STATIC_BOUNDS: Final = ("staticLowerBound", "staticUpperBound", "staticStep")

EXTENSION.add(OP_SYNTAX, "scf.while")(parse_while)
EXTENSION.add(OP_PRINTER, "scf.while")(print_while)


@EXTENSION.add(OP_SYNTAX, "scf.for")
def parse_for(p: OpParser, op: OpState) -> Steps:
    if p.accept_keyword("unsigned"):
        op.attributes["unsignedCmp"] = UNIT
    name = p.operand()
    p.expect("=")
    add_operand(op, p.operand(), INDEX)
    for keyword in ("to", "step"):
        p.expect_keyword(keyword)
        add_operand(op, p.operand(), INDEX)
    carried = parse_iter_args(p, op)
    if p.accept(":"):
        op.operand_types[:3] = [p.type()] * 3
    yield terminated_region(p, op, "scf.yield", [Argument(name.name, name.start, op.operand_types[0]), *carried])
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "scf.for")
def print_for(out: OpPrinter, op: Op) -> None:
    variable = induction_variable(op.regions[0])
    lower, upper, step = op.operands[:3]
    out.write(" unsigned " if op.get("unsignedCmp") else " ", variable, " = ", lower, " to ", upper, " step ", step)
    print_iter_args(out, op, op.operands[3:])
    if variable.type is not INDEX:
        out.write(" : ", variable.type)
    write_region(out, " ", op.regions[0], arguments=False, terminator=False)
    out.attr_dict(op, ("unsignedCmp",))


@EXTENSION.add(OP_SYNTAX, "scf.if")
def parse_if(p: OpParser, op: OpState) -> Steps:
    add_operand(op, p.operand(), I1)
    op.result_types = optional_arrow_types(p)
    yield from parse_branches(p, op, "scf.yield")


@EXTENSION.add(OP_PRINTER, "scf.if")
def print_if(out: OpPrinter, op: Op) -> None:
    out.write(" ", op.operands[0])
    if op.results:
        write_list(out, " -> (", op.form.result_types, ")")
    print_branches(out, op)


@EXTENSION.add(OP_SYNTAX, "scf.execute_region")
def parse_execute_region(p: OpParser, op: OpState) -> Steps:
    op.result_types = optional_arrow_types(p)
    if p.accept_keyword("no_inline"):
        op.attributes["no_inline"] = UNIT
    yield op.add_region()
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "scf.execute_region")
def print_execute_region(out: OpPrinter, op: Op) -> None:
    write_arrow_types(out, op.form.result_types)
    write_region(out, " no_inline " if op.get("no_inline") else " ", op.regions[0])
    out.attr_dict(op, ("no_inline",))


def _parse_bounds(p: OpParser, op: OpState, key: str) -> int:
    uses, op.attributes[key] = parse_index_list(p, "()")
    p.add_operands_of(op, uses, INDEX)
    return len(uses)


@EXTENSION.add(OP_SYNTAX, "scf.forall")
def parse_forall(p: OpParser, op: OpState) -> Steps:
    variables = parse_induction_variables(p)
    lower = step = 0
    if p.accept_keyword("in"):
        upper = _parse_bounds(p, op, "staticUpperBound")
        op.attributes["staticLowerBound"] = dense_array_attr(I64, (0,) * len(variables))
        op.attributes["staticStep"] = dense_array_attr(I64, (1,) * len(variables))
    else:
        p.expect("=")
        lower = _parse_bounds(p, op, "staticLowerBound")
        p.expect_keyword("to")
        upper = _parse_bounds(p, op, "staticUpperBound")
        p.expect_keyword("step")
        step = _parse_bounds(p, op, "staticStep")
    outputs: list[Argument] = []
    if p.accept_keyword("shared_outs"):
        outputs, uses = assignments(p)
        op.result_types = optional_arrow_types(p)
        bind_assignments(p, op, outputs, uses, op.result_types)
    set_segments(op, lower, upper, step, len(outputs))
    yield terminated_region(p, op, "scf.forall.in_parallel", variables + outputs)
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "scf.forall")
def print_forall(out: OpPrinter, op: Op) -> None:
    groups = operand_groups(op)
    bounds = [required(op.get(key), DenseArrayAttr) for key in _STATIC_BOUNDS]
    arguments = entry_arguments(op.regions[0])
    rank = len(bounds[0].values)
    out.write(" ")
    write_arguments(out, arguments[:rank], typed=False)
    normalized = bounds[0].values == (0,) * rank and bounds[2].values == (1,) * rank
    for index, keyword in ((1, " in "),) if normalized else ((0, " = "), (1, " to "), (2, " step ")):
        out.write(keyword)
        print_index_list(out, groups[index], bounds[index], "()")
    if groups[3]:
        out.write(" shared_outs")
        write_assignments(out, arguments[rank:], groups[3])
        write_list(out, " -> (", op.form.result_types, ")")
    write_region(out, " ", op.regions[0], arguments=False, terminator=False)
    out.attr_dict(op, _STATIC_BOUNDS)


@EXTENSION.add(OP_SYNTAX, "scf.forall.in_parallel")
def parse_in_parallel(p: OpParser, op: OpState) -> Steps:
    region = op.add_region()
    region.needs_block = True
    yield region
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "scf.forall.in_parallel")
def print_in_parallel(out: OpPrinter, op: Op) -> None:
    write_region(out, " ", op.regions[0], arguments=False)
    out.attr_dict(op)


@EXTENSION.add(OP_SYNTAX, "scf.parallel")
def parse_parallel(p: OpParser, op: OpState) -> Steps:
    variables = parse_induction_variables(p)
    rank = len(variables)
    p.expect("=")
    for keyword in ("", "to", "step"):
        if keyword:
            p.expect_keyword(keyword)
        start = p.pos
        uses = p.operands_in("(", ")")
        if len(uses) != rank:
            raise p.error(f"expected {rank} values, one for each induction variable", start, "operand-count")
        p.add_operands_of(op, uses, INDEX)
    initial = p.operands_in("(", ")") if p.accept_keyword("init") else []
    op.result_types = optional_arrow_types(p)
    p.add_operands(op, initial, op.result_types)
    set_segments(op, rank, rank, rank, len(initial))
    yield terminated_region(p, op, "scf.reduce", variables)
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "scf.parallel")
def print_parallel(out: OpPrinter, op: Op) -> None:
    lower, upper, step, initial = operand_groups(op)
    out.write(" ")
    write_arguments(out, entry_arguments(op.regions[0]), typed=False)
    write_list(out, " = (", lower, ")")
    write_list(out, " to (", upper, ")")
    write_list(out, " step (", step, ")")
    if initial:
        write_list(out, " init (", initial, ")")
    write_arrow_types(out, op.form.result_types)
    write_region(out, " ", op.regions[0], arguments=False)
    out.attr_dict(op)


@EXTENSION.add(DIRECTIVE, "scf.SwitchCases")
def parse_switch_cases(p: OpParser, op: OpState, slots: list[Slot]) -> Steps:
    cases, regions = slots
    numbers: list[int] = []
    while p.accept_keyword("case"):
        numbers.append(sized_integer(p))
        regions.regions.append(op.add_region())
        yield regions.regions[-1]
    cases.attribute = dense_array_attr(I64, tuple(numbers))


@EXTENSION.add(DIRECTIVE_PRINTER, "scf.SwitchCases")
def print_switch_cases(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    cases, regions = shown
    for number, region in zip(required(cases.attribute, DenseArrayAttr).values, regions.regions, strict=False):
        out.newline()
        write_region(out, f"case {number} ", region)
