"""Ops that differ from an earlier one only in their names, location and region's contents.

Compiler output repeats itself: a model of 100,000 ops has a few hundred different lines. A template is learnt from the
real parser, and holds for the same text, default dialect, aliases and next token. It covers an op of one line, or one
with a line before its only region and the rest of a line after it.
"""

from typing import Final

from irls.base.diagnostic import ParseError
from irls.ir.core import Op, Region, Value
from irls.ir.forms import OpForm, OpName
from irls.ir.terms.locations import Location
from irls.ir.terms.term import Term, Type
from irls.parse.fragment import Draft, Fragment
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


class LineTemplate:
    """Slots are indices into the names of the op's first line."""

    def __init__(self, form: OpForm, waste: _Waste) -> None:
        self.form = form
        self.waste = waste
        self.followers: set[str] = set()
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
        # For a syntax that compares names: a template for each pattern of equal names.
        self.variants: dict[tuple[int, ...], LineTemplate] | None = None


class Templates:
    """An op with a region is kept by both its lines, and by its first alone, which shows that a region follows."""

    def __init__(self) -> None:
        self._by_dialect: dict[str, dict[str, LineTemplate]] = {}
        self._waste: dict[OpName, _Waste] = {}

    def apply(self, p: OpParser, line: Line, start: int, dialect: str, fragment: Fragment) -> Op | None:
        """Read the op of one line whose leading trivia begins at `start`, if a template fits it."""
        template = self._find(p, dialect, line.key, line, line.follower)
        if template is None or template.region is not None:
            return None
        return _instantiate(template, p, line, line, start, fragment)

    def open_region(self, p: OpParser, line: Line, dialect: str) -> Region | None:
        """The region that `line` opens, if a template says so. `close_region` completes it."""
        template = self._find(p, dialect, line.key, line, REGION)
        if template is None or template.region is None:
            return None
        region = Region()
        region.default_dialect = template.region.default_dialect
        return region

    def close_region(self, p: OpParser, draft: Draft, fragment: Fragment) -> Op | None:
        """Read the rest of an op from the `}` of a region that `open_region` gave. The caller fills that in."""
        line, last = draft.line, line_at(p.text, p.pos)
        if line is None or last is None or last.names or last.follower == REGION:
            return None
        template = self._find(p, draft.outer_dialect, f"{line.key}\r{last.key}", line, last.follower)
        if template is None or template.region is None:
            return None
        op = _instantiate(template, p, line, last, draft.start, fragment)
        if op is not None:
            region = draft.regions[0]
            template.region.fill(region, line, draft.start)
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
        if line.numbered and _defines_numbered_name(template, line):
            return None
        for index in range(len(template.alias_values)):
            if p.aliases.peek(template.alias_names[index]) is not template.alias_values[index]:
                return None
        template.waste.misses = 0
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
        waste.misses += 1
        if waste.misses > _PATIENCE and waste.misses % _SAMPLING:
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

        template = LineTemplate(op.form, waste)
        template.after_op = 0 if located else last.end - op_end
        template.group_sizes = [size for _, size in draft.results]
        template.before_name = draft.name_at - draft.first - sum([len(name) for name, _ in draft.results])
        compared = p.compared_names or draft.compared_names
        # Any other name sits in a string or a dialect's term, where its spelling matters.
        spare_names = compared and '"' not in key and "<{" not in key
        if not _assign_slots(template, line, draft, op, uses, spare_names):
            return
        template.location = None if located else op.location
        template.alias_names = tuple(dict.fromkeys(draft.aliases[:body_aliases])) if located else op.aliases
        template.alias_values = [p.aliases.peek(name) for name in template.alias_names]
        pattern = line.equalities() if compared else None
        self._keep(template, dialect, key, pattern, last.follower)
        if last is not line:
            self._keep(template, dialect, line.key, pattern, REGION)

    def _keep(
        self, template: LineTemplate, dialect: str, key: str, pattern: tuple[int, ...] | None, follower: str
    ) -> None:
        table = self._by_dialect.setdefault(dialect, {})
        if len(table) >= _CAPACITY:
            table.clear()
        earlier = table.get(key)
        if pattern is not None:
            holder = table[key] = LineTemplate(template.form, template.waste)
            variants = holder.variants = (None if earlier is None else earlier.variants) or {}
            earlier = variants.get(pattern)
            variants[pattern] = template
        else:
            table[key] = template
        same = earlier is not None and earlier.form is template.form and earlier.alias_values == template.alias_values
        if earlier is not None and same and follower != REGION:
            template.followers = earlier.followers
        template.followers.add(follower)


def _last_line(p: OpParser, draft: Draft, op: Op, line: Line) -> Line | None:
    """The line on which the op ends, if it has a shape that templates cover."""
    if line.follower != REGION:
        return None if op.regions else line
    if len(op.regions) != 1 or draft.region_starts != [line.end] or op.regions[0] is not draft.regions[0]:
        return None
    last = None if op.regions[0].sealed else line_at(p.text, draft.regions_end - 1)
    return None if last is None or last.names or last.follower == REGION else last


def _assign_slots(template: LineTemplate, line: Line, draft: Draft, op: Op, uses: list[Use], spare_names: bool) -> bool:
    slots = line.slots()
    for use in uses:
        slot = slots.get(use.start, -1)
        if slot < 0 or line.names[slot] != use.name:
            return False
        (template.operand_slots if use.name[0] == "%" else template.successor_slots).append(slot)
    argument_slots: list[int] = []
    if op.regions:
        header = op.regions[0].header
        for index, argument in enumerate(header.arguments):
            slot = slots.get(draft.start + header.argument_ats[index], -1)
            if slot < 0 or line.names[slot] != argument.name:
                return False
            argument_slots.append(slot)
        template.region = _RegionTemplate(op.regions[0], argument_slots)
    accounted = len({*template.operand_slots, *template.successor_slots, *argument_slots}) + len(draft.results)
    return spare_names or accounted == len(slots)


def _defines_numbered_name(template: LineTemplate, line: Line) -> bool:
    slots = [*range(len(template.group_sizes)), *(() if template.region is None else template.region.argument_slots)]
    return any(["#" in line.names[slot] for slot in slots])


def _instantiate(
    template: LineTemplate, p: OpParser, line: Line, last: Line, start: int, fragment: Fragment
) -> Op | None:
    op = Op(template.form)
    op.aliases = template.alias_names
    op.location = template.location
    if last.body_end < last.end and not _read_location(p, op, last.body_end, last.end):
        return None
    names = line.names
    op.width = last.end - template.after_op - start
    op.at = line.first - start + template.before_name
    types = template.form.result_types
    if len(types) == 1 and template.group_sizes:
        op.at += len(names[0])
        op.results = (Value(names[0], types[0], op, 0),)
    elif types:
        groups = [(names[index], size) for index, size in enumerate(template.group_sizes)]
        op.at += sum([len(name) for name, _ in groups])
        add_results(op, groups)
    for slot in template.operand_slots:
        fragment.operand_names.append(names[slot])
    if template.successor_slots:
        fragment.successor_names.append((op, [names[slot] for slot in template.successor_slots]))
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
