"""Whether an op's custom form says all that its generic form does, which is found by parsing it back."""

from typing import NamedTuple

from irls.ir.core import Block, Op, Region, Value
from irls.ir.forms import OpForm
from irls.ir.runs import fill, items_of, last_item, last_op, previous_item
from irls.ir.terms.locations import Location
from irls.ir.terms.term import Term
from irls.ir.traits import TERMINATOR
from irls.ir.walk import nested_items
from irls.printer.custom_writer import LocationOf, PrintTemplate, RegionHole
from irls.specs.op_parser import OpParser, OpState
from irls.specs.registry import Registry
from irls.specs.syntax_hooks import NotPrintable
from irls.syntax.aliases import AliasScope


class Omissions(NamedTuple):
    """What the text of a region leaves out, because the op's syntax brings it back."""

    entry_label: bool
    terminator: bool
    # Arguments that the text does not name, each with the value whose name the syntax gives it too.
    namesakes: tuple[tuple[Value, Value], ...] = ()


def _require(condition: object) -> None:
    if not condition:
        raise NotPrintable


class RoundTrip:
    """`aliases` are those that the printed terms may name. With `locations`, those must survive too."""

    def __init__(self, registry: Registry, aliases: dict[str, Term], locations: bool) -> None:
        self.registry = registry
        self.aliases = aliases
        self.locations = locations

    def check(self, op: Op, template: PrintTemplate, follower: str) -> dict[Region, Omissions]:
        """Raises `NotPrintable` or the parser's error, unless the op comes back and leaves `follower` alone."""
        holes = template.holes(op)
        names: dict[Value | Block, str] = {}
        parts = [template.texts[0]]
        for hole, after in zip(holes, template.texts[1:], strict=True):
            # MLIR takes a `#` after a value for the start of its result number.
            _require(not (isinstance(hole, Value) and after.lstrip().startswith("#")))
            if isinstance(hole, Value | Block):
                parts.append(names.setdefault(hole, f"{'%v' if isinstance(hole, Value) else '^b'}{len(names)}"))
            elif isinstance(hole, RegionHole):
                parts.append("{ ... }" if hole.region.block_count else "{}")
            parts.append(after)
        text = "".join(parts)
        p = OpParser(f"{text} {follower}", 0, self.registry, AliasScope(self.aliases.get))
        state = OpState(op.form.name, len(op.results))
        syntax = self.registry.syntax(op.form.name)
        if syntax is None:
            raise NotPrintable
        bodies = [hole for hole in holes if isinstance(hole, RegionHole)]
        written: dict[Region, RegionHole] = {}
        for region in syntax(p, state) or ():
            p.expect("{")
            p.accept("...")
            p.expect("}")
            _require(len(written) < len(bodies))
            written[region] = bodies[len(written)]
        _require(p.end == len(text) and len(written) == len(bodies) and len(state.regions) == len(op.regions))
        _require(_same_form(self.registry.form(state), op.form))
        _require([use.name for use in state.operands] == [names.get(value) for value in op.operands])
        _require([use.name for use in state.successors] == [names.get(block) for block in op.successors])
        located = {hole.argument for hole in holes if isinstance(hole, LocationOf)}
        omissions: dict[Region, Omissions] = {}
        for parsed, region in zip(state.regions, op.regions, strict=True):
            if parsed in written:
                _require(written[parsed].region is region)
                omissions[region] = self._written(parsed, written[parsed], names, located)
            else:
                self._generated(parsed, region)
        return omissions

    def _written(
        self, parsed: Region, body: RegionHole, names: dict[Value | Block, str], located: set[Value]
    ) -> Omissions:
        region, header = body.region, parsed.header.arguments
        entry = region.entry
        implicit = parsed.implicit_terminator
        always_has_block = bool(header) or parsed.needs_block or implicit is not None
        if entry is None:
            _require(not always_has_block)
            return Omissions(False, False)
        last = last_item(region)
        ending = last if isinstance(last, Op) else None
        _require(implicit is None or (ending is not None and ending.has(TERMINATOR)))
        # An implicit terminator has the position of its parent for a location.
        drop = not body.terminator and not self.locations and ending is not None and _is_implied(ending, implicit)
        empty_entry = last_op(entry) is None
        needs_label = bool(entry.users) or (empty_entry and (region.block_count > 1 or not always_has_block))
        if not header:
            return Omissions(not needs_label and not entry.arguments, drop)
        _require(not needs_label and (not self.locations or located.issuperset(entry.arguments)))
        named = {name: value for value, name in names.items() if isinstance(value, Value)}
        namesakes: list[tuple[Value, Value]] = []
        _require(len(header) == len(entry.arguments))
        for given, argument in zip(header, entry.arguments, strict=True):
            _require(given.type is argument.type)
            if names.get(argument) != given.name:
                _require(given.name in named)
                other = named[given.name]
                # It would hide an operand of that name from the region.
                is_operand = region.owner is not None and other in region.owner.operands
                _require(argument not in names and (not is_operand or (parsed.shadows and not region.captures)))
                namesakes.append((argument, other))
        _require(len({given.name for given in header}) == len(header))
        return Omissions(True, drop, tuple(namesakes))

    def _generated(self, parsed: Region, region: Region) -> None:
        """A region that the text does not show must be just what the syntax makes."""
        if parsed.needs_block and not parsed.runs:
            fill(parsed, [parsed.header])
        _require(parsed.op_count == region.op_count and parsed.block_count == region.block_count)
        made, found = nested_items(items_of(parsed)), nested_items(items_of(region))
        _require(len(made) == len(found))
        twins: dict[Value, Value] = {}
        for mine, theirs in zip(made, found, strict=True):
            locations: list[tuple[Location | None, Location | None]]
            if isinstance(mine, Block) and isinstance(theirs, Block):
                _require([value.type for value in mine.arguments] == [value.type for value in theirs.arguments])
                twins.update(zip(mine.arguments, theirs.arguments, strict=True))
                locations = list(zip(mine.argument_locations, theirs.argument_locations, strict=True))
            elif isinstance(mine, Op) and isinstance(theirs, Op):
                _require(_same_form(mine.form, theirs.form) and not theirs.successors)
                _require([r.op_count for r in mine.regions] == [r.op_count for r in theirs.regions])
                _require(tuple([twins.get(value) for value in mine.operands]) == theirs.operands)
                twins.update(zip(mine.results, theirs.results, strict=True))
                locations = [(mine.location, theirs.location)]
            else:
                raise NotPrintable
            _require(not self.locations or all([a is not None and a is b for a, b in locations]))


def _same_form(left: OpForm, right: OpForm) -> bool:
    return left is right or (
        left.name is right.name
        and left.operand_types == right.operand_types
        and left.result_types == right.result_types
        and left.attributes is right.attributes
        and left.properties.data == right.properties.data
    )


def _is_implied(terminator: Op, implicit: OpForm | None) -> bool:
    before = previous_item(terminator)
    if implicit is None or terminator.successors or (isinstance(before, Op) and before.has(TERMINATOR)):
        return False
    bare = all([r.block_count == 1 and not r.op_count and not r.value_count for r in terminator.regions])
    return bare and _same_form(terminator.form, implicit)
