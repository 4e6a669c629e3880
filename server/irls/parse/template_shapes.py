"""What a template knows of an op apart from its form, and making a new op from that and a line."""

from irls.base.diagnostic import ParseError
from irls.ir.core import Op, Region, Value
from irls.ir.forms import OpForm
from irls.ir.terms.locations import Location
from irls.ir.terms.term import Term, Type
from irls.parse.fragment import Draft, Fragment
from irls.parse.generated_regions import RegionRecipe, recipe_for
from irls.parse.generic import add_results
from irls.parse.lines import Line
from irls.specs.op_parser import OpParser, Use


class _RegionTemplate:
    """What a syntax makes of a region before it yields it."""

    def __init__(self, region: Region, argument_slots: list[int]) -> None:
        self.default_dialect = region.default_dialect
        self.shadows = region.shadows
        self.needs_block = region.needs_block
        self.implicit_terminator = region.implicit_terminator
        self.argument_slots = argument_slots
        self.argument_types: list[Type] = [argument.type for argument in region.header.arguments]
        self.argument_locations = region.header.argument_locations

    def fill(self, region: Region, line: Line, start: int) -> None:
        region.shadows = self.shadows
        region.needs_block = self.needs_block
        region.implicit_terminator = self.implicit_terminator
        if self.argument_slots:
            header, starts = region.header, list(line.slots())
            arguments: list[Value] = []
            for index, slot in enumerate(self.argument_slots):
                arguments.append(Value(line.names[slot], self.argument_types[index], header, index))
            header.arguments = tuple(arguments)
            header.argument_locations = self.argument_locations
            header.argument_ats = tuple([starts[slot] - start for slot in self.argument_slots])


class TemplateShape:
    """All of an op but its form. Slots are indices into the names of its first line."""

    def __init__(self) -> None:
        self.group_sizes: list[int] = []
        self.operand_slots: list[int] = []
        self.successor_slots: list[int] = []
        # The characters before the op's name that are not result names, and those after the op.
        self.before_name = 0
        self.after_op = 0
        self.location: Location | None = None
        self.alias_names: tuple[str, ...] = ()
        self.alias_values: list[Term | None] = []
        self.region: _RegionTemplate | None = None
        # For an op of one line.
        self.generated: list[RegionRecipe] = []


def assign_slots(shape: TemplateShape, line: Line, draft: Draft, op: Op, uses: list[Use], spare_names: bool) -> bool:
    slots = line.slots()
    for use in uses:
        slot = slots.get(use.start, -1)
        if slot < 0 or line.names[slot] != use.name:
            return False
        (shape.operand_slots if use.name[0] == "%" else shape.successor_slots).append(slot)
    argument_slots: list[int] = []
    if draft.regions:
        header = op.regions[0].header
        for index, argument in enumerate(header.arguments):
            slot = slots.get(draft.start + header.argument_ats[index], -1)
            if slot < 0 or line.names[slot] != argument.name:
                return False
            argument_slots.append(slot)
        shape.region = _RegionTemplate(op.regions[0], argument_slots)
    accounted = len({*shape.operand_slots, *shape.successor_slots, *argument_slots}) + len(draft.results)
    return spare_names or accounted == len(slots)


def add_generated(shape: TemplateShape, op: Op) -> bool:
    for region in op.regions if shape.region is None else ():
        recipe = recipe_for(region)
        if recipe is None:
            return False
        shape.generated.append(recipe)
    return True


def defines_numbered_name(shape: TemplateShape, line: Line) -> bool:
    slots = [*range(len(shape.group_sizes)), *(() if shape.region is None else shape.region.argument_slots)]
    return any(["#" in line.names[slot] for slot in slots])


def instantiate(
    form: OpForm, shape: TemplateShape, p: OpParser, line: Line, last: Line, start: int, fragment: Fragment
) -> Op | None:
    op = Op(form)
    op.aliases = shape.alias_names
    op.location = shape.location
    if last.body_end < last.end and not _read_location(p, op, last.body_end, last.end):
        return None
    names = line.names
    op.width = last.end - shape.after_op - start
    op.at = line.first - start + shape.before_name
    types = form.result_types
    if len(types) == 1 and shape.group_sizes:
        op.at += len(names[0])
        op.results = (Value(names[0], types[0], op, 0),)
    elif types:
        groups = [(names[index], size) for index, size in enumerate(shape.group_sizes)]
        op.at += sum([len(name) for name, _ in groups])
        add_results(op, groups)
    for slot in shape.operand_slots:
        fragment.operand_names.append(names[slot])
    if shape.successor_slots:
        fragment.successor_names.append((op, [names[slot] for slot in shape.successor_slots]))
    if shape.generated:
        op.regions = tuple([recipe.make(op) for recipe in shape.generated])
    fragment.written.append(op)
    return op


def _read_location(p: OpParser, op: Op, start: int, end: int) -> bool:
    read: list[str] = []
    p.aliases.read = read
    p.advance_to(start)
    try:
        op.location = p.trailing_location()
    except ParseError:
        return False
    if read:
        op.aliases = tuple(dict.fromkeys([*op.aliases, *read]))
    return p.end == end
