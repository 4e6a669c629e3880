"""Ops that differ from an earlier one only in their names, location and region's contents.

Compiler output repeats itself: a model of 100,000 ops has a few hundred different lines. A template is learnt from the
real parser, and holds for the same text, default dialect, aliases and next token. It covers an op of one line, or one
with a line before its only region and the rest of a line after it. Where the syntax allows it, a *loose* template also
leaves the line's first symbol or integer free.
"""

from typing import Final

from irls.ir.core import Op, Region
from irls.ir.forms import OpForm, OpName
from irls.parse.fragment import Draft, Fragment
from irls.parse.free_literals import FreeLiteral, free_literal
from irls.parse.lines import LOCATION, REGION, Line, line_at
from irls.parse.template_shapes import TemplateShape, add_generated, assign_slots, defines_numbered_name, instantiate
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


class LineTemplate:
    def __init__(self, form: OpForm, shape: TemplateShape, waste: _Waste, literal: FreeLiteral | None = None) -> None:
        self.form = form
        self.shape = shape
        self.waste = waste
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
        return instantiate(template.form, template.shape, p, line, line, start, fragment)

    def _tightened(self, p: OpParser, dialect: str, line: Line) -> LineTemplate | None:
        """The template for this very line, made from a loose one."""
        loose = self._find(p, dialect, line.loose_key, line, line.follower) if line.loosen() else None
        form = None if loose is None else _form_for(loose, line)
        if loose is None or form is None:
            return None
        template = LineTemplate(form, loose.shape, loose.waste)
        if loose.waste.is_worth_keeping():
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
        op = instantiate(form, template.shape, p, line, last, draft.start, fragment)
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
        if line.numbered and defines_numbered_name(shape, line):
            return None
        for index in range(len(shape.alias_values)):
            if p.aliases.peek(shape.alias_names[index]) is not shape.alias_values[index]:
                return None
        if template.literal is None:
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

        shape = TemplateShape()
        shape.after_op = 0 if located else last.end - op_end
        shape.group_sizes = [size for _, size in draft.results]
        shape.before_name = draft.name_at - draft.first - sum([len(name) for name, _ in draft.results])
        compared = p.compared_names or draft.compared_names
        # Any other name sits in a string or a dialect's term, where its spelling matters.
        spare_names = compared and '"' not in key and "<{" not in key
        if not assign_slots(shape, line, draft, op, uses, spare_names) or not add_generated(shape, op):
            return
        shape.location = None if located else op.location
        shape.alias_names = tuple(dict.fromkeys(draft.aliases[:body_aliases])) if located else op.aliases
        shape.alias_values = [p.aliases.peek(name) for name in shape.alias_names]
        pattern = line.equalities() if compared else None
        self._keep_lines(LineTemplate(op.form, shape, waste), dialect, line.key, line, last, pattern)
        literal = None if compared else _free_literal(line, draft, op)
        if literal is not None:
            self._keep_lines(LineTemplate(op.form, shape, waste, literal), dialect, line.loose_key, line, last, None)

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
            holder = table[key] = LineTemplate(template.form, template.shape, template.waste)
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
