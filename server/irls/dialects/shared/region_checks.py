"""Checks of what regions take and give back."""

from irls.analysis import views
from irls.analysis.verifier.agreement import differ
from irls.analysis.verifier.rules import Context, Invalid, show
from irls.dialects.shared.common_checks import expect_count, expect_handed, expect_type
from irls.dialects.shared.symbol_checks import signature_of
from irls.ir.core import Op, Region
from irls.ir.runs import ops_in
from irls.ir.terms.term import Type
from irls.ir.terms.types import MemRefType


def check_return(op: Op, context: Context) -> None:
    function = views.parent(op)
    expect_handed(op, op.form.operand_types, signature_of(function).results, function)


def check_yield(op: Op, context: Context) -> None:
    owner = views.parent(op)
    expect_handed(op, op.form.operand_types, owner.form.result_types, owner)


def expect_yields(owner: Op, region: Region, terminator: str, expected: tuple[Type, ...]) -> None:
    """For a region's owner to ask, where the answer rests on more than its form."""
    for op in ops_in(region):
        if op.name == terminator and not op.form.opaque:
            given = op.form.operand_types
            if len(given) != len(expected) or any([differ(*pair) for pair in zip(given, expected, strict=True)]):
                wanted = ", ".join([show(type_) for type_ in expected]) or "nothing"
                found = ", ".join([show(type_) for type_ in given]) or "nothing"
                message = f"`{owner.name}` needs a `{terminator}` of {wanted}, but has one of {found}"
                raise Invalid(message, "yield-mismatch")


def expect_first_arguments(region: Region, what: str, expected: tuple[Type, ...]) -> None:
    """More may follow them."""
    if not region.block_count:
        raise Invalid(f"{what} cannot be empty", "block-count")
    actual = views.argument_types(region)
    for index, type_ in enumerate(expected):
        if index >= len(actual) or differ(actual[index], type_):
            raise Invalid(f"argument {index} of {what} must be {show(type_)}", "region-arguments")


def check_atomic_update(op: Op, context: Context) -> None:
    """OpenACC and OpenMP share this op: its region takes the old value and yields the new one."""
    arguments = views.argument_types(op.regions[0])
    expect_count("arguments of the region", len(arguments), 1)
    address = views.operand_type(op.form, "x")
    if isinstance(address, MemRefType):
        expect_type("the region's argument", arguments[0], address.element)
    expect_yields(op, op.regions[0], f"{op.form.name.dialect}.yield", arguments)
