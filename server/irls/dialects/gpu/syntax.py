"""The `gpu` dialect: its functions, launches and asynchronous ops. Types and attributes are in `terms`."""

from collections.abc import Sequence
from typing import Final

from irls.dialects.gpu import terms
from irls.dialects.gpu.terms import ASYNC_TOKEN
from irls.dialects.shared.clauses import (
    add_operand,
    add_typed_operands,
    attribute_of_kind,
    attribute_spelled,
    colon_type,
    entry_arguments,
    enum_text,
    operand_groups,
    optional_arrow_types,
    required,
    set_segments,
    sized_integer,
    terminated_region,
    write_arrow_types,
    write_list,
    write_region,
    write_typed_operands,
)
from irls.dialects.shared.function_like import (
    add_signature_attributes,
    parse_name,
    parse_signature,
    print_attributes_and_body,
    print_name,
    print_signature,
)
from irls.ir.core import Op, Value
from irls.ir.handles import FunctionHandle
from irls.ir.terms.attributes import (
    UNIT,
    ArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    SymbolRefAttr,
    array_attr,
    integer_attr,
    type_attr,
)
from irls.ir.terms.term import Attribute
from irls.ir.terms.types import I32, INDEX
from irls.specs.extension import Extension
from irls.specs.op_parser import Argument, OpParser, OpState, Steps, Use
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

EXTENSION: Final = Extension(terms.EXTENSION)

_WORKGROUP_COUNT: Final = "workgroup_attributions"
_SPACES: Final = ("workgroup", "private")
# For each clause of a launch: where its operands start among the sizes, and its ids and sizes among the arguments.
_LAUNCH_CLAUSES: Final = {"clusters": (6, 12, 15), "blocks": (0, 0, 6), "threads": (3, 3, 9)}


def _parse_async(p: OpParser, op: OpState) -> tuple[bool, list[Use]]:
    """An optional `async`, then optional dependencies in brackets."""
    start = p.pos
    is_async = p.accept_keyword("async")
    if is_async and not op.result_count:
        raise p.error("an `async` op needs a name for its token", start)
    return is_async, p.operands_in("[", "]") if p.at("[") else []


def _print_async(out: OpPrinter, is_async: bool, dependencies: Sequence[Value]) -> None:
    out.write("async" if is_async else "")
    if dependencies:
        write_list(out, " [" if is_async else "[", dependencies, "]")


@EXTENSION.add(DIRECTIVE, "gpu.AsyncDependencies")
def parse_async_dependencies(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    is_async, slots[1].uses = _parse_async(p, op)
    slots[0].types = [ASYNC_TOKEN] if is_async else []


@EXTENSION.add(DIRECTIVE_PRINTER, "gpu.AsyncDependencies")
def print_async_dependencies(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    _print_async(out, bool(shown[0].types), shown[1].values)


@EXTENSION.add(DIRECTIVE, "gpu.AllReduceOperation")
def parse_reduction(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    start = p.pos
    if p.peek_keyword():
        slots[0].attribute = attribute_spelled(p, f"#gpu<all_reduce_op {p.keyword()}>", start)


@EXTENSION.add(DIRECTIVE_PRINTER, "gpu.AllReduceOperation")
def print_reduction(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write(enum_text(op, "op"))


@EXTENSION.add(DIRECTIVE, "gpu.OffloadingHandler")
def parse_offloading_handler(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    if p.accept("<"):
        slots[0].attribute = p.attribute()
        p.expect(">")
    else:
        slots[0].attribute = attribute_spelled(p, "#gpu.select_object")


@EXTENSION.add(DIRECTIVE_PRINTER, "gpu.OffloadingHandler")
def print_offloading_handler(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write("<", required(shown[0].attribute, Attribute), ">")


@EXTENSION.add(DIRECTIVE, "gpu.LaunchDimType")
def parse_size_type(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    slots[0].types = [p.type() if p.accept(":") else INDEX]
    if slots[1].uses:
        for cluster in slots[2:]:
            cluster.types = list(slots[0].types)


@EXTENSION.add(DIRECTIVE_PRINTER, "gpu.LaunchDimType")
def print_size_type(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if shown[0].types[0] is not INDEX:
        out.write(": ", shown[0].types[0])


@EXTENSION.add(DIRECTIVE, "gpu.LaunchFuncOperands")
def parse_kernel_operands(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    if p.accept_keyword("args"):
        p.expect("(")
        while p.more(")", not slots[0].uses):
            slots[0].uses.append(p.operand())
            slots[1].types.append(colon_type(p))


@EXTENSION.add(DIRECTIVE_PRINTER, "gpu.LaunchFuncOperands")
def print_kernel_operands(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    for index, value in enumerate(shown[0].values):
        out.write(", " if index else "args(", value, " : ", value.type)
    out.write(")" if shown[0].values else "")


def _parse_attributions(p: OpParser, op: OpState, with_attributes: bool) -> list[Argument]:
    """The optional `workgroup(...)` and `private(...)`: buffers that are further arguments of the body."""
    buffers: list[Argument] = []
    for space in _SPACES:
        found = p.arguments_in_parentheses(True, with_attributes) if p.accept_keyword(space) else []
        if space == "workgroup":
            op.attributes[_WORKGROUP_COUNT] = integer_attr(len(found))
        if any(buffer.attributes.entries for buffer in found):
            op.attributes[f"{space}_attrib_attrs"] = array_attr(tuple([buffer.attributes for buffer in found]))
        buffers += found
    return buffers


def _print_attributions(out: OpPrinter, op: Op, buffers: Sequence[Value]) -> None:
    count = required(op.get(_WORKGROUP_COUNT), IntegerAttr).value
    for space, group in zip(_SPACES, (buffers[:count], buffers[count:]), strict=True):
        stored = op.get(f"{space}_attrib_attrs")
        for index, buffer in enumerate(group):
            out.write(", " if index else f" {space}(")
            attributes = stored.elements[index] if isinstance(stored, ArrayAttr) else None
            out.argument(buffer, attributes=attributes if isinstance(attributes, DictionaryAttr) else None)
        out.write(")" if group else "")


@EXTENSION.add(OP_SYNTAX, "gpu.func")
def parse_function(p: OpParser, op: OpState) -> Steps:
    parse_name(p, op)
    signature = parse_signature(p)
    if signature.arguments and not signature.arguments[0].name:
        raise p.error("the arguments of a `gpu.func` need names", signature.arguments[0].start)
    op.attributes["function_type"] = type_attr(signature.type)
    add_signature_attributes(p, op, signature)
    buffers = _parse_attributions(p, op, with_attributes=True)
    if p.accept_keyword("kernel"):
        op.attributes["gpu.kernel"] = UNIT
    p.attr_dict(op, keyword=True)
    yield op.add_region(signature.arguments + buffers)


@EXTENSION.add(OP_PRINTER, "gpu.func")
def print_function(out: OpPrinter, op: Op) -> None:
    function = FunctionHandle(op)
    print_name(out, op)
    print_signature(out, op, function.argument_types, function.result_types, function.body)
    _print_attributions(out, op, function.arguments[len(function.argument_types) :])
    out.write(" kernel" if op.get("gpu.kernel") else "")
    print_attributes_and_body(out, op, (_WORKGROUP_COUNT, "gpu.kernel", *[f"{s}_attrib_attrs" for s in _SPACES]))


def _parse_launch_sizes(p: OpParser, names: dict[int, Use], sizes: dict[int, Use], clause: str) -> None:
    """`(%x, %y, %z) in (%width = %a, %height = %b, %depth = %c)`, whose parts go in by position."""
    first_operand, first_id, first_size = _LAUNCH_CLAUSES[clause]
    for axis in range(3):
        p.expect("," if axis else "(")
        names[first_id + axis] = p.operand()
    p.expect(")")
    p.expect_keyword("in")
    for axis in range(3):
        p.expect("," if axis else "(")
        names[first_size + axis] = p.operand()
        p.expect("=")
        sizes[first_operand + axis] = p.operand()
    p.expect(")")


@EXTENSION.add(OP_SYNTAX, "gpu.launch")
def parse_launch(p: OpParser, op: OpState) -> Steps:
    start = p.pos
    is_async, dependencies = _parse_async(p, op)
    if op.result_count and not is_async:
        raise p.error("only an `async` launch has a result", min(start, p.end - 1))
    p.add_operands_of(op, dependencies, ASYNC_TOKEN)
    op.result_types = [ASYNC_TOKEN] if is_async else []
    names: dict[int, Use] = {}
    sizes: dict[int, Use] = {}
    clustered = p.at_keyword("clusters")
    for clause in list(_LAUNCH_CLAUSES)[0 if clustered else 1 :]:
        p.expect_keyword(clause)
        _parse_launch_sizes(p, names, sizes, clause)
    p.add_operands_of(op, [sizes[position] for position in sorted(sizes)], INDEX)
    shares = p.accept_keyword("dynamic_shared_memory_size")
    if shares:
        add_operand(op, p.operand(), I32)
    set_segments(op, len(dependencies), *[1] * 6, *[int(clustered)] * 3, int(shares))
    for key in ("module", "function"):
        if p.accept_keyword(key):
            p.expect("(")
            op.attributes[key] = attribute_of_kind(p, SymbolRefAttr, "a symbol")
            p.expect(")")
    arguments = [Argument(names[position].name, names[position].start, INDEX) for position in sorted(names)]
    yield op.add_region(arguments + _parse_attributions(p, op, with_attributes=False))
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "gpu.launch")
def print_launch(out: OpPrinter, op: Op) -> None:
    dependencies, *groups, shared = operand_groups(op)
    sizes = [value for group in groups for value in group]
    arguments = entry_arguments(op.regions[0])
    out.write(" " if op.results or dependencies else "")
    _print_async(out, bool(op.results), dependencies)
    for clause, (first_operand, first_id, first_size) in _LAUNCH_CLAUSES.items():
        if first_operand < len(sizes):
            if first_operand + 3 > len(sizes) or first_size + 3 > len(arguments):
                raise NotPrintable
            write_list(out, f" {clause}(", arguments[first_id : first_id + 3], ") in ")
            for axis in range(3):
                out.write(", " if axis else "(", arguments[first_size + axis], " = ", sizes[first_operand + axis])
            out.write(")")
    if shared:
        write_list(out, " dynamic_shared_memory_size ", shared)
    for key in ("module", "function"):
        if op.get(key) is not None:
            out.write(f" {key}(", required(op.get(key), Attribute), ")")
    _print_attributions(out, op, arguments[2 * len(sizes) :])
    write_region(out, " ", op.regions[0], arguments=False)
    out.attr_dict(op, (_WORKGROUP_COUNT, "module", "function"))


@EXTENSION.add(OP_SYNTAX, "gpu.warp_execute_on_lane_0")
def parse_warp_execute(p: OpParser, op: OpState) -> Steps:
    p.expect("(")
    add_operand(op, p.operand(), INDEX)
    p.expect(")")
    p.expect("[")
    op.attributes["warp_size"] = integer_attr(sized_integer(p))
    p.expect("]")
    if p.accept_keyword("args"):
        p.expect("(")
        add_typed_operands(p, op)
        p.expect(")")
    op.result_types = optional_arrow_types(p)
    yield terminated_region(p, op, "gpu.yield")
    p.attr_dict(op)


@EXTENSION.add(OP_PRINTER, "gpu.warp_execute_on_lane_0")
def print_warp_execute(out: OpPrinter, op: Op) -> None:
    out.write("(", op.operands[0], f")[{required(op.get('warp_size'), IntegerAttr).value}]")
    write_typed_operands(out, " args(", op.operands[1:], ")")
    write_arrow_types(out, op.form.result_types)
    write_region(out, " ", op.regions[0], terminator=False)
    out.attr_dict(op, ("warp_size",))
