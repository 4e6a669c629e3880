"""`affine.for`, `affine.parallel` and `affine.if`."""

from collections.abc import Sequence
from typing import Final

from irls.dialects.affine.operands import InlineOperands, parse_map_operands, print_applied, print_expressions
from irls.dialects.shared.clauses import (
    add_operand,
    all_elements,
    attribute_of_kind,
    entry_arguments,
    induction_variable,
    operand_groups,
    optional_arrow_types,
    required,
    set_segments,
    split,
    terminated_region,
    write_arguments,
    write_arrow_types,
    write_list,
    write_region,
)
from irls.dialects.shared.control_flow import (
    parse_branches,
    parse_induction_variables,
    parse_iter_args,
    print_branches,
    print_iter_args,
)
from irls.ir.core import Op, Value
from irls.ir.terms.affine import (
    AffineConstant,
    AffineExpr,
    AffineMapAttr,
    AffineSetAttr,
    affine_constant,
    affine_dim,
    affine_map,
    affine_symbol,
)
from irls.ir.terms.affine_algebra import substitute
from irls.ir.terms.attributes import ArrayAttr, DenseElementsAttr, IntegerAttr, array_attr, integer_attr
from irls.ir.terms.dense import dense_from_values
from irls.ir.terms.term import Attribute
from irls.ir.terms.types import I32, INDEX, tensor_type
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps, Use
from irls.specs.syntax_hooks import OP_PRINTER, OP_SYNTAX, OpPrinter

EXTENSION: Final = Extension()

_ONE_SYMBOL: Final = affine_map(0, 1, (affine_symbol(0),))
# In the order of the values of `arith`'s kinds of atomic update.
_REDUCTION_KINDS: Final = (
    "addf",
    "addi",
    "andi",
    "assign",
    "maximumf",
    "maxnumf",
    "maxs",
    "maxu",
    "minimumf",
    "minnumf",
    "mins",
    "minu",
    "mulf",
    "muli",
    "ori",
    "xori",
)
_PARALLEL_KEYS: Final = (
    "lowerBoundsMap",
    "lowerBoundsGroups",
    "upperBoundsMap",
    "upperBoundsGroups",
    "steps",
    "reductions",
)


def _parse_bound(p: OpParser, op: OpState, key: str, combiner: str) -> int:
    """A value, an integer or an applied map. Gives the number of operands."""
    combined = p.accept_keyword(combiner)
    if p.peek() == "%":
        add_operand(op, p.operand(), INDEX)
        op.attributes[key] = _ONE_SYMBOL
        return 1
    start = p.pos
    bound = p.attribute(INDEX)
    if isinstance(bound, IntegerAttr):
        op.attributes[key] = affine_map(0, 0, (affine_constant(bound.value),))
        return 0
    if not isinstance(bound, AffineMapAttr):
        raise p.error("expected a loop bound: a value, an integer or an affine map", start)
    if len(bound.results) > 1 and not combined:
        raise p.error(f"a bound with several results needs `{combiner}` before it", start)
    op.attributes[key] = bound
    return parse_map_operands(p, op, bound)


def _print_bound(out: OpPrinter, stored: object, operands: Sequence[Value], combiner: str) -> None:
    bound = required(stored, AffineMapAttr)
    if bound is _ONE_SYMBOL:
        out.join(operands)
    elif not operands and len(bound.results) == 1 and isinstance(bound.results[0], AffineConstant):
        out.write(str(bound.results[0].value))
    else:
        out.write(f"{combiner} " if len(bound.results) > 1 else "")
        print_applied(out, bound, operands)


@EXTENSION.add(OP_SYNTAX, "affine.for")
def parse_for(p: OpParser, op: OpState) -> Steps:
    variable = p.argument()
    variable.type = INDEX
    p.expect("=")
    lower = _parse_bound(p, op, "lowerBoundMap", "max")
    p.expect_keyword("to")
    upper = _parse_bound(p, op, "upperBoundMap", "min")
    step = integer_attr(1, INDEX)
    if p.accept_keyword("step"):
        start = p.pos
        step = attribute_of_kind(p, IntegerAttr, "an integer", INDEX)
        if step.value < 0:
            raise p.error("the step cannot be negative", start)
    op.attributes["step"] = step
    carried = parse_iter_args(p, op)
    set_segments(op, lower, upper, len(carried))
    yield terminated_region(p, op, "affine.yield", [variable, *carried])
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "affine.for")
def print_for(out: OpPrinter, op: Op) -> None:
    lower, upper, initial = operand_groups(op)
    out.write(" ")
    out.argument(induction_variable(op.regions[0]), typed=False)
    out.write(" = ")
    _print_bound(out, op.get("lowerBoundMap"), lower, "max")
    out.write(" to ")
    _print_bound(out, op.get("upperBoundMap"), upper, "min")
    step = required(op.get("step"), IntegerAttr).value
    out.write(f" step {step}" if step != 1 else "")
    print_iter_args(out, op, initial)
    write_region(out, " ", op.regions[0], arguments=False, terminator=False)
    out.attr_dict(op, ("lowerBoundMap", "upperBoundMap", "step"))


@EXTENSION.add(OP_SYNTAX, "affine.if")
def parse_if(p: OpParser, op: OpState) -> Steps:
    op.attributes["condition"] = condition = attribute_of_kind(p, AffineSetAttr, "an affine set")
    parse_map_operands(p, op, condition)
    op.result_types = optional_arrow_types(p)
    yield from parse_branches(p, op, "affine.yield")


@EXTENSION.add(OP_PRINTER, "affine.if")
def print_if(out: OpPrinter, op: Op) -> None:
    out.write(" ")
    print_applied(out, required(op.get("condition"), AffineSetAttr), op.operands)
    write_arrow_types(out, op.form.result_types)
    print_branches(out, op, ("condition",))


def _positions(uses: Sequence[Use], merged: dict[str, Use]) -> list[int]:
    """Where each use's name stands among the distinct names so far."""
    for use in uses:
        merged.setdefault(use.name, use)
    names = list(merged)
    return [names.index(use.name) for use in uses]


def _parse_parallel_bounds(p: OpParser, op: OpState, side: str, combiner: str) -> None:
    """`(%a, max(%b, 0))`: one map for all bounds, and how many of its results each bound has."""
    results: list[AffineExpr] = []
    groups: list[int] = []
    dims: dict[str, Use] = {}
    symbols: dict[str, Use] = {}
    dims_before = symbols_before = 0
    p.expect("(")
    while p.more(")", not groups):
        inline = InlineOperands(p)
        group = inline.map("()").results if p.accept_keyword(combiner) else (inline.expression(),)
        groups.append(len(group))
        for result in group:
            # MLIR gives every result identifiers of its own and then merges them, simplifying after each step.
            dims_apart = [affine_dim(dims_before + index) for index in range(len(inline.dims))]
            symbols_apart = [affine_symbol(symbols_before + index) for index in range(len(inline.symbols))]
            result = substitute(substitute(result, dims_apart, ()), (), symbols_apart)
            merged_dims = [affine_dim(index) for index in [0] * dims_before + _positions(inline.dims, dims)]
            merged_symbols = [
                affine_symbol(index) for index in [0] * symbols_before + _positions(inline.symbols, symbols)
            ]
            results.append(substitute(result, merged_dims, merged_symbols))
            dims_before += len(inline.dims)
            symbols_before += len(inline.symbols)
    op.attributes[f"{side}BoundsMap"] = affine_map(len(dims), len(symbols), tuple(results))
    op.attributes[f"{side}BoundsGroups"] = dense_from_values(tensor_type((len(groups),), I32), groups)
    p.add_operands_of(op, [*dims.values(), *symbols.values()], INDEX)


def _parse_steps(p: OpParser) -> list[int]:
    start = p.pos
    results = InlineOperands(p).map("()").results
    steps = [result.value for result in results if isinstance(result, AffineConstant)]
    if len(steps) != len(results):
        raise p.error("the steps must be constant integers", start)
    return steps


def _parse_reductions(p: OpParser) -> list[Attribute]:
    kinds: list[Attribute] = []
    p.expect("(")
    while not kinds or p.accept(","):
        start = p.pos
        name = p.string()
        if name not in _REDUCTION_KINDS:
            raise p.error(f"`{name}` is not a kind of reduction", start)
        kinds.append(integer_attr(_REDUCTION_KINDS.index(name)))
    p.expect(")")
    return kinds


@EXTENSION.add(OP_SYNTAX, "affine.parallel")
def parse_parallel(p: OpParser, op: OpState) -> Steps:
    variables = parse_induction_variables(p)
    p.expect("=")
    _parse_parallel_bounds(p, op, "lower", "max")
    p.expect_keyword("to")
    _parse_parallel_bounds(p, op, "upper", "min")
    steps = _parse_steps(p) if p.accept_keyword("step") else [1] * len(variables)
    op.attributes["steps"] = array_attr(tuple([integer_attr(step) for step in steps]))
    op.attributes["reductions"] = array_attr(tuple(_parse_reductions(p)) if p.accept_keyword("reduce") else ())
    op.result_types = optional_arrow_types(p)
    yield terminated_region(p, op, "affine.yield", variables)
    p.attr_dict(op)


def _print_parallel_bounds(out: OpPrinter, op: Op, side: str, combiner: str, first: int) -> int:
    """Gives the position after this side's operands, which begin at `first`."""
    bounds = required(op.get(f"{side}BoundsMap"), AffineMapAttr)
    end = first + bounds.dims + bounds.symbols
    sizes = all_elements(required(op.get(f"{side}BoundsGroups"), DenseElementsAttr))
    for index, group in enumerate(split(bounds.results, sizes)):
        out.write(", " if index else "", "" if len(group) == 1 else f"{combiner}(")
        print_expressions(out, group, bounds, op.operands[first:end])
        out.write("" if len(group) == 1 else ")")
    return end


def _integers(stored: object) -> list[int]:
    return [required(element, IntegerAttr).value for element in required(stored, ArrayAttr).elements]


@EXTENSION.add(OP_PRINTER, "affine.parallel")
def print_parallel(out: OpPrinter, op: Op) -> None:
    out.write(" ")
    write_arguments(out, entry_arguments(op.regions[0]), typed=False)
    out.write(" = (")
    upper = _print_parallel_bounds(out, op, "lower", "max", 0)
    out.write(") to (")
    _print_parallel_bounds(out, op, "upper", "min", upper)
    out.write(")")
    steps = _integers(op.get("steps"))
    if any(step != 1 for step in steps):
        write_list(out, " step (", [str(step) for step in steps], ")")
    kinds = _integers(op.get("reductions"))
    if kinds:
        write_list(out, " reduce (", [f'"{_REDUCTION_KINDS[kind]}"' for kind in kinds], ")")
        write_list(out, " -> (", op.form.result_types, ")")
    write_region(out, " ", op.regions[0], arguments=False, terminator=False)
    out.attr_dict(op, _PARALLEL_KEYS)
