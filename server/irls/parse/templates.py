"""Ops that differ from an earlier one only in their names, location and region's contents.

Compiler output repeats itself: a model of 100,000 ops has a few hundred different lines. A template is learnt from the
real parser, and holds for the same text, default dialect, aliases and next token. It covers an op of one line, or one
with a line before its only region and the rest of a line after it. Where the syntax allows it, a *loose* template also
leaves the line's first symbol or integer free.
"""

from typing import Final

from irls.base.diagnostic import ParseError
from irls.ir.core import Op, Region, Value
from irls.ir.forms import OpForm, OpName
from irls.ir.terms.locations import Location
from irls.ir.terms.term import Term, Type
from irls.parse.fragment import Draft, Fragment
from irls.parse.free_literals import FreeLiteral, free_literal
from irls.parse.generated_regions import RegionRecipe, recipe_for
from irls.parse.generic import add_results
from irls.parse.lines import LOCATION, REGION, Line, line_at
from irls.specs.op_parser import OpParser, Use

_CAPACITY: Final = 8192
_MOST_RESULTS: Final = 16
# After this many templates for one op name without a use, only one line in `_SAMPLING` is learnt.
_PATIENCE: Final = 256
_SAMPLING: Final = 16


class _Waste:
    """How many lines of one op name were missed since the last that was not."""

    def __init__(self) -> None:
        self.misses = 0

    def is_worth_keeping(self) -> bool:
        """Count a miss."""
        self.misses += 1
        return self.misses <= _PATIENCE or not self.misses % _SAMPLING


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


class _Shape:
    """All of an op but its form. Slots are indices into the names of its first line."""

    def __init__(self, waste: _Waste) -> None:
        self.waste = waste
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


class LineTemplate:
    def __init__(self, form: OpForm, shape: _Shape, literal: FreeLiteral | None = None) -> None:
        self.form = form
        self.shape = shape
        # Set if it is loose.
        self.literal = literal
        self.followers: set[str] = set()
        # For a syntax that compares names: a template for each pattern of equal names.
        self.variants: dict[tuple[int, ...], LineTemplate] | None = None


class Templates:
    """An op with a region is kept by both its lines, and by its first alone, which shows that a region follows."""

    def __init__(self) -> None:
        self._by_dialect: dict[str, dict[str, LineTemplate]] = {}
        self._waste: dict[OpName, _Waste] = {}

    def apply(self, p: OpParser, line: Line, start: int, dialect: str, fragment: Fragment) -> Op | None:
        """Read the op of one line whose leading trivia begins at `start`, if a template fits it."""
        template = self._find(p, dialect, line.key, line, line.follower) or self._tightened(p, dialect, line)
        if template is None or template.shape.region is not None:
            return None
        return _instantiate(template.form, template.shape, p, line, line, start, fragment)

    def _tightened(self, p: OpParser, dialect: str, line: Line) -> LineTemplate | None:
        """The template for this very line, made from a loose one."""
        loose = self._find(p, dialect, line.loose_key, line, line.follower) if line.loosen() else None
        form = None if loose is None else _form_for(loose, line)
        if loose is None or form is None:
            return None
        template = LineTemplate(form, loose.shape)
        if loose.shape.waste.is_worth_keeping():
            template.followers = loose.followers
            self._table(dialect)[line.key] = template
        return template

    def open_region(self, p: OpParser, line: Line, dialect: str) -> Region | None:
        """The region that `line` opens, if a template says so. `close_region` completes it."""
        template = self._find(p, dialect, line.key, line, REGION)
        if template is None and line.loosen() and not line.literal.isdigit():
            template = self._find(p, dialect, line.loose_key, line, REGION)
        if template is None or template.shape.region is None:
            return None
        region = Region()
        region.default_dialect = template.shape.region.default_dialect
        return region

    def close_region(self, p: OpParser, draft: Draft, fragment: Fragment) -> Op | None:
        """Read the rest of an op from the `}` of a region that `open_region` gave. The caller fills that in."""
        line, last = draft.line, line_at(p.text, p.pos)
        if line is None or last is None or last.names or last.follower == REGION:
            return None
        template = self._find(p, draft.outer_dialect, f"{line.loose_key or line.key}\r{last.key}", line, last.follower)
        form = None if template is None else _form_for(template, line)
        if template is None or form is None or template.shape.region is None:
            return None
        op = _instantiate(form, template.shape, p, line, last, draft.start, fragment)
        if op is not None:
            region = draft.regions[0]
            template.shape.region.fill(region, line, draft.start)
            region.owner = op
            region.at = line.end - draft.start
            op.regions = (region,)
        return op

    def _find(self, p: OpParser, dialect: str, key: str, line: Line, follower: str) -> LineTemplate | None:
        table = self._by_dialect.get(dialect)
        template = None if table is None else table.get(key)
        if template is not None and template.variants is not None:
            template = template.variants.get(line.equalities())
        if template is None or follower not in template.followers:
            return None
        shape = template.shape
        if line.numbered and _defines_numbered_name(shape, line):
            return None
        for index in range(len(shape.alias_values)):
            if p.aliases.peek(shape.alias_names[index]) is not shape.alias_values[index]:
                return None
        if template.literal is None:
            shape.waste.misses = 0
        return template

    def learn(
        self, p: OpParser, draft: Draft, op: Op, uses: list[Use], body_end: int, body_aliases: int, dialect: str
    ) -> None:
        """Keep what the parser made of an op.

        `uses` are its operands and successors. Before its location, it ends at `body_end` and has read `body_aliases`.
        """
        line = draft.line
        # The reader counts the results of large groups against a limit.
        if line is None or len(op.results) > _MOST_RESULTS:
            return
        waste = self._waste.get(op.form.name)
        if waste is None:
            waste = self._waste[op.form.name] = _Waste()
        if not waste.is_worth_keeping():
            return
        last = _last_line(p, draft, op, line)
        if last is None or (op.form.opaque and last.follower == "^"):
            return
        key = line.key if last is line else f"{line.key}\r{last.key}"
        if "//" in key or any([piece.lstrip(" \t").startswith("#") for piece in key.split("\n")]):
            return
        located = last.follower == LOCATION
        op_end = body_end if located else p.end
        if op_end > last.body_end or p.text[op_end : last.body_end].strip(" \t"):
            return

        shape = _Shape(waste)
        shape.after_op = 0 if located else last.end - op_end
        shape.group_sizes = [size for _, size in draft.results]
        shape.before_name = draft.name_at - draft.first - sum([len(name) for name, _ in draft.results])
        compared = p.compared_names or draft.compared_names
        # Any other name sits in a string or a dialect's term, where its spelling matters.
        spare_names = compared and '"' not in key and "<{" not in key
        if not _assign_slots(shape, line, draft, op, uses, spare_names) or not _add_generated(shape, op):
            return
        shape.location = None if located else op.location
        shape.alias_names = tuple(dict.fromkeys(draft.aliases[:body_aliases])) if located else op.aliases
        shape.alias_values = [p.aliases.peek(name) for name in shape.alias_names]
        pattern = line.equalities() if compared else None
        self._keep_lines(LineTemplate(op.form, shape), dialect, line.key, line, last, pattern)
        literal = None if compared else _free_literal(line, draft, op)
        if literal is not None:
            self._keep_lines(LineTemplate(op.form, shape, literal), dialect, line.loose_key, line, last, None)

    def _keep_lines(
        self, template: LineTemplate, dialect: str, key: str, line: Line, last: Line, pattern: tuple[int, ...] | None
    ) -> None:
        self._keep(template, dialect, key if last is line else f"{key}\r{last.key}", pattern, last.follower)
        if last is not line:
            self._keep(template, dialect, key, pattern, REGION)

    def _table(self, dialect: str) -> dict[str, LineTemplate]:
        """With room for one more."""
        table = self._by_dialect.setdefault(dialect, {})
        if len(table) >= _CAPACITY:
            table.clear()
        return table

    def _keep(
        self, template: LineTemplate, dialect: str, key: str, pattern: tuple[int, ...] | None, follower: str
    ) -> None:
        table = self._table(dialect)
        earlier = table.get(key)
        if pattern is not None:
            holder = table[key] = LineTemplate(template.form, template.shape)
            variants = holder.variants = (None if earlier is None else earlier.variants) or {}
            earlier = variants.get(pattern)
            variants[pattern] = template
        else:
            table[key] = template
        if earlier is not None and follower != REGION and _reads_alike(earlier, template):
            template.followers = earlier.followers
        template.followers.add(follower)


def _reads_alike(earlier: LineTemplate, template: LineTemplate) -> bool:
    """Whether two templates for one key, learnt before different followers, make the same of it."""
    first, second = earlier.literal, template.literal
    same = earlier.form is template.form if first is None or second is None else first.is_like(second)
    return same and earlier.shape.alias_values == template.shape.alias_values


def _free_literal(line: Line, draft: Draft, op: Op) -> FreeLiteral | None:
    state = draft.state
    if state is None or state.free_at < 0 or not line.loosen() or line.literal_start() != state.free_at:
        return None
    return free_literal(state, op.form, line.literal)


def _form_for(template: LineTemplate, line: Line) -> OpForm | None:
    literal = template.literal
    if literal is None:
        return template.form
    attribute = literal.attribute(line.literal)
    return None if attribute is None else literal.form(attribute)


def _last_line(p: OpParser, draft: Draft, op: Op, line: Line) -> Line | None:
    """The line on which the op ends, if it has a shape that templates cover."""
    if line.follower != REGION:
        return None if draft.regions else line
    if len(op.regions) != 1 or draft.region_starts != [line.end] or op.regions[0] is not draft.regions[0]:
        return None
    last = None if op.regions[0].sealed else line_at(p.text, draft.regions_end - 1)
    return None if last is None or last.names or last.follower == REGION else last


def _assign_slots(shape: _Shape, line: Line, draft: Draft, op: Op, uses: list[Use], spare_names: bool) -> bool:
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


def _add_generated(shape: _Shape, op: Op) -> bool:
    for region in op.regions if shape.region is None else ():
        recipe = recipe_for(region)
        if recipe is None:
            return False
        shape.generated.append(recipe)
    return True


def _defines_numbered_name(shape: _Shape, line: Line) -> bool:
    slots = [*range(len(shape.group_sizes)), *(() if shape.region is None else shape.region.argument_slots)]
    return any(["#" in line.names[slot] for slot in slots])


def _instantiate(
    form: OpForm, shape: _Shape, p: OpParser, line: Line, last: Line, start: int, fragment: Fragment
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
