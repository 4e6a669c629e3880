"""Printing ops by their declarative assembly formats, each compiled to closures."""

from collections.abc import Callable, Sequence
from typing import Final, TypeAlias, cast

from irls.ir.core import Op, Value
from irls.ir.terms.attributes import DenseArrayAttr, DialectAttr, IntegerAttr, StringAttr, dictionary_attr
from irls.ir.terms.term import Attribute, Type
from irls.printer.custom_writer import OpWriter
from irls.printer.literals import keyword_or_string, scalar_text
from irls.specs.formats.language import Element, Spacing, anchor_of, descendants, significant
from irls.specs.formats.parameters import DENSE_ARRAY_ELEMENTS, without_prefix
from irls.specs.formats.plan import FormatPlan
from irls.specs.properties.descriptors import OPERAND_SEGMENTS, RESULT_SEGMENTS
from irls.specs.spec import AttributeSpec, NativeSpec, OpSpec, RegionSpec, SuccessorSpec
from irls.specs.syntax_hooks import DIRECTIVE_PRINTER, NotPrintable, Shown

_Step: TypeAlias = Callable[[OpWriter, Op, list[Shown]], None]
_Test: TypeAlias = Callable[[list[Shown]], bool]
_Show: TypeAlias = Callable[[OpWriter, Shown], None]

_DICTIONARIES: Final = ("attr-dict", "attr-dict-with-keyword", "prop-dict")


class FormatPrinter:
    def __init__(self, spec: OpSpec) -> None:
        self.plan = plan = FormatPlan(spec)
        self.has_properties = any(element.kind == "prop-dict" for element in plan.elements)
        # What the format shows in its own place, or implies.
        self.elided = {plan.names[slot] for slot in (*plan.attributes, *plan.natives) if slot in plan.bound}
        if plan.whole("operands", plan.bound) < 0:
            self.elided.update([operand.sizes_attribute for operand in spec.operands])
            self.elided.update([OPERAND_SEGMENTS] if spec.operand_segments else [])
        if spec.result_segments and plan.whole("results", plan.typed) < 0:
            self.elided.add(RESULT_SEGMENTS)
        self._body = self._sequence(plan.elements, Spacing())

    def print(self, out: OpWriter, op: Op) -> None:
        self._body(out, op, self._gather(op))

    def _gather(self, op: Op) -> list[Shown]:
        plan = self.plan
        operands, results = plan.spec.operand_groups(op.form), plan.spec.result_groups(op.form)
        if operands is None or results is None:
            raise NotPrintable
        slots = [Shown(name) for name in plan.names]
        for index, variable, group in zip(plan.operands, plan.spec.operands, operands, strict=True):
            slots[index].values = op.operands[group.start : group.stop]
            slots[index].types = op.form.operand_types[group.start : group.stop]
            sizes = op.get(variable.sizes_attribute)
            slots[index].sizes = sizes.values if isinstance(sizes, DenseArrayAttr) else ()
        for index, group in zip(plan.results, results, strict=True):
            slots[index].types = op.form.result_types[group.start : group.stop]
        for index in (*plan.attributes, *plan.natives):
            slots[index].native = stored = op.get(plan.names[index])
            slots[index].attribute = stored if isinstance(stored, Attribute) else None
        # Only the last region or successor can be variadic.
        for position, index in enumerate(plan.regions):
            slots[index].regions = op.regions[position : None if index == plan.regions[-1] else position + 1]
        for position, index in enumerate(plan.successors):
            slots[index].blocks = op.successors[position : None if index == plan.successors[-1] else position + 1]
        for variable_or_none, slot in zip(plan.variables, slots, strict=True):
            if variable_or_none is None:
                slot.values = op.operands if slot.name == "operands" else ()
                slot.types = {"operands": op.form.operand_types, "results": op.form.result_types}.get(slot.name, ())
                slot.regions = op.regions if slot.name == "regions" else ()
                slot.blocks = op.successors if slot.name == "successors" else ()
        return slots

    def _presence(self, elements: Sequence[Element]) -> _Test:
        """Whether anything that `elements` bind has more to say than the parser assumes without them."""
        referred = [
            inner for element in descendants(elements) if element.kind == "ref" for inner in descendants([element])
        ]
        leaves = [e for e in descendants(elements) if e.kind in ("variable", "operands", "results", "regions")]
        tests = [self._slot_presence(self.plan.slot(leaf)) for leaf in leaves if leaf not in referred]
        return lambda slots: any(test(slots) for test in tests)

    def _slot_presence(self, index: int) -> _Test:
        variable = self.plan.variables[index]
        if isinstance(variable, AttributeSpec):
            assumed = None if variable.optional else variable.default
            return lambda slots: slots[index].attribute not in (None, assumed)
        if isinstance(variable, NativeSpec):
            descriptor = variable.descriptor
            return lambda slots: not descriptor.has_default or slots[index].native != descriptor.default
        if isinstance(variable, RegionSpec) and not variable.variadic:
            return lambda slots: any(region.block_count for region in slots[index].regions)
        return lambda slots: bool(
            slots[index].types or slots[index].sizes or slots[index].regions or slots[index].blocks
        )

    def _sequence(
        self, elements: Sequence[Element], spacing: Spacing, guarded: bool = False, head: Element | None = None
    ) -> _Step:
        """`guarded` is as for the parser, which only looks whether the `head` of a group is there."""
        steps = [
            self._element(element, spacing, guarded and element is not head, element is head) for element in elements
        ]

        def run(out: OpWriter, op: Op, slots: list[Shown]) -> None:
            for step in steps:
                step(out, op, slots)

        return run

    def _element(self, element: Element, spacing: Spacing, guarded: bool, is_head: bool) -> _Step:
        kind = element.kind
        if kind == "space" and element.text == "\n":
            spacing.whitespace("")
            return lambda out, op, slots: out.newline()
        if kind in ("literal", "space"):
            text = spacing.literal(element.text) if kind == "literal" else spacing.whitespace(element.text)
            return lambda out, op, slots: out.write(text)
        if kind in _DICTIONARIES:
            spacing.after_punctuation = False
            return self._properties if kind == "prop-dict" else self._dictionary(kind != "attr-dict")
        if kind == "group":
            return self._group(element, spacing)
        if kind == "oilist":
            return self._clauses(element, spacing)
        space = spacing.before_value()
        if kind in ("custom", "functional-type"):
            return self._directive(element, space)
        index = self.plan.slot(element)
        variable = self.plan.variables[index]
        optional = is_head or (not guarded and isinstance(variable, AttributeSpec) and variable.optional)
        optional |= not guarded and isinstance(variable, NativeSpec)
        present = self._slot_presence(index) if optional else None
        show = self._types(index) if kind == "type" else self._variable(element, index, optional)

        def run(out: OpWriter, op: Op, slots: list[Shown]) -> None:
            if present is None or present(slots):
                out.write(space)
                show(out, slots[index])

        return run

    def _group(self, group: Element, spacing: Spacing) -> _Step:
        anchor, picks_first = anchor_of(group)
        flag = self.plan.group_flag(group)
        anchored = self._presence([anchor])
        before = spacing.copy()
        first = [element for element in group.children if element is not flag]
        then = self._sequence(first, spacing, True, significant(first)[0])
        otherwise = self._sequence([element for element in group.otherwise if element is not flag], before, True)
        return lambda out, op, slots: (then if anchored(slots) == picks_first else otherwise)(out, op, slots)

    def _clauses(self, oilist: Element, spacing: Spacing) -> _Step:
        clauses: list[tuple[_Test, _Step]] = []
        for clause in oilist.children:
            shown = clause.children[:1] if self.plan.clause_flag(clause) else clause.children
            clauses.append((self._presence([clause]), self._sequence(shown, Spacing(), True)))
        spacing.before_value()

        def run(out: OpWriter, op: Op, slots: list[Shown]) -> None:
            for present, step in clauses:
                if present(slots):
                    step(out, op, slots)

        return run

    def _directive(self, element: Element, space: str) -> _Step:
        arguments = [self.plan.slot(child) for child in element.children]
        written = self.plan.spec.find_directive(DIRECTIVE_PRINTER, element.text) if element.kind == "custom" else None

        def run(out: OpWriter, op: Op, slots: list[Shown]) -> None:
            out.write(space)
            if element.kind == "functional-type":
                out.functional_type(slots[arguments[0]].types, slots[arguments[1]].types)
            elif written is None:
                raise NotPrintable
            else:
                written(out, op, [slots[index] for index in arguments])

        return run

    def _dictionary(self, keyword: bool) -> _Step:
        def run(out: OpWriter, op: Op, slots: list[Shown]) -> None:
            out.dictionary(
                op.form.attributes.entries if self.has_properties else out.attributes(op), self.elided, keyword
            )

        return run

    def _properties(self, out: OpWriter, op: Op, slots: list[Shown]) -> None:
        struct, data = out.registry.descriptor(op.form.name), op.form.properties.data
        defaults = cast(tuple[object, ...], struct.default)
        assumed = [name for name, position in struct.index.items() if data[position] == defaults[position]]
        entries = struct.entries(data, self.elided.union(assumed))
        if entries:
            out.write(" <", dictionary_attr(entries), ">")

    def _types(self, index: int) -> _Show:
        """Always in full, which every parser takes and which says more than MLIR's `<3>` for `!llvm.ptr<3>`."""
        if self.plan.arity(index) == "nested":
            return lambda out, slot: _write_groups(out, slot.types, slot.sizes)
        return lambda out, slot: out.join(slot.types)

    def _variable(self, element: Element, index: int, optional: bool) -> _Show:
        variable = self.plan.variables[index]
        if isinstance(variable, AttributeSpec):
            return lambda out, slot: _write_attribute(out, variable, slot.attribute, optional or element.qualified)
        if isinstance(variable, NativeSpec):
            return lambda out, slot: out.write(*variable.descriptor.print(slot.native))
        if element.kind == "regions" or isinstance(variable, RegionSpec):
            return _write_regions
        if element.kind == "successors" or isinstance(variable, SuccessorSpec):
            return lambda out, slot: out.join(slot.blocks)
        if self.plan.arity(index) == "nested":
            return lambda out, slot: _write_groups(out, slot.values, slot.sizes)
        return lambda out, slot: out.join(slot.values)


def _write_regions(out: OpWriter, slot: Shown) -> None:
    for position, region in enumerate(slot.regions):
        out.write(", " if position else "")
        out.region(region, terminator=False)


def _write_groups(out: OpWriter, items: Sequence[Value | Type], sizes: tuple[int, ...]) -> None:
    start = 0
    for position, size in enumerate(sizes):
        out.write(", (" if position else "(")
        out.join(items[start : start + size])
        out.write(")")
        start += size


def _has_own_parser(out: OpWriter, value: DialectAttr) -> bool:
    """Only then does C++ read it without its prefix. An attribute that is not in TableGen has no parameters here."""
    spec = out.registry.attribute_spec(value.dialect, value.mnemonic)
    return spec is not None and bool(spec.format or (spec.custom_syntax and spec.parameters))


def _write_attribute(out: OpWriter, spec: AttributeSpec, value: Attribute | None, in_full: bool) -> None:
    if value is None:
        raise NotPrintable
    if spec.enum is not None and spec.keyword:
        number = next(iter(value.parameters.values())) if isinstance(value, DialectAttr) else None
        number = value.value % (1 << spec.enum.width) if isinstance(value, IntegerAttr) else number
        if not isinstance(number, int):
            raise NotPrintable
        out.write(keyword_or_string(spec.enum.text(number)))
    elif spec.storage == "SymbolNameAttr" and isinstance(value, StringAttr):
        out.symbol(value.value)
    elif not in_full and spec.storage in DENSE_ARRAY_ELEMENTS and isinstance(value, DenseArrayAttr):
        out.write(f"[{', '.join([scalar_text(number, value.element) for number in value.values])}]")
    elif not in_full and isinstance(value, DialectAttr) and _has_own_parser(out, value):
        out.write(without_prefix(value, spec.term))
    elif spec.value_type is not None:
        out.without_type(value)
    else:
        out.write(value)
