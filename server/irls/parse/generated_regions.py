"""Regions without text, which a syntax leaves empty or fills itself, as that of `linalg.matmul` does."""

from irls.ir.build import new_op, set_arguments
from irls.ir.core import NO_TEXT, Item, Op, Region, Value
from irls.ir.forms import OpForm
from irls.ir.runs import fill, items_of
from irls.ir.terms.locations import Location


class _GeneratedOp:
    """`operands` count the values of its region, arguments first."""

    def __init__(self, form: OpForm, operands: list[int], location: Location | None) -> None:
        self.form = form
        self.operands = operands
        self.location = location


class RegionRecipe:
    """Makes regions equal to one that it does not hold, since an edit may take that apart."""

    def __init__(self, region: Region, ops: list[_GeneratedOp]) -> None:
        self._shadows = region.shadows
        self._needs_block = region.needs_block
        self._implicit_terminator = region.implicit_terminator
        self._has_block = region.block_count > 0
        self._argument_types = [argument.type for argument in region.header.arguments]
        self._argument_locations = region.header.argument_locations
        self._ops = ops

    def make(self, owner: Op) -> Region:
        region = Region()
        region.owner = owner
        region.shadows = self._shadows
        region.needs_block = self._needs_block
        region.implicit_terminator = self._implicit_terminator
        if self._has_block:
            set_arguments(region.header, self._argument_types, self._argument_locations)
            values = list(region.header.arguments)
            items: list[Item] = [region.header]
            for generated in self._ops:
                op = new_op(generated.form, [values[number] for number in generated.operands], generated.location)
                values += op.results
                items.append(op)
            fill(region, items)
        return region


def recipe_for(region: Region) -> RegionRecipe | None:
    """None unless it has at most one block, of ops without regions, and nothing in it has a name."""
    items, header = items_of(region), region.header
    if region.at != NO_TEXT or region.sealed or region.default_dialect or any([a.name for a in header.arguments]):
        return None
    if (items and items[0] is not header) or (header.arguments and not items):
        return None
    numbers: dict[Value, int] = {argument: argument.index for argument in header.arguments}
    ops: list[_GeneratedOp] = []
    for item in items[1:]:
        if not isinstance(item, Op) or item.regions or item.successors:
            return None
        operands = [numbers.get(operand, -1) for operand in item.operands]
        if -1 in operands:
            return None
        ops.append(_GeneratedOp(item.form, operands, item.location))
        for result in item.results:
            numbers[result] = len(numbers)
    return RegionRecipe(region, ops)
