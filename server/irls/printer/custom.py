"""IR in the ops' own syntax. An op stays in generic form wherever that syntax would lose anything."""

from collections.abc import Callable
from typing import Final

from irls.base.diagnostic import InputError, ParseError
from irls.base.job import Job, finish
from irls.ir.core import Block, Item, Op, Region, Value
from irls.ir.forms import OpName
from irls.ir.implicit import LocationSource
from irls.ir.offsets import offset_in_owner
from irls.ir.runs import items_of, next_item
from irls.ir.terms.affine import AffineMapAttr, AffineSetAttr
from irls.ir.terms.attributes import DialectAttr, DistinctAttr
from irls.ir.terms.locations import UNKNOWN_LOCATION, Location
from irls.ir.terms.term import Term
from irls.ir.unit import Unit
from irls.printer.custom_check import Omissions, RoundTrip
from irls.printer.custom_formats import FormatPrinter
from irls.printer.custom_writer import Indent, OpWriter, PrintTemplate, RegionHole
from irls.printer.file_text import FileTerms
from irls.printer.generic import GenericPrinter, PrintStep, indentation
from irls.specs.registry import Registry
from irls.specs.spec import OpSpec
from irls.specs.syntax_hooks import ALIAS_STEM, IGNORES_RESULT_NUMBERS, OP_PRINTER, NotPrintable

_GENERIC_NAME: Final = '"next"'
_ALIAS_STEMS: Final[dict[type, str]] = {AffineMapAttr: "map", AffineSetAttr: "set", DistinctAttr: "distinct"}


def print_custom(
    unit: Unit, registry: Registry, locations: LocationSource | None = None, every_location: bool = True
) -> str:
    """The whole unit with its resources, and with locations if `locations` is given.

    Some syntaxes have no place for a location, such as that of the induction variable of `scf.for`. With
    `every_location` such an op is printed in generic form; without, that location is left out, as MLIR does.
    That text is for an editor, so a plain position gets no alias, which would double the lines and the time to open.
    """
    return finish(custom_text(unit, registry, locations, every_location))


def custom_text(
    unit: Unit, registry: Registry, locations: LocationSource | None = None, every_location: bool = True
) -> Job[str]:
    """`print_custom` in slices."""
    terms = _AliasedTerms(unit, registry)
    terms.positions_in_place = not every_location
    return _CustomPrinter(registry, locations, terms, False, every_location).print_file(unit)


def print_op_custom(
    op: Op, registry: Registry, locations: LocationSource | None = None, aliases: dict[Term, str] | None = None
) -> str | None:
    """One op that can stand in place of its own text, or None if it needs the generic form.

    Values and blocks keep their names, and a term that has one of `aliases` is printed as that.
    """
    terms = FileTerms(None)
    terms.printer.aliases.update(aliases or {})
    terms.named.update({name: term for term, name in terms.printer.aliases.items()})
    printer = _CustomPrinter(registry, locations, terms, True, True)
    text = finish(printer.print(op))
    return text if printer.root_is_custom else None


def _has_its_parts(op: Op) -> bool:
    """Whether it has as many operands, results, regions and successors as its definition allows."""
    spec = op.form.name
    if not isinstance(spec, OpSpec):
        return True
    if spec.operand_groups(op.form) is None or spec.result_groups(op.form) is None:
        return False
    return _fits(len(op.regions), [region.variadic for region in spec.regions]) and _fits(
        len(op.successors), [successor.variadic for successor in spec.successors]
    )


def _fits(count: int, variadic: list[bool]) -> bool:
    return count >= variadic.count(False) if any(variadic) else count == len(variadic)


def _repeats(op: Op) -> object:
    """Which of its operands and successors are the same, since a syntax may take a name that repeats as one."""
    operands = op.operands
    if not op.successors and (len(operands) < 2 or (len(operands) == 2 and operands[0] is not operands[1])):
        return len(operands)
    given: list[Value | Block] = [*operands, *op.successors]
    last = {subject: position for position, subject in enumerate(given)}
    return tuple([last[subject] for subject in given])


def _report_fault(op: Op) -> None:
    """Printers come from plugins too, so a fault in one costs only the custom form of its op."""
    import logging

    message = "irls failed to print `%s` in its own syntax, which is a bug, and used the generic form"
    logging.getLogger(__name__).exception(message, op.name)


class _AliasedTerms(FileTerms):
    def __init__(self, unit: Unit, registry: Registry) -> None:
        self._registry = registry
        super().__init__(unit)

    def alias_stem(self, term: Term) -> str:
        if isinstance(term, Location):
            return "" if term is UNKNOWN_LOCATION else "loc"
        if isinstance(term, DialectAttr):
            stem = self._registry.dialect(term.dialect).find(ALIAS_STEM, f"{term.dialect}.{term.mnemonic}")
            if stem is not None:
                return stem
        return _ALIAS_STEMS.get(type(term)) or super().alias_stem(term)


class _Checked:
    def __init__(self, template: PrintTemplate, omissions: dict[Region, Omissions]) -> None:
        self.template = template
        self.omissions = omissions


class _CustomPrinter(GenericPrinter):
    def __init__(
        self,
        registry: Registry,
        locations: LocationSource | None,
        terms: FileTerms,
        keep_names: bool,
        every_location: bool,
    ) -> None:
        super().__init__(registry, locations, terms, keep_names)
        self.root_is_custom = False
        self._round_trip = RoundTrip(registry, terms.named, every_location and locations is not None)
        self._printers: dict[OpName, Callable[[OpWriter, Op], None] | None] = {}
        self._reported: set[OpName] = set()
        # For ops without regions, which repeat.
        self._known: dict[object, _Checked | None] = {}
        # The regions in which ops of their owner's default dialect go by their bare names.
        self._prefixes: dict[Region | None, str] = {}

    def _name(self, items: list[Item]) -> Job[None]:
        yield from super()._name(items)
        for op in () if self.keep_names else items:
            if (
                isinstance(op, Op)
                and len(op.results) > 1
                and any([self._needs_plain_names(u) for r in op.results for u in r.users])
            ):
                for result in op.results:
                    self.names[result] = "%r" + self.names[result][1:].replace("#", "_")

    def _needs_plain_names(self, op: Op) -> bool:
        """Whether its syntax cannot tell `%r#0` from `%r#1`, so that those results need names of their own."""
        return self.registry.dialect(op.form.name.dialect).says(IGNORES_RESULT_NUMBERS)

    def _op(self, op: Op, depth: int, start: int) -> list[PrintStep]:
        checked = self._checked(op)
        if checked is None:
            return super()._op(op, depth, start)
        self.root_is_custom |= depth == 0
        if depth == 0 and not self.keep_names:
            self._prefixes[op.parent_region] = "builtin."
        template = checked.template
        steps: list[PrintStep] = []
        texts = template.texts
        text = f"{indentation(depth)}{self._results(op)}{self._op_name(op)}{texts[0]}"
        for position, number in enumerate(template.numbers):
            hole = template.hole(op, number)
            if isinstance(hole, Value):
                text += self.names.get(hole) or hole.name
            elif isinstance(hole, Block):
                text += self.labels.get(hole) or hole.label
            elif isinstance(hole, Indent):
                text += indentation(depth + hole.extra)
            elif isinstance(hole, RegionHole):
                self._prefixes[hole.region] = f"{op.form.name.default_dialect}."
                steps += [text + "{\n", *self._contents(hole.region, checked.omissions[hole.region], depth, start)]
                text = indentation(depth) + "}"
            elif self.locations is not None and isinstance(hole.argument.owner, Block):
                text += self._location(self.locations.of_argument(hole.argument.owner, hole.argument.index))
            text += texts[position + 1]
        text += self._trailing_location(op, start)
        steps.append(text + "\n" if depth else text)
        return steps

    def _contents(self, region: Region, omissions: Omissions, depth: int, start: int) -> list[PrintStep]:
        for argument, namesake in omissions.namesakes:
            self.names[argument] = self.names.get(namesake) or namesake.name
        steps: list[PrintStep] = []
        offset = start + offset_in_owner(region)
        items = items_of(region)
        for item in items[:-1] if omissions.terminator else items:
            if isinstance(item, Op):
                steps.append((item, depth + 1, offset))
            elif isinstance(item, Block) and not (omissions.entry_label and item is items[0]):
                steps.append(indentation(depth) + self._label(item))
            offset += item.width
        return steps

    def _checked(self, op: Op) -> _Checked | None:
        if self.keep_names and self._needs_plain_names(op) and any(["#" in value.name for value in op.operands]):
            return None
        follower = self._follower(op)
        checked = self._checked_before(op, follower)
        following = next_item(op) if checked is None and follower == _GENERIC_NAME else None
        if isinstance(following, Op) and self._checked_before(following, self._follower(following)) is not None:
            return self._checked_before(op, self._op_name(following))
        return checked

    def _op_name(self, op: Op) -> str:
        name, prefix = op.name, self._prefixes.get(op.parent_region, "")
        return name[len(prefix) :] if name.startswith(prefix) and name.count(".") == 1 else name

    def _checked_before(self, op: Op, follower: str) -> _Checked | None:
        if op.regions:
            return self._write(op, follower)
        key: object = (op.form, follower, _repeats(op))
        known = self._known.get(key)
        if known is not None or key in self._known:
            return known
        checked = self._write(op, follower)
        if checked is None or all([isinstance(hole, Indent) for hole in checked.template.others]):
            self._known[key] = checked
        return checked

    def _follower(self, op: Op) -> str:
        """A token like the one after the op, which an optional part at the end of its syntax might take."""
        if self.locations is not None:
            return "loc(unknown)"
        following = None if op.run is None else next_item(op)
        if isinstance(following, Op):
            return "%next" if following.results else _GENERIC_NAME
        return "^next" if isinstance(following, Block) else "}"

    def _write(self, op: Op, follower: str) -> _Checked | None:
        printer = self._printer(op.form.name)
        if printer is None or op.form.opaque:
            return None
        out = OpWriter(op, self.registry, self.terms)
        try:
            printer(out, op)
            template = out.template()
            return _Checked(template, self._round_trip.check(op, template, follower))
        # The syntax cannot say all of this op, or does not read back what it wrote.
        except (NotPrintable, ParseError, InputError):
            return None
        except Exception:
            # Bytecode may hold any op, and a printer may count on the parts that its definition gives it.
            if op.form.name not in self._reported and _has_its_parts(op):
                self._reported.add(op.form.name)
                _report_fault(op)
            return None

    def _printer(self, name: OpName) -> Callable[[OpWriter, Op], None] | None:
        if name not in self._printers:
            found: Callable[[OpWriter, Op], None] | None = None
            if self.registry.syntax(name) is not None:
                dialect = self.registry.dialect(name.dialect)
                found = name.find(OP_PRINTER) if isinstance(name, OpSpec) else dialect.find(OP_PRINTER, name.name)
                if found is None and isinstance(name, OpSpec) and name.format is not None:
                    found = FormatPrinter(name).print
            self._printers[name] = found
        return self._printers[name]
