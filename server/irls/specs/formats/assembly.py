"""The last step of parsing an op by its format: fills the `OpState` from what was read, and infers missing types."""

from irls.base.diagnostic import UNKNOWN_SYNTAX, ParseError
from irls.ir.core import Region
from irls.ir.terms.attributes import DialectAttr, OpaqueAttr, dense_array_attr
from irls.ir.terms.dense import attribute_type
from irls.ir.terms.term import Type
from irls.ir.terms.types import I32, OpaqueType
from irls.specs.constraints import derive, judge
from irls.specs.formats.plan import FormatPlan, TypeSource
from irls.specs.op_parser import OpParser, OpState
from irls.specs.properties.descriptors import OPERAND_SEGMENTS, RESULT_SEGMENTS
from irls.specs.spec import RegionSpec, ValueSpec
from irls.specs.syntax_hooks import FINISHER, Slot


class Assembler:
    def __init__(self, plan: FormatPlan) -> None:
        self.plan = plan
        # Compiled code loops over a list much faster than over a stored range.
        self.operands = list(plan.operands)
        self.results = list(plan.results)
        self.successors = list(plan.successors)
        self.has_regions = bool(plan.regions)
        self.nested = [
            (variable.sizes_attribute, slot)
            for variable, slot in zip(plan.spec.operands, plan.operands, strict=True)
            if variable.arity == "nested"
        ]
        self.all_operands = plan.whole("operands", plan.bound)
        self.all_operand_types = plan.whole("operands", plan.typed)
        self.all_result_types = plan.whole("results", plan.typed)
        self.all_regions = plan.whole("regions", plan.bound)
        self.all_successors = plan.whole("successors", plan.bound)
        self.attributes = [slot for slot in plan.attributes if slot in plan.bound]
        self.natives = [slot for slot in plan.natives if slot in plan.bound]
        self.finisher = plan.spec.find(FINISHER)

    def finish(self, p: OpParser, op: OpState, slots: list[Slot], start: int) -> None:
        """`start` is where the format's text begins."""
        plan = self.plan
        for index in self.attributes:
            slot = slots[index]
            if slot.name in op.attributes:
                # What the dictionary says wins.
                op.free_key = ""
            elif slot.attribute is not None:
                op.attributes[slot.name] = slot.attribute
        for index in self.natives:
            if slots[index].native is not None:
                op.natives[slots[index].name] = slots[index].native
        if plan.sources:
            self._spread(slots, self.all_operand_types, self.operands)
            self._spread(slots, self.all_result_types, self.results)
            for source in plan.sources:
                self._resolve(p, slots, source, start)
        self._add_operands(p, op, slots)
        if self.has_regions:
            op.regions = self._regions(op, slots)
        if self.all_successors >= 0:
            op.successors += slots[self.all_successors].uses
        for index in self.successors:
            op.successors += slots[index].uses
        if plan.inference is not None:
            plan.inference(p, op)
        else:
            self._add_results(p, op, slots, start)
        if self.finisher is not None:
            self.finisher(p, op)

    def _spread(self, slots: list[Slot], whole: int, groups: list[int]) -> None:
        """Hand out the types of `type(operands)` or `type(results)` to the groups, for relations to read."""
        if whole < 0:
            return
        types = slots[whole].types
        flexible = [index for index in groups if self.plan.arity(index) != "one"]
        each = max(len(types) - len(groups) + len(flexible), 0) // max(len(flexible), 1)
        position = 0
        for index in groups:
            size = len(slots[index].uses) if index in self.plan.bound else each if index in flexible else 1
            slots[index].types = types[position : position + size]
            position += size

    def _resolve(self, p: OpParser, slots: list[Slot], source: TypeSource, start: int) -> None:
        plan = self.plan
        target = slots[source.target]
        is_operand = source.target < len(self.operands)
        count = 1
        if is_operand and self.all_operands < 0:
            count = len(target.uses)
            if not count and plan.arity(source.target) == "optional":
                return
        elif is_operand and plan.arity(source.target) != "one":
            count = max(len(slots[self.all_operands].uses) - len(plan.operands) + 1, 0)
        if source.fixed is not None:
            target.types = [source.fixed] * count
            return
        origin = slots[source.source]
        types = origin.types
        if origin.attribute is not None:
            stated = attribute_type(origin.attribute)
            if stated is None:
                # A dialect's attribute may work its type out in C++.
                unsure = isinstance(origin.attribute, (DialectAttr, OpaqueAttr)) and plan.spec.imported
                message = f"`{origin.name}` must be an attribute with a type"
                raise p.error(message, start, UNKNOWN_SYNTAX if unsure else "syntax")
            types = [stated]
        if source.ranged is not None:
            whole = derive(source.ranged, tuple(types))
            if whole is None:
                raise p.error(f"only C++ knows the type of `{target.name}`", start, UNKNOWN_SYNTAX)
            target.types = [whole] * count if isinstance(whole, Type) else list(whole)
            return
        if source.function is not None:
            derived: list[Type] = []
            for type_ in types:
                found = source.function(type_)
                if found is None:
                    raise self._underivable(p, source, type_, start)
                if not isinstance(found, Type):
                    target.types = list(found)
                    return
                derived.append(found)
            types = derived
        target.types = types * count if len(types) == 1 else types

    def _underivable(self, p: OpParser, source: TypeSource, type_: Type, start: int) -> ParseError:
        names = self.plan.names
        variable = self.plan.variables[source.source]
        verdict = judge(variable.constraint, type_) if isinstance(variable, ValueSpec) else None
        message = f"the type of `{names[source.target]}` does not follow from this type of `{names[source.source]}`"
        unsure = verdict is None or (verdict and self.plan.spec.imported) or isinstance(type_, OpaqueType)
        return p.error(message, start, UNKNOWN_SYNTAX if unsure else "syntax")

    def _add_operands(self, p: OpParser, op: OpState, slots: list[Slot]) -> None:
        plan = self.plan
        groups = [slots[index] for index in self.operands]
        if self.all_operands < 0 and self.all_operand_types < 0:
            for group in groups:
                p.add_operands(op, group.uses, group.types)
        else:
            named = groups if self.all_operands < 0 else [slots[self.all_operands]]
            typed = groups if self.all_operand_types < 0 else [slots[self.all_operand_types]]
            p.add_operands(op, [u for slot in named for u in slot.uses], [t for slot in typed for t in slot.types])
        if self.all_operands >= 0:
            return
        if plan.spec.operand_segments:
            op.natives[OPERAND_SEGMENTS] = tuple([len(group.uses) for group in groups])
        for key, index in self.nested:
            op.attributes.setdefault(key, dense_array_attr(I32, slots[index].sizes))

    def _add_results(self, p: OpParser, op: OpState, slots: list[Slot], start: int) -> None:
        plan = self.plan
        if self.all_result_types >= 0:
            op.result_types += slots[self.all_result_types].types
            return
        for index in self.results:
            types = slots[index].types
            if len(types) != 1 and plan.arity(index) == "one":
                raise p.error(f"expected one type for `{plan.names[index]}`, but found {len(types)}", start)
            op.result_types += types
        if plan.spec.result_segments:
            op.natives[RESULT_SEGMENTS] = tuple([len(slots[index].types) for index in self.results])

    def _regions(self, op: OpState, slots: list[Slot]) -> list[Region]:
        """In the order of declaration, which need not be that of the text."""
        if self.all_regions >= 0:
            return slots[self.all_regions].regions
        regions: list[Region] = []
        for index in self.plan.regions:
            variable = self.plan.variables[index]
            absent = not slots[index].regions and isinstance(variable, RegionSpec) and not variable.variadic
            regions += [op.add_region()] if absent else slots[index].regions
        return regions
