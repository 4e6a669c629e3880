"""Runs all checks on one op, block label or alias. `verify` decides which of them need it after an edit."""

from irls.analysis.dominance import Dominance
from irls.analysis.verifier.hints import OpaqueHints
from irls.analysis.verifier.name_checks import NameChecks
from irls.analysis.verifier.plans import CheckPlan, Plans
from irls.analysis.verifier.rules import Context, Invalid, Unjudged, count
from irls.base.wording import in_backticks
from irls.ir.core import NO_TEXT, Block, Item, Op, Region
from irls.ir.findings import Finding, Place
from irls.ir.runs import nearest_op_or_block, next_item, previous_item
from irls.ir.traits import NO_TERMINATOR, SYMBOL_TABLE, TERMINATOR
from irls.ir.unit import Alias, Junk, Unit, is_unread
from irls.printer.literals import symbol_text
from irls.specs.registry import Registry
from irls.specs.spec import OpSpec


def ends_block(item: Item) -> bool:
    """Whether no op follows `item` in its block."""
    return not isinstance(nearest_op_or_block(next_item(item), 1), Op)


def _needs_terminators(region: Region) -> bool:
    owner = region.owner
    if owner is None or owner.form.opaque or owner.run is None:
        return False
    return region.block_count > 1 or (owner.form.name.registered and not owner.has(NO_TERMINATOR))


def _check_regions(op: Op, spec: OpSpec) -> None:
    fixed = sum([not region.variadic for region in spec.regions])
    if len(op.regions) < fixed or (len(op.regions) > fixed and fixed == len(spec.regions)):
        raise Invalid(f"`{op.name}` must have {count(fixed, 'region')}, but has {len(op.regions)}", "region-count")
    for index, region in enumerate(op.regions):
        wanted = spec.regions[min(index, len(spec.regions) - 1)]
        blocks = region.block_count
        if blocks < wanted.min_blocks or (wanted.max_blocks is not None and blocks > wanted.max_blocks):
            limit = wanted.min_blocks if blocks < wanted.min_blocks else wanted.max_blocks or 0
            bound = "" if wanted.min_blocks == wanted.max_blocks else "at least " if blocks < limit else "at most "
            message = (
                f"region `{wanted.name}` of `{op.name}` must have {bound}{count(limit, 'block')}, but has {blocks}"
            )
            raise Invalid(message, "block-count")


def _check_successor_count(op: Op, spec: OpSpec) -> None:
    fixed = 0
    for successor in spec.successors:
        fixed += not successor.variadic
    if len(op.successors) < fixed or (len(op.successors) > fixed and fixed == len(spec.successors)):
        message = f"`{op.name}` must have {count(fixed, 'successor')}, but has {len(op.successors)}"
        raise Invalid(message, "successor-count")


class ItemChecks:
    def __init__(self, unit: Unit, registry: Registry) -> None:
        self.plans = Plans(registry)
        self.context = Context()
        self.dominance = Dominance()
        self.hints = OpaqueHints(unit, registry)
        # The findings of the item in hand. The caller empties it.
        self.found = self.context.found
        self.names = NameChecks(unit, self.dominance, self.found)

    def check(self, item: Item, region: Region, following: Item | None) -> None:
        if isinstance(item, Op):
            self._op(item, region, following)
        elif isinstance(item, Block):
            self.names.block(item, region)
            if not isinstance(following, (Op, Junk)) and _needs_terminators(region):
                which = f"`{item.label}`" if item.label else "the block"
                self.found.append(
                    Finding("missing-terminator", Place(item), f"{which} is empty, but needs a terminator")
                )
        elif isinstance(item, Alias):
            self.names.alias(item)

    def _op(self, op: Op, region: Region, following: Item | None) -> None:
        plan = self.plans.plan(op.form)
        names = self.names
        names.definitions(op.results, region)
        if op.location is not None:
            names.location(op, op.location)
        warning = plan.rules.warning
        if warning and op not in names.unit.syntax_errors:
            self.found.append(Finding("unknown-op", Place(op), warning, "warning"))
        if op.form.opaque:
            hint = None if warning else self.hints.hint(op)
            if hint is not None:
                self.found.append(hint)
            return
        agrees = names.operands(op, region)
        if plan.plain and isinstance(following, Op) and not op.successors and not op.regions:
            return
        if op.successors:
            names.successors(op, region)
        for key in op.form.dropped_keys:
            message = f"`{op.name}` has no property `{key}`, so MLIR drops it"
            self.found.append(Finding("unknown-property", Place(op, key), message, "warning"))
        if op.form.self_describing:
            message = "`mlir-opt` 22 rejects self-describing properties"
            self.found.append(Finding("self-describing-property", Place(op), message, "hint"))
        try:
            last = self._check_position(op, plan, region, following)
            if plan.symbol is not None:
                self._check_symbol(op, plan.symbol, region)
            if agrees:
                self._check_definition(op, plan, region, last)
        except Unjudged:
            pass
        except Invalid as fault:
            self.found.append(Finding(fault.code, Place(op, fault.token), fault.message, notes=fault.notes))

    def _check_position(self, op: Op, plan: CheckPlan, region: Region, following: Item | None) -> bool:
        """Return whether `op` ends its block."""
        last = not isinstance(following, Op) and (following is None or isinstance(following, Block) or ends_block(op))
        if plan.terminator or op.successors:
            # What we could not read may be a label, or the terminator that an implicit one stands in for.
            if op.at == NO_TEXT and is_unread(previous_item(op)):
                raise Unjudged
            if not last:
                if is_unread(following):
                    raise Unjudged
                raise Invalid(f"`{op.name}` must be the last op in its block", "misplaced-terminator")
        elif last and op.form.name.registered and not isinstance(following, Junk) and _needs_terminators(region):
            previous = previous_item(op)
            if not (isinstance(previous, Op) and previous.has(TERMINATOR) and not previous.form.opaque):
                message = f"the block ends with `{op.name}`, which is not a terminator"
                self.found.append(Finding("missing-terminator", Place(op), message))
        return last

    def _check_symbol(self, op: Op, name: str, region: Region) -> None:
        owner = region.owner
        if owner is None or owner.form.opaque or not owner.has(SYMBOL_TABLE):
            return
        first = self.context.symbols.of(region).get(name)
        if first is not None and first is not op and not first.form.opaque:
            token = symbol_text(name)
            notes = ((Place(first, token), f"`{token}` is first defined here"),)
            self.found.append(
                Finding("redefined-symbol", Place(op, token), f"`{token}` is already defined", notes=notes)
            )

    def _check_definition(self, op: Op, plan: CheckPlan, region: Region, last: bool) -> None:
        fault = plan.fault
        if fault is not None:
            raise Invalid(fault.message, fault.code, fault.token)
        spec = plan.rules.spec
        owner = region.owner
        holder = None if owner is None or owner.form.opaque else owner.form.name
        if spec is not None and spec.parents and holder is not None and holder.name not in spec.parents:
            allowed = in_backticks(spec.parents, " or ")
            raise Invalid(f"`{op.name}` must be directly in {allowed}, but is in `{holder.name}`", "wrong-parent")
        ends_region = last and region.block_count == 1 and (plan.terminator or spec is None)
        if ends_region and isinstance(holder, OpSpec) and holder.implicit_terminator not in ("", op.name):
            message = f"`{holder.name}` must end with `{holder.implicit_terminator}`, but ends with `{op.name}`"
            raise Invalid(message, "wrong-terminator")
        if spec is None:
            return
        if op.regions or spec.regions:
            _check_regions(op, spec)
        _check_successor_count(op, spec)
        if plan.rules.op_checks:
            # A terminator that leaves the region is held against its parent, whose fault would then show twice.
            leaves = plan.terminator and not op.successors
            if leaves and (owner is None or holder is None or self.plans.plan(owner.form).fault is not None):
                return
            for check in plan.rules.op_checks:
                check(op, self.context)
