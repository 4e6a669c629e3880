"""Building IR that has no text: generated bodies, and what is read from bytecode."""

from collections.abc import Sequence

from irls.ir.core import NO_TEXT, Block, Op, Region, Value
from irls.ir.forms import OpForm
from irls.ir.terms.locations import Location
from irls.ir.terms.term import Type


def new_op(
    form: OpForm, operands: Sequence[Value] = (), location: Location | None = None, regions: Sequence[Region] = ()
) -> Op:
    """An op that is not yet in a region. Uses of values from outer regions need `count_capture`."""
    op = Op(form)
    op.location = location
    op.operands = tuple(operands)
    for operand in op.operands:
        operand.users.append(op)
    op.results = tuple([Value("", type_, op, index) for index, type_ in enumerate(form.result_types)])
    op.regions = tuple(regions)
    for region in op.regions:
        region.owner = op
    return op


def set_arguments(block: Block, types: Sequence[Type], locations: Sequence[Location | None]) -> None:
    """Give nameless arguments to a block that is not yet among its region's items."""
    block.arguments = tuple([Value("", type_, block, index) for index, type_ in enumerate(types)])
    block.argument_locations = tuple(locations)
    block.argument_ats = (NO_TEXT,) * len(types)


def count_capture(using: Region | None, defining: Region | None, step: int) -> None:
    """Record (+1) or forget (-1) a use in every region that it reaches out of."""
    while using is not None and using is not defining:
        using.captures += step
        using = using.parent_region
