"""What an op's `assemblyFormat` spells, and where the types come from that it leaves out.

Each operand, result, attribute and region has a numbered slot, and so have `operands`, `results` and the like. The
parser and the printer of a format both work from this plan.
"""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple, TypeAlias

from irls.ir.terms.term import Type
from irls.specs.constraints import derive
from irls.specs.formats.language import Element, anchor_of, descendants, elements_of, significant
from irls.specs.properties.descriptors import BoolDescriptor
from irls.specs.spec import AttributeSpec, NativeSpec, OpSpec, RegionSpec, SuccessorSpec, TypeRelation, ValueSpec
from irls.specs.syntax_hooks import COMPLETION, DIRECTIVE, FINISHER, INFERENCE, TRANSFORMER, Finisher, Transformer

FormatVariable: TypeAlias = ValueSpec | AttributeSpec | NativeSpec | RegionSpec | SuccessorSpec
_WHOLE: Final = ("operands", "results", "regions", "successors", "attr-dict", "prop-dict")


class TypeSource(NamedTuple):
    """The slot `target` has the type `fixed`, or else that of the slot `source`, through `function` if there is one."""

    target: int
    source: int = -1
    function: Transformer | None = None
    fixed: Type | None = None
    # Set in place of `function` if the source is variadic, so that the relation takes all of its types at once.
    ranged: TypeRelation | None = None


class FormatPlan:
    def __init__(self, spec: OpSpec) -> None:
        self.spec = spec
        self.elements = elements_of(spec.format, spec.format_tree)
        self.variables: list[FormatVariable | None] = []
        self.names: list[str] = []
        self._slots: dict[str, int] = {}
        self.operands = self._add(spec.operands)
        self.results = self._add(spec.results)
        self.attributes = self._add(spec.attributes)
        self.natives = self._add(spec.natives)
        self.regions = self._add(spec.regions)
        self.successors = self._add(spec.successors)
        # The slots that the format spells, and those whose types it spells.
        self.bound: set[int] = set()
        self.typed: set[int] = set()
        # What only C++ has, as phrases. The format is of no use unless this is empty.
        self.missing: list[str] = []
        self.sources: list[TypeSource] = []
        self.inference: Finisher | None = None
        self._bind(self.elements)
        self._resolve_types()

    def _add(self, variables: Sequence[FormatVariable]) -> range:
        start = len(self.names)
        for variable in variables:
            self._slots[f"${variable.name}"] = len(self.names)
            self.names.append(variable.name)
            self.variables.append(variable)
        return range(start, len(self.names))

    def slot(self, element: Element) -> int:
        """The slot of a variable, of a directive such as `operands`, or of a quoted argument."""
        while element.kind in ("type", "ref"):
            element = element.children[0]
        key = {"variable": f"${element.text}", "string": f'"{element.text}'}.get(element.kind, element.kind)
        if key not in self._slots:
            if element.kind == "variable":
                self.missing.append(f"the variable `{key}`")
            self._slots[key] = len(self.names)
            self.names.append(element.text or element.kind)
            self.variables.append(None)
        return self._slots[key]

    def whole(self, directive: str, among: set[int]) -> int:
        """The slot of a directive such as `operands` if it is in `bound` or `typed`, else -1."""
        slot = self._slots.get(directive, -1)
        return slot if slot in among else -1

    def variable(self, element: Element) -> FormatVariable | None:
        return self.variables[self.slot(element)] if element.kind == "variable" else None

    def arity(self, slot: int) -> str:
        variable = self.variables[slot]
        if isinstance(variable, ValueSpec):
            return variable.arity
        return "one" if isinstance(variable, AttributeSpec) else "variadic"

    def is_flag(self, element: Element) -> bool:
        """Whether it is a unit attribute or property, for which the presence of a keyword may stand."""
        variable = self.variable(element)
        if isinstance(variable, NativeSpec):
            return isinstance(variable.descriptor, BoolDescriptor) and variable.descriptor.unit
        return isinstance(variable, AttributeSpec) and variable.storage == "UnitAttr"

    def group_flag(self, group: Element) -> Element | None:
        """The anchor, if it is a flag that takes no text of its own."""
        anchor, first = anchor_of(group)
        branch = significant(group.children if first else group.otherwise)
        return anchor if self.is_flag(anchor) and anchor is not branch[0] else None

    def clause_flag(self, clause: Element) -> Element | None:
        rest = clause.children[1:]
        return rest[0] if len(rest) == 1 and self.is_flag(rest[0]) else None

    def only_stores_attributes(self) -> bool:
        """Whether no hand-written code gets to see the attributes that the format reads."""
        if self.inference is not None or self.spec.find(FINISHER) is not None or self.spec.find(COMPLETION) is not None:
            return False
        return not any([element.kind == "custom" for element in descendants(self.elements)])

    def has_regions(self, elements: Sequence[Element]) -> bool:
        return any(e.kind == "regions" or isinstance(self.variable(e), RegionSpec) for e in descendants(elements))

    def _bind(self, elements: Sequence[Element]) -> None:
        for element in elements:
            kind = element.kind
            if kind in ("type", "functional-type"):
                self.typed.update([self.slot(child) for child in element.children])
            elif kind in ("ref", "string"):
                self.slot(element)
            elif kind == "variable" or kind in _WHOLE:
                self.bound.add(self.slot(element))
            elif kind in ("params", "struct"):
                self.missing.append(f"the directive `{kind}`")
            else:
                if kind == "custom" and self.spec.find_directive(DIRECTIVE, element.text) is None:
                    self.missing.append(f"the directive `custom<{element.text}>`")
                self._bind((*element.children, *element.otherwise))

    def _resolve_types(self) -> None:
        known = self.typed | (self.bound & set(self.attributes))
        if self.whole("operands", self.typed) >= 0:
            known.update(self.operands)
        if self.whole("results", self.typed) >= 0:
            known.update(self.results)
        elif known.isdisjoint(self.results):
            self.inference = self.spec.find(INFERENCE)
        wanted = [*self.operands, *(self.results if self.inference is None else ())]
        # As in MLIR, a relation to a type in the text wins over a buildable type.
        self._follow_relations(known, wanted)
        for slot in wanted:
            variable = self.variables[slot]
            buildable = variable.buildable if isinstance(variable, ValueSpec) else None
            if slot not in known and buildable is not None and (slot in self.operands or self.arity(slot) == "one"):
                self.sources.append(TypeSource(slot, fixed=buildable))
                known.add(slot)
        self._follow_relations(known, wanted)
        for slot in wanted:
            if slot not in known:
                self.missing.append(f"the rule for the type of `{self.names[slot] or 'a result'}`")

    def _follow_relations(self, known: set[int], wanted: list[int]) -> None:
        edges = self._edges()
        while True:
            usable = [e for e in edges if e.source in known and e.target not in known and e.target in wanted]
            if not usable:
                return
            # An optional value may not be there to give its type.
            best = min(usable, key=lambda edge: self.arity(edge.source) != "one")
            self.sources.append(best)
            known.add(best.target)

    def _edges(self) -> list[TypeSource]:
        edges: list[TypeSource] = []
        alike: list[Sequence[int]] = []
        for relation in self.spec.relations:
            slots = [self._slots.get(f"${name}", -1) for name in relation.names]
            if relation.kind == "same":
                alike.append(slots)
            elif (function := self._function(relation)) is not None:
                if self.spec.ranges_over(relation) and self.spec.find(TRANSFORMER, f":{relation.names[1]}") is None:
                    edges.append(TypeSource(slots[1], slots[0], ranged=relation))
                else:
                    edges.append(TypeSource(slots[1], slots[0], function))
        if self.spec.has("SameOperandsAndResultType"):
            alike.append([*self.operands, *self.results])
        elif self.spec.has("SameTypeOperands"):
            alike.append(self.operands)
        return edges + [TypeSource(target, source) for group in alike for source in group for target in group]

    def _function(self, relation: TypeRelation) -> Callable[[Type], Type | Sequence[Type] | None] | None:
        written = self.spec.find(TRANSFORMER, f":{relation.names[1]}")
        if written is not None or relation.function is None:
            return written
        return lambda type_: derive(relation, type_)
