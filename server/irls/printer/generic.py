"""IR in MLIR's generic form, which any `mlir-opt` that has the dialects parses back to the same IR."""

from typing import Final, TypeAlias

from irls.base.diagnostic import InputError
from irls.base.job import Job, finish
from irls.ir.core import NO_TEXT, Block, Item, Op, Region, Value
from irls.ir.forms import NO_PROPERTIES, OpForm
from irls.ir.implicit import LocationSource
from irls.ir.offsets import item_start, offset_in_owner
from irls.ir.runs import items_of, last_op
from irls.ir.terms.locations import Location
from irls.ir.terms.types import function_type
from irls.ir.unit import Unit
from irls.ir.walk import nested_items
from irls.printer.file_text import FileTerms, resources_text
from irls.printer.literals import quoted
from irls.specs.registry import Registry

# Deeper regions are not indented further, so that the text grows in step with the IR.
_DEEPEST_INDENT: Final = 64
_OPS_PER_SLICE: Final = 64
_NAMES_PER_SLICE: Final = 1024

# Finished text, or an op with its depth and the offset of its source text.
PrintStep: TypeAlias = str | tuple[Op, int, int]


def print_unit(unit: Unit, registry: Registry, locations: LocationSource | None = None) -> str:
    """The whole unit with its resources, and with locations if `locations` is given."""
    return finish(generic_text(unit, registry, locations))


def generic_text(unit: Unit, registry: Registry, locations: LocationSource | None = None) -> Job[str]:
    """`print_unit` in slices."""
    return GenericPrinter(registry, locations, FileTerms(unit), False).print_file(unit)


def print_op(op: Op, registry: Registry, locations: LocationSource | None = None) -> str:
    """One op that can stand in place of its own text, since values and blocks keep their names."""
    return finish(GenericPrinter(registry, locations, FileTerms(None), True).print(op))


class GenericPrinter:
    def __init__(
        self, registry: Registry, locations: LocationSource | None, terms: FileTerms, keep_names: bool
    ) -> None:
        self.registry = registry
        self.locations = locations
        self.terms = terms
        self.keep_names = keep_names
        self.names: dict[Value, str] = {}
        self.labels: dict[Block, str] = {}
        # The text before an op's operands, between its successors and regions, and after its regions.
        self.forms: dict[OpForm, tuple[str, str, str]] = {}

    def print_file(self, unit: Unit) -> Job[str]:
        body = yield from self.print(unit.root)
        return f"{self.terms.header()}{body}\n{resources_text(unit.resources())}"

    def print(self, root: Op) -> Job[str]:
        yield from self._name(nested_items([root]))
        out: list[str] = []
        stack: list[PrintStep] = [(root, 0, item_start(root))]
        spend = self.terms.expansion.spend
        while stack:
            step = stack.pop()
            if isinstance(step, str):
                out.append(spend(step))
                if not len(out) % _OPS_PER_SLICE:
                    yield
            else:
                stack += self._op(step[0], step[1], step[2])[::-1]
        return "".join(out)

    def _name(self, items: list[Item]) -> Job[None]:
        prefix = "%generated" if self.keep_names else "%"
        results = arguments = 0
        block_counts: dict[Region | None, int] = {}
        for count, item in enumerate(items, 1):
            if not count % _NAMES_PER_SLICE:
                yield
            if isinstance(item, Block):
                number = block_counts[item.region] = block_counts.get(item.region, -1) + 1
                self.labels[item] = (item.label or "^implicit_entry") if self.keep_names else f"^bb{number}"
                for argument in item.arguments:
                    self.names[argument] = (self.keep_names and argument.name) or f"{prefix}arg{arguments}"
                    arguments += 1
            elif isinstance(item, Op) and item.results and not (self.keep_names and item.results[0].name):
                for result in item.results:
                    self.names[result] = f"{prefix}{results}" + (f"#{result.index}" if len(item.results) > 1 else "")
                results += 1

    def _op(self, op: Op, depth: int, start: int) -> list[PrintStep]:
        name, properties, tail = self.forms.get(op.form) or self._form(op.form)
        indent = indentation(depth)
        operands = ", ".join([self.names.get(value) or value.name for value in op.operands])
        head = f"{indent}{self._results(op)}{name}({operands})"
        if op.successors:
            head += "[" + ", ".join([self.labels.get(block) or block.label for block in op.successors]) + "]"
        tail += self._trailing_location(op, start)
        if depth:
            tail += "\n"
        if not op.regions:
            return [head + properties + tail]
        steps: list[PrintStep] = [head + properties]
        for index, region in enumerate(op.regions):
            steps.append(", {\n" if index else " ({\n")
            offset = start + offset_in_owner(region)
            for item in items_of(region):
                if isinstance(item, Op):
                    steps.append((item, depth + 1, offset))
                elif isinstance(item, Block) and needs_label(item, region):
                    steps.append(indent + self._label(item))
                offset += item.width
            steps.append(indent + "}")
        return [*steps, ")" + tail]

    def _form(self, form: OpForm) -> tuple[str, str, str]:
        if form.opaque:
            raise InputError(f"cannot print `{form.name.name}`: its syntax is unknown or broken")
        properties = ""
        if form.properties is not NO_PROPERTIES:
            attribute = self.registry.descriptor(form.name).to_attribute(form.properties.data)
            properties = "" if attribute is None else f" <{self.terms.text(attribute)}>"
        attributes = f" {self.terms.text(form.attributes)}" if form.attributes.entries else ""
        signature = self.terms.text(function_type(form.operand_types, form.result_types))
        texts = self.forms[form] = (quoted(form.name.name), properties, f"{attributes} : {signature}")
        return texts

    def _results(self, op: Op) -> str:
        """`%a, %b:2 = `, from names such as `%a`, `%b` and `%b#1`."""
        if len(op.results) == 1 and not self.keep_names:
            return self.names[op.results[0]] + " = "
        groups: dict[str, int] = {}
        for result in op.results:
            name = (self.names.get(result) or result.name).partition("#")[0]
            groups[name] = groups.get(name, 0) + 1
        listed = ", ".join([name if count == 1 else f"{name}:{count}" for name, count in groups.items()])
        return f"{listed} = " if listed else ""

    def _label(self, block: Block) -> str:
        arguments: list[str] = []
        for argument in block.arguments:
            source = self.locations
            location = "" if source is None else self._location(source.of_argument(block, argument.index))
            arguments.append(f"{self.names[argument]}: {self.terms.text(argument.type)}{location}")
        return f"{self.labels[block]}({', '.join(arguments)}):\n" if arguments else f"{self.labels[block]}:\n"

    def _trailing_location(self, op: Op, start: int) -> str:
        if self.locations is None:
            return ""
        if op.location is not None or op.at == NO_TEXT:
            return self._location(self.locations.of_op(op))
        return self._location(self.locations.at(self.locations.op_offset(op, start + op.at)))

    def _location(self, location: Location) -> str:
        return " " + self.terms.location(location)


def needs_label(block: Block, region: Region) -> bool:
    return block is not region.entry or bool(block.arguments or block.users) or last_op(block) is None


def indentation(depth: int) -> str:
    return "  " * min(depth, _DEEPEST_INDENT)
