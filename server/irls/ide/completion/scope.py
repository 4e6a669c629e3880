"""For completion: the values that dominate the cursor, and which of them have a type that the op there accepts."""

from collections.abc import Callable, Iterator

from irls.analysis.dominance import Dominance, may_be_graph
from irls.analysis.fact_hooks import USUAL_OPERAND_TYPE
from irls.ide.completion.signatures import active_slot, call_at, written_slots
from irls.ide.completion.typing_place import TypingPlace
from irls.ir.core import Block, Item, Op, Region, Value
from irls.ir.handles import FunctionHandle
from irls.ir.names import lookup
from irls.ir.terms.term import Type
from irls.ir.terms.types import UNKNOWN_TYPE
from irls.ir.traits import ISOLATED_FROM_ABOVE, TERMINATOR
from irls.specs.constraints import judge
from irls.specs.spec import OpSpec


def values_in_scope(place: TypingPlace) -> Iterator[Value]:
    """The named values that may be used there, nearest first. The document must be checked."""
    dominance = place.part.checker.dominance
    # The results of the item before a new op count, but not those of the op being typed.
    item, inclusive = place.item, place.starts_op
    current: Region | None = place.region
    while current is not None:
        for owner in _definers(current, item, inclusive, dominance):
            values = owner.results if isinstance(owner, Op) else owner.arguments
            yield from (value for value in values if value.name)
        yield from (guess for guess in (current.guesses or {}).values() if lookup(current, guess.name) is guess)
        item, inclusive = current.owner, False
        if current.shadows or (item is not None and item.has(ISOLATED_FROM_ABOVE)):
            return
        current = current.parent_region


def _definers(region: Region, item: Item | None, inclusive: bool, dominance: Dominance) -> Iterator[Op | Block]:
    if item is None or item.run is None:
        yield region.header
        return
    here = item if isinstance(item, Block) else item.block if isinstance(item, Op) else None
    graph = may_be_graph(region)

    def available(other: Op | Block, is_earlier: bool) -> bool:
        block = other if isinstance(other, Block) else other.block
        if block is None or here is None or block is here:
            return is_earlier or graph
        return block is region.entry or graph or dominance.tree(region).dominates(block, here)

    run, at = item.run, item.run.items.index(item)
    earlier = [run.items[: at + inclusive], *(other.items for other in reversed(region.runs[: run.index]))]
    for items in earlier:
        yield from (other for other in reversed(items) if isinstance(other, Op | Block) and available(other, True))
    if graph or region.block_count > 1:
        for items in [run.items[at + 1 :], *(other.items for other in region.runs[run.index + 1 :])]:
            yield from (other for other in items if isinstance(other, Op | Block) and available(other, False))


def operand_test(place: TypingPlace) -> Callable[[Type], bool] | None:
    """Whether a type suits the operand being typed. None if nothing is known about it."""
    written = [token.text for token in place.before if token.kind == "value"]
    op, spec = place.item, place.spec
    if call := call_at(place):
        return _is_one_of(call[0].argument_types[call[1] : call[1] + 1])
    if spec is None or not isinstance(op, Op):
        return None
    if spec.has("ReturnLike") and op.has(TERMINATOR) and op.parent_op is not None:
        function = FunctionHandle.of(op.parent_op)
        results = op.parent_op.form.result_types if function is None else function.result_types
        return _is_one_of(results[len(written) : len(written) + 1])
    name = place.prefix
    stated = [type_ for value, type_ in zip(op.operands, op.form.operand_types, strict=False) if value.name == name]
    return _is_one_of(tuple(stated[:1])) or _from_spec(place, spec, written)


def _is_one_of(types: tuple[Type, ...]) -> Callable[[Type], bool] | None:
    return types.__contains__ if types and UNKNOWN_TYPE not in types else None


def _from_spec(place: TypingPlace, spec: OpSpec, written: list[str]) -> Callable[[Type], bool] | None:
    slots = written_slots(place, spec)
    slot = active_slot(place, spec, slots)
    operand = next((operand for operand in spec.operands if slot is not None and operand.name == slot.text), None)
    if operand is None:
        return None
    partners = {
        name for rule in spec.relations if rule.kind == "same" and operand.name in rule.names for name in rule.names
    }
    all_same = spec.has("SameOperandsAndResultType") or spec.has("SameTypeOperands")
    for other, name in zip([slot.text for slot in slots if slot.kind == "operand"], written, strict=False):
        value = lookup(place.region, name) if all_same or other in partners else None
        if value is not None and value.type is not UNKNOWN_TYPE:
            return _is_one_of((value.type,))
    usual = spec.find(USUAL_OPERAND_TYPE)
    if usual is not None and operand.name in partners and not any(lookup(place.region, name) for name in written):
        return _is_one_of((usual,))
    return lambda type_: judge(operand.constraint, type_) is not False
