"""The `omp` clauses that give a region its arguments, and the dialect's loops."""

from collections.abc import Sequence
from typing import Final

from irls.dialects.shared.clauses import (
    add_operand,
    attribute_of_kind,
    colon_type,
    colon_types,
    counted_operands,
    entry_arguments,
    induction_variable,
    required,
    sized_integer,
    types_of,
    write_arguments,
    write_list,
    write_region,
)
from irls.dialects.shared.enum_keywords import case_keyword, parse_case
from irls.ir.core import Op, Value
from irls.ir.terms.attributes import (
    UNIT,
    ArrayAttr,
    DenseArrayAttr,
    IntegerAttr,
    SymbolRefAttr,
    array_attr,
    dense_array_attr,
    integer_attr,
)
from irls.ir.terms.term import Attribute
from irls.ir.terms.types import I1, I64, dialect_type
from irls.specs.extension import Extension
from irls.specs.op_parser import Argument, OpParser, OpState, Steps
from irls.specs.syntax_hooks import (
    DIRECTIVE,
    DIRECTIVE_PRINTER,
    OP_PRINTER,
    OP_SYNTAX,
    NotPrintable,
    OpPrinter,
    Shown,
    Slot,
)

EXTENSION: Final = Extension()

# In the order of both the text and the arguments. Each has slots named `<clause>_vars`, `<clause>_syms` and so on.
_CLAUSES: Final = (
    "has_device_addr",
    "host_eval",
    "in_reduction",
    "map",
    "private",
    "reduction",
    "task_reduction",
    "use_device_addr",
    "use_device_ptr",
)
_REGION_DIRECTIVES: Final = tuple(
    [
        f"omp.{clauses}Region"
        for clauses in (
            "InReductionPrivate",
            "InReductionPrivateReduction",
            "Private",
            "PrivateReduction",
            "TargetOp",
            "TaskReduction",
            "UseDeviceAddrUseDevicePtr",
        )
    ]
)
_NO_MAP: Final = -1
_LOOP_HANDLE: Final = dialect_type("omp", "cli", (), {})


def _keyword(clause: str) -> str:
    return "map_entries" if clause == "map" else clause


def _parse_clause(p: OpParser, parts: dict[str, Slot]) -> list[Argument]:
    """`(mod: kind, byref @symbol %value -> %argument [map_idx=0], ... : types)`, as far as `parts` has slots."""
    p.expect("(")
    if "mod" in parts and p.accept_keyword("mod"):
        p.expect(":")
        parts["mod"].attribute = parse_case(p, "omp.reduction_modifier")
        p.expect(",")
    arguments: list[Argument] = []
    by_reference: list[int] = []
    symbols: list[Attribute] = []
    maps: list[int] = []
    while not arguments or p.accept(","):
        by_reference.append(int("byref" in parts and p.accept_keyword("byref")))
        if "syms" in parts:
            symbols.append(attribute_of_kind(p, SymbolRefAttr, "a symbol such as `@name`"))
        parts["vars"].uses.append(p.operand())
        p.expect("->")
        arguments.append(p.argument())
        maps.append(_map_index(p) if "maps" in parts and p.accept("[") else _NO_MAP)
    parts["vars"].types = colon_types(p, len(arguments))
    p.expect(")")
    for argument, type_ in zip(arguments, parts["vars"].types, strict=True):
        argument.type = type_
    lists = {
        "byref": dense_array_attr(I1, tuple(by_reference)),
        "syms": array_attr(tuple(symbols)),
        "maps": dense_array_attr(I64, tuple(maps)),
    }
    for key in lists.keys() & parts.keys():
        parts[key].attribute = lists[key]
    if "needs_barrier" in parts and p.accept_keyword("private_barrier"):
        parts["needs_barrier"].attribute = UNIT
    return arguments


def _map_index(p: OpParser) -> int:
    p.expect_keyword("map_idx")
    p.expect("=")
    index = sized_integer(p)
    p.expect("]")
    return index


@EXTENSION.add(DIRECTIVE, *_REGION_DIRECTIVES)
def parse_region(p: OpParser, op: OpState, slots: list[Slot]) -> Steps:
    arguments: list[Argument] = []
    for clause in _CLAUSES:
        parts = {slot.name[len(clause) + 1 :]: slot for slot in slots if slot.name.startswith(f"{clause}_")}
        if parts and p.accept_keyword(_keyword(clause)):
            arguments += _parse_clause(p, parts)
    slots[0].regions.append(op.add_region(arguments))
    yield slots[0].regions[0]


def _print_clause(out: OpPrinter, parts: dict[str, Attribute], values: Sequence[Value], names: Sequence[Value]) -> None:
    count = len(values)
    by_reference = required(parts["byref"], DenseArrayAttr).values if "byref" in parts else (0,) * count
    maps = required(parts["maps"], DenseArrayAttr).values if "maps" in parts else (_NO_MAP,) * count
    symbols = required(parts["syms"], ArrayAttr).elements if "syms" in parts else ()
    if {len(by_reference), len(maps), len(symbols) or count, len(names)} != {count}:
        raise NotPrintable
    out.write(f"(mod: {case_keyword(parts['mod'])}, " if "mod" in parts else "(")
    for index, value in enumerate(values):
        out.write(", " if index else "", "byref " if by_reference[index] else "")
        if symbols:
            out.write(symbols[index], " ")
        out.write(value, " -> ")
        out.argument(names[index], typed=False)
        out.write("" if maps[index] == _NO_MAP else f" [map_idx={maps[index]}]")
    write_list(out, " : ", types_of(values), ") ")
    out.write("private_barrier " if "needs_barrier" in parts else "")


@EXTENSION.add(DIRECTIVE_PRINTER, *_REGION_DIRECTIVES)
def print_region(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    region = shown[0].regions[0]
    names = entry_arguments(region)
    for clause in _CLAUSES:
        own = {part.name[len(clause) + 1 :]: part for part in shown if part.name.startswith(f"{clause}_")}
        values = own["vars"].values if own else ()
        if values:
            out.write(_keyword(clause))
            parts = {key: part.attribute for key, part in own.items() if part.attribute is not None}
            _print_clause(out, parts, values, names[: len(values)])
            names = names[len(values) :]
    out.region(region, arguments=False)


@EXTENSION.add(OP_SYNTAX, "omp.loop_nest")
def parse_loop_nest(p: OpParser, op: OpState) -> Steps:
    variables = p.arguments_in_parentheses()
    type_ = colon_type(p)
    for variable in variables:
        variable.type = type_
    p.expect("=")
    for keyword in ("", "to", "step"):
        if keyword == "step" and p.accept_keyword("inclusive"):
            op.attributes["loop_inclusive"] = UNIT
        if keyword:
            p.expect_keyword(keyword)
        p.expect("(")
        p.add_operands_of(op, counted_operands(p, len(variables)), type_)
        p.expect(")")
    if p.accept_keyword("collapse"):
        p.expect("(")
        depth = sized_integer(p)
        p.expect(")")
        if depth > 1:
            op.attributes["collapse_num_loops"] = integer_attr(depth)
    if p.accept_keyword("tiles"):
        p.expect("(")
        sizes: list[int] = []
        while p.more(")", not sizes):
            sizes.append(sized_integer(p))
        op.attributes["tile_sizes"] = dense_array_attr(I64, tuple(sizes))
    yield op.add_region(variables)
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "omp.loop_nest")
def print_loop_nest(out: OpPrinter, op: Op) -> None:
    variables = entry_arguments(op.regions[0])
    count = len(variables)
    if not count:
        raise NotPrintable
    out.write(" ")
    write_arguments(out, variables, typed=False)
    out.write(" : ", variables[0].type)
    write_list(out, " = (", op.operands[:count], ")")
    write_list(out, " to (", op.operands[count : 2 * count], ") inclusive" if op.get("loop_inclusive") else ")")
    write_list(out, " step (", op.operands[2 * count :], ")")
    depth, tiles = op.get("collapse_num_loops"), op.get("tile_sizes")
    if isinstance(depth, IntegerAttr) and depth.value > 1:
        out.write(f" collapse({depth.value})")
    if isinstance(tiles, DenseArrayAttr):
        write_list(out, " tiles(", [str(size) for size in tiles.values], ")")
    write_region(out, " ", op.regions[0], arguments=False)
    out.attr_dict(op, ("loop_inclusive", "collapse_num_loops", "tile_sizes"))


@EXTENSION.add(OP_SYNTAX, "omp.canonical_loop")
def parse_canonical_loop(p: OpParser, op: OpState) -> Steps:
    handles = p.operands_in("(", ")") if p.at("(") else []
    variable = p.argument(typed=True)
    p.expect_keyword("in")
    p.expect_keyword("range")
    p.expect("(")
    add_operand(op, p.operand(), variable.type)
    p.expect(")")
    p.add_operands_of(op, handles, _LOOP_HANDLE)
    yield op.add_region([variable])
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "omp.canonical_loop")
def print_canonical_loop(out: OpPrinter, op: Op) -> None:
    if op.operands[1:]:
        write_list(out, "(", op.operands[1:], ")")
    out.write(" ")
    out.argument(induction_variable(op.regions[0]))
    out.write(" in range(", op.operands[0], ")")
    write_region(out, " ", op.regions[0], arguments=False)
    out.attr_dict(op)


@EXTENSION.add(OP_SYNTAX, "omp.unroll_heuristic")
def parse_unroll(p: OpParser, op: OpState) -> None:
    p.add_operands_of(op, p.operands_in("(", ")"), _LOOP_HANDLE)
    if p.accept("->"):
        p.expect("(")
        p.expect(")")
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "omp.unroll_heuristic")
def print_unroll(out: OpPrinter, op: Op) -> None:
    write_list(out, "(", op.operands, ")")
    out.attr_dict(op)


@EXTENSION.add(DIRECTIVE, "omp.LoopTransformClis")
def parse_loop_handles(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    if p.at("("):
        slots[0].uses = p.operands_in("(", ")")
    p.expect("<")
    p.expect("-")
    slots[1].uses = p.operands_in("(", ")")


@EXTENSION.add(DIRECTIVE_PRINTER, "omp.LoopTransformClis")
def print_loop_handles(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if shown[0].values:
        write_list(out, "(", shown[0].values, ") ")
    write_list(out, "<- (", shown[1].values, ")")
