"""Parsing ops by their declarative assembly formats.

A format compiles to closures that read text into slots, as the C++ that `mlir-tblgen` generates reads it into
local variables; `assembly` then makes the op. Only a closure with regions inside is a generator.
"""

from collections.abc import Callable, Sequence
from typing import Final, TypeAlias

from irls.base.diagnostic import InputError
from irls.ir.core import Region
from irls.ir.terms.attributes import UNIT, string_attr
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import FunctionType
from irls.specs.formats import term_formats
from irls.specs.formats.assembly import Assembler
from irls.specs.formats.language import Element, is_keyword, significant
from irls.specs.formats.parameters import unless_short
from irls.specs.formats.plan import FormatPlan
from irls.specs.op_parser import OpParser, OpState, OpSyntax, Steps
from irls.specs.spec import AttributeSpec, NativeSpec, OpSpec, RegionSpec, SuccessorSpec, TermSource, ValueSpec
from irls.specs.syntax_hooks import DIRECTIVE, OP_SYNTAX, Slot
from irls.syntax.scanner import code_at, skip_trivia

ParseStep: TypeAlias = Callable[[OpParser, OpState, list[Slot]], Steps | None]

# MLIR looks for an optional attribute of these classes by its first character alone.
_FIRST_CHARACTERS: Final = {"ArrayAttr": "[", "StringAttr": '"', "SymbolRefAttr": "@", "FlatSymbolRefAttr": "@"}


def op_syntax(registry: TermSource, spec: OpSpec) -> OpSyntax | None:
    """None if the op has no custom syntax, or one that needs something that irls lacks."""
    written = spec.find(OP_SYNTAX)
    if written is not None or spec.format is None:
        return written
    try:
        plan = FormatPlan(spec)
        return None if plan.missing else _Compiler(registry, plan).syntax()
    except InputError:
        return None


def missing_for_op(registry: TermSource, spec: OpSpec) -> list[str]:
    """What irls lacks to read the op's custom syntax, as phrases such as "the directive `custom<X>`"."""
    if spec.find(OP_SYNTAX) is not None:
        return []
    if spec.format is None:
        return ["its C++ parser"] if spec.custom_syntax else []
    try:
        plan = FormatPlan(spec)
        _Compiler(registry, plan).syntax()
    except InputError as error:
        return [f"a valid format ({error})"]
    missing = list(plan.missing)
    for slot, variable in enumerate(plan.variables):
        if isinstance(variable, AttributeSpec | ValueSpec) and variable.term:
            is_type = isinstance(variable, ValueSpec)
            spelled = slot in (plan.typed if is_type else plan.bound)
            if spelled and term_formats.syntax_named(registry, variable.term, is_type) is None:
                missing.append(f"the syntax of `{'!' if is_type else '#'}{variable.term}`")
    return list(dict.fromkeys(missing))


def _sequence(steps: Sequence[ParseStep], with_regions: bool) -> ParseStep:
    def run(p: OpParser, op: OpState, slots: list[Slot]) -> None:
        for step in steps:
            step(p, op, slots)

    def run_with_regions(p: OpParser, op: OpState, slots: list[Slot]) -> Steps:
        for step in steps:
            regions = step(p, op, slots)
            if regions is not None:
                yield from regions

    if len(steps) == 1:
        return steps[0]
    return run_with_regions if with_regions else run


def _is_empty_region(p: OpParser) -> bool:
    inside = skip_trivia(p.text, p.pos + 1)
    return p.text[inside : inside + 1] == "}"


def _accept_literal(p: OpParser, text: str) -> bool:
    return p.accept_keyword(text) if is_keyword(text) else p.accept(text)


class _Compiler:
    def __init__(self, registry: TermSource, plan: FormatPlan) -> None:
        self.registry = registry
        self.plan = plan
        self.frees_literals = plan.only_stores_attributes()

    def syntax(self) -> OpSyntax:
        body = self.sequence(self.plan.elements, False)
        names = self.plan.names
        assembler = Assembler(self.plan)

        def parse(p: OpParser, op: OpState) -> None:
            start = p.pos
            slots = [Slot(name) for name in names]
            body(p, op, slots)
            assembler.finish(p, op, slots, start)

        def parse_with_regions(p: OpParser, op: OpState) -> Steps:
            start = p.pos
            slots = [Slot(name) for name in names]
            yield from body(p, op, slots) or ()
            assembler.finish(p, op, slots, start)

        return parse_with_regions if self.plan.has_regions(self.plan.elements) else parse

    def sequence(self, elements: Sequence[Element], guarded: bool, flag: Element | None = None) -> ParseStep:
        """Inside a group, which is `guarded`, even an optional attribute must be there."""
        steps = [self.flag(e) if e is flag else self.element(e, guarded) for e in significant(elements)]
        return _sequence(steps, self.plan.has_regions(elements))

    def element(self, element: Element, guarded: bool) -> ParseStep:
        kind, text = element.kind, element.text
        if kind == "literal":
            if is_keyword(text):
                return lambda p, op, slots: p.expect_keyword(text)
            return lambda p, op, slots: p.expect(text)
        if kind in ("attr-dict", "attr-dict-with-keyword"):
            keyword = kind != "attr-dict"
            return lambda p, op, slots: p.attr_dict(op, keyword)
        if kind == "prop-dict":
            return _parse_properties
        if kind == "group":
            return self.group(element)
        if kind == "oilist":
            return self.clauses(element)
        if kind == "custom":
            return self.directive(element)
        if kind == "functional-type":
            return _functional_type(self.plan.slot(element.children[0]), self.plan.slot(element.children[1]))
        slot = self.plan.slot(element)
        variable = self.plan.variables[slot]
        if kind == "type":
            return self.types(slot, element.qualified)
        if isinstance(variable, AttributeSpec):
            return self.attribute(slot, variable, element.qualified, variable.optional and not guarded)
        if isinstance(variable, NativeSpec):
            return _native(slot, variable, variable.descriptor.has_default and not guarded)
        if kind == "regions" or isinstance(variable, RegionSpec):
            return self.regions(slot, not isinstance(variable, RegionSpec) or variable.variadic)
        if kind == "successors" or isinstance(variable, SuccessorSpec):
            return _successors(slot, not isinstance(variable, SuccessorSpec) or variable.variadic)
        return _operands(slot, self.plan.arity(slot))

    def flag(self, element: Element) -> ParseStep:
        slot = self.plan.slot(element)

        def set_flag(p: OpParser, op: OpState, slots: list[Slot]) -> None:
            slots[slot].attribute = UNIT
            slots[slot].native = True

        return set_flag

    def head(self, element: Element) -> ParseStep:
        """The first element of a group, as a step that takes no text if the group is absent."""
        if element.kind == "literal":
            text = element.text

            def accept(p: OpParser, op: OpState, slots: list[Slot]) -> None:
                _accept_literal(p, text)

            return accept
        variable = self.plan.variable(element)
        if isinstance(variable, AttributeSpec):
            return self.attribute(self.plan.slot(element), variable, element.qualified, True)
        if isinstance(variable, NativeSpec):
            return _native(self.plan.slot(element), variable, True)
        if isinstance(variable, RegionSpec) and not variable.variadic:
            return self.optional_region(self.plan.slot(element))
        return self.element(element, True)

    def group(self, group: Element) -> ParseStep:
        first, *rest = significant(group.children)
        flag = self.plan.group_flag(group)
        head = self.head(first)
        then = self.sequence(rest, True, flag)
        otherwise = self.sequence(group.otherwise, True, flag)

        def parse(p: OpParser, op: OpState, slots: list[Slot]) -> Steps | None:
            before = p.pos
            head(p, op, slots)
            return then(p, op, slots) if p.pos != before else otherwise(p, op, slots)

        def parse_from_region(p: OpParser, op: OpState, slots: list[Slot]) -> Steps:
            before = p.end
            yield from head(p, op, slots) or ()
            yield from (then if p.end != before else otherwise)(p, op, slots) or ()

        return parse_from_region if self.plan.has_regions([first]) else parse

    def ends_in_case(self, clause: Element) -> bool:
        """A clause's attribute may be absent, as in `ds()`. A bare enum may not, or a slip would be the next op."""
        last = significant(clause.children)[-1]
        variable = self.plan.variable(last)
        return isinstance(variable, AttributeSpec) and variable.keyword

    def clauses(self, oilist: Element) -> ParseStep:
        steps = {
            clause.children[0].text: self.sequence(
                clause.children[1:], self.ends_in_case(clause), self.plan.clause_flag(clause)
            )
            for clause in oilist.children
        }
        marks = [text for text in steps if not is_keyword(text)]

        def next_clause(p: OpParser, seen: list[str]) -> ParseStep | None:
            word = p.peek_keyword() or next((mark for mark in marks if p.at(mark)), "")
            if word not in steps:
                return None
            if word in seen:
                raise p.error(f"the `{word}` clause is given twice")
            seen.append(word)
            p.advance_to(p.pos + len(word))
            return steps[word]

        def parse(p: OpParser, op: OpState, slots: list[Slot]) -> None:
            seen: list[str] = []
            while (step := next_clause(p, seen)) is not None:
                step(p, op, slots)

        def parse_with_regions(p: OpParser, op: OpState, slots: list[Slot]) -> Steps:
            seen: list[str] = []
            while (step := next_clause(p, seen)) is not None:
                yield from step(p, op, slots) or ()

        return parse_with_regions if self.plan.has_regions([oilist]) else parse

    def directive(self, element: Element) -> ParseStep:
        directive = self.plan.spec.find_directive(DIRECTIVE, element.text)
        arguments = [self.plan.slot(child) for child in element.children]

        def parse(p: OpParser, op: OpState, slots: list[Slot]) -> Steps | None:
            assert directive is not None, "a plan with a missing directive is never run"
            return directive(p, op, [slots[index] for index in arguments])

        return parse

    def types(self, slot: int, qualified: bool) -> ParseStep:
        variable = self.plan.variables[slot]
        arity = self.plan.arity(slot)
        term = variable.term if isinstance(variable, ValueSpec) and not qualified else ""
        read_type = term_formats.type_reader(self.registry, term)
        if isinstance(variable, ValueSpec) and not qualified:
            read_type = unless_short(read_type, variable.short, "!")

        def one(p: OpParser, op: OpState, slots: list[Slot]) -> None:
            slots[slot].types = [read_type(p)]

        def optional(p: OpParser, op: OpState, slots: list[Slot]) -> None:
            found = p.optional_type()
            slots[slot].types = [] if found is None else [found]

        def several(p: OpParser, op: OpState, slots: list[Slot]) -> None:
            slots[slot].types = list(p.types())

        def nested(p: OpParser, op: OpState, slots: list[Slot]) -> None:
            types: list[Type] = []
            while p.accept("("):
                types += () if p.at(")") else p.types()
                p.expect(")")
                if not p.accept(","):
                    break
            slots[slot].types = types

        return {"one": one, "optional": optional, "variadic": several, "nested": nested}[arity]

    def attribute(self, slot: int, spec: AttributeSpec, qualified: bool, optional: bool) -> ParseStep:
        read = self.attribute_reader(spec, qualified, optional)

        def parse(p: OpParser, op: OpState, slots: list[Slot]) -> None:
            first = code_at(p.text, p.pos)
            if self.frees_literals and (first == ord("@") or ord("0") <= first <= ord("9")):
                op.free_attribute(spec.name, p.pos)
            slots[slot].attribute = read(p)

        return parse

    def attribute_reader(
        self, spec: AttributeSpec, qualified: bool, optional: bool
    ) -> Callable[[OpParser], Attribute | None]:
        enum, value_type, registry = spec.enum, spec.value_type, self.registry
        if enum is not None and spec.keyword:

            def keyword(p: OpParser) -> Attribute | None:
                word = p.peek_keyword()
                # A case may be spelled as nothing, which then stands for no attribute.
                if optional and (p.accept('""') or (p.peek() != '"' and not (word and word in enum.cases))):
                    return None
                return registry.enum_attribute(spec, enum.parse_one(p))

            return keyword
        if spec.storage == "SymbolNameAttr":
            return lambda p: None if optional and p.peek() != "@" else string_attr(p.symbol_name())
        if optional:
            first = _FIRST_CHARACTERS.get(spec.storage, "")
            return lambda p: None if first and p.peek() != first else p.optional_attribute(value_type)
        if qualified:
            return lambda p: p.attribute(value_type)
        read = term_formats.attribute_reader(registry, spec.term, spec.storage, value_type)
        return unless_short(read, spec.short, "#")

    def new_region(self, p: OpParser, op: OpState, slot: Slot) -> Region:
        spec = self.plan.spec
        region = op.add_region()
        region.needs_block = bool(spec.implicit_terminator) or spec.has("SingleBlock")
        if spec.implicit_terminator:
            region.implicit_terminator = p.form(spec.implicit_terminator)
        slot.regions.append(region)
        return region

    def regions(self, slot: int, variadic: bool) -> ParseStep:
        def parse(p: OpParser, op: OpState, slots: list[Slot]) -> Steps:
            if not variadic or p.at("{"):
                yield self.new_region(p, op, slots[slot])
                while variadic and p.accept(","):
                    yield self.new_region(p, op, slots[slot])

        return parse

    def optional_region(self, slot: int) -> ParseStep:
        def parse(p: OpParser, op: OpState, slots: list[Slot]) -> Steps:
            if not p.at("{"):
                return
            region = self.new_region(p, op, slots[slot])
            # Here `{}` gets neither a block nor a terminator, so the contents decide how the region is made.
            region.sealed = region.needs_block
            if _is_empty_region(p):
                region.needs_block = False
                region.implicit_terminator = None
            yield region

        return parse


def _parse_properties(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    if p.accept("<"):
        op.properties = p.attribute()
        p.expect(">")


def _functional_type(inputs: int, results: int) -> ParseStep:
    def parse(p: OpParser, op: OpState, slots: list[Slot]) -> None:
        start = p.pos
        found = p.type()
        if not isinstance(found, FunctionType):
            raise p.error("expected a function type such as `(i32) -> i32`", start)
        slots[inputs].types = list(found.inputs)
        slots[results].types = list(found.results)

    return parse


def _native(slot: int, spec: NativeSpec, optional: bool) -> ParseStep:
    descriptor = spec.descriptor

    def parse(p: OpParser, op: OpState, slots: list[Slot]) -> None:
        if not optional or descriptor.starts(p):
            slots[slot].native = descriptor.parse(p)

    return parse


def _successors(slot: int, variadic: bool) -> ParseStep:
    def parse(p: OpParser, op: OpState, slots: list[Slot]) -> None:
        uses = slots[slot].uses
        if not variadic or p.peek() == "^":
            uses.append(p.successor())
            while variadic and p.accept(","):
                uses.append(p.successor())

    return parse


def _operands(slot: int, arity: str) -> ParseStep:
    def one(p: OpParser, op: OpState, slots: list[Slot]) -> None:
        slots[slot].uses = [p.operand()]

    def optional(p: OpParser, op: OpState, slots: list[Slot]) -> None:
        if p.at_operand():
            slots[slot].uses = [p.operand()]

    def several(p: OpParser, op: OpState, slots: list[Slot]) -> None:
        slots[slot].uses = p.operands()

    def nested(p: OpParser, op: OpState, slots: list[Slot]) -> None:
        sizes: list[int] = []
        while p.at("("):
            group = p.operands_in("(", ")")
            slots[slot].uses += group
            sizes.append(len(group))
            if not p.accept(","):
                break
        slots[slot].sizes = tuple(sizes)

    return {"one": one, "optional": optional, "variadic": several, "nested": nested}[arity]
