"""Checks that several dialects share."""

from collections.abc import Sequence
from typing import TypeAlias

from irls.analysis import views
from irls.analysis.static_values import compatible_shapes, constant, known, list_text, product, ranges
from irls.analysis.verifier.agreement import differ
from irls.analysis.verifier.rules import Context, Invalid, count, show
from irls.dialects.shared.slices import LISTS, StaticSlice, slice_entries, slice_fault, sliced_shape, static_slice
from irls.ir.core import Op, Region
from irls.ir.findings import Place
from irls.ir.forms import OpForm
from irls.ir.handles import symbol_name
from irls.ir.runs import last_op
from irls.ir.terms.term import Type
from irls.ir.terms.types import DYNAMIC, element_type, extent_text
from irls.ir.traits import TERMINATOR
from irls.printer.literals import symbol_text

# The types of the arguments, and of the results.
CallTypes: TypeAlias = tuple[tuple[Type, ...], tuple[Type, ...]]


def expect_type(what: str, actual: Type, expected: Type) -> None:
    if differ(actual, expected):
        raise Invalid(f"{what} must be {show(expected)}, but is {show(actual)}", "type-relation")


def expect_count(what: str, actual: int, expected: int) -> None:
    if actual != expected:
        raise Invalid(f"the number of {what} must be {expected}, but is {actual}")


def expect_shape(what: str, actual: Sequence[int], expected: Sequence[int], exact: bool = True) -> None:
    if tuple(actual) != tuple(expected) and (exact or not compatible_shapes(actual, expected)):
        message = f"the shape of {what} must be {list_text(expected)}, but is {list_text(actual)}"
        raise Invalid(message, "type-relation")


def expect_same_element(first: Type, second: Type) -> None:
    if differ(element_type(first), element_type(second)):
        raise Invalid(f"{show(first)} and {show(second)} must have the same element type", "type-relation")


def expect_axes(name: str, axes: Sequence[int], rank: int) -> None:
    """Each is a different dimension."""
    if len(set(axes)) != len(axes) or not all([0 <= axis < rank for axis in axes]):
        raise Invalid(f"`{name}` must list different dimensions below {rank}, but is {list_text(axes)}")


def expect_permutation(name: str, axes: Sequence[int], rank: int) -> None:
    if sorted(axes) != list(range(rank)):
        raise Invalid(f"`{name}` must be a permutation of {count(rank, 'dimension')}, but is {list_text(axes)}")


def expect_indices(form: OpForm, container: str, indices: str = "indices") -> None:
    type_ = views.operand_type(form, container)
    given, rank = len(views.positions(form, indices)), views.rank(type_)
    if given != rank:
        raise Invalid(f"{show(type_)} needs {count(rank, 'index', 'indices')}, but gets {given}", "index-count")


def expect_dynamic_sizes(form: OpForm, name: str) -> None:
    type_ = views.result_type(form)
    given, needed = len(views.positions(form, name)), views.shape(type_).count(DYNAMIC)
    if given != needed:
        raise Invalid(f"{show(type_)} needs {count(needed, 'dynamic size')}, but gets {given}", "operand-count")


def expect_mixed_list(form: OpForm, static: str, dynamic: str) -> tuple[int, ...]:
    numbers = views.integers(form, static)
    given = len(views.positions(form, dynamic))
    if numbers.count(DYNAMIC) != given:
        message = f"`{static}` has {count(numbers.count(DYNAMIC), 'dynamic entry', 'dynamic entries')}"
        raise Invalid(f"{message}, but there are {count(given, 'operand')} for them", "operand-count")
    return numbers


def bad_cast(form: OpForm, reason: str) -> Invalid:
    source, target = show(form.operand_types[0]), show(views.result_type(form))
    return Invalid(f"`{form.name.name}` cannot turn {source} into {target}: {reason}", "invalid-cast")


def expect_handed(op: Op, actual: tuple[Type, ...], expected: tuple[Type, ...], receiver: Op) -> None:
    """What a terminator hands to its parent."""
    if actual == expected:
        return
    notes = ((Place(receiver), f"this is the `{receiver.name}`"),)
    if len(actual) != len(expected):
        message = f"`{op.name}` gives {count(len(actual), 'value')}, but `{receiver.name}` expects {len(expected)}"
        raise Invalid(message, "yield-mismatch", notes=notes)
    for index, type_ in enumerate(actual):
        if differ(type_, expected[index]):
            name = op.operands[index - len(actual)].name
            given = f"`{name}` has type {show(type_)}" if name else f"the body yields {show(type_)}"
            message = f"{given}, but `{receiver.name}` expects {show(expected[index])}"
            raise Invalid(message, "yield-mismatch", name, notes)


def expect_arguments(region: Region, expected: tuple[Type, ...], what: str = "the body") -> None:
    actual = views.argument_types(region)
    if actual == expected:
        return
    if len(actual) != len(expected):
        message = f"{what} must have {count(len(expected), 'argument')}, but has {len(actual)}"
        raise Invalid(message, "region-arguments")
    for index, type_ in enumerate(actual):
        if differ(type_, expected[index]):
            message = f"argument {index} of {what} must be {show(expected[index])}, but is {show(type_)}"
            raise Invalid(message, "region-arguments")


def expect_terminator(region: Region, name: str, what: str = "the body") -> None:
    """A block with no terminator at all is reported on its last op."""
    entry = region.entry
    last = None if entry is None or region.block_count != 1 else last_op(entry)
    if last is None or last.form.opaque or last.name == name:
        return
    if last.has(TERMINATOR) or not last.form.name.registered:
        raise Invalid(f"{what} must end with `{name}`, but ends with `{last.name}`", "wrong-terminator")


def signature_difference(stated: CallTypes, declared: CallTypes) -> str:
    for noun, actual, expected in zip(("argument", "result"), stated, declared, strict=True):
        if len(actual) != len(expected):
            return f"has {count(len(expected), noun)}, but this use has {len(actual)}"
        for index, type_ in enumerate(actual):
            if differ(type_, expected[index]):
                return f"has {show(expected[index])} as {noun} {index}, but this use has {show(type_)}"
    return ""


def check_signature(callee: Op, stated: CallTypes, declared: CallTypes) -> None:
    problem = "" if stated == declared else signature_difference(stated, declared)
    if problem:
        name = symbol_text(symbol_name(callee) or "")
        notes = ((Place(callee, name), f"`{name}` is defined here"),)
        raise Invalid(f"`{name}` {problem}", "signature-mismatch", name, notes)


def check_edge(op: Op, successor: int, start: int, stop: int) -> None:
    """Operands `start` to `stop` become the arguments of a successor."""
    block = op.successors[successor]
    arguments, types = block.arguments, op.form.operand_types
    if block.region is None:
        return
    if stop - start != len(arguments):
        message = f"`{block.label}` takes {count(len(arguments), 'argument')}, but gets {stop - start}"
        raise Invalid(message, "successor-arguments", block.label, ((Place(block), f"`{block.label}` starts here"),))
    for argument in arguments:
        type_ = types[start + argument.index]
        if type_ is not argument.type and differ(type_, argument.type):
            message = f"argument {argument.index} of `{block.label}` is {show(argument.type)}, but gets {show(type_)}"
            notes = ((Place(block), f"`{block.label}` starts here"),)
            raise Invalid(message, "successor-arguments", block.label, notes)


def check_branch(op: Op, context: Context) -> None:
    check_edge(op, 0, 0, len(op.form.operand_types))


def check_conditional_branch(op: Op, context: Context) -> None:
    sizes = op.get("operandSegmentSizes")
    if isinstance(sizes, tuple):
        middle: int = 1 + sizes[1]
        check_edge(op, 0, 1, middle)
        check_edge(op, 1, middle, len(op.form.operand_types))


def check_switch(op: Op, context: Context) -> None:
    start = views.positions(op.form, "defaultOperands").stop
    check_edge(op, 0, 1, start)
    sizes = views.integers(op.form, "case_operand_segments")
    expect_count("entries in `case_operand_segments`", len(sizes), len(op.successors) - 1)
    expect_count("operands of the cases", len(op.form.operand_types) - start, sum([abs(size) for size in sizes]))
    for index, size in enumerate(sizes):
        check_edge(op, index + 1, start, start + size)
        start += size


def check_slice_lists(form: OpForm) -> StaticSlice:
    shape = sliced_shape(form)
    rank = views.rank(views.result_type(form)) if shape is None else len(shape)
    for name in LISTS:
        numbers = expect_mixed_list(form, f"static_{name}", name)
        expect_count(name, len(numbers), 1 if shape is None and name == "offsets" else rank)
    lists = static_slice(form)
    fault = slice_fault(lists, shape)
    if fault is not None:
        raise Invalid(fault[1], fault[0])
    return lists


def check_slice_constants(op: Op, context: Context) -> None:
    """MLIR accepts through a constant op what it rejects as a literal."""
    if 0 not in views.integers(op.form, "static_strides") and all([constant(value) is None for value in op.operands]):
        return
    offsets, sizes, strides = [known(entries) for entries in slice_entries(op)]
    shape = sliced_shape(op.form)
    fault = slice_fault(StaticSlice(offsets, sizes, strides), shape)
    if fault is not None:
        context.report(op, fault[0], fault[1], "warning")
    elif shape is not None and any(
        [axis.stride == 0 and axis.size != 1 for axis in ranges(offsets, sizes, strides) or []]
    ):
        context.report(op, "zero-stride", "a stride of 0 takes the same element again and again", "hint")


def check_size_constants(op: Op, context: Context) -> None:
    """For an op that makes a tensor or memref from `dynamicSizes`."""
    if not op.operands:
        return
    values = views.operands(op, "dynamicSizes")
    for value, size in zip(values, known(values), strict=True):
        if DYNAMIC < size < 0:
            message = f"`{value.name}` is {size}, but a size cannot be negative"
            context.report(op, "negative-size", message, "warning", value.name)
            return


def check_reassociation(form: OpForm, expanded: Type, collapsed: Type) -> list[tuple[int, ...]]:
    groups = [views.integer_list(group) for group in views.elements(form.get("reassociation"))]
    wide, narrow = views.shape(expanded), views.shape(collapsed)
    expect_same_element(expanded, collapsed)
    if len(narrow) > len(wide):
        raise Invalid(f"{show(collapsed)} cannot have a higher rank than {show(expanded)}", "type-relation")
    expect_count("reassociation groups", len(groups), len(narrow))
    if groups and (not all(groups) or [axis for group in groups for axis in group] != list(range(len(wide)))):
        raise Invalid(f"the groups must list the {count(len(wide), 'dimension')} of {show(expanded)} in order")
    for axis, group in enumerate(groups):
        extents = [wide[member] for member in group]
        expected = DYNAMIC if DYNAMIC in extents else product(extents)
        if narrow[axis] != expected:
            message = f"dimension {axis} of {show(collapsed)} must be {extent_text(expected)}"
            raise Invalid(f"{message}, the product of {list_text(extents)}", "type-relation")
    return groups


def check_output_shape(form: OpForm) -> tuple[int, ...]:
    sizes = expect_mixed_list(form, "static_output_shape", "output_shape")
    expect_count("entries in `output_shape`", len(sizes), views.rank(views.result_type(form)))
    return sizes


def check_reshape_operand(form: OpForm) -> None:
    """The `reshape` ops, which take their result's shape as an operand."""
    result = views.shaped(views.result_type(form))
    expect_same_element(form.operand_types[0], result)
    length = views.shape(form.operand_types[1])[0]
    if result.shape is not None and length != len(result.shape):
        message = f"the shape operand must have {count(len(result.shape), 'element')} to make {show(result)}"
        raise Invalid(f"{message}, but has {extent_text(length)}", "type-relation")
